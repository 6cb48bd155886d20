/** The two ways to reach a verdict: after a fixed number of games, or as soon as it is known. */

import type { Estimate } from '../../stats/intervals.js';
import {
  estimateDifference,
  estimateSide,
  leadOf,
  type PairedScores,
  pairedPValue,
  type Score,
} from '../../stats/paired-scores.js';
import { SequentialMean } from '../../stats/sequential.js';

/** `equivalent`: the difference is shown to be smaller than the one that matters. */
export const VERDICTS = ['a-better', 'b-better', 'equivalent', 'undecided'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Test {
  /** The smallest difference that matters, or null for a fixed number of games. */
  readonly sprt: number | null;
  readonly alpha: number;
  readonly beta: number | null;
}

export interface Judgement {
  readonly verdict: Verdict;
  readonly a: Estimate;
  readonly b: Estimate;
  readonly difference: Estimate;
  readonly pValue: number | null;
}

export interface Judge {
  /** Adds the next block of units, and says whether the test can stop. */
  add(block: PairedScores): boolean;
  /** `all` is the sum of the blocks added. */
  conclude(all: PairedScores): Judgement;
}

function fixedJudge(alpha: number): Judge {
  return {
    add: () => false,
    conclude(all) {
      const pValue = pairedPValue(all);
      const leader = leadOf(all) > 0 ? 'a-better' : 'b-better';
      return {
        verdict: pValue < alpha ? leader : 'undecided',
        a: estimateSide(all, 'a'),
        b: estimateSide(all, 'b'),
        difference: estimateDifference(all),
        pValue,
      };
    },
  };
}

/** Two one-sided tests run together, which makes a choice among three answers. */
function sequentialJudge(delta: number, alpha: number, beta: number): Judge {
  const [a, b, lead] = [new SequentialMean(delta), new SequentialMean(delta), new SequentialMean(delta)];
  const verdict = (): Verdict => {
    if (lead.isAbove(0, alpha / 2)) return 'a-better';
    if (lead.isBelow(0, alpha / 2)) return 'b-better';
    // Beta is halved too, so that at the default rates every verdict can be read off the printed 95% interval.
    return lead.isBelow(delta, beta / 2) && lead.isAbove(-delta, beta / 2) ? 'equivalent' : 'undecided';
  };
  const rate = (mean: SequentialMean): Estimate => {
    const estimate = mean.estimate();
    return { ...estimate, low: Math.max(0, estimate.low ?? 0) };
  };
  return {
    add({ size, scores }) {
      const add = (mean: SequentialMean, wins: (score: Score) => number): void =>
        mean.add(scores.map((score) => ({ value: wins(score) / size, times: score.units })));
      add(a, (score) => score.a);
      add(b, (score) => score.b);
      add(lead, (score) => score.a - score.b);
      return verdict() !== 'undecided';
    },
    conclude: () => ({ verdict: verdict(), a: rate(a), b: rate(b), difference: lead.estimate(), pValue: null }),
  };
}

export function judgeFor({ sprt, alpha, beta }: Test): Judge {
  return sprt === null || beta === null ? fixedJudge(alpha) : sequentialJudge(sprt, alpha, beta);
}
