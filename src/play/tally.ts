/** What a range of games comes to. A tally holds only whole numbers, so tallies merge exactly and in any order. */
import { mergeHistograms, type PackedHistogram } from '../stats/lengths.js';
import {
  addDecimals,
  type Moments,
  MomentsBuilder,
  mergeMoments,
  momentsOfFullUnits,
  type PowerSums,
} from '../stats/sums.js';

/** How often something happened: the sum over units of its count, and of that count squared. */
export type Count = readonly [sum: number, squares: number];

/** Two sums that may be too large for a number, in decimal. */
export type SumPair = readonly [string, string];

export interface MeasureTally {
  readonly moments: Moments;
  /** Whether every value was 0 or 1. */
  readonly binary: boolean;
  /** Whether every value was true or false. Tallies of snaplab 0.1.0 have neither this nor `powers`. */
  readonly boolean?: boolean;
  readonly powers?: PowerSums;
}

/** Plain data that survives JSON. */
export interface Tally {
  readonly games: number;
  readonly units: number;
  /** By "seat:1", "entrant:1", "ending:dead-loop", "outcome:endless" and "unfinished" (endless or capped). */
  readonly counts: Readonly<Record<string, Count>>;
  /** The rest is over finished games. */
  readonly turns: Moments;
  readonly turnSquares: string;
  readonly longest: number;
  readonly lengths: PackedHistogram;
  /** The game's second measure of length, such as tricks. */
  readonly counter: Moments;
  /** The observer's measures, in their declared order. */
  readonly measures: readonly MeasureTally[];
  /**
   * By entrant, over all games: the sum over units of its points, and of their square. Only a merge of shards from
   * snaplab 0.1.0 or 0.2.0 may lack them.
   */
  readonly scores?: readonly SumPair[];
  /** By entrant: how many finite answers a user's player gave to `looksUntilWrongCall`, and their sum. Left out if none did. */
  readonly waits?: readonly SumPair[];
}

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

/** One of a tally's counts, in the form that the intervals take. A key that the game lacks never happened. */
export function countMoments({ games, units, counts }: Tally, key: string): Moments {
  const [sum, squares] = counts[key] ?? [0, 0];
  return momentsOfFullUnits(units, units === 0 ? 0 : games / units, sum, squares);
}
