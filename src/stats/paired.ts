/**
 * The change in a measure when the same units are played twice, before and after. Units are independent of each other,
 * while the two plays of one unit may be as alike as they please.
 *
 * A sample in which few pairs differ, or none, shows too little spread. So every interval here allows for about z²
 * pseudo-observations that do differ, as Agresti and Coull (1998) do for one rate.
 */
import { type Estimate, NO_ESTIMATE, t95, Z95 } from './intervals.js';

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
