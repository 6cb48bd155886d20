/** Log densities of times in milliseconds, with the parameters of the strategies of the same names. */
import { logChanceStayedAbove, MS_PER_SECOND } from '../../strategies/lib/first-passage.js';

export type LogDensity = (ms: number) => number;

const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);
const TAIL = 4;

/** The normal tail beyond `x` over the density at `x`, by Laplace's continued fraction. It needs x >= TAIL. */
function millsRatio(x: number): number {
  let denominator = x;
  for (let k = 24; k > 0; k--) denominator = x + k / denominator;
  return 1 / denominator;
}

/** The standard normal distribution function, for x >= -TAIL. */
function normalCdf(x: number): number {
  const density = Math.exp(-0.5 * x * x - LOG_ROOT_TWO_PI);
  if (x >= TAIL) return 1 - density * millsRatio(x);
  let sum = x;
  for (let term = x, odd = 3; Math.abs(term) > 1e-16 * Math.abs(sum); odd += 2) {
    term *= (x * x) / odd;
    sum += term;
  }
  return 0.5 + density * sum;
}

export function exGaussian([mu, sigma, tau]: readonly number[]): LogDensity {
  const ratio = sigma / tau;
  const logTau = Math.log(tau);
  return (ms) => {
    const z = (ms - mu) / sigma;
    // The textbook form multiplies a huge exponential by a tiny normal tail here, so the two are cancelled by hand.
    if (ratio - z > TAIL) return Math.log(millsRatio(ratio - z)) - 0.5 * z * z - LOG_ROOT_TWO_PI - logTau;
    return ratio * (0.5 * ratio - z) + Math.log(normalCdf(z - ratio)) - logTau;
  };
}

/**
 * An ex-Gaussian, but for a share `early` of anticipations, whose density falls in a straight line from 0 to `mu`, and
 * a share `lapse` of times that are delayed by a uniform amount of up to `delay`.
 */
export function mixture([mu, sigma, tau, early, lapse, delay]: readonly number[]): LogDensity {
  const logUsual = exGaussian([mu, sigma, tau]);
  /** The ex-Gaussian's distribution function, from its density at the same time. */
  const shareBelow = (ms: number, density: number): number => {
    const z = (ms - mu) / sigma;
    const normal = z > 2 * TAIL ? 1 : z < -TAIL ? 1 - normalCdf(-z) : normalCdf(z);
    return normal - tau * density;
  };
  return (ms) => {
    const usual = Math.exp(logUsual(ms));
    const start = ms - delay;
    const tooFast = start < mu - 2 * TAIL * sigma ? 0 : shareBelow(start, Math.exp(logUsual(start)));
    const delayed = Math.max(shareBelow(ms, usual) - tooFast, 0) / delay;
    const anticipated = ms > 0 && ms < mu ? (2 * (mu - ms)) / mu ** 2 : 0;
    return Math.log((1 - early - lapse) * usual + early * anticipated + lapse * delayed);
  };
}

export function lognormal([mu, sigma, shift]: readonly number[]): LogDensity {
  const constant = -Math.log(sigma) - LOG_ROOT_TWO_PI;
  return (ms) => {
    const log = Math.log(ms - shift);
    return constant - log - 0.5 * ((log - mu) / sigma) ** 2;
  };
}

export function shiftedWald([drift, threshold, shift]: readonly number[]): LogDensity {
  const constant = Math.log(threshold / MS_PER_SECOND) - LOG_ROOT_TWO_PI;
  return (ms) => {
    const seconds = (ms - shift) / MS_PER_SECOND;
    return constant - 1.5 * Math.log(seconds) - (threshold - drift * seconds) ** 2 / (2 * seconds);
  };
}

/** The time of a decision between two bounds. Right and wrong decisions have the same distribution. */
export function diffusion(params: readonly number[]): LogDensity {
  const [drift, threshold, shift] = params;
  const oneBound = shiftedWald(params);
  const eitherBound = Math.log1p(Math.exp(-2 * drift * threshold));
  return (ms) =>
    ms <= shift
      ? -Infinity
      : oneBound(ms) + logChanceStayedAbove(threshold, (ms - shift) / MS_PER_SECOND) + eitherBound;
}
