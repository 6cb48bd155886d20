/**
 * Reads a study's result back from its folder. The tables come from run.json, and what was found from the tallies of a
 * run or the result.json of any other study. Where an earlier release stored neither, old-results.ts reads its CSV files.
 */

import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { checkShape } from '../../base/stored.js';
import { quote } from '../../base/text.js';
import { tableSchema } from '../../play/table-schema.js';
import type { Tally } from '../../play/tally.js';
import { computeResults } from '../../results/results.js';
import { MANIFEST, type Manifest } from '../../store/manifest.js';
import { upgradeTally } from '../../store/migrations.js';
import { REMEDY, readResult } from '../../store/result-file.js';
import { checkTable } from '../../store/stored-table.js';
import { readSegment, scanTallies, TALLIES } from '../../store/tally-file.js';
import type { BenchmarkResult } from '../benchmark/benchmark.js';
import type { ExperimentDefinition } from '../experiment/definition.js';
import type { ExperimentResult } from '../experiment/results.js';
import { checkDefinition } from '../experiment/stored.js';
import type { RunResult } from '../run.js';
import { LINE_UPS_FILE } from '../tournament/play.js';
import { createSchedule, type Schedule } from '../tournament/schedule.js';
import type { TournamentResult } from '../tournament/tournament.js';
import * as old from './old-results.js';

export type { StoredComparison, StoredDiff, StoredTournament } from './old-results.js';

/** A folder has the definition too, which says more of the cells than their results do. */
export type StoredExperiment = ExperimentResult & { readonly definition?: ExperimentDefinition };

/** result.json holds what the reader of an earlier release puts together. */
type Found<Reader extends (...args: never[]) => unknown> = Awaited<ReturnType<Reader>>;

const gamesSchema = z.object({
  games: z
    .int()
    .min(1)
    .max(2 * LIMITS.games),
});

function manifestIn(folder: string): string {
  return quote(join(folder, MANIFEST));
}

export async function readRun(folder: string, manifest: Manifest): Promise<RunResult> {
  const table = checkTable(manifest, manifestIn(folder));
  const path = join(folder, TALLIES);
  const [place] = (await scanTallies(path)).places;
  const tally = place && (await readSegment(path, place)).tally;
  const entrants = Object.keys(tally?.counts ?? {}).filter((key) => key.startsWith('entrant:'));
  if (tally?.games !== manifest.games || entrants.length !== table.players) {
    throw new InputError(`${quote(path)} is damaged, or is from another run; ${REMEDY}`);
  }
  return { table, ...computeResults(table, upgradeTally(table, tally, false) as Tally) };
}

export async function readComparison(folder: string, manifest: Manifest): Promise<old.StoredComparison> {
  const [a, b] = [manifest.a, manifest.b].map((table) => checkTable(table, manifestIn(folder)));
  return {
    a,
    b,
    ...(readResult<Found<typeof old.readComparison>>(folder, manifest) ?? (await old.readComparison(folder, a))),
  };
}

export async function readDiff(folder: string, manifest: Manifest): Promise<old.StoredDiff> {
  const where = manifestIn(folder);
  const [before, after] = [manifest.before, manifest.after].map((table) => checkTable(table, where));
  const plan = checkShape(gamesSchema.extend({ shared_deals: z.boolean() }), manifest, where);
  return {
    before,
    after,
    ...plan,
    ...(readResult<Found<typeof old.readDiff>>(folder, manifest) ?? (await old.readDiff(folder, before, after))),
  };
}

export async function readExperiment(folder: string, manifest: Manifest): Promise<StoredExperiment> {
  const definition = checkDefinition(manifest, manifestIn(folder));
  const { title, axes } = definition;
  return {
    title,
    axes,
    definition,
    ...(readResult<Found<typeof old.readCells>>(folder, manifest) ?? (await old.readCells(folder, definition))),
  };
}

/** Who played in a tournament. `lineUps[N - 1]` is line-up N, with its table and the games that it played. */
export async function readLineUps(
  folder: string,
  manifest: Manifest,
): Promise<Schedule & Pick<TournamentResult, 'table' | 'dropped'>> {
  const where = manifestIn(folder);
  // The entrants are all the candidates, however many seats there are.
  const { players, entrants: all } = checkShape(tableSchema, manifest, where);
  const seated = new Array(checkShape(z.int().min(2).max(100), players, where)).fill(all[0]);
  const table = { ...checkTable({ ...manifest, entrants: seated }, where), entrants: all };
  const dropped = readResult<TournamentResult>(folder, manifest)?.dropped ?? (await old.readDropped(folder, table));
  const entrants = all.filter(({ label }) => !dropped.some((row) => row.label === label));
  const { games } = checkShape(gamesSchema, manifest, where);
  const version = manifest.files.includes(LINE_UPS_FILE) ? 2 : 1;
  return { table, dropped, ...createSchedule({ ...table, entrants }, games, version) };
}

export async function readTournament(folder: string, manifest: Manifest): Promise<old.StoredTournament> {
  const { table, dropped, ...schedule } = await readLineUps(folder, manifest);
  const found =
    readResult<Found<typeof old.readStandings>>(folder, manifest) ??
    (await old.readStandings(folder, table, dropped, schedule));
  return { table, dropped, ...found };
}

export async function readBenchmark(folder: string, manifest: Manifest): Promise<BenchmarkResult> {
  const result = readResult<BenchmarkResult>(folder, manifest);
  if (result !== null) return result;
  throw new InputError(`${manifestIn(folder)} is damaged; ${REMEDY}`);
}
