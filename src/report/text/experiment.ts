/** An experiment for the terminal. */
import { grouped, listOf, plural, printable, shellCommand } from '../../base/text.js';
import { tableFlags } from '../../play/table.js';
import { type Columns, estimateIn, type WinsRow } from '../../results/results.js';
import { type CellDefinition, cellTable, type ExperimentDefinition } from '../../study/experiment/definition.js';
import type { CellResult, ExperimentResult } from '../../study/experiment/results.js';
import {
  asWarnings,
  cappedCellWarnings,
  describeTurnLength,
  endlessText,
  fixedSeatNotes,
  IF_CAPPED_ARE_UNWON,
  intervalWarnings,
  NO_SCORES,
  nameCells,
  SCORE_NOTE,
} from '../wording.js';
import { textTable } from './table.js';
import { estimateText, markedLabel } from './terminal.js';

const MAX_ROWS = 60;
const MAX_NAMES = 4;
const SEATS_ABREAST = 3;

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
    return found.length === 0 ? [] : [say(nameCells(found))];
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

/** Each seat's wins in the cells whose seats are fixed, where they are all that is known of its entrant. */
function seatTables(cells: readonly CellResult[]): string[] {
  const fixed = cells.filter(({ fixed_seats }) => fixed_seats);
  const tables: string[] = [];
  for (let from = 0; fixed.some(({ wins }) => wins.length > from); from += SEATS_ABREAST) {
    const rows = fixed
      .filter(({ wins }) => wins.length > from)
      .map(({ cell, wins }) => [
        cell,
        ...wins
          .slice(from, from + SEATS_ABREAST)
          .map((row) => markedLabel(estimateText(estimateIn(row, 'win_rate'), '%'), row.cheats)),
      ]);
    const seats = Math.max(...rows.map((row) => row.length - 1));
    const heads = Array.from({ length: seats }, (_, i) => `seat ${from + i + 1} wins`);
    tables.push(textTable([['cell', ...heads], ...rows], `r${'l'.repeat(seats)}`));
  }
  return tables;
}

/** The range of a measure over the cells that have it. */
function describeRange(
  cells: readonly CellResult[],
  what: string,
  value: (cell: CellResult) => number | null,
  show: (cell: CellResult) => string,
): string[] {
  const known = cells.filter((cell) => value(cell) !== null).sort((a, b) => Number(value(a)) - Number(value(b)));
  if (known.length === 0) return [];
  const [low, high] = [known[0], known[known.length - 1]];
  if (cells.length === 1) return [`${what} is ${show(low)}.`];
  if (known.length === 1) return [`${what} is ${show(low)} in cell ${low.cell}.`];
  return [`${what} runs from ${show(low)} in cell ${low.cell} to ${show(high)} in cell ${high.cell}.`];
}

function scoreText({ wins: [first] }: CellResult): string {
  return estimateText(estimateIn(first, 'score'), '%');
}

/** Where every game is won, the score is the win rate. */
function judgesByScore(cells: readonly CellResult[]): boolean {
  return cells.some((cell) => cell.entrants_differ) && cells.some(({ summary }) => summary.wins < summary.games);
}

function answer(cells: readonly CellResult[]): string {
  const isMixed = cells.some((cell) => cell.entrants_differ);
  const hasScores = cells.every(({ wins }) => wins[0].score !== null);
  const isCapped = cells.some(({ summary }) => summary.capped > 0);
  const isEndless = cells.some(({ summary }) => summary.endless > 0);
  const score = judgesByScore(cells) ? `score${isCapped ? `${IF_CAPPED_ARE_UNWON},` : ''}` : 'win rate';
  const sentences = [
    ...describeRange(isMixed && hasScores ? cells : [], `Entrant 1's ${score}`, ({ wins }) => wins[0].score, scoreText),
    ...(isMixed && !hasScores ? [NO_SCORES] : []),
    ...describeRange(
      cells,
      `The median number of turns${isCapped ? ' in games that finish before the cap' : ''}`,
      ({ summary }) => summary.turns_median,
      ({ summary }) => estimateText(estimateIn(summary, 'turns_median')),
    ),
    ...describeRange(
      isEndless || isCapped ? cells : [],
      'The share of games that never end',
      // The middle of what capped games leave open.
      ({ summary }) => (summary.endless + summary.capped / 2) / summary.games,
      ({ summary }) => endlessText(summary),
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
  const fixed = cells.filter(({ fixed_seats }) => fixed_seats).map(({ cell }) => cell);
  const byScore = judgesByScore(cells);
  // With fixed seats throughout, the table of seats has entrant 1's wins.
  const judged = byScore ? ['score' as const] : fixed.length < cells.length ? ['win_rate' as const] : [];
  const rows = shown.map(({ cell, values, summary, wins: [first] }) => [
    cell,
    ...axes.map(({ name }) => String(values[name])),
    summary.games,
    endlessText(summary),
    ...judged.map((column) => markedLabel(estimateText(estimateIn(first, column), '%'), first.cheats)),
  ]);
  const header = [
    'cell',
    ...axes.map(({ name }) => name),
    'games',
    'endless',
    byScore ? 'entrant 1 score' : 'entrant 1 wins',
  ];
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
    `${heading(title, cells.length, games)}\n${[describeEntrants(cells), ...fixedSeatNotes(fixed, cells.length)].join('\n')}`,
    textTable([header, ...rows], `r${'l'.repeat(axes.length)}rl${'l'.repeat(judged.length)}`),
    ...seatTables(shown),
    ...lengthTables(shown),
    ...(measures.length > 0 ? [textTable([['cell', 'measure', 'mean'], ...measures], 'rll')] : []),
    ...(hidden > 0 ? [`${plural(hidden, 'more cell')} not shown; --out DIR or --json gives them all.`] : []),
    [
      'A cell is one combination of settings. Brackets hold 95% intervals. Lengths are over finished games.',
      ...(byScore ? [SCORE_NOTE] : []),
      ...remarks(cells),
    ].join('\n'),
    ...asWarnings(
      cappedCellWarnings(
        cells.map(({ cell, summary, max_turns }) => ({
          cell,
          capped: summary.capped,
          maxTurns: max_turns,
          longest: summary.turns_max,
        })),
      ),
    ),
    ...asWarnings(
      intervalWarnings(
        cells.flatMap((one) => [one.summary, ...one.measures].map((row) => ({ ...row, cell: one.cell }))),
      ),
    ),
  ].join('\n\n');
}
