/** Sums that stay exact, so that they merge to the same value in any order. */

const SAFE = 2 ** 52;

type Whole = number | bigint | string;

/** A sum of products of whole numbers: a float while that is exact, carried into a BigInt when it would not be. */
export class ExactSum {
  private small = 0;
  private large = 0n;

  addProduct(a: number, b: number): void {
    const product = a * b;
    if (Math.abs(product) + Math.abs(this.small) < SAFE) {
      this.small += product;
    } else {
      this.large += BigInt(a) * BigInt(b) + BigInt(this.small);
      this.small = 0;
    }
  }

  /** In decimal, as tallies store it. */
  toString(): string {
    return String(this.large + BigInt(this.small));
  }
}

export function addDecimals(a: string, b: string): string {
  return String(BigInt(a) + BigInt(b));
}

/**
 * What the mean of a value, and its interval, need when games come in dependent units.
 * In each unit, `n` games had a value and those values added up to `x`; the fields are sums over units.
 */
export interface Moments {
  /** How many units had any value. */
  readonly units: number;
  readonly n: number;
  readonly nn: number;
  readonly x: string;
  readonly xx: string;
  readonly xn: string;
}

/** The moments where all `size` games of every unit have a value. The units' totals sum to `x`, and their squares to `xx`. */
export function momentsOfFullUnits(units: number, size: number, x: Whole, xx: Whole): Moments {
  const n = units * size;
  return { units, n, nn: n * size, x: String(x), xx: String(xx), xn: String(BigInt(x) * BigInt(size)) };
}

export class MomentsBuilder {
  private units = 0;
  private n = 0;
  private nn = 0;
  private readonly x = new ExactSum();
  private readonly xx = new ExactSum();
  private readonly xn = new ExactSum();

  /** Adds a unit in which `n` games had whole values that add up to `x`. */
  addUnit(n: number, x: number): void {
    if (n === 0) return;
    this.units++;
    this.n += n;
    this.nn += n * n;
    this.x.addProduct(x, 1);
    this.xx.addProduct(x, x);
    this.xn.addProduct(x, n);
  }

  build(): Moments {
    const { units, n, nn } = this;
    return { units, n, nn, x: this.x.toString(), xx: this.xx.toString(), xn: this.xn.toString() };
  }
}

export function mergeMoments(a: Moments, b: Moments): Moments {
  return {
    units: a.units + b.units,
    n: a.n + b.n,
    nn: a.nn + b.nn,
    x: addDecimals(a.x, b.x),
    xx: addDecimals(a.xx, b.xx),
    xn: addDecimals(a.xn, b.xn),
  };
}

/**
 * The sum over units of (x - mean * n)^2: how far the units scatter about the overall mean.
 * It is worked out in whole numbers, because in floats the terms would cancel.
 */
export function scatterOf(moments: Moments): number {
  if (moments.n === 0) return 0;
  const [n, nn, x, xx, xn] = [moments.n, moments.nn, moments.x, moments.xx, moments.xn].map(BigInt);
  return Number(xx * n * n - 2n * x * n * xn + x * x * nn) / moments.n ** 2;
}

/** Sums over games, not units, of a value's second, third and fourth powers. */
export type PowerSums = readonly string[];

/** NaN if all values are equal. */
export function kurtosisFromPowers(moments: Moments, powers: PowerSums): number {
  const [n, s1, s2, s3, s4] = [moments.n, moments.x, ...powers].map(BigInt);
  const fourth = n ** 3n * s4 - 4n * n * n * s3 * s1 + 6n * n * s2 * s1 * s1 - 3n * s1 ** 4n;
  return Number(fourth) / Number(n * s2 - s1 * s1) ** 2;
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}
