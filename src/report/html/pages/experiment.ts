/** The page of an experiment. */
import { grouped, listOf, plural } from '../../../base/text.js';
import { entrantsDiffer } from '../../../play/score.js';
import { toMinutes } from '../../../results/results.js';
import { type Estimate, NO_ESTIMATE } from '../../../stats/intervals.js';
import type { Manifest } from '../../../store/manifest.js';
import { scoreName, winRateName } from '../../../study/experiment/columns.js';
import { estimateCells, markedLabel } from '../../text/terminal.js';
import {
  capitalise,
  cappedCellWarnings,
  describeTurnLength,
  fixedSeatNotes,
  intervalWarnings,
  NO_SCORES,
  nameCells,
  SCORE_NOTE,
} from '../../wording.js';
import { type Chart, COLOURS, distinct, type Quantity } from '../charts/chart.js';
import { minutesChart } from '../charts/minutes.js';
import { type Survival, survivalChart } from '../charts/survival.js';
import { MAX_PANELS, sweepChart } from '../charts/sweep.js';
import type { Page, Section } from '../page.js';
import { readExperiment, readSurvival, type StoredCell, type StoredExperiment } from '../read/experiment.js';
import { readLength, readScore, readWarning } from '../read/run.js';
import { cheatWarnings, countFigure, getTurnMs, minutesHeading, nameOf, winRate } from './common.js';

const MAX_ROWS = 1000;
const FOLDED_FROM = 13;
/** The minutes in the table of cells, each with the column of turns that it comes from. */
const MINUTES = { 'median minutes': 'turns_median', '90th percentile of minutes': 'turns_p90' };

interface Measure {
  readonly name: string;
  readonly title: string;
  readonly text: string;
  readonly quantity: Quantity;
  of(cell: StoredCell): Estimate;
}

function total(cells: readonly StoredCell[], column: string): number {
  return cells.reduce((sum, { row }) => sum + row.count(column), 0);
}

/** An even share is drawn only where it is the same in every cell. */
function winQuantity(cells: readonly StoredCell[]): Quantity {
  const quantity = winRate(cells[0].table.players);
  const isEven = ({ table, row }: StoredCell): boolean =>
    table.players === cells[0].table.players && row.count('wins') === row.count('games');
  return cells.every(isEven) ? quantity : { ...quantity, reference: undefined };
}

function observedMeasures(cells: readonly StoredCell[]): Measure[] {
  return distinct(cells.flatMap(({ measures }) => [...measures.keys()])).map((name, i) => ({
    name: `measure-${i + 1}`,
    title: `Mean of ${name}`,
    text: 'Over the games in which the observer gave this measure a value.',
    quantity: { column: 'mean', label: name, unit: '' },
    of: ({ measures }) => measures.get(name) ?? NO_ESTIMATE,
  }));
}

/** What is worth a plot: an endless rate of zero throughout is not, nor is the win rate of one of several equals. */
function listMeasures(cells: readonly StoredCell[]): Measure[] {
  const endless: Measure = {
    ...{
      name: 'endless',
      title: 'Endless games',
      quantity: { column: 'endless_rate', label: 'proved endless', unit: '%' },
    },
    text: 'The share of all games that were proved never to end. The upper end of its interval also counts capped games.',
    of: ({ row }) => row.rate('endless_rate', 'endless'),
  };
  const length: Measure = {
    ...{ name: 'turns', title: 'Mean length', quantity: { column: 'turns_mean', label: 'mean turns', unit: '' } },
    text: 'The mean number of turns, over finished games only.',
    of: ({ row }) => readLength(row, 'turns_mean'),
  };
  const median: Measure = {
    ...{
      name: 'median-turns',
      title: 'Median length',
      quantity: { column: 'turns_median', label: 'median turns', unit: '' },
    },
    text: 'Half of the finished games took no more turns than this. A few very long games raise the mean, but not the median.',
    of: ({ row }) => row.estimate('turns_median'),
  };
  const wins = (who: 'entrant' | 'seat', text: string): Measure => ({
    ...{ name: `${who}-1-wins`, title: `Wins of ${who} 1`, text },
    quantity: { ...winQuantity(cells), column: `${who}_1_win_rate`, label: `won by ${who} 1` },
    of: ({ row }) => row.estimate(`${who}_1_win_rate`),
  });
  const isMixed = cells.some(({ table }) => entrantsDiffer(table));
  const isFixed = cells.every(({ table }) => table.seats === 'fixed');
  const fixed = cells.filter(({ table }) => table.seats === 'fixed').map(({ cell }) => cell);
  const noted = (...sentences: string[]): string => [...sentences, ...fixedSeatNotes(fixed, cells.length)].join(' ');
  const score: Measure = {
    ...{ name: 'entrant-1-score', title: 'Score of entrant 1', text: noted(SCORE_NOTE) },
    quantity: { column: scoreName(1), label: 'score of entrant 1', unit: '%' },
    of: ({ row }) => readScore(row, scoreName(1), 'entrant_1_win_rate', row),
  };
  const hasUnwon = total(cells, 'wins') < total(cells, 'games');
  const hasScores = cells.every((cell) => score.of(cell).value !== null);
  const won = 'The share of all games that the first entrant won. wins.csv has the others.';
  return [
    ...(isMixed && hasUnwon && hasScores ? [score] : []),
    ...(isMixed ? [wins('entrant', noted(won, ...(hasScores ? [] : [NO_SCORES])))] : []),
    ...observedMeasures(cells),
    ...(total(cells, 'endless') + total(cells, 'capped') > 0 ? [endless] : []),
    length,
    median,
    ...(isMixed && isFixed
      ? []
      : [wins('seat', noted('The share of all games won from the seat that begins. seats.csv has the others.'))]),
  ].filter((measure) => cells.some((cell) => measure.of(cell).value !== null));
}

