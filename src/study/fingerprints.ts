/** Which tables of a study get a fingerprint in its run.json: enough to seat all of users' code. */
import { basename } from 'node:path';
import { InputError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { isUserCode } from '../play/entrant.js';
import { FEW_GAMES, takeFingerprint } from '../play/fingerprint.js';
import type { Table } from '../play/table.js';
import { findChangedPlay } from '../store/changes.js';
import type { Fingerprint, Manifest } from '../store/manifest.js';
import type { RunnerOptions } from '../workers/limits.js';
import { type Runner, withRunner } from '../workers/runner.js';
import { cellTable, type ExperimentDefinition } from './experiment/definition.js';

/** A fingerprint takes at most this share of a table's games, unless those are very few. */
const SHARE = 0.1;
/** A replay is one game, and should not wait for many. */
const REPLAY_GAMES = 64;

type Sample = readonly [table: Table, games: number];

function tableIn(data: unknown): Table {
  const { game, game_file, game_version, players, rules, entrants, seed, seats, max_turns, deal, handicap, observer } =
    data as Table;
  return { game, game_file, game_version, players, rules, entrants, seed, seats, max_turns, deal, handicap, observer };
}

/** A tournament's entrants, a table's worth at a time. */
function seatInTurn(all: Table, games: number): Sample[] {
  const { players, entrants } = all;
  const count = Math.ceil(entrants.length / players);
  return Array.from({ length: count }, (_, at) => {
    const seated = Array.from({ length: players }, (_, seat) => entrants[(at * players + seat) % entrants.length]);
    return [{ ...all, entrants: seated }, games / count];
  });
}

function listSamples(manifest: Manifest): Sample[] {
  const games = Number(manifest.games ?? manifest.search_games);
  if (manifest.kind === 'tournament') return seatInTurn(tableIn(manifest), games);
  if (manifest.kind === 'experiment') {
    const definition = manifest as unknown as ExperimentDefinition;
    return definition.cells.map((cell) => [cellTable(definition, cell), cell.games]);
  }
  const { a, b, before, after, start } = manifest;
  const tables = [manifest.entrants && manifest, a, b, before, after, start].filter(Boolean);
  return tables.map((table) => [tableIn(table), games]);
}

/** Each piece of users' code at a table, by a key, with its name. */
function listCode({ game_file, entrants, observer }: Table): Map<string, string> {
  return new Map([
    ...entrants.filter(isUserCode).map((entrant) => [JSON.stringify(entrant), entrant.label] as const),
    ...[game_file, observer].flatMap((file) => (file ? [[file.path, basename(file.path)] as const] : [])),
  ]);
}

/** The tables that bring in new code. */
function pickSamples(manifest: Manifest): Sample[] {
  const seen = new Set<string>();
  return listSamples(manifest).filter(([table]) => {
    const before = seen.size;
    for (const key of listCode(table).keys()) seen.add(key);
    return seen.size > before;
  });
}

async function takeOne(runner: Runner, [table, games]: Sample): Promise<Fingerprint> {
  const length = Math.max(SHARE * games, Math.min(games, FEW_GAMES));
  const hash = await takeFingerprint(table, length, (batch) => runner.playHere(batch));
  return { of: [...new Set(listCode(table).values())], hash };
}

export function takeFingerprints(runner: Runner, manifest: Manifest): Promise<Fingerprint[]> {
  return runner.map(pickSamples(manifest), (sample) => takeOne(runner, sample));
}

/** Refuses to replay a stored table if the code at it no longer plays as it did. */
export async function checkFingerprints(
  stored: Manifest,
  folder: string,
  options: RunnerOptions,
  table: Table,
): Promise<void> {
  const { fingerprints } = stored;
  if (fingerprints === undefined) return;
  const names = [...listCode(table).values()];
  const isSeated = (_: unknown, at: number): boolean => fingerprints[at]?.of.some((name) => names.includes(name));
  const now = await withRunner({ ...options, workers: 1 }, (runner) =>
    runner.map(pickSamples(stored).filter(isSeated), ([sample, games]) =>
      takeOne(runner, [sample, Math.min(games, REPLAY_GAMES / SHARE)]),
    ),
  );
  const changed = findChangedPlay(fingerprints.filter(isSeated), now);
  if (changed !== null) throw new InputError(`${quote(folder)} cannot be replayed: ${changed}; undo that change`);
}
