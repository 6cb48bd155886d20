/** The parameters that `tune` may change, and how a point of the unit cube gives their values. */
import { InputError } from '../../base/errors.js';
import { pickName } from '../../base/names.js';
import { type NumberOption, type Option, type Options, parseOption } from '../../base/options.js';
import { quote } from '../../base/text.js';

const FORM = 'write KEY=LOW..HIGH, such as mu=200..600';
/** Values are rounded to about one part in this many of their range, so that a spec is short enough to read. */
const STEPS = 1000;

export interface Range {
  readonly key: string;
  readonly low: number;
  readonly high: number;
  readonly integer: boolean;
}

function isNumeric(option: Option): option is NumberOption {
  return option.type === 'number' || option.type === 'integer';
}

function declaredEnds({ tune, min, max }: NumberOption): readonly unknown[] | null {
  return tune ?? (min === undefined || max === undefined || min === max ? null : [min, max]);
}

function checkedRange(key: string, option: NumberOption, ends: readonly unknown[]): Range {
  const end = (at: number): number => Number(parseOption(option, ends[at], `each end of the range of ${key}`));
  const [low, high] = [end(0), end(1)];
  if (low >= high) throw new InputError(`the range of ${key} must rise, but goes from ${low} to ${high}; ${FORM}`);
  return { key, low, high, integer: option.type === 'integer' };
}

/** One `--vary`: `KEY=LOW..HIGH`, or `KEY` alone for its declared range. */
export function parseRange(text: string, declared: Options, strategy: string, noun = 'parameter'): Range {
  const [name, ...rest] = text.split('=');
  const key = pickName(name, Object.keys(declared), `${strategy} ${noun}`);
  const option = declared[key];
  if (!isNumeric(option)) {
    throw new InputError(
      `${key} is not a number, so it cannot be tuned; try its values with "snaplab ${noun === 'rule' ? 'diff' : 'tournament'}"`,
    );
  }
  const ends = rest.length === 0 ? declaredEnds(option) : rest.join('=').split('..');
  if (ends === null) throw new InputError(`${strategy} declares no range for ${key}; ${FORM}`);
  // With three dots, "0...5" could end at 5 or at 0.5.
  if (ends.length !== 2 || text.includes('...')) throw new InputError(`--vary ${quote(text)} is not a range; ${FORM}`);
  return checkedRange(key, option, ends);
}

/** The ranges that `vary` names, or else all that the strategy declares; in declared order. */
export function resolveRanges(declared: Options, vary: readonly string[], strategy: string): Range[] {
  const named = vary.map((text) => parseRange(text, declared, strategy));
  const ranges = Object.entries(declared).flatMap(([key, option]) => {
    if (vary.length > 0 || !isNumeric(option)) return named.filter((range) => range.key === key);
    const ends = declaredEnds(option);
    return ends === null ? [] : [checkedRange(key, option, ends)];
  });
  const twice = ranges.find(({ key }, i) => key === ranges[i + 1]?.key);
  if (twice !== undefined) throw new InputError(`--vary names ${twice.key} twice; keep one`);
  if (ranges.length > 0) return ranges;
  throw new InputError(
    Object.values(declared).some(isNumeric)
      ? `${strategy} declares no ranges to search; add --vary KEY=LOW..HIGH`
      : `${strategy} has no numeric parameters, so there is nothing to tune; pick another --player`,
  );
}

/** The value at `place`, from 0 to 1. Each whole number of an integer range gets an equal stretch. */
export function valueAt({ low, high, integer }: Range, place: number): number {
  const decimals = Math.min(100, Math.max(0, Math.ceil(Math.log10(STEPS / (high - low)))));
  const value = integer
    ? Math.floor(low + place * (high - low + 1))
    : Number((low + place * (high - low)).toFixed(decimals));
  return Math.min(high, Math.max(low, value)) + 0;
}

/** The place whose value is nearest to `value`. */
export function placeOf({ low, high, integer }: Range, value: number): number {
  const place = integer ? (value - low + 0.5) / (high - low + 1) : (value - low) / (high - low);
  return Math.min(1, Math.max(0, place));
}
