/** What a change of rules does. */

import { grouped, listOf, plural } from '../../base/text.js';
import { replayCommand } from '../../play/fault.js';
import { entrantsDiffer } from '../../play/score.js';
import { changedRules } from '../../play/table.js';
import { gameFlag } from '../../plugins/load-game.js';
import { estimateIn } from '../../results/results.js';
import { scaled } from '../../stats/intervals.js';
import type { ChangeRow } from '../../study/diff/changes.js';
import { isSameGame, ruleChanges } from '../../study/diff/diff.js';
import { isResultColumn, isScoreName, observedName, scoreName } from '../../study/experiment/columns.js';
import type { StoredDiff } from '../../study/stored/results.js';
import type { Grid } from '../document.js';
import { type Block, charts, command, type Document, detail, grid, heading } from '../document.js';
import { figure, minutesFigure } from '../figures.js';
import {
  cappedWarnings,
  describeMeasure,
  describeTable,
  formatCaption,
  formatEndless,
  IF_CAPPED_ARE_UNWON,
  intervalWarnings,
  listEntrants,
  SCORE_NOTE,
  settings,
  tableWarnings,
} from '../wording.js';

const SIDES = ['before', 'after'] as const;
const COUNTS = ['wins', 'draws', 'endless', 'capped'];
const CHARTS = [
  {
    name: 'rates',
    title: 'Who wins',
    unit: 'points',
    factor: 100,
    of: /^((endless|\w+_\d+_win)_rate|entrant_\d+_score)$/,
  },
  { name: 'lengths', title: 'Lengths', unit: 'turns', factor: 1, of: /^turns_(mean|sd|median|p\d+)$/ },
];

/** A row in figures. `show` writes a value of its measure, and `isClear` is whether the interval leaves out zero. */
function formatChange(row: ChangeRow) {
  const unit = row.measure.endsWith('_rate') || isScoreName(row.measure) ? '%' : '';
  let { value, low, high } = estimateIn(row, 'change');
  // A count's interval reads best in whole games.
  if (COUNTS.includes(row.measure) && low !== null && high !== null) [low, high] = [Math.floor(low), Math.ceil(high)];
  const [change, interval] =
    row.measure === 'minutes_mean' && Math.abs(Number(value)) >= 0.1
      ? minutesFigure({ value, low, high })
      : figure(scaled({ value, low, high }, unit ? 100 : 1));
  const points = unit ? ' points' : '';
  const decimals = value === null ? 2 : (/\.(\d+)/.exec(change)?.[1].length ?? 0);
  return {
    ...row,
    signed: `${(value ?? 0) > 0 ? '+' : ''}${change}${points}`,
    points,
    interval: row.measure === 'turns_max' ? '' : interval,
    isClear: (low ?? 0) > 0 || (high ?? 0) < 0,
    show: (x: number | null): string => (x === null ? '-' : (x * (unit ? 100 : 1)).toFixed(decimals) + unit),
  };
}

function findRow({ changes }: StoredDiff, name: string): ChangeRow | undefined {
  return changes.find(({ measure }) => measure === name);
}

/** The main measures, by name, with the words for them. */
function listMainMeasures({ before, after }: StoredDiff, isCapped: boolean): Record<string, string> {
  const seat = before.seats === 'fixed' ? ' in seat 1' : '';
  const finished = isCapped ? ' in games that finish before the cap' : '';
  return {
    endless_rate: describeMeasure('endless_rate'),
    turns_mean: `the mean number of turns${finished}`,
    ...(before.rules.turnMs !== after.rules.turnMs && { minutes_mean: `the mean number of minutes${finished}` }),
    ...(entrantsDiffer(before) && { [scoreName(1)]: `entrant 1's score${seat}` }),
  };
}

/** A sentence on each main measure that changes, or that capped games leave open. */
function answer(result: StoredDiff): Block {
  const capped = SIDES.map((side) => Number(findRow(result, 'capped')?.[side]) / result.games);
  const isCapped = capped.some((share) => share > 0);
  const main = listMainMeasures(result, isCapped);
  const [clear, unclear]: string[][] = [[], []];
  for (const row of result.changes.filter(({ measure }) => Object.hasOwn(main, measure)).map(formatChange)) {
    const what = main[row.measure];
    const isEndless = row.measure === 'endless_rate';
    const [was, is] = SIDES.map((side, i) => formatEndless(Number(row[side]), isEndless ? capped[i] : 0, row.show));
    const figures = `(95% interval of the difference: ${row.interval}${row.points})`;
    const proviso = isCapped && row.measure === scoreName(1) ? IF_CAPPED_ARE_UNWON : '';
    const verb = Number(row.change) > 0 ? 'raises' : 'lowers';
    if (row.isClear) clear.push(`The change ${verb} ${what} from ${was} to ${is} ${figures}${proviso}.`);
    else if (isEndless && isCapped)
      clear.push(`Capped games leave open whether ${what} changes: it is ${was} before, and ${is} after.`);
    else unclear.push(what);
  }
  if (result.shared_deals && result.first_changed === null) {
    return [result.idle_rules, 'No game took another course.', clear];
  }
  return [
    clear.length > 0 ? clear : `These games show no clear change in ${listOf(unclear, 'or')}.`,
    result.idle_rules,
  ];
}

