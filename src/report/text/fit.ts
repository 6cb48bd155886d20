/** What `snaplab fit` prints, as text and as JSON. */
import { grouped, plural, printable, shellCommand } from '../../base/text.js';
import type { Fit } from '../../fit/fit.js';
import type { FileFit } from '../../fit/fit-file.js';
import type { Parameter } from '../../fit/likelihood.js';
import type { MeasuredTimes } from '../../fit/read/times.js';
import { columns } from '../../results/results.js';
import { NO_ESTIMATE } from '../../stats/intervals.js';
import { textTable } from './table.js';
import { estimateCells, estimateText } from './terminal.js';

const UNIT_SOURCES = { choice: 'as asked', label: 'as the file says', size: 'by the size of the values' } as const;

function answer({ measured, fits: [best], verdict, obstacle }: FileFit): string {
  const times = plural(measured.times.length, 'time');
  if (verdict === null) {
    return obstacle ? `No model can be fitted to the ${times} read.` : `The player below resamples the ${times} read.`;
  }
  const model = best.model === 'mixture' ? 'a mixture that sets lapses and anticipations apart' : best.model;
  const quality = {
    good: 'and it fits well',
    close: 'and it fits closely, though not exactly',
    poor: 'but it fits poorly',
    untested: 'but they are too few or too alike to test its fit',
  }[verdict];
  return `The best model for these ${times} is ${model}, ${quality}.`;
}

function skippedText({ skipped: { noResponse, unreadable, notChosen } }: MeasuredTimes): string {
  const causes = [
    noResponse > 0 && `${grouped(noResponse)} without a time`,
    unreadable > 0 && `${grouped(unreadable)} unreadable`,
    notChosen > 0 && `${plural(notChosen, 'row')} left out by --where`,
  ];
  return causes.filter(Boolean).join(', ') || 'none';
}

function dataTable({ file, measured, meanMs, medianMs, sdMs, miss }: FileFit): string {
  const mean = sdMs === null ? estimateCells(meanMs)[0] : estimateText(meanMs);
  const spread = sdMs === null ? '' : `, SD ${sdMs.toFixed(1)}`;
  const rows = [
    ['file', `${file} (${measured.format})`],
    ['column', measured.column],
    ['unit', `${measured.unit}, ${UNIT_SOURCES[measured.unitFrom]}`],
    ['used', plural(measured.times.length, 'time')],
    ['skipped', skippedText(measured)],
    ...(miss ? [['missed', `${grouped(measured.misses)} of those, ${estimateText(miss, '%')} of all trials`]] : []),
    ['in ms', `mean ${mean}, median ${medianMs.toFixed(1)}${spread}`],
  ];
  return textTable(rows, 'll');
}

function rankingTable(fits: readonly Fit[]): string {
  const rows = fits.map(({ model, aic, goodness: { distance, pValue } }) => [
    model,
    aic.toFixed(1),
    (aic - fits[0].aic).toFixed(1),
    `${(100 * distance).toFixed(1)}%`,
    pValue === null ? '-' : pValue < 0.001 ? '< 0.001' : pValue.toFixed(3),
  ]);
  return textTable([['model', 'AIC', 'above best', 'largest misfit', 'p of fit'], ...rows], 'lrrrr');
}

function parameterTable(fits: readonly Fit[]): string {
  const rows = fits.flatMap(({ model, estimates }) =>
    estimates.map((parameter, i) => [i === 0 ? model : '', parameter.name, ...estimateCells(parameter)]),
  );
  return textTable([['model', 'parameter', 'estimate', '95% interval'], ...rows], 'llrl');
}

export function fitText(result: FileFit): string {
  const { fits, notes, spec } = result;
  return [
    answer(result),
    dataTable(result),
    fits.length > 0 && rankingTable(fits),
    fits.length > 0 && parameterTable(fits),
    notes.map(printable).join('\n'),
    spec !== null && shellCommand(['--player', spec]),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function byName(estimates: readonly Parameter[], part: 'value' | 'low' | 'high'): Record<string, number> {
  return Object.fromEntries(estimates.map((parameter) => [parameter.name, parameter[part]]));
}

export function fitJson(result: FileFit): object {
  const { measured, meanMs, fits } = result;
  const { noResponse, unreadable, notChosen } = measured.skipped;
  return {
    file: result.file,
    file_format: measured.format,
    column: measured.column,
    unit: measured.unit,
    n: measured.times.length,
    skipped: noResponse + unreadable + notChosen,
    skipped_by: { no_response: noResponse, unreadable, where: notChosen },
    mean_ms: meanMs.value,
    mean_ms_low: meanMs.low,
    mean_ms_high: meanMs.high,
    median_ms: result.medianMs,
    sd_ms: result.sdMs,
    ...columns('miss', result.miss ?? NO_ESTIMATE),
    fits: fits.map(({ model, estimates, fixed, logLikelihood, aic, goodness, spec }) => ({
      model,
      params: { ...byName(estimates, 'value'), ...fixed },
      params_low: byName(estimates, 'low'),
      params_high: byName(estimates, 'high'),
      log_likelihood: logLikelihood,
      aic,
      ks_distance: goodness.distance,
      p_value: goodness.pValue,
      spec,
    })),
    verdict: result.verdict,
    spec: result.spec,
    empirical_spec: result.empiricalSpec,
    notes: result.notes,
  };
}
