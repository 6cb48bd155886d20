/** Two players who each played the same deals: the difference of their win rates, from how often each pair of scores came. */
import { edgeOf } from './bisect.js';
import { twoSidedPValue } from './distributions.js';
import { type Estimate, NO_ESTIMATE, Z95 } from './intervals.js';
import type { Moments } from './sums.js';

/** In `units` units, A won `a` of the unit's games and B won `b`. */
export interface Score {
  readonly a: number;
  readonly b: number;
  readonly units: number;
}

export interface Duel {
  /** The games that each player has in one unit. */
  readonly size: number;
  readonly scores: readonly Score[];
}

/** The sum over all units. */
export function totalOf({ scores }: Duel, value: (score: Score) => number): number {
  return scores.reduce((sum, score) => sum + score.units * value(score), 0);
}

export function unitsIn(duel: Duel): number {
  return totalOf(duel, () => 1);
}

/** One player's wins, in the form that `rateOf` takes. */
export function winsOf(duel: Duel, side: 'a' | 'b'): Moments {
  const { size } = duel;
  const units = unitsIn(duel);
  const wins = totalOf(duel, (score) => score[side]);
  const squares = totalOf(duel, (score) => score[side] ** 2);
  return {
    units,
    n: units * size,
    nn: units * size ** 2,
    x: String(wins),
    xx: String(squares),
    xn: String(wins * size),
  };
}

/** A's win rate less B's. */
export function leadOf(duel: Duel): number {
  return totalOf(duel, ({ a, b }) => a - b) / (unitsIn(duel) * duel.size);
}

/**
 * The score statistic, a chi-square on one degree of freedom, for a true difference of `truth`.
 *
 * Its variance is not the sample's but that of the likeliest distribution of a unit's difference, between -1 and 1,
 * whose mean is `truth`. That distribution may give weight to a score never seen, so a sample without any scatter
 * still leaves doubt. Its weights are the sample's over 1 + tilt * (difference - truth), and its variance comes to
 * (lead - truth) / tilt. With one game a unit this is McNemar's test, and its inverse is Tango's interval.
 */
function scoreStatistic(duel: Duel, truth: number): number {
  const units = unitsIn(duel);
  const gap = leadOf(duel) - truth;
  // Wins are whole numbers, so half a win is forgiven: without that, small samples would reject too often.
  const forgiven = Math.abs(gap) - 0.5 / (units * duel.size);
  if (forgiven <= 0) return 0;
  const sign = Math.sign(gap);
  const likelihoodRises = (tilt: number): boolean =>
    totalOf(duel, ({ a, b }) => {
      const excess = sign * ((a - b) / duel.size - truth);
      return excess / Math.max(0, 1 + tilt * excess);
    }) > 0;
  const tilt = edgeOf(likelihoodRises, 0, 1 / (1 + sign * truth));
  return (units * forgiven ** 2 * tilt) / Math.abs(gap);
}

/** A's win rate less B's, for a number of games that was fixed in advance. */
export function differenceOf(duel: Duel): Estimate {
  const value = leadOf(duel);
  const fits = (truth: number): boolean => Math.abs(truth) < 1 && scoreStatistic(duel, truth) <= Z95 ** 2;
  return { value, low: edgeOf(fits, value, -1), high: edgeOf(fits, value, 1) };
}

/** The two-sided p-value of "A and B are equally strong". */
export function pValueOf(duel: Duel): number {
  return twoSidedPValue(Math.sqrt(scoreStatistic(duel, 0)));
}

/**
 * How many times as many games the same precision would take if A and B had deals of their own: the sum of their
 * variances over the variance of their difference. The interval is the delta method's, on the logarithm.
 */
export function pairingGain(duel: Duel): Estimate {
  const units = unitsIn(duel);
  const meanA = totalOf(duel, ({ a }) => a) / units;
  const meanB = totalOf(duel, ({ b }) => b) / units;
  const meanLead = totalOf(duel, ({ a, b }) => a - b) / units;
  const apart = ({ a, b }: Score): number => (a - meanA) ** 2 + (b - meanB) ** 2;
  const paired = ({ a, b }: Score): number => (a - b - meanLead) ** 2;
  const [allApart, allPaired] = [totalOf(duel, apart), totalOf(duel, paired)];
  if (allPaired === 0) return NO_ESTIMATE;
  const error = Math.sqrt(totalOf(duel, (score) => (apart(score) / allApart - paired(score) / allPaired) ** 2));
  const value = allApart / allPaired;
  return { value, low: value * Math.exp(-Z95 * error), high: value * Math.exp(Z95 * error) };
}
