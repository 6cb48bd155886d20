/** An experiment for the terminal. */
import { grouped, listOf, plural, printable, shellCommand } from '../../base/text.js';
import { type Columns, estimateIn, type WinsRow } from '../../play/results.js';
import { tableFlags } from '../../play/table.js';
import type { Estimate } from '../../stats/intervals.js';
import { type CellDefinition, cellTable, type ExperimentDefinition } from '../../study/experiment/definition.js';
import type { CellResult, ExperimentResult } from '../../study/experiment/results.js';
import { asWarnings, describeTurnLength, intervalWarnings } from '../wording.js';
import { textTable } from './table.js';
import { estimateText, markedLabel } from './terminal.js';

const MAX_ROWS = 60;
const MAX_NAMES = 4;

function heading(title: string, cells: number, games: string): string {
  return `${title && `${printable(title)}\n`}${plural(cells, 'cell')}, ${games}`;
}

/** The `snaplab run` that plays one cell alone. */
export function cellCommand(definition: ExperimentDefinition, cell: CellDefinition): string {
  return shellCommand(['snaplab', 'run', ...tableFlags(cellTable(definition, cell)), '--games', String(cell.games)]);
}

/** What `--dry-run` shows. The lines are not aligned, so that 10,000 of them come at once. */
export function planText(definition: ExperimentDefinition): string {
  const { title, axes, cells } = definition;
  const games = plural(
    cells.reduce((sum, cell) => sum + cell.games, 0),
    'game',
  );
  const lines = cells.flatMap((cell, i) => {
    const { values, precision, not_applied } = cell;
    const facts = [
      ...axes.map(({ name }, axis) => `${name}=${values[axis]}`),
      ...(precision
        ? [
            `until ${precision.measure} is within ${Number(precision.within.toPrecision(3))}${precision.relative ? ' of itself' : ''}`,
          ]
        : []),
      ...(not_applied ? [`not applied: ${not_applied.join(' ')}`] : []),
    ];
    return [`cell ${i + 1}${facts.length > 0 ? ': ' : ''}${facts.join(', ')}`, `  ${cellCommand(definition, cell)}`];
  });
  const total = cells.some(({ precision }) => precision) ? `at most ${games}` : games;
  return [heading(title, cells.length, total), '', ...lines.map(printable)].join('\n');
}

function remarks(cells: readonly CellResult[]): string[] {
  const remark = (test: (cell: CellResult) => boolean, say: (which: string) => string): string[] => {
    const found = cells.filter(test).map(({ cell }) => cell);
    const shown = `${found.slice(0, 8).join(', ')}${found.length > 8 ? ` and ${grouped(found.length - 8)} more` : ''}`;
    return found.length === 0 ? [] : [say(`${found.length === 1 ? 'cell' : 'cells'} ${shown}`)];
  };
  return [
    ...remark(
      ({ not_applied }) => not_applied.length > 0,
      (which) => `A setting does not apply in ${which}; the not_applied column of results.csv names it.`,
    ),
    ...remark(
      ({ summary }) => summary.cheats,
      (which) => `An entrant cheats in ${which}.`,
    ),
    ...remark(
      ({ summary }) => summary.capped > 0,
      (which) =>
        `Warning: games were capped in ${which}. The upper end of the endless rate counts them, and the lengths leave them out. Raise max_turns to settle them.`,
    ),
    ...remark(
      ({ precision_met }) => precision_met === false,
      (which) =>
        `Warning: the games ran out before the precision was reached in ${which}. Raise games, or ask for less.`,
    ),
  ];
}

function lengthTables(cells: readonly CellResult[]): string[] {
  const table = (heads: Record<string, string>): string => {
    const rows = cells.map(({ cell, summary }) => [
      cell,
      ...Object.values(heads).map((column) => estimateText(estimateIn(summary as object as Columns<string>, column))),
    ]);
    return textTable([['cell', ...Object.keys(heads)], ...rows], 'rll');
  };
  const turns = table({ 'mean turns': 'turns_mean', 'median turns': 'turns_median' });
  const turnMs = cells.flatMap(({ summary }) => summary.assumed_turn_ms ?? []);
  if (turnMs.length === 0) return [turns];
  const minutes = table({ 'median minutes': 'minutes_median', '90th percentile of minutes': 'minutes_p90' });
  return [turns, `${minutes}\n${describeTurnLength(turnMs)}`];
}

