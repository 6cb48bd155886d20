/** run.json, which says what a folder holds and how to make it again. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type * as Zod from 'zod';
import { InputError } from '../base/errors.js';
import { VERSION } from '../base/package.js';
import { type Format, readStored, type Stored } from '../base/stored.js';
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

/** Every run with a folder needs this file, and only some read a manifest, so the schema is made when zod is loaded. */
function createSchema({ z }: typeof Zod) {
  const words = z.array(z.string());
  return z.object({
    format: z.string(),
    format_version: z.int(),
    kind: z.string(),
    snaplab_version: z.string(),
    /** `checkGenerator` says whether it is this release's. */
    generator: z.record(z.string(), z.unknown()),
    /** "K/N", in the folder of a shard. */
    shard: z.string().refine(readShard, 'it is not K/N').optional(),
    command: words,
    files: words,
    /** For users' code, since 0.3.0: how the first games go at each of some tables, and the names `of` the code there. */
    fingerprints: z.array(z.object({ of: words, hash: z.string() })).optional(),
    /** In a finished folder, since 0.3.0: the hash of each of the `files` as it was written. */
    file_hashes: z.record(z.string(), z.string()).optional(),
  });
}

/** run.json: those fields, with the definition's own beside them. */
export type Manifest = Stored<ReturnType<typeof createSchema>> & { readonly [field: string]: unknown };
export type Fingerprint = NonNullable<Manifest['fingerprints']>[number];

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
  return readStored(path, 'run file', RUN_FORMAT, createSchema(createRequire(import.meta.url)('zod')));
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
