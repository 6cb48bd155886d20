/** What a range of games comes to. A tally holds only whole numbers, so tallies merge exactly and in any order. */
import type { Stored } from '../base/stored.js';
import { mergeHistograms } from '../stats/lengths.js';
import { addDecimals, type Moments, MomentsBuilder, mergeMoments, momentsOfFullUnits } from '../stats/sums.js';
import type { tallySchema } from './tally-schema.js';

export type Tally = Stored<typeof tallySchema>;
export type MeasureTally = Tally['measures'][number];
/** Two sums that may be too large for a number, in decimal. */
export type SumPair = readonly [string, string];

const NO_MOMENTS = new MomentsBuilder().build();

export const EMPTY_TALLY: Tally = {
  games: 0,
  units: 0,
  counts: {},
  turns: NO_MOMENTS,
  turnSquares: '0',
  longest: 0,
  lengths: [],
  counter: NO_MOMENTS,
  measures: [],
};

function mergeMeasures(a: MeasureTally, b: MeasureTally): MeasureTally {
  const merged = { moments: mergeMoments(a.moments, b.moments), binary: a.binary && b.binary };
  const [first, second] = [a.powers, b.powers];
  if (first === undefined || second === undefined) return merged;
  return { ...merged, boolean: a.boolean && b.boolean, powers: first.map((sum, i) => addDecimals(sum, second[i])) };
}

function mergePairs(a: readonly SumPair[], b: readonly SumPair[]): SumPair[] {
  return a.map(([first, second], i) => [addDecimals(first, b[i][0]), addDecimals(second, b[i][1])]);
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  if (a.games === 0 || b.games === 0) return a.games === 0 ? b : a;
  const waits = a.waits && b.waits ? mergePairs(a.waits, b.waits) : (a.waits ?? b.waits);
  return {
    games: a.games + b.games,
    units: a.units + b.units,
    counts: Object.fromEntries(
      Object.entries(a.counts).map(([key, [sum, squares]]) => [
        key,
        [sum + b.counts[key][0], squares + b.counts[key][1]],
      ]),
    ),
    turns: mergeMoments(a.turns, b.turns),
    turnSquares: addDecimals(a.turnSquares, b.turnSquares),
    longest: Math.max(a.longest, b.longest),
    lengths: mergeHistograms(a.lengths, b.lengths),
    counter: mergeMoments(a.counter, b.counter),
    measures: a.measures.map((measure, i) => mergeMeasures(measure, b.measures[i])),
    ...(a.scores && b.scores && { scores: mergePairs(a.scores, b.scores) }),
    ...(waits && { waits }),
  };
}

export function countOf(tally: Tally, key: string): number {
  return tally.counts[key]?.[0] ?? 0;
}

/** One of a tally's counts, in the form that the intervals take. A key that the game lacks never happened. */
export function countMoments({ games, units, counts }: Tally, key: string): Moments {
  const [sum, squares] = counts[key] ?? [0, 0];
  return momentsOfFullUnits(units, units === 0 ? 0 : games / units, sum, squares);
}
