import { expect, test } from 'vitest';
import { similarName } from '../../src/base/names.js';
import { planExperiment, resolveTable } from '../../src/index.js';

test.each([
  ['rnu', 'run'],
  ['snpa', 'snap'],
  ['tims', 'tieMs'],
  ['speed', 'speed-snap'],
  ['gaussian', 'ex-gaussian'],
  ['name', undefined],
  ['x', undefined],
  ['', undefined],
])('%j is taken for %s', (typed, meant) => {
  expect(similarName(typed, ['run', 'snap', 'speed-snap', 'tieMs', 'ex-gaussian', 'game', 'a'])).toBe(meant);
});

test('a name like no other gets the choices and no guess', async () => {
  await expect(resolveTable({ entrants: ['child'] })).rejects.toThrow(/"child"; choose from .*age-6/);
  await expect(resolveTable({ rules: { jokers: 2 } })).rejects.toThrow(/"jokers"; choose from .*tieMs/);
  await expect(planExperiment({ rules: { jokers: 2 } })).rejects.toThrow(/"jokers" \(choose from .*tieMs/);
  await expect(planExperiment({ author: 'me' })).rejects.toThrow(/"author"; choose from .*title/);
  await expect(planExperiment({ axes: { colour: [1] } })).rejects.toThrow(/"colour"; choose from .*players/);
});
