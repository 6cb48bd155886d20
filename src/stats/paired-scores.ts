/** Two players who each played the same deals: the difference of their win rates, from how often each pair of scores came. */
import { bisect } from './bisect.js';
import { twoSidedPValue } from './distributions.js';
import { type Estimate, estimateBoundedMean, NO_ESTIMATE, Z95 } from './intervals.js';
import { momentsOfFullUnits } from './sums.js';

/** In `units` units, A scored `a` points in the unit's games and B scored `b`. */
export interface Score {
  readonly a: number;
  readonly b: number;
  readonly units: number;
}

export interface PairedScores {
  /** The most points that a player can score in one unit. */
  readonly size: number;
  /** The points for one win; 1 if left out. */
  readonly pointsPerWin?: number;
  readonly scores: readonly Score[];
}

/** The sum over all units. */
export function totalOf({ scores }: PairedScores, value: (score: Score) => number): number {
  return scores.reduce((sum, score) => sum + score.units * value(score), 0);
}

export function unitsIn(sample: PairedScores): number {
  return totalOf(sample, () => 1);
}

/** One player's points, as a share of the most that it could have scored. */
export function estimateSide(sample: PairedScores, side: 'a' | 'b'): Estimate {
  const { size, pointsPerWin = 1, scores } = sample;
  const sum = (power: bigint): bigint =>
    scores.reduce((total, score) => total + BigInt(score.units) * BigInt(score[side]) ** power, 0n);
  return estimateBoundedMean(
    momentsOfFullUnits(unitsIn(sample), size / pointsPerWin, sum(1n), sum(2n)),
    [0, 1],
    pointsPerWin,
  );
}

/** A's win rate less B's. */
export function leadOf(sample: PairedScores): number {
  return totalOf(sample, ({ a, b }) => a - b) / (unitsIn(sample) * sample.size);
}

/**
 * The score statistic, a chi-square on one degree of freedom, for a true difference of `truth`.
 *
 * Its variance is not the sample's but that of the likeliest distribution of a unit's difference, between -1 and 1,
 * whose mean is `truth`. That distribution may give weight to a score never seen, so a sample without any scatter
 * still leaves doubt. With a Lagrange `multiplier` its weights are the sample's over 1 + multiplier * (difference - truth), and its variance comes to
 * (lead - truth) / multiplier. With one game a unit this is McNemar's test, and its inverse is Tango's interval.
 */
function scoreStatistic(sample: PairedScores, truth: number): number {
  const units = unitsIn(sample);
  const gap = leadOf(sample) - truth;
  // Wins are whole numbers, so the gap gets a continuity correction of half a win: without that, small samples would reject too often.
  const corrected = Math.abs(gap) - (0.5 * (sample.pointsPerWin ?? 1)) / (units * sample.size);
  if (corrected <= 0) return 0;
  const sign = Math.sign(gap);
  const likelihoodRises = (multiplier: number): boolean =>
    totalOf(sample, ({ a, b }) => {
      const excess = sign * ((a - b) / sample.size - truth);
      return excess / Math.max(0, 1 + multiplier * excess);
    }) > 0;
  const multiplier = bisect(likelihoodRises, 0, 1 / (1 + sign * truth));
  return (units * corrected ** 2 * multiplier) / Math.abs(gap);
}

/** A's win rate less B's, for a number of games that was fixed in advance. */
export function estimateDifference(sample: PairedScores): Estimate {
  const value = leadOf(sample);
  const fits = (truth: number): boolean => Math.abs(truth) < 1 && scoreStatistic(sample, truth) <= Z95 ** 2;
  return { value, low: bisect(fits, value, -1), high: bisect(fits, value, 1) };
}

/** The two-sided p-value of "A and B are equally strong". */
export function pairedPValue(sample: PairedScores): number {
  return twoSidedPValue(Math.sqrt(scoreStatistic(sample, 0)));
}

/**
 * How many times as many games the same precision would take if A and B had deals of their own: the sum of their
 * variances over the variance of their difference. The interval is the delta method's, on the logarithm.
 */
export function pairingGain(sample: PairedScores): Estimate {
  const units = unitsIn(sample);
  const meanA = totalOf(sample, ({ a }) => a) / units;
  const meanB = totalOf(sample, ({ b }) => b) / units;
  const meanLead = totalOf(sample, ({ a, b }) => a - b) / units;
  const apart = ({ a, b }: Score): number => (a - meanA) ** 2 + (b - meanB) ** 2;
  const paired = ({ a, b }: Score): number => (a - b - meanLead) ** 2;
  const [allApart, allPaired] = [totalOf(sample, apart), totalOf(sample, paired)];
  if (allPaired === 0) return NO_ESTIMATE;
  const error = Math.sqrt(totalOf(sample, (score) => (apart(score) / allApart - paired(score) / allPaired) ** 2));
  const value = allApart / allPaired;
  return { value, low: value * Math.exp(-Z95 * error), high: value * Math.exp(Z95 * error) };
}

/** Counts the units that had each pair of scores. */
export class ScoreCounter {
  private readonly size: number;
  private readonly scores = new Map<number, { a: number; b: number; units: number }>();

  /** Each player has `games` games in a unit. */
  constructor(
    games: number,
    private readonly pointsPerWin = 1,
  ) {
    this.size = games * pointsPerWin;
  }

  add(a: number, b: number, units: number): void {
    const key = a * (this.size + 1) + b;
    const score = this.scores.get(key);
    if (score === undefined) this.scores.set(key, { a, b, units });
    else score.units += units;
  }

  clear(): void {
    this.scores.clear();
  }

  /** In an order that does not depend on the order of the units. */
  read(): PairedScores {
    const scores = [...this.scores.values()].sort((first, second) => first.a - second.a || first.b - second.b);
    return { size: this.size, pointsPerWin: this.pointsPerWin, scores };
  }
}
