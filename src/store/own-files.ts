/** Tells the files that snaplab wrote in a results folder from those that the user has added or edited. */
import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Manifest, tryManifestFile } from './manifest.js';
import { TALLIES } from './tally-file.js';

/** The files of a folder are written or copied within this time of its run.json. */
const SAME_TIME_MS = 2_000;

/** It reads in pieces, since games.csv may be larger than memory. */
export function hashWholeFile(path: string): string {
  const [hash, piece, file] = [createHash('sha256'), Buffer.allocUnsafe(1 << 20), openSync(path, 'r')];
  try {
    for (let size = readSync(file, piece); size > 0; size = readSync(file, piece)) hash.update(piece.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}

/** Returns the test of whether a file in `folder` is still as the work with the manifest at `path` wrote it. */
export function createOwnershipTest(folder: string, path: string): (name: string) => boolean {
  const { files = [], file_hashes: hashes }: Partial<Manifest> = tryManifestFile(path) ?? {};
  return (name) => {
    const file = join(folder, name);
    if (!files.includes(name) || !statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    // Nobody edits tallies, and damage to them is mended line by line.
    if (name === TALLIES) return true;
    // Releases before 0.3.0 kept no hashes.
    if (hashes === undefined) return statSync(file).mtimeMs <= statSync(path).mtimeMs + SAME_TIME_MS;
    return hashWholeFile(file) === hashes[name];
  };
}
