/** All that `snaplab fit` finds out about one file. */

import { InputError } from '../base/errors.js';
import { pickName } from '../base/names.js';
import { grouped, listOf, plural } from '../base/text.js';
import { SNAP_RULES } from '../games/snap-family/rules.js';
import { formatSpec } from '../plugins/spec.js';
import { type Estimate, t95, wilson } from '../stats/intervals.js';
import type { Crowd } from './crowd.js';
import { centreTimes, describeCrowd, leaveOutEach, whyNoCrowdFit } from './crowd.js';
import { type Fit, fitTimes, forSpec, whyNoFit } from './fit.js';
import { MODELS } from './models.js';
import { checkChoices, type TimeChoices, typedColumns } from './read/choices.js';
import { type MeasuredTimes, readTimes } from './read/times.js';
import { createSample, momentsOf, quantileOf } from './sample.js';

export interface FitChoices extends TimeChoices {
  /** Left out, the usual models are fitted. `empirical` fits nothing: it asks for the spec that resamples the file. */
  readonly models?: readonly string[];
}

/** `close` means that the test rejects the fit, but the misfit is small. */
type FitVerdict = 'good' | 'close' | 'poor' | 'untested';

export interface FileFit {
  readonly file: string;
  readonly measured: Omit<MeasuredTimes, 'people'>;
  /** Null unless the times are of several people, whom `column` names. The fits are then of an average one. */
  readonly crowd: (Crowd & { readonly column: string }) | null;
  readonly meanMs: Estimate;
  readonly medianMs: number;
  readonly sdMs: number | null;
  /** The share of trials that were missed. Null unless some count as missed. */
  readonly miss: Estimate | null;
  /** Best first. */
  readonly fits: readonly Fit[];
  /** How well the best fit matches the times. Null when there is no fit. */
  readonly verdict: FitVerdict | null;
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

/** A fit is poor if the test rejects it and the misfit is large enough to matter: a large sample rejects any model. */
const POOR_P_VALUE = 0.01;
const POOR_DISTANCE = 0.02;

function judge({ goodness: { pValue, distance } }: Fit): FitVerdict {
  if (pValue === null) return 'untested';
  if (pValue >= POOR_P_VALUE) return 'good';
  return distance < POOR_DISTANCE ? 'close' : 'poor';
}

function notesOnTimes(times: Float64Array, medianMs: number, hasMixture: boolean): string[] {
  const turnMs = SNAP_RULES.turnMs.default;
  const early = countOf(times, (ms) => ms < ANTICIPATION_MS);
  const pauses = countOf(times, (ms) => ms > PAUSE_MEDIANS * medianMs);
  const late = countOf(times, (ms) => ms > turnMs);
  return [
    early > 0 && `Kept ${plural(early, 'time')} under ${ANTICIPATION_MS} ms: check the unit, and remove any guesses.`,
    pauses > 0 &&
      !hasMixture &&
      `Kept ${plural(pauses, 'time')} over ${PAUSE_MEDIANS} times the median, which can sway a fit.`,
    late > times.length / 20 &&
      `In a game, the ${plural(late, 'time')} over ${grouped(turnMs)} ms would be no call, unless you raise the rule turnMs.`,
  ].filter((note) => note !== false);
}

function noteOnStrays({ estimates, fixed }: Fit): string {
  const [early, lapse] = ['early', 'lapse'].map((share) =>
    (100 * (estimates.find(({ name }) => name === share)?.value ?? 0)).toFixed(1),
  );
  return (
    `The mixture sets apart ${early}% of the times as anticipations (early) and ${lapse}% as lapses of up to ` +
    `${grouped(fixed.delay)} ms. Its mu, sigma and tau describe the rest, and its player plays all three kinds.`
  );
}

function notesOnFits(fits: readonly Fit[], n: number, triedMixture: boolean): string[] {
  const [best] = fits;
  const close = fits.filter(({ aic }) => aic - best.aic < CLOSE_AIC).map(({ model }) => model);
  const remedy = triedMixture ? '' : '--model mixture allows for lapses and anticipations, and ';
  return [
    best &&
      judge(best) === 'poor' &&
      `No model here matches these times: ${remedy}--model empirical plays them as they are.`,
    ...fits.filter(({ model }) => model === 'mixture').map(noteOnStrays),
    best && n < FEW_TIMES && `With only ${n} times, the parameters are loosely pinned and their intervals are rough.`,
    close.length > 1 && `These times fit ${listOf(close)} about equally well.`,
    ...fits.map(({ caveat }) => caveat),
  ].filter((note) => typeof note === 'string');
}

function formatEmpiricalSpec(
  file: string,
  choices: TimeChoices,
  measured: FileFit['measured'],
  isCrowd: boolean,
): string {
  const { unit, where = [], blanks, lists, pool } = checkChoices(choices);
  const params = {
    file,
    column: typedColumns(choices).join('&'),
    unit: unit && measured.unit,
    where: where.join('&'),
    blanks,
    lists,
    pool: pool || isCrowd,
  };
  return formatSpec({
    name: 'empirical',
    params: Object.entries(params).flatMap(([key, value]) => (value ? [[key, value] as const] : [])),
  });
}

export async function fitFile(file: string, choices: FitChoices = {}): Promise<FileFit> {
  const named = (choices.models ?? []).map((name) => pickName(name, MODEL_NAMES, 'model'));
  const toFit = named.filter((name) => name !== 'empirical');
  const wantsFits = named.length === 0 || toFit.length > 0;
  if (!wantsFits && choices.person !== undefined) {
    throw new InputError("empirical resamples all times as one person's; leave out --person, or pick another --model");
  }
  const { people, ...measured } = await readTimes(file, choices, true, wantsFits);
  const { times, misses } = measured;
  const n = times.length;
  const crowd = people && { column: people.column, ...describeCrowd(people.times) };
  const fitted = people ? centreTimes(people.times) : times;
  const obstacle = wantsFits ? ((people && whyNoCrowdFit(people.times)) ?? whyNoFit(fitted)) : undefined;
  const missed = misses / (n + misses);
  const effects = [
    misses > 0 && `,miss=${forSpec(missed)}`,
    crowd && `,spread=${forSpec(Number(crowd.betweenMs.value), 3)}`,
  ];
  const leftOut = leaveOutEach(people?.times ?? []).filter((rest) => rest.some(({ length }) => length > 1));
  const found =
    wantsFits && !obstacle
      ? fitTimes(
          fitted,
          toFit,
          leftOut.map((rest) => createSample(centreTimes(rest))),
        )
      : [];
  const fits = found.map((fit) => ({ ...fit, spec: fit.spec + effects.filter(Boolean).join('') }));
  const { mean, sd } = momentsOf(times);
  const sdMs = n > 1 ? sd * Math.sqrt(n / (n - 1)) : null;
  const margin = sdMs === null ? null : (t95(n - 1) * sdMs) / Math.sqrt(n);
  const medianMs = quantileOf(times, 0.5);
  const empiricalSpec = formatEmpiricalSpec(file, choices, measured, crowd !== null);
  return {
    file,
    measured,
    crowd,
    meanMs: crowd?.meanMs ?? {
      value: mean,
      low: margin === null ? null : Math.max(mean - margin, 0),
      high: margin === null ? null : mean + margin,
    },
    medianMs,
    sdMs,
    miss: misses > 0 ? wilson(missed, n + misses) : null,
    fits,
    verdict: fits.length > 0 ? judge(fits[0]) : null,
    obstacle,
    spec: wantsFits ? (fits[0]?.spec ?? null) : empiricalSpec,
    empiricalSpec,
    notes: [
      ...measured.notes,
      ...notesOnTimes(times, medianMs, fits[0]?.model === 'mixture'),
      ...notesOnFits(fits, n, toFit.length === 0 || toFit.includes('mixture')),
    ],
  };
}
