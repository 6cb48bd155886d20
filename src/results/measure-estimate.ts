/** The mean of an observer's measure, with the interval that suits what is known about its values. */

import { MEASURE_SCALE } from '../play/observation.js';
import type { Table } from '../play/table.js';
import type { Tally } from '../play/tally.js';
import type { MeasureRange } from '../plugins/observer.js';
import { type Estimate, estimateBoundedMean, estimateMean } from '../stats/intervals.js';
import { kurtosisFromPowers, scatterOf } from '../stats/sums.js';
import { hasHeavyTail, type IntervalWarning } from './interval-warnings.js';

export interface MeasureEstimate {
  readonly mean: Estimate;
  /** As declared, or as the values show; null if unknown. */
  readonly range: MeasureRange | null;
  readonly warning: IntervalWarning | null;
}

/** Booleans show that a measure is a rate, and so does a mix of 0 and 1. A run of zeros, or of ones, shows nothing. */
export function estimateMeasure({ observer }: Table, { measures }: Tally, at: number): MeasureEstimate {
  const { moments, binary, boolean, powers } = measures[at];
  const mean = estimateMean(moments, MEASURE_SCALE);
  const isRate = boolean || (binary && mean.value !== 0 && mean.value !== 1);
  const range = observer?.ranges?.[at] ?? (isRate ? ([0, 1] as const) : null);
  if (range !== null) return { mean: estimateBoundedMean(moments, range, MEASURE_SCALE), range, warning: null };
  if (mean.low === null) return { mean, range, warning: null };
  if (scatterOf(moments) === 0) return { mean: { ...mean, low: null, high: null }, range, warning: 'constant' };
  const isHeavy = powers !== undefined && hasHeavyTail(kurtosisFromPowers(moments, powers), moments.units);
  return { mean, range, warning: isHeavy ? 'heavy-tail' : null };
}
