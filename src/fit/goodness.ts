/** How well a fitted distribution matches the times that it was fitted to. */
import { createRequire } from 'node:module';
import type chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import type { LogDensity } from './densities.js';

export interface GoodnessOfFit {
  /** The largest difference between the shares of fitted and of measured times below a time (Kolmogorov-Smirnov). */
  readonly distance: number;
  /** Of Pearson's chi-square test. Null when there are too few times for it. */
  readonly pValue: number | null;
}

/** A point between two neighbouring times, with the measured and the fitted share of times below it. */
interface Cut {
  readonly measured: number;
  readonly fitted: number;
}

const require = createRequire(import.meta.url);

const MAX_CUTS = 500;
const MAX_BINS = 20;
const MIN_TIMES_PER_BIN = 6;
/** With fewer, the test rejects too often, since the parameters were not fitted to the bins. */
const MIN_DEGREES = 4;
const STEP = 0.2;
const HALF_WIDTH = 24;

/** Integrates a density. The points crowd towards both ends, since a long interval has its mass at one of them. */
function massBetween(logDensity: LogDensity, from: number, to: number): number {
  let sum = 0;
  for (let u = -HALF_WIDTH; u <= HALF_WIDTH; u += STEP) {
    const share = 1 / (1 + Math.exp(-u));
    // A shifted model's log density is NaN below its shift.
    sum += share * (1 - share) * (Math.exp(logDensity(from + share * (to - from))) || 0);
  }
  return sum * STEP * (to - from);
}

/** Cuts lie halfway between different times, so that times rounded to a clock's ticks do not count as a misfit. */
function createCuts(logDensity: LogDensity, sorted: Float64Array): Cut[] {
  const n = sorted.length;
  const cuts: Cut[] = [];
  let from = sorted[0];
  let fitted = massBetween(logDensity, -sorted[n - 1], from);
  for (let below = 1; below < n; below++) {
    if (sorted[below] === sorted[below - 1] || below / n < (cuts.at(-1)?.measured ?? -1) + 1 / MAX_CUTS) continue;
    const to = (sorted[below - 1] + sorted[below]) / 2;
    fitted = Math.min(fitted + massBetween(logDensity, from, to), 1);
    cuts.push({ measured: below / n, fitted });
    from = to;
  }
  return cuts;
}

/** The bins are about equally likely under the fit. */
function chiSquarePValue(cuts: readonly Cut[], n: number, parameters: number): number | null {
  const bins = Math.min(Math.floor(n / MIN_TIMES_PER_BIN), MAX_BINS);
  const nearest = (share: number): Cut =>
    cuts.reduce((best, cut) => (Math.abs(cut.fitted - share) < Math.abs(best.fitted - share) ? cut : best));
  const inner = new Set(Array.from({ length: bins - 1 }, (_, i) => nearest((i + 1) / bins)));
  const degrees = inner.size - parameters;
  if (degrees < MIN_DEGREES) return null;
  const edges = [{ measured: 0, fitted: 0 }, ...inner, { measured: 1, fitted: 1 }];
  let statistic = 0;
  for (let i = 1; i < edges.length; i++) {
    const expected = edges[i].fitted - edges[i - 1].fitted;
    statistic += (n * (edges[i].measured - edges[i - 1].measured - expected) ** 2) / expected;
  }
  return 1 - (require('@stdlib/stats-base-dists-chisquare-cdf') as typeof chiSquareCdf)(statistic, degrees);
}

/** `parameters` is how many were fitted. */
export function measureGoodness(logDensity: LogDensity, sorted: Float64Array, parameters: number): GoodnessOfFit {
  const cuts = createCuts(logDensity, sorted);
  return {
    distance: Math.max(...cuts.map(({ measured, fitted }) => Math.abs(measured - fitted))),
    pValue: chiSquarePValue(cuts, sorted.length, parameters),
  };
}
