import type { TimeChoices } from './read/choices.js';

/**
 * The reaction times in a file that `snaplab fit` can read, in milliseconds and sorted. Call it in a strategy's `load`.
 * The reader is loaded on the first call, so that strategies which read no file do not pay for it.
 */
export async function readReactionTimes(path: string, choices: TimeChoices = {}): Promise<Float64Array> {
  const { readTimes } = await import('./read/times.js');
  // Stored runs have played files of unlike groups whole, and must still replay, so a strategy only warns.
  const warn = (message: string): void => console.warn(`Warning: ${message}.`);
  return (await readTimes(path, { advise: 'params', ...choices }, warn)).times;
}
