/** An experiment for the terminal. */
import { grouped, plural, printable, shellCommand } from '../../base/text.js';
import { type Columns, estimateIn } from '../../play/results.js';
import { tableFlags } from '../../play/table.js';
import { type CellDefinition, cellTable, type ExperimentDefinition } from '../../study/experiment/definition.js';
import type { CellResult, ExperimentResult } from '../../study/experiment/results.js';
import { asWarnings, describeTurnLength, intervalWarnings } from '../wording.js';
import { estimateText, markedLabel, textTable } from './terminal.js';

const MAX_ROWS = 60;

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
  const minutes = table({ 'median minutes': 'minutes_median', '9 in 10 end within': 'minutes_p90' });
  return [turns, `${minutes}\n${describeTurnLength(turnMs)}`];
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
    heading(title, cells.length, games),
    textTable([header, ...rows], `r${'l'.repeat(axes.length)}rll`),
    ...lengthTables(shown),
    ...(measures.length > 0 ? [textTable([['cell', 'measure', 'mean'], ...measures], 'rll')] : []),
    ...(hidden > 0 ? [`${plural(hidden, 'more cell')} not shown; --out DIR or --json gives them all.`] : []),
    ['Brackets hold 95% intervals. Lengths are over finished games.', ...remarks(cells)].join('\n'),
    ...asWarnings(
      intervalWarnings(
        cells.flatMap((one) => [one.summary, ...one.measures].map((row) => ({ ...row, cell: one.cell }))),
      ),
    ),
  ].join('\n\n');
}
