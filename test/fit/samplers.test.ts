import { describe, expect, test } from 'vitest';
import { Random } from '../../src/random/random.js';
import { errorRate, errorRateWithin } from '../../strategies/lib/first-passage.js';
import { mean, playerOf, reactions, VIEW, write, zOfShare } from './support.js';

const SHARES = [0.001, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999];

// From SciPy 1.17's exponnorm, lognorm and invgauss. For the diffusion: roots of the eigenfunction series of the
// exit time from an interval, which the sampler does not use.
const QUANTILES = [
  ['ex-gaussian', {}, [277.272, 320.554, 383.85, 424.951, 478.84, 551.048, 642.758, 873.017, 1103.276]],
  [
    'lognormal',
    { mu: 5.5, sigma: 0.5, shift: 150 },
    [202.19, 226.464, 278.924, 324.645, 394.692, 492.833, 614.414, 933.032, 1297.242],
  ],
  ['shifted-wald', {}, [339.269, 354.288, 388.891, 421.203, 473.425, 549.5, 644.694, 883.79, 1129.568]],
  [
    'shifted-wald',
    { drift: 0.5, threshold: 0.3, shift: 0 },
    [8.105, 13.043, 30.591, 58.826, 146.971, 454.328, 1385.755, 7477.636, 17999.141],
  ],
  ['diffusion', { threshold: 0.8 }, [315.874, 332.184, 370.785, 407.816, 469.055, 560.117, 675.221, 961.426, 1247.371]],
  [
    'diffusion',
    { drift: 0.6, threshold: 0.5, shift: 100 },
    [120.505, 131.442, 164.078, 204.028, 284.365, 419.929, 599.074, 1049.255, 1499.435],
  ],
];

test.each(QUANTILES)('%s %j matches its exact quantiles', async (name, params, quantiles) => {
  const calls = (await reactions(name, params, 300_000)).filter(Number.isFinite);
  for (const [i, share] of SHARES.entries()) {
    expect(zOfShare(calls.filter((ms) => ms <= quantiles[i]).length, calls.length, share)).toBeLessThan(4);
  }
});

describe('ex-gaussian', () => {
  test('draws a normal, then an exponential, and nothing else', async () => {
    const random = Random.of(1);
    const expected = Array.from({ length: 100 }, () => 400 + 50 * random.normal() + 100 * random.exponential());
    expect([...(await reactions('ex-gaussian', {}, 100))]).toEqual(expected);
    expect([...(await reactions('ex-gaussian', { ownCard: 30 }, 100))]).toEqual(expected);
  });

  test.each([{}, { perPile: 1 }])('is never below 0, with %j', async (effects) => {
    expect(Math.min(...(await reactions('ex-gaussian', { mu: 0, tau: 0, ...effects }, 100)))).toBe(0);
  });
});

describe('diffusion', () => {
  const evidence = { drift: 1.2, threshold: 0.6 };

  test('misses a match as often as the evidence reaches the wrong bound', async () => {
    const times = await reactions('diffusion', evidence, 200_000);
    expect(zOfShare(times.filter((ms) => ms === Infinity).length, times.length, 1 / (1 + Math.exp(1.44)))).toBeLessThan(
      4,
    );
  });

  test('calls wrongly, in time, as often as a random walk with no match to see', async () => {
    // Steps of 0.02 with this chance of going up have the same chances of reaching either bound as the diffusion.
    const up = 1 / (1 + Math.exp(2 * 1.2 * 0.02));
    let mass = new Float64Array(61).fill(1, 30, 31);
    for (let step = 0; step < 0.3 / 0.02 ** 2; step++) {
      const next = new Float64Array(61).fill(mass[60], 60);
      for (let at = 1; at < 60; at++) {
        next[at + 1] += up * mass[at];
        next[at - 1] += (1 - up) * mass[at];
      }
      mass = next;
    }
    expect(errorRateWithin(evidence, 0.3)).toBeCloseTo(mass[60], 3);

    const player = await playerOf('diffusion', { ...evidence, shift: 200 }, { turnMs: 500 });
    const random = Random.of(2);
    const atOnce = Array.from({ length: 100_000 }, () => player.looksUntilWrongCall(VIEW, random)).filter(
      (looks) => looks === 0,
    );
    expect(zOfShare(atOnce.length, 100_000, mass[60])).toBeLessThan(4);
  });

  test('makes no wrong call without time for one, and all of them given long enough', () => {
    expect(errorRateWithin(evidence, -1)).toBe(0);
    expect(errorRateWithin(evidence, 0.001)).toBeCloseTo(0, 12);
    expect(errorRateWithin(evidence, 1000)).toBe(errorRate(evidence));
    expect(errorRateWithin({ drift: 1e6, threshold: 1 }, 1)).toBe(0);
  });
});

describe('age presets', () => {
  test('adult has the published mean, plus the time to judge', async () => {
    expect(mean(await reactions('adult', {}, 200_000))).toBeCloseTo(231, 0);
    expect(mean(await reactions('adult', { judge: 100 }, 200_000))).toBeCloseTo(331, 0);
  });

  test.each([
    ['age-6', 544],
    ['age-11', 326],
  ])('%s has the published median', async (name, median) => {
    const times = await reactions(name, {}, 200_000);
    expect(zOfShare(times.filter((ms) => ms <= median).length, times.length, 0.5)).toBeLessThan(4);
  });
});

describe('empirical', () => {
  const file = write(
    'times.csv',
    'task,ok,a.rt,b.rt\nQ&A,1,0.3,1\nQ&A,1,0.5,2\nQ&A,1,0.5,3\nQ&A,1,NA,4\nQ&A,0,0.9,5\nrest,1,2.5,6\n',
  );

  test('draws each chosen value as often as the file has it', async () => {
    const times = await reactions(
      'empirical',
      { file, column: 'a.rt', where: 'task=Q&A&ok=1', blanks: 'skip' },
      30_000,
    );
    expect(new Set(times)).toEqual(new Set([300, 500]));
    expect(zOfShare(times.filter((ms) => ms === 300).length, times.length, 1 / 3)).toBeLessThan(4);
  });

  test('takes a unit', async () => {
    expect(Math.max(...(await reactions('empirical', { file, column: 'b.rt', unit: 's' }, 200)))).toBe(6000);
  });

  test('asks for a parameter, not a flag', async () => {
    await expect(playerOf('empirical', { file })).rejects.toThrow(
      'add column=b.rt (6 values) or column=a.rt (5 values)',
    );
  });
});
