import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { expect, test } from 'vitest';
import { tQuantile975, twoSidedPValue } from '../../src/stats/distributions.js';
import { pairedPValue } from '../../src/stats/paired-scores.js';
import { sameShare } from '../../src/study/baseline/measures.js';

test("the table of t is the library's", () => {
  for (let degrees = 1; degrees <= 101; degrees += 0.5)
    expect(tQuantile975(degrees) / tQuantile(0.975, degrees)).toBeCloseTo(1, 7);
  expect(tQuantile975(1)).toBeCloseTo(Math.tan(0.475 * Math.PI), 6);
});

// The expected values are erfc(z / sqrt(2)) from Python's math module.
test.each([
  [0, 1.0],
  [2, 0.04550026389635844],
  [9, 2.2571768119076845e-19],
  [20, 5.507248237212663e-89],
  [38, 5.7708567e-316],
])('the p-value at %d standard errors', (z, p) => {
  expect(twoSidedPValue(z) / p).toBeCloseTo(1, 6);
  expect(twoSidedPValue(-z)).toBe(twoSidedPValue(z));
});

test('tests far beyond 8.4 standard errors give small p-values, not 0', () => {
  // A difference of 0.2 with a standard error of 0.01.
  expect(sameShare({ share: 0.6, trials: 5000 }, { share: 0.4, trials: 5000 }) / twoSidedPValue(20)).toBeCloseTo(1, 6);
  // McNemar's statistic, less half a win: 399.5 / sqrt(400).
  expect(pairedPValue({ size: 1, scores: [{ a: 1, b: 0, units: 400 }] }) / twoSidedPValue(399.5 / 20)).toBeCloseTo(
    1,
    3,
  );
});
