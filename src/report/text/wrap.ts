const COLUMNS = 80;
const LINE = new RegExp(`(.{1,${COLUMNS}}|\\S+)(?: +|$)`, 'gu');

/** Breaks sentences between words, so that they fit a terminal. Not for tables, or for commands to paste. */
export function wrapLines(...sentences: readonly string[]): string {
  return sentences.flatMap((sentence) => Array.from(sentence.matchAll(LINE), ([, line]) => line)).join('\n');
}
