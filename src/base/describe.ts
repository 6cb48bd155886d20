import { inspect } from 'node:util';
import { hidePassword, printable, quote } from './text.js';

/** Any value in a few words for an error message, even a circular or deeply nested one. Only text is in quotes. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  const text = hidePassword(inspect(value, { depth: 1, maxArrayLength: 5, compact: true, breakLength: Infinity }));
  return printable(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}
