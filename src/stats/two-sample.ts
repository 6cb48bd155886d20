/**
 * Tests of whether two samples of about equal size come from one distribution. Each uses the spread of both together,
 * as a permutation test would, so that a rare event or one huge value cannot make a large statistic.
 */
import { twoSidedPValue } from './distributions.js';
import { type Moments, mergeMoments, scatterOf } from './sums.js';

function twoSided(difference: number, variance: number): number {
  return twoSidedPValue(difference / Math.sqrt(variance));
}

/** The p-value for equal means or rates, or null where the samples leave nothing to test. */
export function sameMean(a: Moments, b: Moments): number | null {
  const both = mergeMoments(a, b);
  const scatter = scatterOf(both);
  if (a.n === 0 || b.n === 0 || scatter === 0) return null;
  const perGame = (scatter * both.units) / (both.units - 1) / both.n;
  return twoSided(Number(a.x) / a.n - Number(b.x) / b.n, perGame * (1 / a.n + 1 / b.n));
}

/** A share of games, and the fewest independent trials that those games can be worth. */
export interface Share {
  readonly share: number;
  readonly trials: number;
}

/** The p-value for equal shares, or null where the samples leave nothing to test. */
export function sameShare(a: Share, b: Share): number | null {
  const both = (a.share * a.trials + b.share * b.trials) / (a.trials + b.trials);
  if (!(both > 0 && both < 1)) return null;
  return twoSided(a.share - b.share, both * (1 - both) * (1 / a.trials + 1 / b.trials));
}
