/** What an experiment found. */

import { grouped, listOf, plural } from '../../base/text.js';
import { estimateIn, hasOneWinnerEach, type WinsRow } from '../../results/results.js';
import { type Estimate, NO_ESTIMATE } from '../../stats/intervals.js';
import { scoreName, winRateName } from '../../study/experiment/columns.js';
import { cellTable, type ExperimentDefinition } from '../../study/experiment/definition.js';
import type { CellResult } from '../../study/experiment/results.js';
import type { StoredExperiment } from '../../study/stored/results.js';
import type { Quantity } from '../charts/chart.js';
import { type Block, type Column, charts, type Document, detail, grid, heading, pairs } from '../document.js';
import { describeTurnLength, type Figure, figure, figureIn, inline, markedLabel } from '../figures.js';
import {
  cappedCellWarnings,
  cheatWarnings,
  endlessFigure,
  IF_CAPPED_ARE_UNWON,
  intervalWarnings,
  NO_SCORES,
  nameCells,
  nameOf,
  SCORE_NOTE,
  winRate,
} from '../wording.js';

const MAX_ROWS = 1000;
const MAX_NAMES = 4;

/** `name` gives a cell's settings, as in "players: 2, tieMs: 0". It is empty if there are no axes. */
type Cells = readonly (CellResult & { readonly name: string })[];

type Named = Omit<StoredExperiment, 'cells'> & { readonly cells: Cells };

function axisName({ key }: StoredExperiment['axes'][number]): string {
  return key.replace(/^(?:rules?|params)\./i, '');
}

function nameEachCell({ axes, cells }: StoredExperiment): Cells {
  return cells.map((cell) => {
    const settings = axes.map((axis) => `${axisName(axis)}: ${cell.values[axis.name]}`);
    return { ...cell, name: axes.length === 0 ? '' : `"${settings.join(', ')}"` };
  });
}

/** What holds across the cells, and decides what is worth showing. */
function survey(cells: Cells) {
  const total = (count: 'games' | 'wins' | 'endless' | 'capped'): number =>
    cells.reduce((sum, { summary }) => sum + summary[count], 0);
  const isMixed = cells.some((cell) => cell.entrants_differ);
  const fixed = cells.filter((cell) => cell.fixed_seats);
  const where = fixed.length === cells.length ? '' : ` in ${nameCells(fixed.map(({ name }) => name))}`;
  return {
    games: total('games'),
    isCapped: total('capped') > 0,
    mayBeEndless: total('endless') + total('capped') > 0,
    isMixed,
    isByScore: isMixed && !cells.every(hasOneWinnerEach),
    hasScores: cells.every(({ wins }) => wins[0].score !== null),
    fixed,
    isAllFixed: fixed.length === cells.length,
    seatNote:
      fixed.length > 0 &&
      `Seats are fixed${where}: each entrant keeps the seat of its number, so even equals may win unequally.`,
    measures: [...new Set(cells.flatMap(({ measures }) => measures.map(({ measure }) => measure)))],
  };
}

function meanOf({ measures }: CellResult, name: string): Estimate {
  const row = measures.find(({ measure }) => measure === name);
  return row ? estimateIn(row, 'mean') : NO_ESTIMATE;
}

/** The range of a measure over the cells that have it. */
function describeRange(
  cells: Cells,
  what: string,
  value: (cell: CellResult) => number | null,
  show: (cell: CellResult) => Figure,
): string | false {
  const known = cells.filter((cell) => value(cell) !== null).sort((a, b) => Number(value(a)) - Number(value(b)));
  if (known.length === 0) return false;
  const [low, high] = [known[0], known[known.length - 1]].map((cell) => `${inline(show(cell))} for ${cell.name}`);
  if (cells.length === 1) return `${what} is ${inline(show(known[0]))}.`;
  return known.length === 1 ? `${what} is ${low}.` : `${what} runs from ${low} to ${high}.`;
}