function describeChange({ before, after }: StoredDiff): string {
  const games = [before, after].map((table) => (before.game === after.game ? gameFlag(table) : table.game));
  const added = changedRules(after).filter(([key]) => !(key in before.rules));
  return [
    ...(isSameGame(before, after) ? [] : [games.join(' -> ')]),
    ...ruleChanges(before, after).map(([key, value]) => `${key} ${before.rules[key]} -> ${value}`),
    ...added.map(([key, value]) => `${key}=${value}`),
  ].join(', ');
}

function describePairing({
  before,
  after,
  games,
  shared_deals,
  packs,
  games_changed,
  first_changed,
}: StoredDiff): Block {
  const each = `${plural(games, 'game')} each`;
  if (!shared_deals) {
    const how = packs ? ` (${packs.join(' -> ')})` : '';
    return `${each}. Deals cannot be shared, so the games are unpaired: the pack or its dealing changes${how}.`;
  }
  const head = `${each}, on the same deals.`;
  if (games_changed === undefined || first_changed === undefined) return head;
  if (first_changed === null) return `${head} No game has another ending, winner or length.`;
  return [
    `${head} Of those, ${grouped(games_changed)} got another ending, winner or length. To see the first:`,
    command('  before: ', replayCommand(before, first_changed)),
    command('  after:  ', replayCommand(after, first_changed)),
  ];
}

function changeCharts({ changes }: StoredDiff, subtitle: string): Block {
  return CHARTS.map(({ name, title, unit, factor, of }) => {
    const items = changes
      .filter(({ measure, change }) => of.test(measure) && change !== null)
      .map((row) => ({
        label: describeMeasure(row.measure),
        keys: { measure: row.measure },
        estimate: scaled(estimateIn(row, 'change'), factor),
      }));
    const head = { name: `change-in-${name}`, title: `${title}: after minus before`, subtitle };
    const reference = { value: 0, label: 'no change' };
    const quantity = { column: 'change', label: `change, in ${unit}`, unit: '', reference } as const;
    return items.length > 0 && charts((draw) => draw.intervalChart(head, quantity, items));
  });
}

function isObserved({ before }: StoredDiff, measure: string): boolean {
  return before.observer?.measures.some((name) => observedName(name) === measure) === true;
}

/** What never happens is left out, and so are the entrants where all are alike. */
function isWorthShowing(result: StoredDiff, { measure, before, after }: ChangeRow): boolean {
  if (isObserved(result, measure)) return true;
  if (['endless_rate', 'draws', 'capped'].includes(measure)) return Boolean(before || after);
  if (isScoreName(measure)) return entrantsDiffer(result.before);
  return /_mean$|^turns_(median|p90)$|^seat_1_/.test(measure);
}

function changeTable(result: StoredDiff, rows: readonly ChangeRow[]): Grid {
  const rank = ({ measure }: ChangeRow): number => Number(COUNTS.includes(measure));
  return grid(rows.toSorted((a, b) => rank(a) - rank(b)).map(formatChange), [
    [
      '',
      ({ measure }) =>
        isObserved(result, measure) ? measure : describeMeasure(measure).replace(/^the (share of )?|number of /g, ''),
    ],
    ['before', (row) => [row.show(row.before), '']],
    ['after', (row) => [row.show(row.after), '']],
    ['change', (row) => [row.signed, row.interval]],
    ['', (row) => [row.isClear ? '*' : '', '']],
  ]);
}

export function diffDocument(result: StoredDiff): Document {
  const { before, after, games, changes } = result;
  const change = describeChange(result);
  const capped = SIDES.flatMap((side) =>
    cappedWarnings(findRow(result, 'capped')?.[side] ?? 0, before.max_turns, findRow(result, 'turns_max')?.[side]).map(
      (warning) => `${side} the change, ${warning}`,
    ),
  );
  return {
    title: `What changes: ${change}`,
    answer: answer(result),
    body: [
      [
        describeTable(before),
        `Entrants: ${[...new Set([before, after].map(listEntrants))].join(' -> ')}`,
        `Change: ${change}`,
        describePairing(result),
      ],
      heading('The changes'),
      changeCharts(result, `${formatCaption(before, games)} Change: ${change}.`),
      changeTable(
        result,
        changes.filter((row) => isWorthShowing(result, row)),
      ),
      [
        '* The interval leaves out zero. Each is a 95% interval on its own, so about one in twenty does that by chance.',
        'Lengths are over finished games. diff.csv, which --out writes, has more measures.',
        entrantsDiffer(before) && findRow(result, scoreName(1)) !== undefined && SCORE_NOTE,
      ],
      detail(heading('Every measure'), changeTable(result, changes)),
      settings(before, 'Settings before'),
      settings(after, 'Settings after'),
    ],
    warnings: [
      ...tableWarnings({ ...before, entrants: [...before.entrants, ...after.entrants] }),
      ...capped,
      // An observer's measure never has the name of one of snaplab's own, which are the lengths.
      ...intervalWarnings(changes.map((row) => (isResultColumn(row.measure) ? { ...row, measure: undefined } : row))),
    ],
  };
}
