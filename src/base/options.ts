/**
 * Options declared as data. Games declare their rules this way and strategies their parameters;
 * validation, `snaplab list`, the JSON Schema and the reference tables all derive from the declaration.
 */
import { describeValue } from './describe.js';
import { InputError } from './errors.js';
import { findName, pickName } from './names.js';
import { parseCount, parseNumber } from './numbers.js';
import { grouped, quote } from './text.js';

export interface NumberOption {
  readonly type: 'number' | 'integer';
  readonly default: number;
  readonly min?: number;
  readonly max?: number;
  /** The range that `snaplab tune` searches, where `min` to `max` would be too wide. */
  readonly tune?: readonly [low: number, high: number];
  readonly help: string;
}

/** A whole number, or `auto` to let the game choose. */
export interface AutoIntegerOption {
  readonly type: 'auto-integer';
  readonly default: number | 'auto';
  readonly min: number;
  readonly max: number;
  readonly help: string;
}

export interface BooleanOption {
  readonly type: 'boolean';
  readonly default: boolean;
  readonly help: string;
}

export interface ChoiceOption {
  readonly type: 'choice';
  readonly values: readonly string[];
  readonly default: string;
  readonly help: string;
}

/** Free text, or the path of a file, which a run makes absolute and hashes. Without a default it is required. */
export interface TextOption {
  readonly type: 'text' | 'file';
  readonly default?: string;
  readonly help: string;
}

export type Option = NumberOption | AutoIntegerOption | BooleanOption | ChoiceOption | TextOption;
export type Options = Readonly<Record<string, Option>>;
export type Value = number | boolean | string;
export type Values = Readonly<Record<string, Value>>;

type ValueOf<O extends Option> = O extends { values: readonly (infer Choice)[] }
  ? Choice
  : O extends NumberOption
    ? number
    : O extends AutoIntegerOption
      ? number | 'auto'
      : O extends BooleanOption
        ? boolean
        : string;

/** The validated values of a set of options. */
export type ValuesOf<Declared extends Options> = { readonly [Key in keyof Declared]: ValueOf<Declared[Key]> };

const TRUTHS = { true: true, false: false, yes: true, no: false, on: true, off: false, '1': true, '0': false };

function parseInteger(value: string | number, what: string, min = -Infinity, max = Infinity): number {
  if (min >= 0) return parseCount(value, what, min, Math.min(max, Number.MAX_SAFE_INTEGER));
  const number = parseNumber(value, what, min, max);
  if (!Number.isInteger(number)) throw new InputError(`${what} must be a whole number, not ${quote(value)}`);
  return number;
}

/** Checks one value, typed as text or given as data. `what` names it in errors, e.g. "rule tieMs". */
export function parseOption(option: Option, given: unknown, what: string): Value {
  if (typeof given !== 'string' && typeof given !== 'number' && typeof given !== 'boolean') {
    throw new InputError(`${what} must be a single value (${describeRange(option)}), not ${describeValue(given)}`);
  }
  const value = typeof given === 'boolean' ? String(given) : given;
  switch (option.type) {
    case 'number':
      return parseNumber(value, what, option.min, option.max);
    case 'integer':
      return parseInteger(value, what, option.min, option.max);
    case 'auto-integer':
      return findName(String(value), ['auto']) ?? parseCount(value, `${what}, unless auto,`, option.min, option.max);
    case 'boolean': {
      const word = findName(String(value).replace('-', '?'), Object.keys(TRUTHS) as (keyof typeof TRUTHS)[]);
      if (word === undefined) throw new InputError(`${what} must be true or false, not ${quote(value)}`);
      return TRUTHS[word];
    }
    case 'choice':
      return pickName(String(value), option.values, `value for ${what}`);
    default:
      return String(value);
  }
}

/** Every declared option, in declared order: the given value, checked, or else the default. `kind` is e.g. "rule". */
export function resolveOptions(declared: Options, given: Iterable<readonly [string, unknown]>, kind: string): Values {
  const chosen = new Map<string, Value>();
  for (const [typed, raw] of given) {
    const key = pickName(typed, Object.keys(declared), kind);
    const value = parseOption(declared[key], raw, `${kind} ${key}`);
    if (chosen.has(key) && chosen.get(key) !== value) {
      throw new InputError(`${kind} ${key} is given twice, as ${quote(chosen.get(key))} and ${quote(value)}; keep one`);
    }
    chosen.set(key, value);
  }
  return Object.fromEntries(
    Object.entries(declared).map(([key, option]) => {
      const value = chosen.get(key) ?? option.default;
      if (value === undefined) throw new InputError(`${kind} ${key} is required (${option.help}); add ${key}=...`);
      return [key, value];
    }),
  );
}

/** The entries of `values` that differ from their defaults. */
export function changedValues(declared: Options, values: Values): [string, Value][] {
  return Object.entries(values).filter(([key, value]) => declared[key]?.default !== value);
}

/** The values that an option takes, in a few words. */
export function describeRange(option: Option): string {
  switch (option.type) {
    case 'choice':
      return option.values.join(', ');
    case 'boolean':
      return 'true, false';
    case 'text':
      return 'text';
    case 'file':
      return 'a path';
    default: {
      const { min, max } = option;
      const prefix = option.type === 'auto-integer' ? 'auto, or ' : '';
      if (min !== undefined && max !== undefined) return `${prefix}${grouped(min)} to ${grouped(max)}`;
      if (min !== undefined) return `${grouped(min)} or more`;
      return max === undefined ? `any ${option.type}` : `up to ${grouped(max)}`;
    }
  }
}

/** The keys that each type of option has, besides those that all have. */
const OWN_KEYS: Record<Option['type'], string[]> = {
  number: ['min', 'max', 'tune'],
  integer: ['min', 'max', 'tune'],
  'auto-integer': ['min', 'max'],
  boolean: [],
  choice: ['values'],
  text: [],
  file: [],
};
const TYPES = Object.keys(OWN_KEYS);

/** Checks a declaration that a user wrote. `owner` names the module in errors. */
export function checkDeclaration(declared: unknown, owner: string): Options {
  if (typeof declared !== 'object' || declared === null || Array.isArray(declared)) {
    throw new InputError(
      `${owner}: "params" must be an object such as { depth: { type: 'integer', default: 2, help: '...' } }`,
    );
  }
  for (const [key, option] of Object.entries(declared as Options)) {
    const what = `${owner}: parameter ${quote(key)}`;
    if (!/^[a-z]\w*$/i.test(key)) throw new InputError(`${what} must be named with letters, digits and underscores`);
    if (!TYPES.includes(option?.type)) throw new InputError(`${what} needs a "type": one of ${TYPES.join(', ')}`);
    if (option.type === 'choice' && !Array.isArray(option.values))
      throw new InputError(`${what} needs a list of "values"`);
    const keys = ['type', 'default', 'help', ...OWN_KEYS[option.type]];
    const stranger = Object.keys(option).find((name) => !keys.includes(name));
    if (stranger !== undefined) {
      throw new InputError(`${what} has the unknown key ${quote(stranger)}; a ${option.type} has ${keys.join(', ')}`);
    }
    const parsed =
      option.default === undefined ? undefined : parseOption(option, option.default, `${what}: the default`);
    if (parsed !== option.default) {
      throw new InputError(
        `${what} has the default ${JSON.stringify(option.default)}; write ${JSON.stringify(parsed)}`,
      );
    }
  }
  return declared as Options;
}