function answer(cells: Cells): Block {
  const { isMixed, isByScore, hasScores, isCapped, mayBeEndless } = survey(cells);
  const score = isByScore ? `score${isCapped ? `${IF_CAPPED_ARE_UNWON},` : ''}` : 'win rate';
  const sentences = [
    isMixed && !hasScores && NO_SCORES,
    describeRange(
      isMixed && hasScores ? cells : [],
      `Entrant 1's ${score}`,
      ({ wins }) => wins[0].score,
      ({ wins }) => figureIn(wins[0], 'score', '%'),
    ),
    describeRange(
      cells,
      `The median number of turns${isCapped ? ' in games that finish before the cap' : ''}`,
      ({ summary }) => summary.turns_median,
      ({ summary }) => figureIn(summary, 'turns_median'),
    ),
    describeRange(
      mayBeEndless ? cells : [],
      'The share of games that never end',
      // The middle of what capped games leave open.
      ({ summary }) => (summary.endless + summary.capped / 2) / summary.games,
      ({ summary }) => endlessFigure(summary),
    ),
  ];
  return sentences.some(Boolean) ? sentences : 'No game finished.';
}

function describeEntrants(cells: Cells): string {
  const describe = (rows: readonly WinsRow[]): string => {
    const names = [...new Set(rows.map(({ label, cheats }) => markedLabel(label, cheats)))];
    return names.length <= MAX_NAMES ? listOf(names, 'or') : `one of ${grouped(names.length)} players (see wins.csv)`;
  };
  const first = describe(cells.map(({ wins }) => wins[0]));
  const others = describe(cells.flatMap(({ wins }) => wins.slice(1)));
  return first === others ? `Each entrant is ${first}.` : `Entrant 1 is ${first}. Each other entrant is ${others}.`;
}

interface Sweep {
  readonly name: string;
  readonly title: string;
  readonly note: Block;
  readonly quantity: Quantity;
  of(cell: CellResult): Estimate;
}

/** What is worth a plot: an endless rate of zero throughout is not, nor is the win rate of one of several equals. */
function listSweeps(cells: Cells): Sweep[] {
  const { isMixed, isByScore, hasScores, mayBeEndless, isAllFixed, seatNote, measures } = survey(cells);
  const { players } = cells[0].summary;
  // An even share is drawn only where it is the same in every cell.
  const isEven = cells.every((cell) => cell.summary.players === players && hasOneWinnerEach(cell));
  const wins = (who: 'entrant' | 'seat', note: string): Sweep => ({
    name: `${who}-1-wins`,
    title: `Wins of ${who} 1`,
    note: [note, seatNote],
    quantity: { ...winRate(isEven ? 1 / players : undefined), column: winRateName(who, 1), label: `won by ${who} 1` },
    of: (cell) => estimateIn((who === 'seat' ? cell.seats : cell.wins)[0], 'win_rate'),
  });
  const sweeps: (Sweep | false)[] = [
    isByScore &&
      hasScores && {
        name: 'entrant-1-score',
        title: 'Score of entrant 1',
        note: [SCORE_NOTE, seatNote],
        quantity: { column: scoreName(1), label: 'score of entrant 1', unit: '%' },
        of: (cell) => estimateIn(cell.wins[0], 'score'),
      },
    isMixed && wins('entrant', 'The share of all games that the first entrant won. wins.csv has the others.'),
    ...measures.map(
      (name, i): Sweep => ({
        name: `measure-${i + 1}`,
        title: `Mean of ${name}`,
        note: 'Over the games in which the observer gave this measure a value.',
        quantity: { column: 'mean', label: name, unit: '' },
        of: (cell) => meanOf(cell, name),
      }),
    ),
    mayBeEndless && {
      name: 'endless',
      title: 'Endless games',
      note: 'The share of all games that were proved never to end. The upper end of its interval also counts capped games.',
      quantity: { column: 'endless_rate', label: 'proved endless', unit: '%' },
      of: ({ summary }) => estimateIn(summary, 'endless_rate'),
    },
    {
      name: 'turns',
      title: 'Mean length',
      note: 'The mean number of turns, over finished games only.',
      quantity: { column: 'turns_mean', label: 'mean turns', unit: '' },
      of: ({ summary }) => estimateIn(summary, 'turns_mean'),
    },
    {
      name: 'median-turns',
      title: 'Median length',
      note: 'Half of the finished games took no more turns than this. A few very long games raise the mean, but not the median.',
      quantity: { column: 'turns_median', label: 'median turns', unit: '' },
      of: ({ summary }) => estimateIn(summary, 'turns_median'),
    },
    !(isMixed && isAllFixed) &&
      wins('seat', 'The share of all games won from the seat that begins. seats.csv has the others.'),
  ];
  return sweeps.filter((sweep) => sweep !== false).filter(({ of }) => cells.some((cell) => of(cell).value !== null));
}

