import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffusion, exGaussian, lognormal, mixture, shiftedWald } from '../../src/fit/densities.js';
import { fitTimes, whyNoFit } from '../../src/fit/fit.js';
import { MODELS } from '../../src/fit/models.js';
import { createSample } from '../../src/fit/sample.js';
import { mean, reactions } from './support.js';

const TRUTHS = [
  ['ex-gaussian', { mu: 350, sigma: 40, tau: 120 }],
  ['lognormal', { mu: 5.2, sigma: 0.6, shift: 200 }],
  ['shifted-wald', { drift: 3, threshold: 0.7, shift: 220 }],
  ['diffusion', { drift: 2, threshold: 0.8, shift: 250 }],
];
const ALL = MODELS.map(({ name }) => name);
const PLAIN = TRUTHS.map(([name]) => name);

async function calls(model, params, count, seed) {
  return (await reactions(model, params, count, seed)).filter(Number.isFinite);
}

function paramsIn(spec) {
  return Object.fromEntries(
    spec
      .split(':')[1]
      .split(',')
      .map((pair) => pair.split('=')),
  );
}

describe('densities', () => {
  // From SciPy 1.17's exponnorm.logpdf: the centre, both tails, a tiny tau, and both sides of a change of formula.
  test.each([
    [450, 100, -5.349116601276748],
    [20, 100, -36.510673076789566],
    [5000, 100, -50.480170185988094],
    [430, 0.5, -5.005044651599009],
    [251, 50, -10.707802990625972],
    [249, 50, -10.836827324022789],
  ])('the ex-Gaussian at %d with tau %d', (ms, tau, expected) => {
    expect(exGaussian([400, 50, tau])(ms)).toBeCloseTo(expected, 9);
  });

  test.each([
    ['ex-gaussian', exGaussian([400, 50, 100]), 500],
    ['mixture', mixture([400, 50, 100, 0.1, 0.2, 3000]), 0.9 * 500 + 0.1 * (400 / 3) + 0.2 * 1500],
    ['lognormal', lognormal([5, 0.4, 0]), Math.exp(5.08)],
    ['shifted-wald', shiftedWald([4, 0.8, 0]), 200],
    ['diffusion', diffusion([0.6, 0.5, 0]), (500 / 0.6) * Math.tanh(0.3)],
  ])('%s integrates to 1 and has its known mean', (_name, logDensity, expectedMean) => {
    const grid = Array.from({ length: 10_000 }, (_, i) => i + 0.5);
    expect(grid.reduce((sum, ms) => sum + Math.exp(logDensity(ms)), 0)).toBeCloseTo(1, 7);
    expect(grid.reduce((sum, ms) => sum + ms * Math.exp(logDensity(ms)), 0)).toBeCloseTo(expectedMean, 4);
  });
});

test('the stand-ins for a large sample give its log-likelihood', async () => {
  const times = (await calls('lognormal', TRUTHS[1][1], 100_000)).sort();
  const { values, weights } = createSample(times);
  const logDensity = lognormal([5.2, 0.6, 200]);
  expect(values.length).toBeLessThan(1200);
  expect(values.reduce((sum, ms, i) => sum + weights[i] * logDensity(ms), 0)).toBeCloseTo(
    times.reduce((sum, ms) => sum + logDensity(ms), 0),
    2,
  );
});

