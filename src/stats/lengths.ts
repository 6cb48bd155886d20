/** A histogram of whole numbers up to 2^30, in fixed bins: one a value up to 65,536, then 64 to each doubling. */
import { type Estimate, NO_ESTIMATE, Z95 } from './intervals.js';

const EXACT_BITS = 16;
/** Up to here, a value is its own bin. */
export const EXACT_UP_TO: number = 1 << EXACT_BITS;
const STEP_BITS = 6;
const STEPS = 1 << STEP_BITS;
const BINS = EXACT_UP_TO + 1 + (30 - EXACT_BITS) * STEPS;

/** The bins that are not empty, in order: the bin's number, and how many values fell in it. */
export type Histogram = readonly (readonly [bin: number, count: number])[];

/**
 * A histogram as one flat list: the step from the last bin, the count, and so on. Every batch makes one, sends it and
 * merges it, and thousands of pairs each time would keep the heap growing and the collector busy.
 */
export type PackedHistogram = readonly number[];

function binOf(value: number): number {
  if (value <= EXACT_UP_TO) return value;
  const doubling = 31 - Math.clz32(value - 1);
  return EXACT_UP_TO + 1 + (doubling - EXACT_BITS) * STEPS + (((value - 1) >> (doubling - STEP_BITS)) - STEPS);
}

/** The smallest and largest value of a bin. */
export function binRange(bin: number): [from: number, to: number] {
  if (bin <= EXACT_UP_TO) return [bin, bin];
  const step = bin - EXACT_UP_TO - 1;
  const width = 2 ** (Math.floor(step / STEPS) + EXACT_BITS - STEP_BITS);
  const from = (STEPS + (step % STEPS)) * width + 1;
  return [from, from + width - 1];
}

export class HistogramBuilder {
  largest = 0;
  private readonly counts = new Float64Array(BINS);

  add(value: number): void {
    this.counts[binOf(value)]++;
    if (value > this.largest) this.largest = value;
  }

  /** The histogram so far. The builder is left empty. */
  take(): PackedHistogram {
    const packed: number[] = [];
    const last = binOf(this.largest);
    for (let bin = 0, previous = 0; bin <= last; bin++) {
      if (this.counts[bin] === 0) continue;
      packed.push(bin - previous, this.counts[bin]);
      previous = bin;
    }
    this.counts.fill(0, 0, last + 1);
    this.largest = 0;
    return packed;
  }
}

export function forEachBin(packed: PackedHistogram, take: (bin: number, count: number) => void): void {
  for (let i = 0, bin = 0; i < packed.length; i += 2) {
    bin += packed[i];
    take(bin, packed[i + 1]);
  }
}

export function unpackHistogram(packed: PackedHistogram): Histogram {
  const bins: [number, number][] = [];
  forEachBin(packed, (bin, count) => bins.push([bin, count]));
  return bins;
}

export function mergeHistograms(a: PackedHistogram, b: PackedHistogram): PackedHistogram {
  const merged: number[] = [];
  let last = 0;
  const put = (bin: number, count: number): void => {
    if (bin === last && merged.length > 0) merged[merged.length - 1] += count;
    else merged.push(bin - last, count);
    last = bin;
  };
  let i = 0;
  let passed = 0;
  const putFirstUpTo = (bin: number): void => {
    for (; i < a.length && passed + a[i] <= bin; i += 2) {
      passed += a[i];
      put(passed, a[i + 1]);
    }
  };
  forEachBin(b, (bin, count) => {
    putFirstUpTo(bin);
    put(bin, count);
  });
  putFirstUpTo(Infinity);
  return merged;
}

/** A sample of lengths, and how many independent units it came from. */
export interface LengthSample {
  readonly histogram: Histogram;
  readonly size: number;
  readonly units: number;
  readonly largest: number;
}

/** The bin of the smallest value that at least `share` of the sample does not exceed. */
function rangeAt({ histogram, size, largest }: LengthSample, share: number): [from: number, to: number] {
  // The allowance keeps 0.9 * 100 from asking for the 91st value.
  const rank = Math.ceil(share * size * (1 - Number.EPSILON));
  let seen = 0;
  for (const [bin, count] of histogram) {
    seen += count;
    if (seen < rank) continue;
    const [from, to] = binRange(bin);
    return [from, Math.min(to, largest)];
  }
  return [largest, largest];
}

/**
 * A quantile, with Woodruff's (1952) interval: the quantiles at either end of the interval for its share.
 * An end is not defined when the sample is too small to have a value beyond it.
 */
export function quantileOf(sample: LengthSample, share: number): Estimate {
  if (sample.size === 0) return NO_ESTIMATE;
  const half = Z95 * Math.sqrt((share * (1 - share)) / sample.units) + 0.5 / sample.units;
  const isBounded = (side: number): boolean => side ** sample.units < 0.025;
  return {
    value: rangeAt(sample, share)[1],
    low: isBounded(1 - share) ? rangeAt(sample, share - half)[0] : null,
    high: isBounded(share) ? rangeAt(sample, share + half)[1] : null,
  };
}

function centralSum({ histogram, largest }: LengthSample, mean: number, power: number): number {
  let sum = 0;
  for (const [bin, count] of histogram) {
    const [from, to] = binRange(bin);
    sum += count * ((from + Math.min(to, largest)) / 2 - mean) ** power;
  }
  return sum;
}

/** NaN if all lengths are equal. */
export function kurtosisOf(sample: LengthSample, mean: number): number {
  return (sample.size * centralSum(sample, mean, 4)) / centralSum(sample, mean, 2) ** 2;
}

/** The standard deviation from exact sums, with a large-sample interval on the log scale that allows for heavy tails. */
export function estimateDeviation(sample: LengthSample, sum: bigint, sumOfSquares: bigint): Estimate {
  const { size, units } = sample;
  if (size < 2) return NO_ESTIMATE;
  const variance = Number(BigInt(size) * sumOfSquares - sum * sum) / (size * (size - 1));
  const value = Math.sqrt(variance);
  if (units < 4) return { value, low: null, high: null };
  if (variance === 0) return { value, low: 0, high: 0 };
  const kurtosis = Math.max(1, centralSum(sample, Number(sum) / size, 4) / size / variance ** 2);
  const half = (Z95 * Math.sqrt((kurtosis - (units - 3) / units) / (units - 1))) / 2;
  return { value, low: value * Math.exp(-half), high: value * Math.exp(half) };
}
