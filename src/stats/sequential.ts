/**
 * A test and an interval for the mean of values between -1 and 1 that hold whenever one chooses to stop.
 *
 * The method is that of Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting" (arXiv
 * 2010.09686). A gambler bets on each value being above a claimed mean. If the claim is true, the chance that the
 * gambler's capital ever grows from 1 to 1 / p is at most p, whatever the distribution.
 *
 * Each value multiplies the capital by (1 + stake * (value - centre)) / exp(stake * (claim - centre)), the centre being
 * the mean so far. Since 1 + x <= exp(x), that is at most 1 on average if the claim is true; and its logarithm is
 * linear in the claim, so two sums serve for every claim.
 *
 * Most of the capital stakes delta / variance, which makes its logarithm, to second order, the likelihood ratio
 * of Wald's SPRT for a mean of delta against 0. The rest stakes more, and settles a large difference much sooner.
 */
import { bisect } from './bisect.js';
import type { Estimate } from './intervals.js';

const WALD_SHARE = 0.8;
/** Each gambler after the first aims at a difference this many times larger than the one before. */
const BOLDER = 4;
/** The largest part of the capital that one value may lose. */
const MAX_AT_RISK = 0.8;
/** The variance of one imaginary first value, which keeps early stakes modest. */
const FIRST_VARIANCE = 0.25;

/** `times` values that were all `value`. */
export interface Seen {
  readonly value: number;
  readonly times: number;
}

interface Gambler {
  readonly share: number;
  readonly aim: number;
  /** The sum of the stakes, and the logarithms of the capital after betting above, and below, a claim of 0. */
  staked: number;
  up: number;
  down: number;
}

function gamblersFor(delta: number): Gambler[] {
  const bolder = Math.max(1, Math.floor(-Math.log(delta) / Math.log(BOLDER)));
  return Array.from({ length: 1 + bolder }, (_, i) => ({
    share: i === 0 ? WALD_SHARE : (1 - WALD_SHARE) / bolder,
    aim: delta * BOLDER ** i,
    staked: 0,
    up: 0,
    down: 0,
  }));
}

export class SequentialMean {
  private readonly gamblers: Gambler[];
  private count = 0;
  private sum = 0;
  private squares = 0;

  /** `delta` is the size of mean that should be told from 0 soonest. */
  constructor(delta: number) {
    this.gamblers = gamblersFor(delta);
  }

  /** Adds a block of values. Its stakes are set by the earlier blocks alone, which is what keeps the bets fair. */
  add(block: readonly Seen[]): void {
    const centre = this.sum / (this.count + 1);
    const variance = (FIRST_VARIANCE + this.squares - centre * this.sum) / (this.count + 1);
    for (const gambler of this.gamblers) {
      const stake = Math.min(gambler.aim / variance, MAX_AT_RISK / (1 + Math.abs(centre)));
      for (const { value, times } of block) {
        gambler.staked += times * stake;
        gambler.up += times * (Math.log1p(stake * (value - centre)) + stake * centre);
        gambler.down += times * (Math.log1p(stake * (centre - value)) - stake * centre);
      }
    }
    for (const { value, times } of block) {
      this.count += times;
      this.sum += times * value;
      this.squares += times * value * value;
    }
  }

  /** Whether the mean is shown to exceed `claim`. If it does not, this is ever true with a chance of `error` at most. */
  isAbove(claim: number, error: number): boolean {
    return this.capital(claim, 1) * error >= 1;
  }

  isBelow(claim: number, error: number): boolean {
    return this.capital(claim, -1) * error >= 1;
  }

  /** The mean so far. With 95% confidence, the intervals of all moments hold the true mean together. */
  estimate(): Estimate {
    const value = this.sum / this.count;
    return {
      value,
      low: bisect((claim) => !this.isAbove(claim, 0.025), value, -1),
      high: bisect((claim) => !this.isBelow(claim, 0.025), value, 1),
    };
  }

  private capital(claim: number, direction: 1 | -1): number {
    let capital = 0;
    for (const { share, staked, up, down } of this.gamblers) {
      capital += share * Math.exp(direction > 0 ? up - claim * staked : down + claim * staked);
    }
    return capital;
  }
}
