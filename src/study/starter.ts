/** `snaplab new`: writes a strategy that runs as it is. */
import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute } from 'node:path';
import { InputError } from '../base/errors.js';
import { causeOf, writeWhole } from '../base/files.js';
import { quote, shellCommand } from '../base/text.js';
import { findGame } from '../games/index.js';
import { formatSpec, isModulePath } from '../plugins/spec.js';
import { STARTERS } from '../plugins/starters.js';

export interface Starter {
  readonly file: string;
  readonly name: string;
  readonly game: string;
  /** A command that compares it with the game's default strategy. */
  readonly command: string;
}

/** Writes `NAME.ts`, or `NAME` itself if that ends in .ts, .js or .mjs. It may include a folder. */
export function writeStarter(given: string, options: { game?: string; force?: boolean } = {}): Starter {
  const game = findGame(options.game);
  if (game.strategies === null) {
    throw new InputError(`${game.name} has no choices, so it has no strategies; pick another --game`);
  }
  const file = isModulePath(given) ? given : `${given}.ts`;
  const name = basename(file, extname(file));
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*$/u.test(name) || /[\p{Cc}\u2028\u2029]/u.test(file)) {
    throw new InputError(
      `${quote(given)} cannot name a strategy; use letters, digits, - and _, with .ts, .js or .mjs if you like`,
    );
  }
  if (existsSync(file) && options.force !== true) {
    throw new InputError(`${quote(file)} already exists; choose another name, or add --force to replace it`);
  }
  const spec = formatSpec({
    ...(file.includes('=') && { label: name }),
    name: isAbsolute(file) || file.startsWith('.') ? file : `./${file}`,
    params: [],
  });
  const words = ['snaplab', 'compare', '--game', game.name, '--player', spec, '--player', game.strategies.default];
  const starter = { file, name, game: game.name, command: shellCommand(words) };
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw new InputError(`cannot make the folder ${quote(dirname(file))}: ${causeOf(error)}; choose another place`);
  }
  writeWhole(file, STARTERS[game.strategies.family]({ ...starter, typed: /ts$/i.test(file) }));
  return starter;
}
