/** Plays one cell, and keeps what a baseline holds of it. */
import { createHash } from 'node:crypto';
import type { Value } from '../../base/options.js';
import type { Records } from '../../engine/records.js';
import { type Table, unitSize } from '../../play/table.js';
import { EMPTY_TALLY, mergeTallies } from '../../play/tally.js';
import type { Runner } from '../../workers/runner.js';
import type { BaselineCell } from './format.js';
import { endingsOf, GameCodec } from './game-codec.js';
import { measure } from './measures.js';

/** A cell keeps this many games one by one, unless a baseline has so many cells that all would keep over `ALL_LOGGED`. */
export const LOGGED_GAMES = 10_000;
const ALL_LOGGED = 5_000_000;
const MAX_RANGES = 100;

/** Which games are played, and how they are cut up. A check uses the baseline's own. */
export type CellLayout = Pick<BaselineCell, 'games' | 'endings' | 'logged_games' | 'range_games'>;
export type Recording = Omit<BaselineCell, 'values'>;

export function layoutFor(table: Table, games: number, cells: number): CellLayout {
  const unit = unitSize(table);
  const wholeUnits = (count: number): number => Math.ceil(count / unit) * unit;
  const logged = Math.min(games, wholeUnits(Math.min(LOGGED_GAMES, ALL_LOGGED / cells)));
  const range = wholeUnits(Math.max(LOGGED_GAMES, (games - logged) / MAX_RANGES));
  return { games, endings: endingsOf(table), logged_games: logged, range_games: range };
}

/** Whether a stored layout is one that `layoutFor` could have given this table. */
export function fitsTable(cell: BaselineCell, table: Table): boolean {
  const { games, logged_games: logged, range_games: range, hashes } = cell;
  const isWhole = [games, logged, range].every((count) => count % unitSize(table) === 0);
  return (
    isWhole && logged <= Math.min(games, 2 * LOGGED_GAMES) && hashes.length === 1 + Math.ceil((games - logged) / range)
  );
}

export function rangesOf({ games, logged_games: logged, range_games: size }: CellLayout): [from: number, to: number][] {
  const ranges: [number, number][] = [[0, logged]];
  for (let from = logged; from < games; from += size) ranges.push([from, Math.min(games, from + size)]);
  return ranges;
}

export function settingsOf({
  rules,
  entrants,
  deal,
  handicap,
  observer,
  game_file: file,
  game_version: _,
  ...plain
}: Table): Record<string, Value> {
  const prefixed = (prefix: string, values: object): [string, Value][] =>
    Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]);
  return Object.fromEntries([
    ...Object.entries({
      ...plain,
      ...(deal !== null && { deal }),
      ...(observer && { observer: observer.name }),
      ...(handicap && { handicap: handicap.join() }),
      ...(file && { game_file: `sha256 ${file.sha256.slice(0, 12)}` }),
    }),
    ...prefixed('rules', rules),
    ...entrants.flatMap(({ strategy, params }, i) => [
      [`entrant${i + 1}`, strategy],
      ...prefixed(`entrant${i + 1}`, params),
    ]),
  ]);
}

/** Batches hand back only sums of an observer's values, so the first games are played once more for a hash of each. */
async function observeGames(runner: Runner, table: Table, games: number): Promise<Buffer> {
  if (table.observer === null) return Buffer.alloc(0);
  return Buffer.from(await runner.runTask<Uint8Array>({ kind: 'hash-measures', table, from: 0, games }));
}

export async function recordCell(runner: Runner, table: Table, layout: CellLayout): Promise<Recording> {
  const log = new GameCodec(table, layout.endings);
  const logged: Uint8Array[] = [];
  let whole = EMPTY_TALLY;
  const hashes = await runner.map(rangesOf(layout), async ([from, to]) => {
    const hash = createHash('sha256');
    let tally = EMPTY_TALLY;
    for await (const batch of runner.batches(table, from, to, { records: true })) {
      const bytes = log.encode(batch.records as Records);
      hash.update(bytes);
      if (from === 0) logged.push(bytes);
      tally = mergeTallies(tally, batch.tally);
    }
    whole = mergeTallies(whole, tally);
    for (const { moments } of tally.measures) hash.update(` ${moments.n} ${moments.x} ${moments.xx}`);
    return hash.digest('hex').slice(0, 16);
  });
  return {
    settings: settingsOf(table),
    games: layout.games,
    ...measure(table, whole),
    endings: layout.endings,
    logged_games: layout.logged_games,
    log: Buffer.concat(logged).toString('base64'),
    observed: (await observeGames(runner, table, layout.logged_games)).toString('base64'),
    range_games: layout.range_games,
    hashes,
  };
}
