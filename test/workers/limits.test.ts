import { expect, test } from 'vitest';
import { defaultWorkers } from '../../src/workers/limits.js';

test.each([
  [8, 12_000, 8],
  [96, 384, 3],
  [96, 50, 1],
  [1000, 1e6, 256],
])('%i cores and %i usable MB give %i threads', (cores, megabytes, threads) => {
  expect(defaultWorkers(cores, megabytes)).toBe(threads);
});
