/**
 * A table of options declares each one once. From it come the flag and its help, the library's option with its type and
 * its checks, the flags that repeat a piece of work, and the keys of an experiment.
 */
import { fileURLToPath } from 'node:url';
import { describeValue } from './describe.js';
import { InputError } from './errors.js';
import { pickName } from './names.js';
import { parseCount, parseNumber } from './numbers.js';
import { grouped } from './text.js';

/** A caller passes a `Given`, and the code gets a `Read`. */
export interface ValueType<Given = unknown, Read = Given> {
  /** What to pass, such as "a number". */
  readonly expected: string;
  /** Undefined for a value of another type. A value out of range is an error, which calls it `name`. */
  readonly read: (value: unknown, name: string) => Read | undefined;
  /** What the help shows after a flag, such as "<n>". */
  readonly value?: string;
  /** Whether its flag is repeated for each item. */
  readonly isList?: boolean;
  /** The bounds of a count, and the words of a choice, for a JSON Schema. */
  readonly range?: readonly [min: number, max: number];
  readonly words?: readonly string[];
  /** Never set: it only carries the type. */
  readonly given?: Given;
}

export interface CallOption {
  readonly type: ValueType;
  /** Without it, the option has no flag. */
  readonly help?: string;
  /** What the help shows after the flag, if not what its type would. */
  readonly value?: string;
  /** Only where the flag is not the option's name with hyphens. */
  readonly flag?: string;
  readonly default?: string | number;
  readonly required?: true;
  /** When the command that repeats a piece of work has this flag. By default it has it whenever there is a value. */
  readonly repeat?: 'never' | 'unless-default';
  /** The file that it adds to the folder `out`, without which it is refused. */
  readonly writes?: string;
  /** Why it cannot apply here. The help then leaves it out. */
  readonly refused?: string;
}

export type OptionTable = Readonly<Record<string, CallOption>>;

type KeysWith<Table, Shape> = { [Key in keyof Table]: Table[Key] extends Shape ? Key : never }[keyof Table];

/** The options of a table, as a caller passes them. */
export type GivenOptions<Table extends OptionTable> = {
  readonly [Key in keyof Table]?: Table[Key]['type'] extends ValueType<infer Given, unknown> ? Given : never;
};

/** The options of a table, checked, and with their defaults. */
export type ReadOptions<Table extends OptionTable> = {
  readonly [Key in keyof Table]?: Table[Key]['type'] extends ValueType<unknown, infer Read> ? Read : never;
} & { readonly [Key in KeysWith<Table, { default: unknown } | { required: true }>]: NonNullable<unknown> };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export function isScalar(value: unknown): value is string | number | bigint {
  return ['string', 'number', 'bigint'].includes(typeof value);
}

export function matching<Given>(expected: string, test: (value: unknown) => boolean): ValueType<Given> {
  return { expected, read: (value) => (test(value) ? (value as Given) : undefined) };
}

export function either<A, B, ReadA, ReadB>(
  expected: string,
  first: ValueType<A, ReadA>,
  second: ValueType<B, ReadB>,
): ValueType<A | B, ReadA | ReadB> {
  return { expected, read: (value, name) => first.read(value, name) ?? second.read(value, name) };
}

/** One item alone counts as a list of one. */
export function list<Given, Read>(
  item: ValueType<Given, Read>,
  expected: string,
): ValueType<Given | readonly Given[], readonly Read[]> {
  const read = (value: unknown, name: string): Read[] | undefined => {
    const items = Array.from(Array.isArray(value) ? value : [value], (each) => item.read(each, name));
    return items.includes(undefined) ? undefined : (items as Read[]);
  };
  return { expected, read, isList: true, value: item.value };
}

export const string = matching<string>('text', (value) => typeof value === 'string');
export const text: ValueType<string | number, string> = {
  expected: 'text',
  read: (value) => (isScalar(value) ? String(value) : undefined),
};
export const path: ValueType<string> = {
  expected: 'a path',
  value: '<file>',
  read: (value, name) =>
    value instanceof URL && value.protocol === 'file:' ? fileURLToPath(value) : string.read(value, name),
};

const BOOLEANS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false, '': false }));
export const boolean: ValueType<boolean> = {
  expected: 'true or false',
  read: (value) => (typeof value === 'boolean' || isScalar(value) ? BOOLEANS.get(String(value)) : undefined),
};

