/**
 * The change in a measure when the same units are played twice, before and after. Units are independent of each other,
 * while the two plays of one unit may be as alike as they please.
 *
 * A sample in which few pairs differ, or none, shows too little spread. So every interval here allows for about z²
 * pseudo-observations that do differ, as Agresti and Coull (1998) do for one rate.
 */
import { type Estimate, NO_ESTIMATE, t95, Z95 } from './intervals.js';
import { binRange, type Histogram } from './lengths.js';

const PSEUDO_PAIRS = Z95 ** 2;

/** `unseenChange` is how far one game that has not come up might change. */
function widened(value: number, variance: number, degrees: number, units: number, unseenChange: number): Estimate {
  if (degrees < 1 || !Number.isFinite(variance)) return { value, low: null, high: null };
  const half = t95(degrees) * Math.sqrt(Math.max(0, variance) + PSEUDO_PAIRS * (unseenChange / units) ** 2);
  return { value, low: value - half, high: value + half };
}

/** What the change in a mean needs when only some games have a value, as only finished games have a length. */
export class PairedMeans {
  private units = 0;
  /** Of a unit: the total and the count before, then the total and the count after. */
  private readonly unit = new Float64Array(4);
  private readonly sums = new Float64Array(4);
  private readonly products = new Float64Array(16);

  addUnit(totalBefore: number, countBefore: number, totalAfter: number, countAfter: number): void {
    const { unit, sums, products } = this;
    unit[0] = totalBefore;
    unit[1] = countBefore;
    unit[2] = totalAfter;
    unit[3] = countAfter;
    if (countBefore + countAfter > 0) this.units++;
    for (let i = 0; i < 4; i++) {
      sums[i] += unit[i];
      for (let j = 0; j < 4; j++) products[4 * i + j] += unit[i] * unit[j];
    }
  }

  add(other: PairedMeans): void {
    this.units += other.units;
    for (let i = 0; i < 4; i++) this.sums[i] += other.sums[i];
    for (let i = 0; i < 16; i++) this.products[i] += other.products[i];
  }

  /** Each mean is a ratio of two sums, so the variance is that of its linear part. Each side may have its own scale. */
  change(unseenChange: number, scaleBefore = 1, scaleAfter = 1): Estimate {
    const { units, products } = this;
    const [totalBefore, countBefore, totalAfter, countAfter] = this.sums;
    if (countBefore === 0 || countAfter === 0) return NO_ESTIMATE;
    const [before, after] = [(totalBefore / countBefore) * scaleBefore, (totalAfter / countAfter) * scaleAfter];
    const slopes = [-scaleBefore / countBefore, before / countBefore, scaleAfter / countAfter, -after / countAfter];
    const scatter = products.reduce((sum, product, at) => sum + product * slopes[at >> 2] * slopes[at & 3], 0);
    // The side with fewer units that have a value decides how well the spread is known.
    const fewest = Math.floor(Math.min(countBefore ** 2 / products[5], countAfter ** 2 / products[15]) + 1e-9);
    return widened(after - before, (scatter * fewest) / (fewest - 1), fewest - 1, units, unseenChange);
  }
}

/**
 * Any smooth change, by the jackknife over blocks of units: `change` is worked out with each block left out in turn.
 * A block is a list of sums, and `change` takes those sums over several blocks.
 */
export function jackknifeChange(
  blocks: readonly (readonly number[])[],
  change: (sums: readonly number[]) => number,
  units: number,
  unseenChange: number,
): Estimate {
  const totals = blocks[0].map((_, i) => blocks.reduce((sum, block) => sum + block[i], 0));
  const value = change(totals);
  if (!Number.isFinite(value)) return NO_ESTIMATE;
  const without = blocks.map((block) => change(totals.map((total, i) => total - block[i])));
  const count = blocks.length;
  const mean = without.reduce((sum, x) => sum + x, 0) / count;
  const variance = (without.reduce((sum, x) => sum + (x - mean) ** 2, 0) * (count - 1)) / count;
  return widened(value, variance, count - 1, units, unseenChange);
}

const RESAMPLES = 999;
/** Of 999 sorted resamples, the 25th from either end bound 95%. */
const TAIL = 25;

/** Finds quantiles of a sample whose blocks are each taken some number of times. */
class BlockedSample {
  private readonly bins: number[];
  private readonly upTo = new Map<number, number[]>();

  constructor(private readonly blocks: readonly Histogram[]) {
    const bins = new Set<number>();
    for (const histogram of blocks) for (const [bin] of histogram) bins.add(bin);
    this.bins = [...bins].sort((a, b) => a - b);
  }

  private countUpTo(place: number, weights: readonly number[]): number {
    const last = this.bins[place];
    const counts =
      this.upTo.get(place) ??
      this.blocks.map((histogram) => histogram.reduce((sum, [bin, count]) => (bin <= last ? sum + count : sum), 0));
    this.upTo.set(place, counts);
    return counts.reduce((sum, count, block) => sum + count * weights[block], 0);
  }

  /** The smallest and largest length in the quantile's bin. */
  quantile(share: number, weights: readonly number[]): [from: number, to: number] {
    let [low, high] = [0, this.bins.length - 1];
    const size = this.countUpTo(high, weights);
    const rank = Math.min(size, Math.max(1, Math.ceil(share * size * (1 - Number.EPSILON))));
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.countUpTo(middle, weights) >= rank) high = middle;
      else low = middle + 1;
    }
    return binRange(this.bins[low]);
  }
}

/**
 * A 95% interval for the quantile after less the quantile before. Neither sample may be empty. Lengths are lumpy, so
 * it comes from a bootstrap over blocks of units. The share is moved outwards by z²/units, for pairs that differ in a way not yet seen.
 * `pick(n)` gives a random whole number below n.
 */
export function quantileChange(
  before: readonly Histogram[],
  after: readonly Histogram[],
  share: number,
  units: number,
  pick: (below: number) => number,
): { low: number; high: number } {
  const [first, second] = [new BlockedSample(before), new BlockedSample(after)];
  const unseen = PSEUDO_PAIRS / units;
  const lows = new Float64Array(RESAMPLES);
  const highs = new Float64Array(RESAMPLES);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const weights = before.map(() => 0);
    for (const _ of before) weights[pick(before.length)]++;
    const [from, to] = first.quantile(share, weights);
    lows[resample] = second.quantile(share - unseen, weights)[0] - to;
    highs[resample] = second.quantile(share + unseen, weights)[1] - from;
  }
  return { low: lows.sort()[TAIL - 1], high: highs.sort()[RESAMPLES - TAIL] };
}
