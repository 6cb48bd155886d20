/** `snaplab new`: writes a strategy or a rules file that runs as it is. */

import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, resolve } from 'node:path';
import { InputError } from '../base/errors.js';
import { causeOf, writeWhole } from '../base/files.js';
import { quote, shellCommand } from '../base/text.js';
import { checkVariantName, findGame, readRulesSource } from '../games/index.js';
import { fileOf } from '../plugins/load-game.js';
import { formatSpec, isModulePath } from '../plugins/spec.js';
import { STARTERS } from '../plugins/starters.js';
import { isGamePath, openGame } from '../workers/open-game.js';
import { provideTypes } from './starter-types.js';

export interface Starter {
  readonly file: string;
  readonly name: string;
  readonly game: string;
  /** A command that compares it with the game's default strategy, or with the game that it is a copy of. */
  readonly command: string;
  /** For a rules file: a command that plays it. */
  readonly run?: string;
  /** What was added beside it, so that its types are found. */
  readonly added: readonly string[];
}

export interface StarterOptions {
  readonly game?: string;
  readonly force?: boolean;
}

/** `NAME.ts`, or `NAME` itself if that ends in .ts, .js or .mjs. It may include a folder. */
function nameFile(
  given: string,
  what: string,
  { force }: StarterOptions,
): { file: string; name: string; path: string } {
  const file = isModulePath(given) ? given : `${given}.ts`;
  const name = basename(file, extname(file));
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*$/u.test(name) || /[\p{Cc}\u2028\u2029]/u.test(file)) {
    throw new InputError(
      `${quote(given)} cannot name a ${what}; use letters, digits, - and _, with .ts, .js or .mjs if you like`,
    );
  }
  if (existsSync(file) && force !== true) {
    throw new InputError(`${quote(file)} already exists; choose another name, or add --force to replace it`);
  }
  return { file, name, path: isAbsolute(file) || file.startsWith('.') ? file : `./${file}` };
}

function write(file: string, text: string): string[] {
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw new InputError(`cannot make the folder ${quote(dirname(file))}: ${causeOf(error)}; choose another place`);
  }
  writeWhole(file, text);
  return /ts$/i.test(file) ? provideTypes(dirname(file)) : [];
}

export async function writeStarter(given: string, options: StarterOptions = {}): Promise<Starter> {
  const game = await openGame(options.game);
  if (game.strategies === null) {
    throw new InputError(`${game.name} has no choices, so it has no strategies; pick another --game`);
  }
  const { file, name, path } = nameFile(given, 'strategy', options);
  if (resolve(file) === fileOf(game)?.path)
    throw new InputError(`${quote(file)} is the game itself; choose another name`);
  const spec = formatSpec({ ...(file.includes('=') && { label: name }), name: path, params: [] });
  const flag = game.isVariant ? String(options.game) : game.name;
  const words = ['snaplab', 'compare', '--game', flag, '--player', spec, '--player', game.strategies.default];
  const starter = { file, name, game: game.name, command: shellCommand(words) };
  return {
    ...starter,
    added: write(
      file,
      STARTERS[game.strategies.family]({ ...starter, isVariant: game.isVariant, typed: /ts$/i.test(file) }),
    ),
  };
}

/** Writes a copy of the rules of the built-in game `from`. */
export function writeRules(given: string, from: string, options: StarterOptions = {}): Starter {
  if (options.game !== undefined) {
    throw new InputError('--game is for a new strategy, and --from for a new game; leave one out');
  }
  if (isGamePath(from)) throw new InputError(`--from takes a built-in game; to start from ${quote(from)}, copy it`);
  const game = findGame(from);
  const { file, name, path } = nameFile(given, 'game', options);
  if (!/ts$/i.test(file)) throw new InputError(`the rules of ${game.name} are TypeScript; name the file ${name}.ts`);
  checkVariantName(name, quote(file));
  const command = shellCommand(['snaplab', 'diff', '--game', game.name, '--against', path]);
  const header = `// A copy of ${game.name}. The guide is docs/writing-rules.md in the snaplab package.
// To see what a change does:  ${command}
`;
  const added = write(file, `${header}\n${readRulesSource(game)}`);
  return { file, name, game: game.name, command, run: shellCommand(['snaplab', 'run', '--game', path]), added };
}
