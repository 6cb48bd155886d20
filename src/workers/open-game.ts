/** From the text of `--game` to a game in this thread. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EXIT, InputError, SnaplabError } from '../base/errors.js';
import { quote, shellCommand } from '../base/text.js';
import type { Game } from '../engine/game.js';
import { findGame } from '../games/index.js';
import { type GameInput, type ResolvedGame, resolveGame } from '../play/resolve-game.js';
import { checkUnchanged, type FileRef } from '../plugins/file-refs.js';
import { fileOf, findLoaded, type GameRef, loadVariant, RULES_FILE } from '../plugins/load-game.js';
import { isModulePath } from '../plugins/spec.js';
import { type GuardOptions, type LoadOptions, MIN_SETUP_SECONDS, resolveLimits } from './limits.js';
import { inspectModule } from './preflight.js';
import { borrowThread } from './threads/executor.js';
import type { AnswerTo, Request } from './threads/tasks.js';

/** A rules file is imported in a watched thread first, so that one which hangs or exits cannot do so in this one. */
function tryImport(path: string, options: GuardOptions): Promise<FileRef> {
  return inspectModule(path, { kind: 'rules', what: RULES_FILE }, options);
}

export function isGamePath(given: string): boolean {
  return /[\\/.]/.test(given);
}

/** A user who leaves out the extension of a rules file is told so. */
function findBuiltIn(name: string, folder = '.'): Game {
  try {
    return findGame(name);
  } catch (error) {
    const file = ['ts', 'js', 'mjs'].map((type) => `./${name}.${type}`).find((one) => existsSync(resolve(folder, one)));
    if (file === undefined) throw error;
    throw new InputError(`there is no built-in game ${quote(name)}; name a rules file in full, such as ${file}`);
  }
}

/** `given` is the name of a built-in game, or the path of a rules file from `options.folder`. */
export async function openGame(given: string | undefined, options: LoadOptions = {}): Promise<Game> {
  if (given === undefined) return findGame();
  if (!isGamePath(given)) return findBuiltIn(given, options.folder);
  if (!isModulePath(given)) throw new InputError(`the ${RULES_FILE} ${quote(given)} must end in .ts, .js or .mjs`);
  const path = resolve(options.folder ?? '.', given);
  return findLoaded(path) ?? loadVariant(await tryImport(path, options));
}

/** The game of a stored table. Its rules file must be as it was. */
export async function reopenGame({ game, game_file: file }: GameRef, options: GuardOptions = {}): Promise<Game> {
  if (file === undefined) return findGame(game);
  checkUnchanged(file, RULES_FILE);
  if (findLoaded(file.path) === undefined) await tryImport(file.path, options);
  return loadVariant(file, game);
}

/** `resolveGame` for the game that the input names. That runs code of a rules file, so a watched thread tries it first. */
export async function openAndResolveGame(input: GameInput & LoadOptions): Promise<ResolvedGame> {
  const game = await openGame(input.game, input);
  const file = fileOf(game);
  if (file !== undefined) {
    const { entrants, players, rules, deal, handicap } = input;
    const strategyTimeout = Math.max(resolveLimits(input).seconds, MIN_SETUP_SECONDS);
    await askRules(
      file,
      { kind: 'resolve', input: { entrants, players, rules, deal, handicap } },
      { ...input, strategyTimeout },
    );
  }
  return resolveGame(game, input);
}

/** Does a task with a rules file in a watched thread. `again` is a command that shows its fault, if it has one. */
export async function askRules<Asked extends Request>(
  file: FileRef,
  request: Asked,
  options: GuardOptions,
  again?: readonly string[],
): Promise<AnswerTo<Asked['kind']>> {
  try {
    return await borrowThread(options, (thread) => thread.ask({ ...request, what: RULES_FILE, module: file }));
  } catch (error) {
    if (again === undefined || !(error instanceof SnaplabError) || error.exitCode !== EXIT.failed) throw error;
    const timeout =
      options.strategyTimeout === undefined ? [] : ['--strategy-timeout', String(options.strategyTimeout)];
    error.details.push(`To see it again: ${shellCommand(['snaplab', ...again, ...timeout])}`);
    throw error;
  }
}
