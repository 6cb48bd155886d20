/** A rate from a few large blocks of deals, when the scatter between single deals is not known. */
import { type Estimate, NO_ESTIMATE, t95, wilson } from './intervals.js';

export interface BlockCount {
  readonly deals: number;
  readonly trials: number;
  readonly hits: number;
}

/**
 * Wilson's interval on the effective sample size, with the variance of a ratio over clusters (Cochran, Sampling
 * Techniques, ch. 6). As in `effectiveTrials`, one imaginary unit of `unit` games keeps a lack of scatter from counting
 * as certainty, and a rate of 0 or 1 counts one trial a deal. `t` is the interval's half-width in standard errors.
 */
export function blockRate(blocks: readonly BlockCount[], unit: number, t: number = t95(blocks.length - 1)): Estimate {
  const total = (value: (block: BlockCount) => number): number => blocks.reduce((sum, block) => sum + value(block), 0);
  const trials = total((block) => block.trials);
  if (trials === 0) return NO_ESTIMATE;
  const rate = total((block) => block.hits) / trials;
  const scatter = (total((block) => (block.hits - rate * block.trials) ** 2) * blocks.length) / (blocks.length - 1);
  const spread = rate * (1 - rate);
  const effective =
    spread === 0
      ? Math.min(
          trials,
          total((block) => block.deals),
        )
      : (trials * (trials * spread + 1)) / (scatter + unit * unit);
  return wilson(rate, effective, t);
}
