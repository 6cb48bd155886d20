/** Estimates with 95% intervals, from sums over independent units. docs/statistics.md gives the reasoning. */
import { tQuantile975 } from './distributions.js';
import { type Moments, scatterOf } from './sums.js';

/** A null is "not defined", such as the mean of no games or the spread of one. */
export interface Estimate {
  readonly value: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

export const NO_ESTIMATE: Estimate = { value: null, low: null, high: null };

/** The 97.5% point of the standard normal distribution. */
export const Z95 = 1.959963984540054;

/** The first terms of t in powers of one over the degrees of freedom (Abramowitz and Stegun, 26.7.5). */
const FISHER = [
  (Z95 ** 3 + Z95) / 4,
  (5 * Z95 ** 5 + 16 * Z95 ** 3 + 3 * Z95) / 96,
  (3 * Z95 ** 7 + 19 * Z95 ** 5 + 17 * Z95 ** 3 - 15 * Z95) / 384,
];

/** The 97.5% point of Student's t. */
export function t95(degrees: number): number {
  // Fisher's expansion is good to eight digits here, and spares most runs the loading of a library.
  if (degrees >= 100) return Z95 + (FISHER[0] + (FISHER[1] + FISHER[2] / degrees) / degrees) / degrees;
  return tQuantile975(degrees);
}

/** Wilson's (1927) score interval for a rate seen in `trials` independent trials. */
export function wilson(rate: number, trials: number, z: number = Z95): Estimate {
  const pull = (z * z) / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * rate * (1 - rate) + (pull * pull) / 4) / (1 + pull);
  return { value: rate, low: rate === 0 ? 0 : centre - half, high: rate === 1 ? 1 : centre + half };
}

/**
 * How many independent games the units are worth to a rate (Kish's effective sample size), when a hit counts `width`.
 * One imaginary unit of the worst kind is added to both sides of the ratio, so that units which happen to be all alike
 * do not count as infinitely many; a rate of 0 or 1 counts one trial a unit.
 */
function effectiveTrials(moments: Moments, rate: number, width = 1): number {
  const { n, nn } = moments;
  const worstUnit = nn / moments.units;
  const shareOfWorstScatter = (scatterOf(moments) / width ** 2 + worstUnit) / (nn * rate * (1 - rate) + worstUnit);
  return (n * n) / nn / shareOfWorstScatter;
}

/** The share of games in which something happened. */
export function estimateRate(moments: Moments, z: number = Z95): Estimate {
  const rate = Number(moments.x) / moments.n;
  return moments.n === 0 ? NO_ESTIMATE : wilson(rate, effectiveTrials(moments, rate), z);
}

/**
 * The mean of values that lie in a known range, and were multiplied by `scale`. Its place in the range is treated as a
 * rate, so the interval leaves room for values at either end that have not come up.
 */
export function estimateBoundedMean(moments: Moments, [min, max]: readonly [number, number], scale: number): Estimate {
  if (moments.n === 0) return NO_ESTIMATE;
  const value = Number(moments.x) / moments.n / scale;
  const width = max - min;
  const place = Math.min(1, Math.max(0, (value - min) / width));
  const { low, high } = wilson(place, effectiveTrials(moments, place, width * scale));
  return { value, low: min + Number(low) * width, high: min + Number(high) * width };
}

/** The standard error of a mean over games, as a ratio of two sums over units (Cochran, Sampling Techniques, ch. 6). */
export function standardError(moments: Moments): number | null {
  const { units, n } = moments;
  return units < 2 ? null : Math.sqrt((scatterOf(moments) * units) / (units - 1)) / n;
}

/** The mean of a value over games. Values were multiplied by `scale` to make them whole. */
export function estimateMean(moments: Moments, scale = 1): Estimate {
  if (moments.n === 0) return NO_ESTIMATE;
  const value = Number(moments.x) / moments.n / scale;
  const error = standardError(moments);
  if (error === null) return { value, low: null, high: null };
  const half = (t95(moments.units - 1) * error) / scale;
  return { value, low: value - half, high: value + half };
}

/** An estimate in other units. */
export function scaled({ value, low, high }: Estimate, factor: number): Estimate {
  const scale = (x: number | null): number | null => (x === null ? null : x * factor);
  return { value: scale(value), low: scale(low), high: scale(high) };
}
