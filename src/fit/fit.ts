/** Fits reaction-time models to measured times and ranks them. */

import { plural } from '../base/text.js';
import { formatSpec } from '../plugins/spec.js';
import { jackknifeMargin } from './crowd.js';
import type { LogDensity } from './densities.js';
import { type GoodnessOfFit, measureGoodness } from './goodness.js';
import { Likelihood, type Parameter } from './likelihood.js';
import { MODELS, type TimeModel } from './models.js';
import { createSample, MIN_TIMES, type TimeSample } from './sample.js';

export interface Fit {
  readonly model: string;
  readonly estimates: readonly Parameter[];
  /** Parameters that were set from the times, not estimated. */
  readonly fixed: Readonly<Record<string, number>>;
  readonly logLikelihood: number;
  /** Akaike's information criterion, for times in milliseconds. Lower is better. */
  readonly aic: number;
  readonly goodness: GoodnessOfFit;
  /** What `--player` takes. */
  readonly spec: string;
  readonly caveat?: string;
}

const MIN_DISTINCT_TIMES = 4;
const SPEC_DIGITS = 6;

/** Why no model can be fitted to these times, if none can. */
export function whyNoFit(times: Float64Array): string | undefined {
  if (times.length < MIN_TIMES) return `too few values to fit: ${times.length}, and a fit needs at least ${MIN_TIMES}`;
  const distinct = new Set<number>();
  for (const ms of times) if (distinct.add(ms).size === MIN_DISTINCT_TIMES) return undefined;
  return `too little spread to fit: ${plural(distinct.size, 'different value')}, and a fit needs at least ${MIN_DISTINCT_TIMES}`;
}

/** Over every time as it was measured, not over the stand-ins that the search used. */
function logLikelihoodOf(logDensity: LogDensity, sorted: Float64Array): number {
  let sum = 0;
  for (let i = 0, term = 0; i < sorted.length; i++) {
    if (i === 0 || sorted[i] !== sorted[i - 1]) term = logDensity(sorted[i]);
    sum += term;
  }
  return sum;
}

/** A parameter as a spec gives it: short, and never in exponent form. */
export function forSpec(value: number, digits = SPEC_DIGITS): number {
  return Number(Number(value.toPrecision(digits)).toFixed(SPEC_DIGITS));
}

function jackknife(
  model: TimeModel,
  sample: TimeSample,
  values: readonly number[],
  leftOut: readonly TimeSample[],
): Parameter[] {
  const fits = leftOut.map((rest) => new Likelihood(model, rest)).map((rest) => rest.paramsAt(rest.peak().point));
  return model.ranges(sample).map(({ name, min, max }, i) => {
    const [value, margin] = [values[i], jackknifeMargin(fits.map((params) => params[i]))];
    return { name, value, low: Math.max(min, value - margin), high: Math.min(max, value + margin) };
  });
}

/** Finds a model's best parameters. The intervals take far longer, so they wait until `complete` is called. */
function fitModel(
  model: TimeModel,
  sample: TimeSample,
  sorted: Float64Array,
  leftOut: readonly TimeSample[],
): { model: TimeModel; aic: number; complete(): Fit } {
  const likelihood = new Likelihood(model, sample);
  const peak = likelihood.peak();
  const values = likelihood.paramsAt(peak.point);
  const logDensity = model.logDensity(values);
  const logLikelihood = logLikelihoodOf(logDensity, sorted);
  const aic = 2 * (values.length - logLikelihood);
  const complete = (): Fit => {
    const estimates = leftOut.length === 0 ? likelihood.estimates(peak) : jackknife(model, sample, values, leftOut);
    const fixed = model.fixed?.(sample) ?? {};
    const names = [...estimates.map(({ name }) => name), ...Object.keys(fixed)];
    return {
      model: model.name,
      estimates,
      fixed,
      logLikelihood,
      aic,
      goodness: measureGoodness(logDensity, sorted, estimates.length),
      spec: formatSpec({
        name: model.name,
        params: names.map((name, i) => [name, forSpec(values[i], model.specDigits?.[i])]),
      }),
      caveat: model.caveat?.(values),
    };
  };
  return { model, aic, complete };
}

/**
 * Maximum-likelihood fits, best first, to times that `whyNoFit` passes. `models` defaults to the usual ones. For several
 * people, `leftOut` has the sample without each group of them, and the intervals come from those.
 */
export function fitTimes(
  times: ArrayLike<number>,
  models: readonly string[] = [],
  leftOut: readonly TimeSample[] = [],
): Fit[] {
  const sorted = Float64Array.from(times).sort();
  const picked = MODELS.filter(({ name, usual }) => (models.length === 0 ? usual : models.includes(name)));
  const sample = createSample(sorted);
  const ranked = picked.map((model) => fitModel(model, sample, sorted, leftOut)).sort((a, b) => a.aic - b.aic);
  const shown = ranked.filter(({ model }, rank) => rank === 0 || !model.onlyIfBest || models.length > 0);
  return shown.map(({ complete }) => complete());
}