function axesOf({ definition }: StoredExperiment): string[] {
  return definition.axes.map(({ key }) => key.replace(/^(?:rules?|params)\./i, ''));
}

function formatCaption({ definition, cells }: StoredExperiment): string {
  const title = definition.title.replace(/[^.?!]$/, '$&.');
  return `${title} ${plural(total(cells, 'games'), 'game')} in ${plural(cells.length, 'cell')}.`.trim();
}

function measureSection(experiment: StoredExperiment, { name, title, text, quantity, of }: Measure): Section {
  const readings = experiment.cells.map((cell) => ({ ...cell, estimate: of(cell) }));
  const heading = { name, title, subtitle: formatCaption(experiment) };
  return { title, text, charts: [sweepChart(heading, quantity, axesOf(experiment), readings)] };
}

function nameCell(experiment: StoredExperiment, { values }: StoredCell, isNamed: (axis: number) => boolean): string {
  return axesOf(experiment)
    .flatMap((axis, at) => (isNamed(at) ? [`${axis}: ${values[at]}`] : []))
    .join(', ');
}

/** If there are more cells than colours, one axis takes the colours and the others take panels. */
function minutesCharts(experiment: StoredExperiment, curves: readonly Omit<Survival, 'label'>[]): Chart[] {
  const { cells } = experiment;
  const sizes = axesOf(experiment).map((_, at) => distinct(cells.map(({ values }) => values[at])).length);
  const longest = sizes.indexOf(Math.max(...sizes.filter((size) => size <= COLOURS.length)));
  const isColoured = (axis: number): boolean => cells.length <= COLOURS.length || axis === longest;
  const timed = cells.flatMap((cell, i) => {
    const turnMs = getTurnMs(cell.table);
    const label = nameCell(experiment, cell, isColoured);
    const panel = nameCell(experiment, cell, (axis) => !isColoured(axis));
    return turnMs === undefined ? [] : [{ ...curves[i], turnMs, label, panel }];
  });
  const panels = distinct(timed.map(({ panel }) => panel)).length;
  if (panels > MAX_PANELS || timed.every(({ lengths }) => lengths.length === 0)) return [];
  const cheats = cells.some((cell) => cell.cheats) ? ' A player cheats in some or all of these cells.' : '';
  const heading = minutesHeading(
    formatCaption(experiment) + cheats,
    timed.map(({ turnMs }) => turnMs),
  );
  return [minutesChart(heading, timed)];
}

/** One curve a cell, as long as they can be told apart. */
async function survivalSections(folder: string, experiment: StoredExperiment): Promise<Section[]> {
  const { cells } = experiment;
  if (cells.length > COLOURS.length * MAX_PANELS || total(cells, 'wins') + total(cells, 'draws') === 0) return [];
  const curves = (await readSurvival(folder, cells)).map((curve, i) => ({
    ...curve,
    label: markedLabel(
      nameCell(experiment, cells[i], () => true),
      cells[i].cheats,
    ),
  }));
  const heading = {
    name: 'still-going',
    title: 'Games still going after each turn',
    subtitle: formatCaption(experiment),
  };
  const charts = [
    ...minutesCharts(experiment, curves),
    ...(cells.length <= COLOURS.length ? [survivalChart(heading, curves)] : []),
  ];
  return charts.length === 0 ? [] : [{ title: 'How long games last', charts }];
}

function cellSection(experiment: StoredExperiment, measures: readonly Measure[]): Section {
  const { cells } = experiment;
  const turnMs = cells.flatMap(({ table }) => getTurnMs(table) ?? []);
  const minutes = turnMs.length === 0 ? [] : Object.entries(MINUTES);
  const rows = cells.slice(0, MAX_ROWS).map((cell) => {
    const capped = cell.row.count('capped');
    return [
      [markedLabel(String(cell.cell), cell.cheats), ''] as const,
      ...cell.values,
      ...measures.map(({ of, quantity }) => estimateCells(of(cell), quantity.unit)),
      ...minutes.map(([, column]) => estimateCells(toMinutes(cell.row.estimate(column), getTurnMs(cell.table)))),
      [grouped(cell.row.count('games')), capped > 0 ? `${grouped(capped)} capped` : ''] as const,
    ];
  });
  const head = [
    'cell',
    ...axesOf(experiment),
    ...measures.map(({ quantity }) => quantity.label),
    ...minutes.map(([label]) => label),
    'games',
  ];
  const which = rows.length < cells.length ? 'the first' : 'all';
  const folded = rows.length < FOLDED_FROM ? undefined : `Show ${which} ${plural(rows.length, 'cell')}`;
  const assumed = turnMs.length === 0 ? '' : ` ${describeTurnLength(turnMs)}`;
  return {
    title: 'The cells',
    text: `results.csv has every cell, with more measures.${assumed}`,
    table: { head, rows, folded },
  };
}

