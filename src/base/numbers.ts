import { InputError, type Wording, word } from './errors.js';
import { grouped, quote } from './text.js';

const SUFFIX_EXPONENTS: Record<string, number> = { '': 0, k: 3, m: 6, b: 9, g: 9, t: 12 };
const COUNT = /^(\d+(?:_\d+)*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?(?:e\+?(\d{1,3})|([kmbgt]))?$/i;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Reads 1000000, 1_000_000, 1,000,000, 1e6, 1M or 100k. Anything else is NaN. */
function readCount(text: string): number {
  const match = text.length <= 100 ? COUNT.exec(text) : null;
  if (!match) return NaN;
  const [, whole, fraction = '', exponent, suffix = ''] = match;
  const scaled = exponent !== undefined || suffix !== '';
  // "1.000" is a thousand to half the world, so a point is only read together with an exponent or a suffix.
  if (fraction !== '' && !scaled) return NaN;
  return Number(`${whole.replace(/[_,]/g, '')}.${fraction}e${exponent ?? SUFFIX_EXPONENTS[suffix.toLowerCase()]}`);
}

/** A whole number as people type it. `what` names it in errors, e.g. "--games". */
export function parseCount(value: string | number, what: Wording, min: number, max: number): number {
  const count = typeof value === 'number' ? value : readCount(String(value).trim());
  if (Number.isInteger(count) && count >= min && count <= max) return count;
  const isOutOfRange = count < min || count > max;
  const examples = !isOutOfRange && max >= 1e6 ? ' (write it like 1000000, 1,000,000, 1e6, 1M or 100k)' : '';
  const range = `a whole number from ${grouped(min)} to ${grouped(max)}`;
  throw new InputError((name) => `${word(what, name)} must be ${range}, not ${quote(value)}${examples}`);
}

/** A finite decimal number within inclusive bounds. */
export function parseNumber(value: string | number, what: string, min = -Infinity, max = Infinity): number {
  const text = String(value).trim();
  const number = typeof value === 'number' ? value : DECIMAL.test(text) ? Number(text) : NaN;
  if (Number.isFinite(number) && number >= min && number <= max) return number + 0;
  const lower = min > -Infinity ? ` from ${grouped(min)}` : '';
  const upper = max < Infinity ? ` ${lower ? '' : 'up '}to ${grouped(max)}` : lower && ' up';
  const hint = /^\d+,\d+$/.test(text) ? ' (use a decimal point, and no thousands separator)' : '';
  throw new InputError(`${what} must be a number${lower}${upper}, not ${quote(value)}${hint}`);
}
