/** Measured times, arranged so that a likelihood is cheap to compute however many there are. */

/** Values, each standing for `weights[i]` measured times. */
export interface Weighted {
  readonly values: readonly number[];
  readonly weights: readonly number[];
}

export interface SampleMoments {
  readonly mean: number;
  /** With n, not n - 1, below the line. */
  readonly sd: number;
}

export interface TimeSample extends SampleMoments, Weighted {
  readonly n: number;
  readonly min: number;
  readonly max: number;
  readonly quartiles: readonly number[];
}

/** The fewest times that a model is fitted to. */
export const MIN_TIMES = 10;

/** A run may hold this share of the values between it and the nearer end, so the tails stay as they are. */
const RUN_SHARE = 0.03;

export function momentsOf(values: Float64Array): SampleMoments {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, sd: Math.sqrt(squares / values.length) };
}

/** The value that the given share of sorted values lies below. */
export function quantileOf(sorted: ArrayLike<number>, share: number): number {
  const at = share * (sorted.length - 1);
  const below = sorted[Math.floor(at)];
  return below + (at % 1) * (sorted[Math.ceil(at)] - below);
}

/**
 * The two weighted points that have the count, mean, variance and skew of a run. They lie within it, and sum any
 * cubic exactly as the run does (a Gauss rule), so a smooth log density barely tells them from it.
 */
function standIns(run: Float64Array): Weighted {
  const { mean, sd } = momentsOf(run);
  if (run[0] === run[run.length - 1] || sd === 0) return { values: [run[0]], weights: [run.length] };
  const halfSkew = run.reduce((sum, value) => sum + ((value - mean) / sd) ** 3, 0) / run.length / 2;
  const reach = Math.hypot(1, halfSkew);
  const lowWeight = (run.length * (1 + halfSkew / reach)) / 2;
  return {
    values: [mean + sd * (halfSkew - reach), mean + sd * (halfSkew + reach)],
    weights: [lowWeight, run.length - lowWeight],
  };
}

export function createSample(sorted: Float64Array): TimeSample {
  const n = sorted.length;
  const values: number[] = [];
  const weights: number[] = [];
  for (let from = 0, size = 0; from < n; from += size) {
    size = Math.ceil(RUN_SHARE * Math.min(from + 1, n - from));
    const run = standIns(sorted.subarray(from, from + size));
    values.push(...run.values);
    weights.push(...run.weights);
  }
  const quartiles = [0.25, 0.5, 0.75].map((share) => quantileOf(sorted, share));
  return { n, min: sorted[0], max: sorted[n - 1], quartiles, ...momentsOf(sorted), values, weights };
}
