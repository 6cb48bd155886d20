/** The files of an experiment. */
import { columns, estimateIn, type Results } from '../../results/results.js';
import { toCsv } from '../../store/csv.js';
import { formatResult, RESULT_FILE } from '../../store/result-file.js';
import type { Files } from '../study.js';
import { scoreName, winRateName } from './columns.js';
import type { ExperimentDefinition } from './definition.js';
import type { CellResult } from './results.js';

function winRates(kind: 'entrant' | 'seat', cell: CellResult): object {
  const rows = kind === 'entrant' ? cell.wins : cell.seats;
  return Object.assign({}, ...rows.map((row, i) => columns(winRateName(kind, i + 1), estimateIn(row, 'win_rate'))));
}

function scores({ wins }: CellResult): object {
  return Object.assign({}, ...wins.map((row) => columns(scoreName(row.entrant), estimateIn(row, 'score'))));
}

function notes({ precision_met, not_applied }: CellResult): object {
  return {
    ...(precision_met !== null && { precision_met }),
    ...(not_applied.length > 0 && { not_applied: not_applied.join(' ') }),
  };
}

/** Columns that stand after all others, since programs may count on where those are. */
const LAST_COLUMNS =
  /^(interval_warning|minutes_(median|p90)(_low|_high)?|assumed_turn_ms|entrant_\d+_score(_low|_high)?)$/;

/** One row a cell. Tables differ in size and game, so each group of columns is as wide as its widest row. */
function resultsCsv(cells: readonly CellResult[]): string {
  const groups = cells.map((cell) => {
    const rates = [winRates('entrant', cell), winRates('seat', cell)];
    return [{ cell: cell.cell, ...cell.values }, cell.summary, ...rates, notes(cell), scores(cell)];
  });
  const header = new Set<string>();
  for (const group of groups[0].keys()) {
    for (const row of groups) for (const column of Object.keys(row[group])) header.add(column);
  }
  return toCsv(
    // An axis of games keeps its paths, since two rules files may have the same name.
    groups.map(([axes, ...rest]) => Object.assign({}, ...rest, axes)),
    [...header].sort((a, b) => Number(LAST_COLUMNS.test(a)) - Number(LAST_COLUMNS.test(b))),
  );
}

const SCORE_COLUMNS = /^score(_low|_high)?$/;

export function experimentFiles({ axes, setups }: ExperimentDefinition): Files<CellResult[]> {
  // An axis that is named "score" keeps that column. The scores are in results.csv too.
  const hasScoreAxis = axes.some(({ name }) => SCORE_COLUMNS.test(name));
  const own = (row: object): object =>
    Object.fromEntries(Object.entries(row).filter(([key]) => !(hasScoreAxis && SCORE_COLUMNS.test(key))));
  const long = (list: keyof Omit<Results, 'summary'>, header?: string[]) => (cells: CellResult[]) =>
    toCsv(
      cells.flatMap((cell) => cell[list].map((row) => ({ cell: cell.cell, ...cell.values, ...own(row) }))),
      header,
    );
  return {
    'results.csv': resultsCsv,
    'wins.csv': long('wins'),
    'seats.csv': long('seats'),
    'endings.csv': long('endings'),
    'lengths.csv': long('lengths', ['cell', 'turns', 'turns_to', 'games', ...axes.map(({ name }) => name)]),
    ...(setups.some(({ observer }) => observer !== null) && { 'measures.csv': long('measures') }),
    [RESULT_FILE]: (cells) => formatResult({ cells }),
  };
}
