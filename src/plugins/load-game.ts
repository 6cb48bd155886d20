/** Finds the game of a table in this thread: a built-in one, or that of a user's rules file. */
import { realpathSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import type { Values } from '../base/options.js';
import { quote } from '../base/text.js';
import type { Game } from '../engine/game.js';
import { COMMON_MEANINGS } from '../games/create-game.js';
import { createVariant, findGame } from '../games/index.js';
import type { Definition } from '../rules/definition.js';
import { type FileRef, isUnchanged } from './file-refs.js';
import { completeModuleRef, importDefault, resolveUsedFiles } from './modules.js';

export const RULES_FILE = 'rules file';

/** A user's rules file, with all that it takes to read the results of its games. Reading them runs no code. */
export interface GameFile extends FileRef, Pick<Game, 'strategies' | 'endings' | 'counter'> {
  /** The options that differ from their defaults at this table. */
  readonly changed: readonly string[];
}

/** The fields of a table that say which game it is for. */
export interface GameRef {
  readonly game: string;
  /** Only for a game that is not built in. */
  readonly game_file?: GameFile;
}

export type GameSummary = Pick<
  Game,
  'name' | 'title' | 'isVariant' | 'strategies' | 'endings' | 'meanings' | 'counter' | 'turnMs'
>;

const variants = new Map<string, Game>();
const files = new WeakMap<Game, FileRef>();

const versionOf = ({ path, sha256 }: FileRef, name: string): string => JSON.stringify([name, path, sha256]);
const nameAfter = (path: string): string => basename(path, extname(path));

/** Imports a rules file into this thread, once. On a queue, the `name` may come from a copy of the file. */
export async function loadVariant(module: FileRef, name = nameAfter(module.path)): Promise<Game> {
  const known = variants.get(versionOf(module, name));
  if (known !== undefined) return known;
  const { path, sha256, imports } = module;
  const exported = await importDefault(module, RULES_FILE);
  const game = createVariant(name, exported, `the ${RULES_FILE} ${quote(path)}`);
  variants.set(versionOf(module, name), game);
  files.set(game, { path, sha256, imports });
  return game;
}

/** Loads a rules file that has only been bundled, and returns its reference, which covers the files in its `uses`. */
export async function describeVariant(bundled: FileRef): Promise<FileRef> {
  await loadVariant(bundled);
  const { uses } = (await importDefault(bundled, RULES_FILE)) as Pick<Definition, 'uses'>;
  const used = Object.values(resolveUsedFiles(bundled, uses?.() ?? [], dirname(bundled.path)));
  return completeModuleRef(
    bundled,
    RULES_FILE,
    used.map(({ path }) => realpathSync(path)),
  );
}

/** The game that this thread has loaded from the files as they are now, if it has. */
export function findLoaded(path: string): Game | undefined {
  return [...variants.values()].findLast((game) => {
    const file = files.get(game);
    return file?.path === path && game.name === nameAfter(path) && isUnchanged(file);
  });
}

export async function loadGame({ game, game_file: file }: GameRef): Promise<Game> {
  return file === undefined ? findGame(game) : loadVariant(file, game);
}

/** The game of a table that this thread has resolved, or has passed to `loadGame`. */
export function getGame({ game: name, game_file: file }: GameRef): Game {
  const game = file === undefined ? findGame(name) : variants.get(versionOf(file, name));
  if (game === undefined) throw new Error(`the ${RULES_FILE} of ${name} has not been loaded`);
  return game;
}

/** What is known of any table's game, even one whose rules file is gone. */
export function summariseGame({
  game: name,
  game_file: file,
  rules,
}: GameRef & { readonly rules?: Values }): GameSummary {
  if (file === undefined) return findGame(name);
  const { strategies, endings, counter } = file;
  const turnMs = typeof rules?.turnMs === 'number' ? ({ turnMs: ms }: Values) => Number(ms) : undefined;
  return { name, title: name, isVariant: true, strategies, endings, meanings: COMMON_MEANINGS, counter, turnMs };
}

/** The rules file that a game came from, or undefined for a built-in one. */
export function fileOf(game: Game): FileRef | undefined {
  return files.get(game);
}

/** What `--game` takes to name a table's game. */
export function gameFlag({ game, game_file: file }: GameRef): string {
  return file?.path ?? game;
}
