/** The results in the folder of a run. The files must agree with each other and with run.json. */
import { join } from 'node:path';
import { isMissing } from '../../../base/csv/cells.js';
import { quote } from '../../../base/text.js';
import type { Table } from '../../../play/table.js';
import { boundLength, INTERVAL_WARNINGS } from '../../../results/interval-warnings.js';
import type { LengthRow } from '../../../results/results.js';
import { type Estimate, NO_ESTIMATE } from '../../../stats/intervals.js';
import { MANIFEST, type Manifest } from '../../../store/manifest.js';
import { type ResultRow, type ResultSheet, readSheet } from '../../../store/result-sheet.js';
import { checkTable } from '../../../store/stored-table.js';
import type { WarnedEstimate } from '../../wording.js';

export interface StoredRate {
  readonly count: number;
  readonly rate: Estimate;
}

export interface StoredRun {
  readonly table: Table;
  readonly games: number;
  readonly summary: ResultRow;
  /** In the order of the entrants, and of the seats. */
  readonly wins: readonly StoredRate[];
  readonly seats: readonly StoredRate[];
  readonly scores: readonly Estimate[];
  readonly endings: readonly (StoredRate & { readonly outcome: string; readonly reason: string })[];
  readonly lengths: readonly LengthRow[];
  readonly measures: readonly (WarnedEstimate & {
    readonly measure: string;
    readonly games: number;
    readonly mean: Estimate;
  })[];
}

function checkTotal(sheet: ResultSheet, column: string, expected: number): void {
  const total = sheet.rows.reduce((sum, row) => sum + row.count(column), 0);
  if (total !== expected) throw sheet.fault(`has ${column} that add up to ${total}, where the run has ${expected}`);
}

export function checkOutcomes(row: ResultRow, expected: unknown): void {
  const total = ['wins', 'draws', 'endless', 'capped'].reduce((sum, column) => sum + row.count(column), 0);
  if (row.count('games') !== expected || total !== expected) {
    throw row.fault('games', 'does not agree with run.json or with the counts beside it');
  }
}

/** Rows that are numbered from 1 in the column `key`, in that order, however they have been sorted. */
export function inOrder(sheet: ResultSheet, key: string, count: number): ResultRow[] {
  const rows = sheet.exactly(count).toSorted((a, b) => a.count(key) - b.count(key));
  const stray = rows.find((row, i) => row.count(key) !== i + 1);
  if (stray) throw stray.fault(key, 'is out of sequence');
  return rows;
}

async function readWins(path: string, key: string, table: Table, won: number): Promise<ResultRow[]> {
  const sheet = await readSheet(path, [key, 'wins', 'win_rate']);
  const rows = inOrder(sheet, key, table.players);
  checkTotal(sheet, 'wins', won);
  return rows;
}

function toRate(row: ResultRow): StoredRate {
  return { count: row.count('wins'), rate: row.rate('win_rate', 'wins') };
}

/** The files of snaplab 0.1.0 and 0.2.0 lack the score, which is the win rate if `summary` shows that all games were won. */
export function readScore(row: ResultRow, score: string, winRate: string, summary: ResultRow): Estimate {
  if (summary.count('wins') === summary.count('games')) return row.estimate(winRate);
  return row.has(score) ? row.estimate(score) : NO_ESTIMATE;
}

async function readEndings(path: string, games: number): Promise<StoredRun['endings']> {
  const sheet = await readSheet(path, ['outcome', 'reason', 'rate']);
  checkTotal(sheet, 'games', games);
  return sheet.rows
    .map((row) => ({
      outcome: row.text('outcome').toLowerCase(),
      reason: row.text('reason').toLowerCase(),
      count: row.count('games'),
      rate: row.rate('rate', 'games', games),
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
}

async function readLengths(path: string, finished: number): Promise<LengthRow[]> {
  const sheet = await readSheet(path, ['turns', 'turns_to', 'games']);
  checkTotal(sheet, 'games', finished);
  return lengthsIn(sheet.rows);
}

export function lengthsIn(rows: readonly ResultRow[]): LengthRow[] {
  return rows
    .map((row) => ({ turns: row.count('turns'), turns_to: row.count('turns_to'), games: row.count('games') }))
    .sort((a, b) => a.turns - b.turns);
}

/** The files of snaplab 0.1.0 lack the column. */
export function readWarning(row: ResultRow): WarnedEstimate {
  const word = row.has('interval_warning') ? row.text('interval_warning').toLowerCase() : '';
  const known = INTERVAL_WARNINGS.find((warning) => warning === word);
  if (known === undefined && !isMissing(word)) throw row.fault('interval_warning', 'is not a known warning');
  return { interval_warning: known ?? null };
}

/** A mean length, or `turns_sd`. The files of snaplab 0.2.0 hold an upper bound even where it is too low. */
export function readLength(row: ResultRow, name: string): Estimate {
  return boundLength(row.estimate(name), name, readWarning(row).interval_warning);
}

async function readMeasures(path: string, { observer }: Table): Promise<StoredRun['measures']> {
  if (observer === null) return [];
  return (await readSheet(path, ['measure', 'mean'])).exactly(observer.measures.length).map((row) => ({
    measure: row.text('measure'),
    games: row.count('games'),
    mean: row.estimate('mean'),
    ...readWarning(row),
  }));
}

export async function readRun(folder: string, manifest: Manifest): Promise<StoredRun> {
  const file = (name: string): string => join(folder, name);
  const table = checkTable(manifest, quote(file(MANIFEST)));
  const [summary] = (await readSheet(file('summary.csv'), ['games', 'wins', 'endless_rate'])).exactly(1);
  const [games, won, draws] = ['games', 'wins', 'draws'].map((column) => summary.count(column));
  checkOutcomes(summary, manifest.games);
  const wins = await readWins(file('wins.csv'), 'entrant', table, won);
  return {
    ...{ table, games, summary },
    wins: wins.map(toRate),
    seats: (await readWins(file('seats.csv'), 'seat', table, won)).map(toRate),
    scores: wins.map((row) => readScore(row, 'score', 'win_rate', summary)),
    endings: await readEndings(file('endings.csv'), games),
    lengths: await readLengths(file('lengths.csv'), won + draws),
    measures: await readMeasures(file('measures.csv'), table),
  };
}
