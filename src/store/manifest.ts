/** run.json, which says what a folder holds and how to make it again. */
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../base/errors.js';
import { readText } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { VERSION } from '../base/package.js';
import { type Format, parseStored } from '../base/stored.js';
import { quote } from '../base/text.js';
import { GENERATOR } from '../random/random.js';
import { formatShard, readShard, type Shard } from './shard.js';

export const MANIFEST = 'run.json';
export const RUN_FORMAT: Format = { format: 'snaplab-run', format_version: 1 };
/** The subfolder that exists only while the work is unfinished. */
export const UNFINISHED = 'unfinished.snaplab';

/** What a folder is for. */
export interface FolderContents {
  /** The command's name: "run", "compare", "experiment" and so on. */
  readonly kind: string;
  /**
   * Plain data that decides the results, and nothing else. Equal definitions give equal bytes.
   * A number named `games` at its top may grow when the work is resumed.
   */
  readonly definition: object;
  /** The words after `snaplab` that repeat the work, without `--out`. */
  readonly command: readonly string[];
  /** Every file that the work writes, besides run.json and tallies.jsonl. */
  readonly files: readonly string[];
}

/** How the first games go at one of a study's tables; see play/fingerprint.ts. */
export interface Fingerprint {
  /** The names of users' code at the table. */
  readonly of: readonly string[];
  readonly hash: string;
}

/** run.json: these fields, with the definition's own beside them. */
export interface Manifest extends Format {
  readonly kind: string;
  readonly snaplab_version: string;
  readonly generator: typeof GENERATOR;
  /** "K/N", in the folder of a shard. */
  readonly shard?: string;
  readonly command: readonly string[];
  readonly files: readonly string[];
  /** Only for work with users' code in it, and since snaplab 0.3.0. */
  readonly fingerprints?: readonly Fingerprint[];
  /** The hash of each of the `files` as it was written. Only in a finished folder, and since snaplab 0.3.0. */
  readonly file_hashes?: Readonly<Record<string, string>>;
  readonly [field: string]: unknown;
}

export function createManifest({ kind, definition, command, files }: FolderContents, shard: Shard | null): Manifest {
  return {
    ...RUN_FORMAT,
    kind,
    snaplab_version: VERSION,
    generator: GENERATOR,
    ...(shard && { shard: formatShard(shard) }),
    ...definition,
    command,
    files,
  };
}

export function formatManifest(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

export function readManifestFile(path: string): Manifest {
  const data = parseStored(readText(path, 'run file', LIMITS.dataBytes), RUN_FORMAT, quote(path));
  const isWords = (words: unknown): boolean => Array.isArray(words) && words.every((word) => typeof word === 'string');
  if (typeof data.kind !== 'string' || !isWords(data.command) || !isWords(data.files)) {
    throw new InputError(`${quote(path)} is damaged: it lacks its kind, command or files; restore it or make it again`);
  }
  const { fingerprints = [] } = data;
  if (!Array.isArray(fingerprints) || !fingerprints.every((one) => isWords(one?.of) && typeof one.hash === 'string')) {
    throw new InputError(`${quote(path)} is damaged at "fingerprints"; restore it or make it again`);
  }
  if (data.shard !== undefined && readShard(data.shard) === null) {
    throw new InputError(`${quote(path)} is damaged: its shard is not K/N; restore it or make it again`);
  }
  return data as Manifest;
}

/** The manifest at `path`, or null if there is none that can be read. */
export function tryManifestFile(path: string): Manifest | null {
  try {
    return existsSync(path) ? readManifestFile(path) : null;
  } catch {
    return null;
  }
}

/** The folder that a user means by naming either it or its run.json. */
export function folderNamed(path: string): string {
  return basename(path) === MANIFEST ? dirname(path) : path;
}

/** The manifest of a finished folder, which may be a shard's. */
export function readAnyManifest(named: string): Manifest {
  const folder = folderNamed(named);
  if (existsSync(join(folder, MANIFEST))) return readManifestFile(join(folder, MANIFEST));
  if (existsSync(join(folder, UNFINISHED))) {
    throw new InputError(
      `the work in ${quote(folder)} is unfinished; wait for it, or repeat its command with --resume`,
    );
  }
  throw new InputError(`${quote(folder)} holds no ${MANIFEST}; name a folder that --out wrote`);
}

/** The manifest of a folder of whole results. */
export function readManifest(folder: string): Manifest {
  const manifest = readAnyManifest(folder);
  if (manifest.shard === undefined) return manifest;
  throw new InputError(
    `${quote(folder)} holds only shard ${manifest.shard}; join the shards with "snaplab merge" first`,
  );
}