function plots({ title, axes, cells }: Named): Block {
  const { games } = survey(cells);
  const subtitle =
    `${title.replace(/[^.?!]$/, '$&.')} ${plural(games, 'game')} in ${plural(cells.length, 'cell')}.`.trim();
  const names = axes.map(axisName);
  const placed = cells.map((cell) => ({
    cell,
    keys: { cell: cell.cell, ...cell.values },
    values: axes.map(({ name }) => String(cell.values[name])),
    cheats: cell.summary.cheats,
  }));
  return detail(
    listSweeps(cells).map(({ name, title, note, quantity, of }) => [
      heading(title),
      note,
      charts((draw) => {
        const readings = placed.map((point) => ({ ...point, estimate: of(point.cell) }));
        return draw.sweepChart({ name, title, subtitle }, quantity, names, readings);
      }),
    ]),
    heading('The cells'),
    charts((draw) =>
      draw.survivalSweeps(
        subtitle,
        names,
        placed.map((point) => ({ ...point.cell, ...point })),
      ),
    ),
  );
}

/** The terminal has the few columns that answer most questions, and a page has the rest too. */
function tables({ axes, cells }: Named): Block[] {
  const { isMixed, isByScore, hasScores, isCapped, mayBeEndless, fixed, isAllFixed, measures } = survey(cells);
  const showsScores = isByScore && hasScores;
  const keys = axes.map((axis): Column<CellResult> => [axisName(axis), ({ values }) => String(values[axis.name])]);
  const hasCheats = cells.some(({ summary }) => summary.cheats);
  const byCell = (columns: (Column<CellResult> | false)[]): Block => ({
    ...grid(cells.slice(0, MAX_ROWS), [
      ...keys,
      hasCheats && ['', ({ summary }) => markedLabel('', summary.cheats).trim()],
      ...columns,
    ]),
    keys: keys.length + Number(hasCheats),
    long: { noun: 'cell', total: cells.length },
  });
  const seatWins = (seat: number): Column<CellResult> => [
    `seat ${seat + 1} wins`,
    ({ seats }) => (seat < seats.length ? figureIn(seats[seat], 'win_rate', '%') : ['', '']),
  ];
  const wins: Column<CellResult> = ['entrant 1 wins', ({ wins }) => figureIn(wins[0], 'win_rate', '%')];
  const mostSeats = Math.max(1, ...fixed.map(({ seats }) => seats.length));
  const turnMs = cells.flatMap(({ summary }) => summary.assumed_turn_ms ?? []);
  const length = (
    head: string,
    name: 'turns_mean' | 'turns_median' | 'minutes_median' | 'minutes_p90',
  ): Column<CellResult> => [head, ({ summary }) => figureIn(summary, name)];
  return [
    byCell([
      ...measures.map((name): Column<CellResult> => [name, (cell) => figure(meanOf(cell, name))]),
      isMixed && (showsScores ? ['entrant 1 score', ({ wins }) => figureIn(wins[0], 'score', '%')] : wins),
      !isMixed && isAllFixed && seatWins(0),
      mayBeEndless && ['never end', ({ summary }) => endlessFigure(summary)],
      length('median turns', 'turns_median'),
    ]),
    detail(
      byCell([
        ['games', ({ summary }) => summary.games],
        isCapped && ['capped', ({ summary }) => summary.capped],
        !isAllFixed && wins,
        ...Array.from({ length: mostSeats }, (_, seat) => seatWins(seat)),
      ]),
      byCell([
        length('mean turns', 'turns_mean'),
        turnMs.length > 0 && length('median minutes', 'minutes_median'),
        turnMs.length > 0 && length('minutes by which 90% are over', 'minutes_p90'),
      ]),
      turnMs.length > 0 && describeTurnLength(turnMs),
    ),
    [
      'A cell is one combination of settings. Every interval is a 95% interval. Lengths are over finished games. results.csv, which --out writes, has more measures.',
      showsScores && SCORE_NOTE,
    ],
  ];
}