/** Each seat's wins in the cells whose seats are fixed. */
function seatSections({ cells }: StoredExperiment): Section[] {
  const fixed = cells.filter(({ table }) => table.seats === 'fixed');
  const seats = Array.from({ length: Math.max(0, ...fixed.map(({ table }) => table.players)) }, (_, i) => i + 1);
  const rows = fixed
    .slice(0, MAX_ROWS)
    .map(({ cell, cheats, row }) => [
      [markedLabel(String(cell), cheats), ''] as const,
      ...seats.map((seat) => estimateCells(row.estimate(winRateName('seat', seat)), '%')),
    ]);
  const folded = rows.length < FOLDED_FROM ? undefined : `Show ${plural(rows.length, 'cell')}`;
  const table = { head: ['cell', ...seats.map((seat) => `seat ${seat}`)], rows, folded };
  return fixedSeatNotes(
    fixed.map(({ cell }) => cell),
    cells.length,
  ).map((text) => ({ title: 'Wins by seat', text, table }));
}

/** The settings that no axis changes, which the plots therefore do not name. */
function sharedSection(cells: readonly StoredCell[]): Section {
  const settings = cells.map(({ table }) => {
    const { game, players, seats, seed, max_turns, handicap, rules, entrants } = table;
    const [first, ...others] = entrants.map(nameOf);
    return {
      game,
      players,
      seats,
      seed,
      max_turns,
      ...(handicap && { handicap: handicap.join() }),
      'entrant 1': first,
      'other entrants': listOf(distinct(others)),
      ...rules,
    } as Record<string, unknown>;
  });
  const rows = Object.entries(settings[0])
    .filter(([key, value]) => settings.every((other) => other[key] === value))
    .map(([key, value]) => [key, String(value)]);
  return { title: 'The same in every cell', table: { head: ['setting', 'value'], rows } };
}

function cellWarnings(cells: readonly StoredCell[], say: (which: string) => string): string[] {
  return cells.length === 0 ? [] : [say(nameCells(cells.map(({ cell }) => cell)))];
}

function listWarnings({ definition, cells }: StoredExperiment): string[] {
  const { scale, entrants } = definition;
  const idle = listOf(distinct(cells.flatMap(({ notApplied }) => notApplied)));
  return [
    ...cheatWarnings(entrants),
    ...cappedCellWarnings(
      cells.map(({ cell, row, table }) => ({
        cell,
        capped: row.count('capped'),
        maxTurns: table.max_turns,
        longest: row.number('turns_max'),
      })),
    ),
    ...intervalWarnings(
      cells.flatMap(({ cell, row, measures }) => [
        { ...readWarning(row), cell },
        ...Array.from(measures, ([measure, mean]) => ({ ...mean, measure, cell })),
      ]),
    ).map(capitalise),
    ...cellWarnings(
      cells.filter(({ table }) => table.deal !== null),
      (which) => `The deal is fixed in ${which}, so the estimates there hold for that deal only.`,
    ),
    ...(scale < 1 ? [`A quick pass: the games that the file asks for were scaled by ${scale}.`] : []),
    ...cellWarnings(
      cells.filter(({ missedPrecision }) => missedPrecision),
      (which) => `The games ran out before the precision was reached in ${which}.`,
    ),
    ...cellWarnings(
      cells.filter(({ notApplied }) => notApplied.length > 0),
      (which) => `A setting (${idle}) does not apply in ${which}, and changes nothing there.`,
    ),
  ];
}

export async function experimentPage(folder: string, manifest: Manifest): Promise<Page> {
  const experiment = await readExperiment(folder, manifest);
  const { definition, cells } = experiment;
  const measures = listMeasures(cells);
  return {
    title: definition.title || 'An experiment',
    subtitle: definition.description.replace(/\s+/g, ' '),
    warnings: listWarnings(experiment),
    headlines: [
      { label: 'Cells', figure: countFigure(cells.length) },
      { label: 'Games', figure: countFigure(total(cells, 'games')) },
    ],
    sections: [
      ...measures.map((measure) => measureSection(experiment, measure)),
      ...(await survivalSections(folder, experiment)),
      cellSection(experiment, measures),
      ...seatSections(experiment),
      sharedSection(cells),
    ],
  };
}
