/** All that `snaplab fit` finds out about one file. */
import { pickName } from '../base/names.js';
import { grouped, listOf, plural } from '../base/text.js';
import { SNAP_RULES } from '../games/snap-family/rules.js';
import { formatSpec } from '../plugins/spec.js';
import { type Estimate, t95 } from '../stats/intervals.js';
import { type Fit, fitTimes, whyNoFit } from './fit.js';
import { MODELS } from './models.js';
import type { TimeChoices } from './read/choices.js';
import { type MeasuredTimes, readTimes } from './read/times.js';
import { momentsOf, quantileOf } from './sample.js';

export interface FitChoices extends TimeChoices {
  /** Left out, the usual models are fitted. `empirical` fits nothing: it asks for the spec that resamples the file. */
  readonly models?: readonly string[];
}

export interface FileFit {
  readonly file: string;
  readonly measured: MeasuredTimes;
  readonly meanMs: Estimate;
  readonly medianMs: number;
  readonly sdMs: number | null;
  /** Best first. */
  readonly fits: readonly Fit[];
  /** Why there are no fits, though some were asked for. */
  readonly obstacle?: string;
  /** The player to use: the best fit, or `empiricalSpec` if only that was asked for. */
  readonly spec: string | null;
  /** A player that resamples these very times. */
  readonly empiricalSpec: string;
  readonly notes: readonly string[];
}

export const MODEL_NAMES: readonly string[] = [...MODELS.map(({ name }) => name), 'empirical'];

const FEW_TIMES = 50;
/** Nobody reacts this fast; and a time this many medians long is a pause. */
const ANTICIPATION_MS = 100;
const PAUSE_MEDIANS = 10;
/** Fits whose AICs differ by less than this are commonly taken as equally good. */
const CLOSE_AIC = 2;

function countOf(times: Float64Array, test: (ms: number) => boolean): number {
  return times.reduce((count, ms) => count + Number(test(ms)), 0);
}

function notesOnTimes(times: Float64Array, medianMs: number): string[] {
  const turnMs = SNAP_RULES.turnMs.default;
  const early = countOf(times, (ms) => ms < ANTICIPATION_MS);
  const pauses = countOf(times, (ms) => ms > PAUSE_MEDIANS * medianMs);
  const late = countOf(times, (ms) => ms > turnMs);
  return [
    early > 0 && `Kept ${plural(early, 'time')} under ${ANTICIPATION_MS} ms: check the unit, and remove any guesses.`,
    pauses > 0 && `Kept ${plural(pauses, 'time')} over ${PAUSE_MEDIANS} times the median, which can sway a fit.`,
    late > times.length / 20 &&
      `In a game, the ${plural(late, 'time')} over ${grouped(turnMs)} ms would be no call, unless you raise the rule turnMs.`,
  ].filter((note) => note !== false);
}

function notesOnFits(fits: readonly Fit[], n: number): string[] {
  const [best] = fits;
  const close = fits.filter(({ aic }) => aic - best.aic < CLOSE_AIC).map(({ model }) => model);
  return [
    best && n < FEW_TIMES && `With only ${n} times, the parameters are loosely pinned and their intervals are rough.`,
    close.length > 1 && `These times fit ${listOf(close)} about equally well.`,
    ...fits.map(({ caveat }) => caveat),
  ].filter((note) => typeof note === 'string');
}

function formatEmpiricalSpec(file: string, { column, unit, where = [] }: TimeChoices, measured: MeasuredTimes): string {
  const params: [string, string][] = [['file', file]];
  if (column !== undefined) params.push(['column', measured.column]);
  if (unit !== undefined) params.push(['unit', measured.unit]);
  if (where.length > 0) params.push(['where', where.join('&')]);
  return formatSpec({ name: 'empirical', params });
}

export async function fitFile(file: string, choices: FitChoices = {}): Promise<FileFit> {
  const named = (choices.models ?? []).map((name) => pickName(name, MODEL_NAMES, 'model'));
  const toFit = named.filter((name) => name !== 'empirical');
  const wantsFits = named.length === 0 || toFit.length > 0;
  const measured = await readTimes(file, choices);
  const { times } = measured;
  const n = times.length;
  const obstacle = wantsFits ? whyNoFit(times) : undefined;
  const fits = wantsFits && !obstacle ? fitTimes(times, toFit) : [];

  const { mean, sd } = momentsOf(times);
  const sdMs = n > 1 ? sd * Math.sqrt(n / (n - 1)) : null;
  const margin = sdMs === null ? null : (t95(n - 1) * sdMs) / Math.sqrt(n);
  const medianMs = quantileOf(times, 0.5);
  const empiricalSpec = formatEmpiricalSpec(file, choices, measured);
  return {
    file,
    measured,
    meanMs: {
      value: mean,
      low: margin === null ? null : Math.max(mean - margin, 0),
      high: margin === null ? null : mean + margin,
    },
    medianMs,
    sdMs,
    fits,
    obstacle,
    spec: wantsFits ? (fits[0]?.spec ?? null) : empiricalSpec,
    empiricalSpec,
    notes: [...measured.notes, ...notesOnTimes(times, medianMs), ...notesOnFits(fits, n)],
  };
}