/** The settings that no axis changes, which the plots therefore do not name. */
function sharedSettings(definition: ExperimentDefinition): Block {
  const settings = definition.cells.map((cell): Record<string, unknown> => {
    const { game, players, seats, seed, max_turns, handicap, rules, entrants } = cellTable(definition, cell);
    const [first, ...others] = entrants.map(nameOf);
    const named = { 'entrant 1': first, 'other entrants': listOf([...new Set(others)]) };
    return {
      game,
      players,
      seats,
      seed,
      max_turns,
      ...(handicap && { handicap: handicap.join() }),
      ...named,
      ...rules,
    };
  });
  const shared = Object.entries(settings[0]).filter(([key, value]) => settings.every((other) => other[key] === value));
  return detail(
    heading('The same in every cell'),
    pairs(
      shared.map(([key, value]) => [key, String(value)]),
      ['setting', 'value'],
    ),
  );
}

function listWarnings({ cells, definition }: Named): string[] {
  const about = (test: (cell: CellResult, at: number) => boolean, say: (which: string) => string): string[] => {
    const found = cells.filter(test).map(({ name }) => name);
    return found.length === 0 ? [] : [say(nameCells(found))];
  };
  const idle = listOf([...new Set(cells.flatMap(({ not_applied }) => not_applied))]);
  return [
    ...cheatWarnings(cells.flatMap(({ wins }) => wins)).flatMap((warning) =>
      about(
        ({ summary }) => summary.cheats,
        (which) => `${warning} An entrant cheats in ${which}.`,
      ),
    ),
    ...cappedCellWarnings(
      cells.map(({ name, summary, max_turns }) => ({
        cell: name,
        capped: summary.capped,
        maxTurns: max_turns,
        longest: summary.turns_max,
      })),
    ),
    ...intervalWarnings(
      cells.flatMap(({ name, summary, measures }) => [summary, ...measures].map((row) => ({ ...row, cell: name }))),
    ),
    ...about(
      (_, at) => definition !== undefined && definition.setups[definition.cells[at].setup].deal !== null,
      (which) => `the deal is fixed in ${which}, so the estimates there hold for that deal only.`,
    ),
    ...(definition && definition.scale < 1
      ? [`a quick pass: the games that the file asks for were scaled by ${definition.scale}.`]
      : []),
    ...about(
      ({ precision_met }) => precision_met === false,
      (which) => `the games ran out before the precision was reached in ${which}. Raise games, or ask for less.`,
    ),
    ...about(
      ({ not_applied }) => not_applied.length > 0,
      (which) => `a setting (${idle}) does not apply in ${which}, and changes nothing there.`,
    ),
  ];
}

export function experimentDocument(stored: StoredExperiment): Document {
  const result = { ...stored, cells: nameEachCell(stored) };
  const { title, cells, definition } = result;
  const { games, seatNote } = survey(cells);
  return {
    title: title || 'An experiment',
    answer: answer(cells),
    body: [
      [
        detail(definition?.description.replace(/\s+/g, ' ') ?? false),
        title !== '' && title,
        `${plural(cells.length, 'cell')}, ${plural(games, 'game')}`,
        describeEntrants(cells),
        seatNote,
      ],
      plots(result),
      ...tables(result),
      definition !== undefined && sharedSettings(definition),
    ],
    warnings: listWarnings(result),
  };
}
