import { describe, expect, test } from 'vitest';
import { mixture } from '../../src/fit/densities.js';
import { fitTimes } from '../../src/fit/fit.js';
import { fitFile } from '../../src/fit/fit-file.js';
import { measureGoodness } from '../../src/fit/goodness.js';
import { Likelihood } from '../../src/fit/likelihood.js';
import { MODELS } from '../../src/fit/models.js';
import { createSample } from '../../src/fit/sample.js';
import { succeed } from '../support/cli.js';
import { dirtyTimes, reactions, write, zOfShare } from './support.js';

const writeTimes = (times) => write('times.csv', `rt\n${times.join('\n')}`);

test('the player draws from the density that is fitted', async () => {
  const params = { mu: 400, sigma: 50, tau: 100, early: 0.1, lapse: 0.2, delay: 3000 };
  const times = await reactions('mixture', params, 100_000);
  const logDensity = mixture(Object.values(params));
  for (const limit of [50, 200, 350, 450, 700, 1500, 3400, 3700]) {
    let share = 0;
    for (let ms = 0.5; ms < limit; ms++) share += Math.exp(logDensity(ms));
    expect(zOfShare(times.filter((ms) => ms < limit).length, times.length, share)).toBeLessThan(4);
  }
});

describe.each([1, 2, 3, 4, 5])('dirty sample %d', { tags: ['slow'] }, (seed) => {
  test('has its strays set apart, and its player is within 3 points of even against it', async () => {
    const { fits, notes, spec, empiricalSpec, verdict } = await fitFile(writeTimes(await dirtyTimes(seed)));
    expect([fits[0].model, verdict]).toEqual(['mixture', 'good']);
    expect(notes).toEqual([expect.stringMatching(/sets apart [\d.]+% of the times as anticipations/)]);
    const fitted = Object.fromEntries(fits[0].estimates.map(({ name, value }) => [name, value]));
    expect(Math.abs(fitted.sigma - 50)).toBeLessThan(12);
    expect(Math.abs(fitted.tau - 100)).toBeLessThan(20);
    for (const share of [fitted.early, fitted.lapse]) expect(Math.abs(share - 0.02)).toBeLessThan(0.02);

    const args = ['run', '--player', spec, '--player', empiricalSpec, '--games', 10_000, '--workers', 1, '--json'];
    const [ours, theirs] = JSON.parse(succeed(args)).wins.map(({ wins }) => wins);
    expect(Math.abs(ours / (ours + theirs) - 0.5)).toBeLessThan(0.03);
  });
});

test('a plain model of a dirty sample is called poor, with the remedy', async () => {
  const { verdict, notes } = await fitFile(writeTimes(await dirtyTimes(1)), { models: ['ex-gaussian'] });
  expect(verdict).toBe('poor');
  expect(notes).toEqual([expect.stringContaining('--model mixture')]);
});

test('times with two humps fit no model, and get the advice to resample', { tags: ['slow'] }, async () => {
  const times = (await reactions('ex-gaussian', { sigma: 20, tau: 20 }, 300)).map((ms, i) => ms + (i % 2) * 300);
  const { verdict, notes } = await fitFile(writeTimes(times));
  expect(verdict).toBe('poor');
  expect(notes).toContainEqual(expect.stringContaining('--model empirical'));
});

test('clean samples seldom get a mixture', { tags: ['slow'] }, async () => {
  let mixtures = 0;
  for (let seed = 0; seed < 20; seed++) {
    const [best] = fitTimes(await reactions('ex-gaussian', {}, 60, seed));
    if (best.model === 'mixture') mixtures++;
  }
  expect(mixtures).toBeLessThanOrEqual(1);
});

test.each([1, 1000 / 60])(
  'the test of fit rejects a true model about 5 times in 100, on a clock that ticks every %d ms',
  { tags: ['slow'] },
  async (tick) => {
    const model = MODELS.find(({ name }) => name === 'lognormal');
    let rejected = 0;
    for (let seed = 0; seed < 200; seed++) {
      const times = (await reactions('lognormal', {}, 150, seed)).map((ms) => tick * Math.round(ms / tick));
      // This is `fitTimes` without the intervals, which take most of its time.
      const likelihood = new Likelihood(model, createSample(times.sort()));
      const logDensity = model.logDensity(likelihood.paramsAt(likelihood.peak().point));
      if (measureGoodness(logDensity, times, 3).pValue < 0.05) rejected++;
    }
    expect(zOfShare(rejected, 200, 0.05)).toBeLessThan(2.5);
  },
);

test('the largest misfit is that of the exact distribution function', async () => {
  const times = (await reactions('ex-gaussian', { sigma: 0 }, 40)).sort();
  // With next to no normal part, the fit is a shifted exponential.
  const [{ estimates, goodness }] = fitTimes(times, ['ex-gaussian']);
  const [mu, , tau] = estimates.map(({ value }) => value);
  const misfits = times
    .slice(1)
    .map((ms, i) => Math.abs((i + 1) / 40 - 1 + Math.exp((mu - (ms + times[i]) / 2) / tau)));
  expect(goodness.distance).toBeCloseTo(Math.max(...misfits), 3);
});
