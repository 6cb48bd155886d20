/** The measures that a baseline follows, and the tests of whether they have shifted. */

import { MEASURE_SCALE } from '../../play/observation.js';
import type { Table } from '../../play/table.js';
import { countMoments, type Tally } from '../../play/tally.js';
import { summariseGame } from '../../plugins/load-game.js';
import { twoSidedPValue } from '../../stats/distributions.js';
import { type Moments, mergeMoments, scatterOf } from '../../stats/sums.js';
import { formatNumber } from '../../store/csv.js';
import { observedName, snakeCase, winRateName } from '../experiment/columns.js';
import { cellResults } from '../experiment/results.js';
import type { BaselineCell } from './format.js';

export type CellMeasures = Pick<BaselineCell, 'measures' | 'sums' | 'lengths'>;

export interface MeasureTest {
  readonly measure: string;
  readonly before: number | null;
  readonly after: number | null;
  /** Of a test of no change, before any allowance for the number of tests. */
  readonly p_value: number;
}

/** Besides their mean, lengths are compared by the share of games beyond each of these quantiles. */
const LENGTH_SHARES = [0.1, 0.5, 0.9, 0.99];

function namedMoments(table: Table, tally: Tally): [name: string, moments: Moments, scale?: number][] {
  const { endings, counter, turnMs } = summariseGame(table);
  const rate = (name: string, key: string): [string, Moments] => [name, countMoments(tally, key)];
  const wins = (kind: 'seat' | 'entrant'): [string, Moments][] =>
    table.entrants.map((_, i) => rate(winRateName(kind, i + 1), `${kind}:${i + 1}`));
  const named: [string, Moments, number?][] = [
    ...['endless', 'capped', 'draw'].map((outcome) => rate(`${outcome}_rate`, `outcome:${outcome}`)),
    ['turns_mean', tally.turns],
    ...wins('seat'),
    ...(table.seats === 'rotate' ? wins('entrant') : []),
    ...endings
      .filter(({ outcome }) => outcome === 'win' || outcome === 'endless')
      .map(({ reason }) => rate(`ending_${snakeCase(reason)}_rate`, `ending:${reason}`)),
  ];
  if (turnMs) named.push(['minutes_mean', inMilliseconds(tally.turns, turnMs(table.rules)), 60_000]);
  if (counter) named.push([`${counter}_mean`, tally.counter]);
  table.observer?.measures.forEach((name, i) => {
    const isTaken = named.some(([other]) => other === name);
    const own = isTaken ? `observer_${name}` : observedName(name);
    const { moments } = tally.measures[i];
    // A mean says nothing of how many games have a value, which may change too.
    const defined = countMoments({ ...tally, counts: { defined: [moments.n, moments.nn] } }, 'defined');
    named.push([own, moments, MEASURE_SCALE], [`${own}_defined_rate`, defined]);
  });
  return named;
}

function inMilliseconds(turns: Moments, turnMs: number): Moments {
  const times = (sum: string, power: bigint): string => String(BigInt(sum) * BigInt(Math.round(turnMs)) ** power);
  return { ...turns, x: times(turns.x, 1n), xx: times(turns.xx, 2n), xn: times(turns.xn, 1n) };
}

export function measure(table: Table, tally: Tally): CellMeasures {
  const named = namedMoments(table, tally);
  return {
    measures: Object.fromEntries(
      named.map(([name, { x, n }, scale = 1]) => [name, n === 0 ? null : Number(formatNumber(Number(x) / n / scale))]),
    ),
    sums: Object.fromEntries(
      named.map(([name, { units, n, nn, x, xx, xn }]) => [name, [units, n, nn, x, xx, xn].join(' ')]),
    ),
    lengths: cellResults(table, tally)
      .lengths.map(({ turns_to, games }) => `${turns_to}:${games}`)
      .join(' '),
  };
}

/**
 * The samples are of about equal size. Each test uses the spread of both together, as a permutation test would, so that
 * a rare event or one huge value cannot make a large statistic.
 */
function twoSided(difference: number, variance: number): number {
  return twoSidedPValue(difference / Math.sqrt(variance));
}

/** The p-value for equal means or rates, or null where the samples leave nothing to test. */
function sameMean(a: Moments, b: Moments): number | null {
  const both = mergeMoments(a, b);
  const scatter = scatterOf(both);
  if (a.n === 0 || b.n === 0 || scatter === 0) return null;
  const perGame = (scatter * both.units) / (both.units - 1) / both.n;
  return twoSided(Number(a.x) / a.n - Number(b.x) / b.n, perGame * (1 / a.n + 1 / b.n));
}

/** A share of games, and the fewest independent trials that those games can be worth. */
interface Share {
  readonly share: number;
  readonly trials: number;
}

/** The p-value for equal shares, or null where the samples leave nothing to test. */
export function sameShare(a: Share, b: Share): number | null {
  const both = (a.share * a.trials + b.share * b.trials) / (a.trials + b.trials);
  if (!(both > 0 && both < 1)) return null;
  return twoSided(a.share - b.share, both * (1 - both) * (1 / a.trials + 1 / b.trials));
}

function momentsIn(text = '0 0 0 0 0 0'): Moments {
  const [units, n, nn, x, xx, xn] = text.split(' ');
  return { units: Number(units), n: Number(n), nn: Number(nn), x, xx, xn };
}

function binsIn({ lengths }: CellMeasures): number[][] {
  return (lengths.match(/\S+/g) ?? []).map((bin) => bin.split(':').map(Number));
}

/** The sums do not say how alike a unit's lengths are, so they are taken to be wholly alike, which errs towards passing. */
function shareOver(sample: CellMeasures, turns: number): Share {
  const { n, nn } = momentsIn(sample.sums.turns_mean);
  const longer = binsIn(sample).reduce((sum, [to, games]) => (to > turns ? sum + games : sum), 0);
  return { share: longer / n, trials: (n * n) / nn };
}

function compareLengths(before: CellMeasures, after: CellMeasures): MeasureTest[] {
  const bins = [...binsIn(before), ...binsIn(after)].sort((a, b) => a[0] - b[0]);
  const total = bins.reduce((sum, [, games]) => sum + games, 0);
  const cuts = LENGTH_SHARES.map((share) => {
    let seen = 0;
    return bins.find(([, games]) => {
      seen += games;
      return seen >= share * total;
    })?.[0];
  });
  return [...new Set(cuts)].flatMap((turns = 0) => {
    const [a, b] = [shareOver(before, turns), shareOver(after, turns)];
    const p = sameShare(a, b);
    return p === null ? [] : [{ measure: `over_${turns}_turns_rate`, before: a.share, after: b.share, p_value: p }];
  });
}

/** A test for each measure that varies at all. A measure that is gone has certainly moved; a new one has no past. */
export function compareMeasures(before: CellMeasures, after: CellMeasures): MeasureTest[] {
  const means = Object.keys(before.sums).flatMap((name) => {
    const p = Object.hasOwn(after.sums, name) ? sameMean(momentsIn(before.sums[name]), momentsIn(after.sums[name])) : 0;
    const [was, is] = [before, after].map(({ measures }) => measures[name] ?? null);
    return p === null ? [] : [{ measure: name, before: was, after: is, p_value: p }];
  });
  return [...means, ...compareLengths(before, after)];
}