describe.each(TRUTHS)('a sample of %s', { tags: ['slow'] }, (model, truth) => {
  test('gives back its parameters, ranks its model first, and gives a spec that plays alike', async () => {
    const times = await calls(model, truth, 100_000);
    const fits = fitTimes(times, PLAIN);
    expect(fits[0].model).toBe(model);
    expect(fits.map(({ aic }) => aic)).toEqual(
      fits.map(({ logLikelihood }) => 6 - 2 * logLikelihood).sort((a, b) => a - b),
    );
    for (const { name, value, low, high } of fits[0].estimates) {
      expect(Math.abs(value / truth[name] - 1)).toBeLessThan(0.02);
      expect(Math.abs(value - truth[name])).toBeLessThan(high - low);
    }
    expect(mean(await calls(model, paramsIn(fits[0].spec), 100_000, 2)) / mean(times)).toBeCloseTo(1, 2);
  });

  test('has intervals that hold the truth about 95 times in 100', async () => {
    const rounds = 200;
    let held = 0;
    for (let seed = 0; seed < rounds; seed++) {
      const [{ estimates }] = fitTimes(await calls(model, truth, 80, seed), [model]);
      held += estimates.filter(({ name, low, high }) => low <= truth[name] && truth[name] <= high).length / 3;
    }
    expect(held / rounds).toBeGreaterThan(0.92);
    expect(held / rounds).toBeLessThan(0.98);
  });
});

test("an interval ends where the lognormal's exact profile has dropped by 1.92", async () => {
  const times = await calls('lognormal', TRUTHS[1][1], 300);
  const profile = (shift) => {
    const logs = times.map((ms) => Math.log(ms - shift));
    const mu = mean(logs);
    return -times.length * (mu + 0.5 * Math.log(2 * Math.PI * Math.E * mean(logs.map((log) => (log - mu) ** 2))));
  };
  const [{ estimates, logLikelihood }] = fitTimes(times, ['lognormal']);
  const { value, low, high } = estimates[2];
  expect(profile(value)).toBeCloseTo(logLikelihood, 4);
  expect([low, high].map((shift) => logLikelihood - profile(shift))).toEqual([
    expect.closeTo(1.9207, 2),
    expect.closeTo(1.9207, 2),
  ]);
});

test('times with no right skew get a shift of exactly 0', async () => {
  const times = (await calls('ex-gaussian', { tau: 40 }, 200)).map((ms) => 1000 - ms);
  expect(fitTimes(times, ['lognormal'])[0].spec).toMatch(/,shift=0$/);
});

test('an ex-Gaussian that collapses to a shifted exponential says so', async () => {
  const [collapsed] = fitTimes(await calls('ex-gaussian', { sigma: 0 }, 40), ['ex-gaussian']);
  expect(collapsed.caveat).toContain('sigma is all but 0');
  expect(fitTimes(await calls('ex-gaussian', {}, 200), ['ex-gaussian'])[0].caveat).toBeUndefined();
});

test('the diffusion is fitted only when named, and then tells its error rate', async () => {
  const times = await calls('diffusion', {}, 30);
  expect(
    fitTimes(times)
      .map(({ model }) => model)
      .sort(),
  ).toEqual(['ex-gaussian', 'lognormal', 'shifted-wald']);
  expect(fitTimes(times, ['diffusion'])[0].caveat).toMatch(/decides wrongly in [\d.e-]+% of looks/);
});

test.each([
  [[400, 410, 420], 'too few values to fit: 3'],
  [new Array(20).fill(400), 'too little spread to fit: 1 different value,'],
])('refuses %j', (times, message) => {
  expect(whyNoFit(Float64Array.from(times))).toContain(message);
});

test('any times give finite fits whose specs can be played', { tags: ['slow'] }, async () => {
  const times = fc.uniqueArray(fc.integer({ min: 1, max: 3_600_000 }), { minLength: 10, maxLength: 14 });
  const spread = fc.constantFrom([0, 1], [0, 1e-4], [400, 1e-3], [400, 1e-7]);
  await fc.assert(
    fc.asyncProperty(times, spread, async (values, [base, scale]) => {
      for (const { model, spec, aic, estimates } of fitTimes(
        values.map((value) => base + scale * value),
        ALL,
      )) {
        expect(Number.isFinite(aic)).toBe(true);
        for (const { value, low, high } of estimates) expect(low <= value && value <= high).toBe(true);
        expect((await reactions(model, paramsIn(spec), 1))[0]).toBeGreaterThanOrEqual(0);
      }
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
});
