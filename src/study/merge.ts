/** `snaplab merge`: joins shards into the folder that the unsharded work would have written. */
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { VERSION } from '../base/package.js';
import { checkShape } from '../base/stored.js';
import { grouped, listOf, quote } from '../base/text.js';
import { mapFileRefs } from '../plugins/file-refs.js';
import { changesBetween } from '../store/changes.js';
import { folderNamed, MANIFEST, type Manifest, readAnyManifest } from '../store/manifest.js';
import { withFoundPaths } from '../store/paths.js';
import { parseShard } from '../store/shard.js';
import { checkGenerator, checkTable } from '../store/stored-table.js';
import { playExperiment } from './experiment/experiment.js';
import type { ExperimentResult } from './experiment/results.js';
import { checkDefinition } from './experiment/stored.js';
import { playRun, type RunResult } from './run.js';
import { type OptionsOf, readOptions } from './signatures.js';
import type { Shards } from './study.js';

export interface MergeOptions extends OptionsOf<'merge'> {}

export type MergeResult =
  | { readonly kind: 'run'; readonly result: RunResult }
  | { readonly kind: 'experiment'; readonly result: ExperimentResult };

interface Part {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly index: number;
  readonly count: number;
}

const MAX_NAMED = 8;

const runSchema = z.object({
  games: z
    .int()
    .min(1)
    .max(2 * LIMITS.games),
  per_game: z.boolean(),
  certificates: z.int().min(0),
  decisions: z.object({ observation_version: z.int().min(1) }).optional(),
});

function readPart(named: string): Part {
  const manifest = readAnyManifest(named);
  if (manifest.shard === undefined) {
    throw new InputError(`${quote(named)} holds a whole run, not a shard; name only folders that --shard wrote`);
  }
  return { folder: folderNamed(named), manifest, ...parseShard(manifest.shard) };
}

/** How `part` differs from `model`, other than by being another of its shards. */
function findDifference(model: Part, part: Part): string | null {
  const changes = changesBetween(model.manifest, part.manifest, ['shard']);
  return changes ?? (part.count === model.count ? null : `it is one of ${part.count} shards, not of ${model.count}`);
}

/** The largest group of parts that belong together, so that the odd one out gets the blame wherever it stands. */
function largestMatchingGroup(parts: readonly Part[]): Part[] {
  const families: Part[][] = [];
  // The shards of an earlier release have no fingerprints, so they would match two that do not match each other.
  for (const part of parts.toSorted((a, b) => Number(!a.manifest.fingerprints) - Number(!b.manifest.fingerprints))) {
    const family = families.find(([model]) => findDifference(model, part) === null);
    if (family === undefined) families.push([part]);
    else family.push(part);
  }
  return families.reduce((largest, family) => (family.length > largest.length ? family : largest));
}

function firstFew(items: readonly string[]): string[] {
  return items.length > MAX_NAMED
    ? [...items.slice(0, MAX_NAMED), `${grouped(items.length - MAX_NAMED)} more`]
    : [...items];
}

/** Names every shard that is from another run, doubled or missing. */
function findProblems(parts: readonly Part[], family: readonly Part[]): string[] {
  const [model] = family;
  const members = new Set(family);
  const holders = Array.from({ length: model.count }, (): string[] => []);
  for (const { index, folder } of family) holders[index - 1].push(quote(folder));
  const name = (i: number): string => `${i + 1}/${model.count}`;
  const strangers = parts
    .filter((part) => !members.has(part))
    .map(
      (part) =>
        `${quote(part.folder)} is from another run than ${quote(model.folder)} (${findDifference(model, part)})`,
    );
  const doubled = holders.flatMap((folders, i) =>
    folders.length > 1 ? [`shard ${name(i)} is doubled, in ${listOf(firstFew(folders))}`] : [],
  );
  const missing = holders.flatMap((folders, i) => (folders.length === 0 ? [name(i)] : []));
  const lacking =
    missing.length === 1 ? `shard ${missing[0]} is missing` : `shards ${listOf(firstFew(missing))} are missing`;
  return [...firstFew(strangers), ...firstFew(doubled), ...(missing.length > 0 ? [lacking] : [])];
}

function isLater(a: Manifest, b: Manifest): boolean {
  return String(a.snaplab_version).localeCompare(String(b.snaplab_version), 'en', { numeric: true }) > 0;
}

function gatherShards(folders: readonly string[]): Shards {
  if (folders.length === 0) throw new InputError('there is nothing to merge; name the folders that --shard wrote');
  const stored = folders.map(readPart);
  // An earlier release stored full paths, and hashed modules in another way, so the files must show what is the same.
  const hasOld = stored.some(({ manifest }) => manifest.snaplab_version !== VERSION);
  const parts = stored.map((part) =>
    hasOld ? { ...part, manifest: withFoundPaths(part.manifest, part.folder) } : part,
  );
  const problems = findProblems(parts, largestMatchingGroup(parts));
  if (problems.length > 0) throw new InputError(`${problems.join('; ')}; name each shard of one run once`);
  parts.sort((a, b) => a.index - b.index);
  // The latest release knows all the fields that the earlier ones wrote.
  const latest = parts.reduce((a, b) => (isLater(b.manifest, a.manifest) ? b : a));
  const { shard: _, file_hashes: __, ...fields } = latest.manifest;
  const manifest = mapFileRefs(fields, ({ path_matters: _, ...ref }) => ref);
  return { folders: parts.map(({ folder }) => folder), manifest: manifest as Manifest };
}

/** It plays no game and loads no strategy, so it needs only the folders, named in any order. */
export async function merge(folders: readonly string[], given: MergeOptions): Promise<MergeResult> {
  const options = readOptions('merge', given);
  const { out } = options;
  const shards = gatherShards(folders);
  const { manifest } = shards;
  if (existsSync(out) && shards.folders.some((path) => realpathSync(path) === realpathSync(out))) {
    throw new InputError(`${quote(out)} is one of the shards; name another folder with --out`);
  }
  const where = quote(join(shards.folders[0], MANIFEST));
  checkGenerator(manifest.generator, where);
  const study = { ...options, shards };
  if (manifest.kind === 'experiment') {
    const definition = checkDefinition(manifest, where);
    return { kind: 'experiment', result: await playExperiment(definition, manifest.command, study) };
  }
  if (manifest.kind !== 'run') throw new InputError(`${where} is of a ${quote(manifest.kind)}, which cannot be merged`);
  const table = checkTable(manifest, where);
  const { games, per_game: perGame, certificates, decisions } = checkShape(runSchema, manifest, where);
  const plan = { table, games, perGame, certificates, decisions: decisions?.observation_version };
  return { kind: 'run', result: await playRun(plan, manifest.command, study) };
}
