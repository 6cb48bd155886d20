/**
 * Times of several people, each of whom is slower or quicker than the average by a normal amount. People, and not
 * times, are what was sampled, so every interval here counts people.
 */

import { bisect } from '../stats/bisect.js';
import { chiSquareQuantile } from '../stats/distributions.js';
import type { Estimate } from '../stats/intervals.js';
import { t95 } from '../stats/intervals.js';
import { sumOf } from '../stats/sums.js';
import type { SampleMoments } from './sample.js';
import { createSample, momentsOf } from './sample.js';

export interface Crowd {
  readonly people: number;
  /** Of the people's own means. */
  readonly meanMs: Estimate;
  /** The standard deviation of people's true means, and that of one person's times. */
  readonly betweenMs: Estimate;
  readonly withinMs: Estimate;
}

/** For the jackknife, people are left out in at most this many groups. */
const MAX_GROUPS = 20;

/** The people that are left when each group in turn is left out. */
export function leaveOutEach<Person>(people: readonly Person[]): Person[][] {
  const groups = Math.min(people.length, MAX_GROUPS);
  return Array.from({ length: groups }, (_, group) => people.filter((_, i) => i % groups !== group));
}

/** Half the width of a 95% interval, from an estimate's values with each group left out. */
export function jackknifeMargin(values: readonly number[]): number {
  return t95(values.length - 1) * Math.sqrt(values.length - 1) * momentsOf(Float64Array.from(values)).sd;
}

function withinVariance(people: readonly Float64Array[]): number {
  return (
    sumOf(people.map((times) => times.length * momentsOf(times).sd ** 2)) /
    sumOf(people.map(({ length }) => length - 1))
  );
}

function momentsOfMeans(people: readonly Float64Array[]): SampleMoments {
  return momentsOf(Float64Array.from(people, (times) => momentsOf(times).mean));
}

/**
 * The variance of people's true means, by the Q-profile method (Viechtbauer, 2007). Each mean also varies by chance, and
 * counts for less the more it does. The interval is widened for not knowing how much that is.
 */
function estimateBetween(people: readonly Float64Array[], within: number): number[] {
  const means = people.map((times) => momentsOf(times).mean);
  const squares = means.length * momentsOf(Float64Array.from(means)).sd ** 2;
  const solve = (wanted: number, ofOne: number): number => {
    const scatter = (variance: number): number => {
      const weights = people.map(({ length }) => 1 / (variance + ofOne / length));
      const centre = sumOf(means.map((mean, i) => weights[i] * mean)) / sumOf(weights);
      return sumOf(means.map((mean, i) => weights[i] * (mean - centre) ** 2));
    };
    return scatter(0) <= wanted ? 0 : bisect((variance) => scatter(variance) > wanted, 0, squares / wanted);
  };
  const [degrees, degreesWithin] = [people.length - 1, sumOf(people.map(({ length }) => length - 1))];
  const value = solve(degrees, within);
  const reach = (share: number): number =>
    Math.hypot(
      solve(chiSquareQuantile(share, degrees), within) - value,
      solve(degrees, (within * degreesWithin) / chiSquareQuantile(1 - share, degreesWithin)) - value,
    );
  return [value, value - reach(0.975), value + reach(0.025)];
}

export function describeCrowd(people: readonly Float64Array[]): Crowd {
  const count = people.length;
  const { mean, sd } = momentsOfMeans(people);
  const [ofMeans, within] = [(sd ** 2 * count) / (count - 1), withinVariance(people)];
  const root = (variance: number): number => Math.sqrt(Math.max(0, variance));
  const [value, low, high] = estimateBetween(people, within).map(root);
  const margin = t95(count - 1) * Math.sqrt(ofMeans / count);
  const stretch = Math.exp(jackknifeMargin(leaveOutEach(people).map((rest) => Math.log(withinVariance(rest)) / 2)));
  const isBounded = Number.isFinite(stretch);
  return {
    people: count,
    meanMs: { value: mean, low: Math.max(0, mean - margin), high: mean + margin },
    betweenMs: { value, low, high },
    withinMs: {
      value: root(within),
      low: isBounded ? root(within) / stretch : null,
      high: isBounded ? root(within) * stretch : null,
    },
  };
}

/** With fewer, too little is left of the skew to put it back. */
const MIN_TIMES_EACH = 5;

export function whyNoCrowdFit(people: readonly Float64Array[]): string | undefined {
  const counts = people.map(({ length }) => length).filter((count) => count > 1);
  if (sumOf(counts) >= MIN_TIMES_EACH * counts.length) return undefined;
  return `too few times for each person to show one person's shape: a fit needs ${MIN_TIMES_EACH} on average, or --pool`;
}

/**
 * The times as one average person would have given them, sorted. Taking out each person's own mean also takes out some
 * of the variance and of the skew, so both are put back.
 */
export function centreTimes(people: readonly Float64Array[]): Float64Array {
  const usable = people.filter(({ length }) => length > 1);
  const residuals = Float64Array.from(
    usable.flatMap((times) => {
      const [{ mean }, n] = [momentsOf(times), times.length];
      return Array.from(times, (ms) => (ms - mean) * Math.sqrt(n / (n - 1)));
    }),
  ).sort();
  const { sd } = momentsOf(residuals);
  const skewKept = sumOf(usable.map(({ length: n }) => (n - 2) * Math.sqrt(n / (n - 1)))) / residuals.length;
  const { values, weights } = createSample(residuals);
  const bend = (ms: number, by: number): number => Math.expm1((by * ms) / sd) / by;
  const skewAfter = (by: number): number => {
    const moment = (power: number, about: number): number =>
      sumOf(values.map((ms, i) => weights[i] * (bend(ms, by) - about) ** power)) / residuals.length;
    const centre = moment(1, 0);
    return moment(3, centre) / moment(2, centre) ** 1.5;
  };
  const [least, most] = [1e-6, 0.3];
  const skew = skewAfter(least) / (skewKept || 1);
  const by = bisect((tried) => skewAfter(tried) < skew, least, most);
  const bent = residuals.map((ms) => bend(ms, by));
  const [now, { mean }] = [momentsOf(bent), momentsOfMeans(people)];
  return bent.map((value) => Math.max(1, mean + (((value - now.mean) * sd) / now.sd || 0)));
}
