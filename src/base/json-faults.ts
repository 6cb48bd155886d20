/** Says why a text is not JSON, where the cause is one that people often bring in by pasting or editing. */

const FAULTS: readonly [pattern: string, cause: string, fix: string][] = [
  ['```|~~~', 'a Markdown code fence', 'remove both fences'],
  ['/[/*]|#', 'a comment', 'remove it'],
  [',\\s*[\\]}]', 'a comma before a closing bracket', 'remove it'],
  ['NaN', 'NaN', 'write a number or null'],
  ['Infinity', 'Infinity', 'write a number or null'],
  ['^<{7} ', 'the marker of a merge conflict', 'resolve the conflict'],
];
/** Quoted text comes first, so that nothing within it counts. */
const TOKENS = new RegExp(
  `"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"?|${FAULTS.map(([pattern]) => `(${pattern})`).join('|')}`,
  'gm',
);

export interface JsonFault {
  /** From 1. */
  readonly line: number;
  /** Completes a sentence about the line, and gives the fix. */
  readonly problem: string;
}

/** For a text that `JSON.parse` refused. Text that does not start like JSON, a fence or a comment gets no guess. */
export function findJsonFault(text: string): JsonFault | undefined {
  if (!/^\s*[[{`~/#]/.test(text)) return undefined;
  for (const match of text.matchAll(TOKENS)) {
    const fault = FAULTS.find((_, i) => match[i + 1] !== undefined);
    if (fault === undefined) continue;
    const line = text.slice(0, match.index).split(/\r\n?|\n/).length;
    return { line, problem: `has ${fault[1]}, which JSON does not allow; ${fault[2]}` };
  }
  return undefined;
}