/** The range of a measure over the cells. */
function describeRange(
  cells: readonly CellResult[],
  what: string,
  estimate: (cell: CellResult) => Estimate,
  unit: '%' | '',
): string[] {
  const known = cells
    .filter((cell) => estimate(cell).value !== null)
    .sort((a, b) => Number(estimate(a).value) - Number(estimate(b).value));
  if (known.length === 0) return [];
  const [low, high] = [known[0], known[known.length - 1]].map((cell) => estimateText(estimate(cell), unit));
  if (cells.length === 1) return [`${what} is ${low}.`];
  if (known.length === 1) return [`${what} is ${low} in cell ${known[0].cell}.`];
  return [`${what} runs from ${low} in cell ${known[0].cell} to ${high} in cell ${known.at(-1)?.cell}.`];
}

function answer(cells: readonly CellResult[]): string {
  const isMixed = cells.some(({ wins }) => new Set(wins.map(({ label }) => label)).size > 1);
  const isEndless = cells.some(({ summary }) => summary.endless > 0);
  const sentences = [
    ...describeRange(isMixed ? cells : [], "Entrant 1's win rate", ({ wins }) => estimateIn(wins[0], 'win_rate'), '%'),
    ...describeRange(cells, 'The median number of turns', ({ summary }) => estimateIn(summary, 'turns_median'), ''),
    ...describeRange(
      isEndless ? cells : [],
      'The share of games that never end',
      ({ summary }) => estimateIn(summary, 'endless_rate'),
      '%',
    ),
  ];
  return sentences.join('\n') || 'No game finished.';
}

function describeEntrants(cells: readonly CellResult[]): string {
  const describe = (rows: readonly WinsRow[]): string => {
    const names = [...new Set(rows.map(({ label, cheats }) => printable(markedLabel(label, cheats))))];
    return names.length <= MAX_NAMES ? listOf(names, 'or') : `one of ${grouped(names.length)} players (see wins.csv)`;
  };
  const [first, others] = [
    describe(cells.map(({ wins }) => wins[0])),
    describe(cells.flatMap(({ wins }) => wins.slice(1))),
  ];
  return first === others ? `Each entrant is ${first}.` : `Entrant 1 is ${first}. Each other entrant is ${others}.`;
}

export function experimentText({ title, axes, cells }: ExperimentResult): string {
  const shown = cells.slice(0, MAX_ROWS);
  const rows = shown.map(({ cell, values, summary, wins: [first] }) => [
    cell,
    ...axes.map(({ name }) => String(values[name])),
    summary.games,
    estimateText(estimateIn(summary, 'endless_rate'), '%'),
    markedLabel(estimateText(estimateIn(first, 'win_rate'), '%'), first.cheats),
  ]);
  const header = ['cell', ...axes.map(({ name }) => name), 'games', 'endless', 'entrant 1 wins'];
  const measures = shown.flatMap(({ cell, measures: own }) =>
    own.map((row) => [cell, row.measure, estimateText(estimateIn(row, 'mean'))]),
  );
  const games = plural(
    cells.reduce((sum, { summary }) => sum + summary.games, 0),
    'game',
  );
  const hidden = cells.length - shown.length;
  return [
    answer(cells),
    `${heading(title, cells.length, games)}\n${describeEntrants(cells)}`,
    textTable([header, ...rows], `r${'l'.repeat(axes.length)}rll`),
    ...lengthTables(shown),
    ...(measures.length > 0 ? [textTable([['cell', 'measure', 'mean'], ...measures], 'rll')] : []),
    ...(hidden > 0 ? [`${plural(hidden, 'more cell')} not shown; --out DIR or --json gives them all.`] : []),
    [
      'A cell is one combination of settings. Brackets hold 95% intervals. Lengths are over finished games.',
      ...remarks(cells),
    ].join('\n'),
    ...asWarnings(
      intervalWarnings(
        cells.flatMap((one) => [one.summary, ...one.measures].map((row) => ({ ...row, cell: one.cell }))),
      ),
    ),
  ].join('\n\n');
}
