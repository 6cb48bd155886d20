/** The models that can be fitted: their parameters, the ranges searched, and where a search starts. */
import { DRIFT, errorRate, MS_PER_SECOND, THRESHOLD } from '../../strategies/lib/first-passage.js';
import { diffusion, exGaussian, type LogDensity, lognormal, mixture, shiftedWald } from './densities.js';
import type { TimeSample } from './sample.js';

/** The range searched for one parameter. It lies within what the strategy accepts. */
export interface ParameterRange {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** Searched by its logarithm. */
  readonly log?: boolean;
}

export interface TimeModel {
  /** Also the name of the strategy that plays it. */
  readonly name: string;
  /** Whether it is fitted when no model is named. */
  readonly usual: boolean;
  /** Unless it is named, it is reported only when it has the lowest AIC. */
  readonly onlyIfBest?: boolean;
  /** The significant digits of each parameter in a spec, where six would make too long a line. */
  readonly specDigits?: readonly number[];
  /** Parameters that are set from the sample and not searched for. They follow those of `ranges`. */
  fixed?(sample: TimeSample): Record<string, number>;
  logDensity(params: readonly number[]): LogDensity;
  ranges(sample: TimeSample): ParameterRange[];
  /** Several guesses, since a small sample's likelihood can have more than one peak. */
  starts(sample: TimeSample): number[][];
  /** What a user should know before playing a fit. */
  caveat?(params: readonly number[]): string | undefined;
}

/** A lognormal's likelihood grows without limit as its shift nears the fastest time, so a shift stays this far off. */
const SHIFT_GAP_MS = 1;
const START_SHARES = [0.1, 0.5, 0.8, 0.97];

function shiftRange({ min }: TimeSample): ParameterRange {
  return { name: 'shift', min: 0, max: Math.max(min - SHIFT_GAP_MS, min / 2) };
}

function weightedMean({ values, weights, n }: TimeSample, of: (ms: number) => number): number {
  return values.reduce((sum, ms, i) => sum + weights[i] * of(ms), 0) / n;
}

/** For a given shift, the other two parameters of a lognormal or a Wald have exact estimates. */
function acrossShifts(estimate: (sample: TimeSample, shift: number) => number[]): TimeModel['starts'] {
  return (sample) =>
    START_SHARES.map((share) => share * shiftRange(sample).max).map((shift) => [...estimate(sample, shift), shift]);
}

function lognormalGivenShift(sample: TimeSample, shift: number): number[] {
  const mu = weightedMean(sample, (ms) => Math.log(ms - shift));
  return [mu, Math.sqrt(weightedMean(sample, (ms) => (Math.log(ms - shift) - mu) ** 2))];
}

function waldGivenShift(sample: TimeSample, shift: number): number[] {
  const mean = (sample.mean - shift) / MS_PER_SECOND;
  const excess = weightedMean(sample, (ms) => MS_PER_SECOND / (ms - shift)) - 1 / mean;
  const threshold = 1 / Math.sqrt(Math.max(excess, Number.EPSILON));
  return [threshold / mean, threshold];
}

function evidenceRanges(sample: TimeSample): ParameterRange[] {
  return [
    { name: 'drift', min: DRIFT.min, max: DRIFT.max, log: true },
    { name: 'threshold', min: THRESHOLD.min, max: THRESHOLD.max, log: true },
    shiftRange(sample),
  ];
}

/** Strays are a minority: without a limit, they could stand in for the usual times. */
const MAX_STRAY_SHARE = 0.25;

/** A measure of spread that strays do not sway. */
function interquartileRange({ quartiles, sd }: TimeSample): number {
  return quartiles[2] - quartiles[0] || sd;
}

const MIXTURE: TimeModel = {
  name: 'mixture',
  usual: true,
  onlyIfBest: true,
  specDigits: [4, 3, 3, 2, 2, 3],
  logDensity: mixture,
  // A lapse can reach the slowest time, and is long even in a sample that has none.
  fixed: ({ max, quartiles }) => ({ delay: Number(Math.max(max, 3 * quartiles[1]).toPrecision(3)) }),
  ranges(sample) {
    // With no floor under its width, the ex-Gaussian could shrink onto one time and leave the rest to the strays.
    const width = { min: 0.02 * interquartileRange(sample), max: 100 * interquartileRange(sample), log: true };
    return [
      { name: 'mu', min: 0, max: 2 * sample.quartiles[2] },
      { name: 'sigma', ...width },
      { name: 'tau', ...width },
      { name: 'early', min: 0, max: MAX_STRAY_SHARE },
      { name: 'lapse', min: 0, max: MAX_STRAY_SHARE },
    ];
  },
  starts(sample) {
    const [median, spread] = [sample.quartiles[1], interquartileRange(sample)];
    return [
      [median - 0.6 * spread, 0.35 * spread, 0.75 * spread, 0.02, 0.02],
      [median - 0.2 * spread, 0.4 * spread, 0.2 * spread, 0.1, 0.1],
    ];
  },
  caveat: ([, , , early, lapse]) =>
    Math.max(early, lapse) > 0.99 * MAX_STRAY_SHARE
      ? `The mixture's strays are at their limit of ${100 * MAX_STRAY_SHARE}%: these times may be of two kinds.`
      : undefined,
};

export const MODELS: readonly TimeModel[] = [
  {
    name: 'ex-gaussian',
    usual: true,
    logDensity: exGaussian,
    ranges: ({ max, sd }) => [
      { name: 'mu', min: 0, max },
      { name: 'sigma', min: 1e-6 * sd, max: 100 * sd, log: true },
      { name: 'tau', min: 1e-6 * sd, max: 100 * sd, log: true },
    ],
    starts: ({ min, mean, sd }) => [
      ...START_SHARES.map((share) => [Math.max(mean - share * sd, min), sd * Math.sqrt(1 - share ** 2), share * sd]),
      [0.999 * min, 1e-4 * Math.min(min, sd), mean - min],
    ],
    caveat: ([, sigma, tau]) =>
      sigma < 1e-3 * tau
        ? 'The ex-gaussian sigma is all but 0, so that player never beats the fastest time. Small samples often do this.'
        : undefined,
  },
  {
    name: 'lognormal',
    usual: true,
    logDensity: lognormal,
    ranges: (sample) => [
      { name: 'mu', min: -20, max: 20 },
      { name: 'sigma', min: 1e-9, max: 10, log: true },
      shiftRange(sample),
    ],
    starts: acrossShifts(lognormalGivenShift),
  },
  {
    name: 'shifted-wald',
    usual: true,
    logDensity: shiftedWald,
    ranges: evidenceRanges,
    starts: acrossShifts(waldGivenShift),
  },
  MIXTURE,
  {
    // Times alone barely tell it from the Wald, and it would bring along wrong calls that nobody measured.
    name: 'diffusion',
    usual: false,
    logDensity: diffusion,
    ranges: evidenceRanges,
    starts: acrossShifts(waldGivenShift),
    caveat: ([drift, threshold]) =>
      `This diffusion player decides wrongly in ${Number((100 * errorRate({ drift, threshold })).toPrecision(2))}% ` +
      'of looks. That follows from the shape of the times alone: check it against the errors that you measured.',
  },
];
