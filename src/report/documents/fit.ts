/** What `snaplab fit` prints, as a document and as JSON. */
import { grouped, plural, quote, shellCommand } from '../../base/text.js';
import type { FileFit } from '../../fit/fit-file.js';
import type { Parameter } from '../../fit/likelihood.js';
import { columns } from '../../results/results.js';
import { NO_ESTIMATE } from '../../stats/intervals.js';
import { command, type Document, type Grid, grid, pairs } from '../document.js';
import { figure, inline } from '../figures.js';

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

function describeSpreads({ crowd }: FileFit): string | false {
  if (crowd === null) return false;
  const [between, within] = [crowd.betweenMs, crowd.withinMs].map((estimate) => inline(figure(estimate)));
  return `They are of ${crowd.people} people (column ${quote(crowd.column)}). The SD in ms is ${between} between people, and ${within} within one. The model is of an average person, and its spread draws a new one at each deal.`;
}

function skippedText({ skipped: { noResponse, unreadable, notChosen } }: FileFit['measured']): string {
  const causes = [
    noResponse > 0 && `${grouped(noResponse)} without a time`,
    unreadable > 0 && `${grouped(unreadable)} unreadable`,
    notChosen > 0 && `${plural(notChosen, 'row')} left out by --where`,
  ];
  return causes.filter(Boolean).join(', ') || 'none';
}

function dataTable({ file, measured, meanMs, medianMs, sdMs, miss }: FileFit): Grid {
  const mean = sdMs === null ? figure(meanMs)[0] : inline(figure(meanMs));
  const spread = sdMs === null ? '' : `, SD ${sdMs.toFixed(1)}`;
  const facts = {
    file: `${file} (${measured.format})`,
    column: measured.column,
    unit: `${measured.unit}, ${UNIT_SOURCES[measured.unitFrom]}`,
    used: plural(measured.times.length, 'time'),
    skipped: skippedText(measured),
    ...(miss && { missed: `${grouped(measured.misses)} of those, ${inline(figure(miss, '%'))} of all trials` }),
    'in ms': `mean ${mean}, median ${medianMs.toFixed(1)}${spread}`,
  };
  return pairs(Object.entries(facts));
}

export function fitDocument(result: FileFit): Document {
  const { fits, notes, spec } = result;
  const parameters = fits.flatMap(({ model, estimates }) =>
    estimates.map((parameter, i) => ({ ...parameter, model: i === 0 ? model : '' })),
  );
  return {
    answer: [answer(result), describeSpreads(result)],
    body: [
      dataTable(result),
      fits.length > 0 &&
        grid(fits, [
          ['model', ({ model }) => model],
          ['AIC', ({ aic }) => [aic.toFixed(1), '']],
          ['above best', ({ aic }) => [(aic - fits[0].aic).toFixed(1), '']],
          ['largest misfit', ({ goodness }) => [`${(100 * goodness.distance).toFixed(1)}%`, '']],
          ['p of fit', ({ goodness: { pValue: p } }) => [p === null ? '-' : p < 0.001 ? '< 0.001' : p.toFixed(3), '']],
        ]),
      fits.length > 0 &&
        grid(parameters, [
          ['model', ({ model }) => model],
          ['parameter', ({ name }) => name],
          ['estimate', (parameter) => figure(parameter)],
        ]),
      notes,
      spec !== null && command('', shellCommand(['--player', spec])),
    ],
  };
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
    people: result.crowd?.people ?? null,
    ...columns('sd_between_ms', result.crowd?.betweenMs ?? NO_ESTIMATE),
    ...columns('sd_within_ms', result.crowd?.withinMs ?? NO_ESTIMATE),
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
