/**
 * Evidence as Brownian motion: it starts at 0, gains `drift` a second, and its variance grows by 1 a second.
 * Times here are in seconds, the unit in which such parameters are published.
 */
import type { Random } from 'snaplab/strategy';
import { MAX_MS } from './effects.js';

export interface Evidence {
  readonly drift: number;
  readonly threshold: number;
}

export const MS_PER_SECOND = 1000;

export const DRIFT = { type: 'number', min: 0.001, max: 1e6, tune: [1, 10] } as const;
export const THRESHOLD = { type: 'number', min: 0.001, max: 1e6, tune: [0.1, 1.5] } as const;
export const SHIFT = {
  type: 'number',
  min: 0,
  max: MAX_MS,
  tune: [100, 500],
  help: 'ms spent on seeing and speaking',
} as const;

const NEGLIGIBLE = 1e-17;

/**
 * When the evidence first reaches the threshold: a Wald (inverse Gaussian) time. A squared normal fixes two
 * candidates, the mean divided and multiplied by one ratio, and a second draw picks between them.
 */
export function passageTime({ drift, threshold }: Evidence, random: Random): number {
  const y = random.normal() ** 2 / (2 * drift * threshold);
  const ratio = 1 + y + Math.sqrt(y * (y + 2));
  return (threshold / drift) * (random.chance(ratio / (1 + ratio)) ? 1 / ratio : ratio);
}

/** The logarithm of the product of (1 - q^n)^3 over n = 1, 2, ... */
function logCubedProduct(q: number): number {
  let product = 1;
  for (let power = q; power > NEGLIGIBLE; power *= q) product *= 1 - power;
  return 3 * Math.log(product);
}

/**
 * The log of the chance that a path which first reached the threshold after `seconds` had stayed above minus the
 * threshold, whatever the drift. It is the two-bound density over the one-bound density: a series of images, which
 * Jacobi's triple product turns into a product. Each of the two forms needs few factors on its own side of t = 1.
 */
export function logChanceStayedAbove(threshold: number, seconds: number): number {
  const t = seconds / threshold ** 2;
  if (t <= 1) return logCubedProduct(Math.exp(-4 / t));
  const decay = Math.PI ** 2 * t;
  return 1.5 * Math.log((Math.PI * t) / 2) + 1 / (2 * t) - decay / 8 + logCubedProduct(Math.exp(-decay));
}

/** The chance that the evidence reaches the bound that it drifts away from before the other one. */
export function errorRate({ drift, threshold }: Evidence): number {
  return 1 / (1 + Math.exp(2 * drift * threshold));
}

/** The chance of such an error within `seconds`: all errors, less the later ones, summed over the decaying modes. */
export function errorRateWithin(evidence: Evidence, seconds: number): number {
  const z = evidence.drift * evidence.threshold;
  const t = seconds / evidence.threshold ** 2;
  // So early the series converges slowly, and the chance is below 1e-200.
  if (t < 1e-3) return 0;
  let later = 0;
  for (let n = 0, term = 1; term > NEGLIGIBLE * Math.abs(later); n++) {
    const frequency = Math.PI * (n + 0.5);
    const rate = (z * z + frequency * frequency) / 2;
    term = (frequency / (2 * rate)) * Math.exp(-z - rate * t);
    later += n % 2 === 0 ? term : -term;
  }
  return Math.max(errorRate(evidence) - later, 0);
}
