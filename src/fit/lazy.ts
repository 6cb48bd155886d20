import { printable, quote } from '../base/text.js';
import type { TimeChoices } from './read/choices.js';

/** A study may check many specs that name one file. */
const shownNotes = new Set<string>();

/**
 * The reaction times in a file that `snaplab fit` can read, in milliseconds and sorted, with Infinity for each miss.
 * Call it in a strategy's `load`, and pass on that function's second argument: a new spec is refused where `fit` would
 * be, while a stored one is read as it was played.
 * The reader is loaded on the first call, so that strategies which read no file do not pay for it.
 */
export async function readReactionTimes(
  path: string,
  choices: TimeChoices = {},
  { isNew } = { isNew: true },
): Promise<Float64Array> {
  const { readTimes } = await import('./read/times.js');
  const { times, misses, notes } = await readTimes(path, { advise: 'params', ...choices }, isNew);
  for (const note of isNew ? notes : []) {
    const warning = printable(`Warning: ${quote(path)}: ${note}`);
    if (!shownNotes.has(warning)) console.warn(warning);
    shownNotes.add(warning);
  }
  const trials = new Float64Array(times.length + misses).fill(Infinity);
  trials.set(times);
  return trials;
}
