/**
 * The paths of users' files in run.json. They are stored from the working folder, so that they tell nothing of the
 * machine, and are found again by their hashes wherever the project has moved.
 */
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep, win32 } from 'node:path';
import { InputError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { USED } from '../play/entrant.js';
import { type FileRef, isUnchanged, listFileRefs, mapFileRefs } from '../plugins/file-refs.js';
import type { Manifest } from './manifest.js';

/** The stored path may come from a system with the other kind of slash. */
const splitPath = (path: string): string[] => path.split(/[\\/]/);

function pathFrom(base: string, path: string): string {
  if (!isAbsolute(path)) return path;
  const steps = relative(base, path).replaceAll(sep, '/');
  return steps.startsWith('../') || isAbsolute(steps) ? steps : `./${steps}`;
}

/** The manifest with each file at another path, in its command too. */
function movePaths(manifest: Manifest, move: (ref: FileRef) => string): Manifest {
  const moves = new Map<string, string>();
  const moved = mapFileRefs(manifest, (ref, key) => {
    const path = moves.get(ref.path) ?? move(ref);
    // A program's command is the user's own text, and stays as it was typed.
    if (!key.startsWith(USED)) moves.set(ref.path, path);
    return { ...ref, path };
  });
  const longestFirst = [...moves].filter(([from, to]) => from !== to).sort(([a], [b]) => b.length - a.length);
  const moveWord = (word: string): string => longestFirst.reduce((text, [from, to]) => text.split(from).join(to), word);
  return { ...moved, command: manifest.command.map(moveWord) };
}

/** The manifest as it is stored. Its paths start from `base`. */
export function withRelativePaths(manifest: Manifest, base: string): Manifest {
  const moved = movePaths(manifest, ({ path }) => pathFrom(base, path));
  // An experiment's file is only named in the command.
  return moved.kind === 'experiment'
    ? { ...moved, command: moved.command.with(1, pathFrom(base, moved.command[1])) }
    : moved;
}

function foldersAround(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAround(dirname(folder))];
}

/** Where a file of the results in `folder` may be now: its path, or ever less of its end, from each likely folder. */
function listPlaces({ path }: FileRef, folder: string): string[] {
  const steps = splitPath(path);
  // The folder's own project comes before the working folder, which may be a copy with other data.
  const bases = [...foldersAround(resolve(folder)), resolve()];
  const ends = steps.map((_, at) => steps.slice(at).join('/'));
  return [...new Set(ends.flatMap((end) => bases.map((base) => resolve(base, end))))].filter(existsSync);
}

/** Failing a file with the stored hash, an edited one is taken, so that the error says that it has changed. */
function findFile(ref: FileRef, folder: string): string | undefined {
  const places = listPlaces(ref, folder);
  return places.find((path) => isUnchanged({ ...ref, path })) ?? places[0];
}

/** The run.json of `folder`, with the full path of each file that can be found. */
export function withFoundPaths(manifest: Manifest, folder: string): Manifest {
  const found = new Map<string, string>();
  return movePaths(manifest, (ref) => {
    const path = found.get(ref.path) ?? findFile(ref, folder) ?? ref.path;
    // Two files of a study must not become one.
    if (!found.has(ref.path)) found.set(ref.path, [...found.values()].includes(path) ? ref.path : path);
    return found.get(ref.path) as string;
  });
}

/** Refuses data from `withFoundPaths` that has a file which was not found. */
export function checkFound(data: object, folder: string): void {
  const missing = listFileRefs(data).find(({ path }) => !existsSync(path));
  if (missing === undefined) return;
  throw new InputError(
    `${quote(folder)} needs ${quote(missing.path)}, which is neither near it nor here; replay it from the folder where the work was started`,
  );
}

/** A stored manifest that can be shared. Releases before 0.3.0 stored full paths. */
export function withoutFullPaths(manifest: Manifest, folder: string): Manifest {
  const shorten = (ref: FileRef): string =>
    win32.isAbsolute(ref.path) ? (findFile(ref, folder) ?? `./${splitPath(ref.path).at(-1)}`) : ref.path;
  return withRelativePaths(movePaths(manifest, shorten), resolve());
}
