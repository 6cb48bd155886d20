/** The equilibrium of a tournament's pairwise results, with a bootstrap over its blocks of deals. */
import { Random } from '../../random/random.js';
import type { BlockCount } from '../../stats/block-rate.js';
import { findEquilibrium } from '../../stats/equilibrium.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/luce.js';

/** With 79, the second smallest and second largest are the 2.5% and 97.5% points. */
const RESAMPLES = 79;
/** Resamples of fewer blocks are too much alike to give an interval. */
const MIN_BLOCKS = 20;

/** `duels[i][j]` has, for each block, i's wins among those of i and j. */
type Duels = readonly (readonly (readonly BlockCount[])[])[];

/** The payoff is the margin, wins less losses as a share of both. Unlike log-odds, it is finite for a clean sweep. */
function sharesFrom(duels: Duels, blocks: readonly number[]): number[] {
  const margin = (counts: readonly BlockCount[]): number => {
    const trials = sumOf(blocks.map((block) => counts[block].trials));
    return trials && (2 * sumOf(blocks.map((block) => counts[block].hits)) - trials) / trials;
  };
  return findEquilibrium(duels.map((row) => row.map(margin))).map((share) => Math.round(share * 1e6) / 1e6);
}

export function estimateEquilibriumShares(duels: Duels): Estimate[] {
  const blocks = [...duels[0][0].keys()];
  const shares = sharesFrom(duels, blocks);
  if (blocks.length < MIN_BLOCKS) return shares.map((value) => ({ value, low: null, high: null }));
  const random = Random.of(1);
  const resample = (): number[] => blocks.map(() => random.below(blocks.length));
  const resampled = Array.from({ length: RESAMPLES }, () => sharesFrom(duels, resample()));
  return shares.map((value, player) => {
    const sorted = resampled.map((sample) => sample[player]).sort((a, b) => a - b);
    return { value, low: Math.min(value, sorted[1]), high: Math.max(value, sorted[RESAMPLES - 2]) };
  });
}