/** A number, or the text of one. `parse` checks its range. */
export function numeric<Read>(parse: (value: number | string, name: string) => Read): ValueType<number | string, Read> {
  return {
    expected: 'a number',
    value: '<n>',
    read: (value, name) =>
      isScalar(value) ? parse(typeof value === 'bigint' ? String(value) : value, name) : undefined,
  };
}

/** For a number whose range only its user knows. */
export const anyNumber = numeric((value) => value);

export function number(min: number, max: number): ValueType<number | string, number> {
  return numeric((value, name) => parseNumber(value, name, min, max));
}

export function count(min: number, max: number): ValueType<number | string, number> {
  return { ...numeric((value, name) => parseCount(value, name, min, max)), range: [min, max] };
}

export function choice<const Word extends string>(words: readonly Word[]): ValueType<string, Word> {
  return {
    expected: 'text',
    read: (value, name) => (isScalar(value) ? pickName(String(value), words, `value for ${name}`) : undefined),
    words,
    value: `<${words.join('|')}>`,
  };
}

/** A list of numbers, or a text such as "40,12". */
export function numbers<Read>(
  item: ValueType<number | string, Read>,
  noun: string,
  example: string,
): ValueType<string | readonly (number | string)[], readonly Read[]> {
  const { expected, read } = list(item, `a list such as ${example}`);
  const split = (value: unknown): unknown =>
    typeof value === 'string' ? value.trim().split(/\s*[,;/:]\s*|\s+/) : value;
  return { expected, read: (value, name) => read(split(value), `each ${noun} in ${name}`) };
}

export function callback<Given>(): ValueType<Given> {
  return matching('a function', (value) => typeof value === 'function');
}

/** `what` names the value if it is of the wrong type, and `name` if it is out of range. */
export function readValue<Read>(type: ValueType<unknown, Read>, value: unknown, what: string, name = what): Read {
  const read = type.read(value, name);
  if (read !== undefined) return read;
  const fault = value === undefined ? 'is missing' : `cannot be ${describeValue(value)}`;
  throw new InputError(`${what} ${fault}; pass ${type.expected}`);
}

export function flagOf(key: string, option: CallOption): string {
  return option.flag ?? `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function helpOf({ help, default: usual }: CallOption): string | undefined {
  return usual === undefined ? help : `${help} (default: ${typeof usual === 'number' ? grouped(usual) : usual})`;
}

/** Those of the table's options that are given, checked. Null counts as not given. `call` names their owner in errors. */
export function checkOptions(table: OptionTable, given: object, call: string): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [key, option] of Object.entries(table)) {
    const value = (given as Record<string, unknown>)[key] ?? undefined;
    if (value === undefined && !option.required) continue;
    if (option.refused !== undefined) throw new InputError(option.refused);
    values[key] = readValue(option.type, value, `the option "${key}" of ${call}()`, flagOf(key, option));
  }
  for (const [key, option] of Object.entries(table)) {
    if (option.writes === undefined || !values[key] || values.out !== undefined) continue;
    throw new InputError(`${flagOf(key, option)} writes ${option.writes}, so it needs a folder; add --out DIR`);
  }
  return values;
}

/** As `checkOptions`, with the defaults filled in. */
export function readTable<Table extends OptionTable>(table: Table, given: object, call: string): ReadOptions<Table> {
  const defaults = Object.entries(table).flatMap(([key, option]) =>
    'default' in option ? [[key, option.default]] : [],
  );
  return { ...Object.fromEntries(defaults), ...checkOptions(table, given, call) };
}

/** The flags that give these values again. */
export function toFlags<Table extends OptionTable>(
  table: Table,
  values: { readonly [Key in keyof Table]?: unknown },
): string[] {
  return Object.entries(table).flatMap(([key, option]) => {
    const [flag, value] = [flagOf(key, option), values[key] ?? false];
    const isImplied = option.repeat === 'never' || (option.repeat === 'unless-default' && value === option.default);
    if (value === false || option.help === undefined || isImplied) return [];
    if (value === true) return [flag];
    if (!option.type.isList) return [flag, String(value)];
    return (value as unknown[]).flatMap((item) => [flag, Array.isArray(item) ? item.join('=') : String(item)]);
  });
}

/** Gives a warning to `onWarning`, or else to the process. */
export function emitWarning({ onWarning }: { readonly onWarning?: unknown }, message: string): void {
  if (typeof onWarning === 'function') onWarning(message);
  else process.emitWarning(message, 'SnaplabWarning');
}
