const COLUMNS = 80;
/** A flag and its value, which may be in a shell's quotes. */
const FLAG = /--(?:where|column) (?:\$?'[^']*'|\S)+/g;

/** Breaks text between words. A flag that names part of a user's file stays whole, so that it can be pasted. */
export function wrapText(text: string, width: number): string[] {
  const joined = text.replace(FLAG, (flag) => flag.replaceAll(' ', '\0'));
  const lines = joined.matchAll(new RegExp(`(.{1,${width}}|\\S+)(?: +|$)`, 'gu'));
  return Array.from(lines, ([, line]) => line.replaceAll('\0', ' '));
}

/** Breaks sentences between words, so that they fit a terminal. Not for tables, or for commands to paste. */
export function wrapLines(...sentences: readonly string[]): string {
  return sentences.flatMap((sentence) => wrapText(sentence, COLUMNS)).join('\n');
}
