/** Checks the arguments of a library call. Only types and keys are checked here; each call checks its own ranges. */
import { describeValue } from './describe.js';
import { InputError } from './errors.js';
import { findName, similarName } from './names.js';
import { quote } from './text.js';

export interface ValueType {
  /** What to pass, such as "a number". */
  readonly expected: string;
  readonly optional?: boolean;
  /** The value as the call takes it, or undefined if it is not of this type. */
  readonly parse: (value: unknown) => unknown;
}

/** A type for every key of `Shape`, optional or not. */
export type Schema<Shape> = { readonly [Key in keyof Required<Shape>]: ValueType };

export interface Signature {
  /** The arguments that come before the options, in order. */
  readonly args?: Readonly<Record<string, ValueType>>;
  readonly options?: Readonly<Record<string, ValueType>>;
  /** An example of the options, for a call that cannot do without them. */
  readonly example?: string;
  /** Keys that people try, such as the names of flags, with what to use in their place. */
  readonly mistakes?: Readonly<Record<string, string>>;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** Gives a warning to `onWarning`, or else to the process. */
export function emitWarning({ onWarning }: { readonly onWarning?: unknown }, message: string): void {
  if (typeof onWarning === 'function') onWarning(message);
  else process.emitWarning(message, 'SnaplabWarning');
}

function parseValue({ expected, optional, parse }: ValueType, value: unknown, what: string): unknown {
  const parsed = parse(value);
  if (parsed !== undefined || (value === undefined && optional)) return parsed;
  throw new InputError(
    value === undefined
      ? `${what} is missing; pass ${expected}`
      : `${what} cannot be ${describeValue(value)}; pass ${expected}`,
  );
}

/** What to use in place of a key that is close to a real one. */
function correctKey(key: string, { options = {}, mistakes = {} }: Signature): string | undefined {
  const fixes = new Map(Object.keys(options).map((name) => [name, name]));
  for (const [name, fix] of Object.entries(mistakes)) if (fixes.has(fix) || fix.endsWith('()')) fixes.set(name, fix);
  const names = [...fixes.keys()];
  return fixes.get(findName(key, names) ?? similarName(key, names) ?? '');
}

function parseOptions(call: string, signature: Signature, given: unknown, shared: ReadonlySet<string>): object {
  const { options: schema = {}, example } = signature;
  const expected = example === undefined ? 'an object' : `an object such as ${example}`;
  const type: ValueType = { expected, parse: (value) => (isRecord(value) ? value : undefined) };
  const options = parseValue(type, given ?? (example ? undefined : {}), `the options argument of ${call}()`) as Record<
    string,
    unknown
  >;
  const parsed = { ...options };
  const key = Object.keys(options).find((name) => !Object.hasOwn(schema, name) && options[name] !== undefined);
  if (key !== undefined) {
    const fix = shared.has(key) ? undefined : correctKey(key, signature);
    const advice =
      fix === undefined ? `its options are: ${Object.keys(schema).join(', ') || 'none'}` : `did you mean "${fix}"?`;
    throw new InputError(`${call}() has no option ${quote(key)}; ${advice}`);
  }
  for (const [key, type] of Object.entries(schema)) {
    if (options[key] === undefined || options[key] === null) delete parsed[key];
    else parsed[key] = parseValue(type, options[key], `the option "${key}" of ${call}()`);
  }
  return parsed;
}

/**
 * The arguments as the call takes them. The `shared` keys are options of other calls, and so are not taken for
 * misspellings of this one's.
 */
export function parseArguments(
  call: string,
  signature: Signature,
  given: readonly unknown[],
  shared: ReadonlySet<string>,
): unknown[] {
  // `paths.map(fitFile)` also passes an index and the list.
  const values = typeof given[1] === 'number' && Array.isArray(given[2]) ? given.slice(0, 1) : given;
  const args = Object.entries(signature.args ?? {}).map(([name, type], i) =>
    parseValue(type, values[i], `the argument "${name}" of ${call}()`),
  );
  const [options, extra] = values.slice(args.length);
  const parsed = parseOptions(call, signature, options, shared);
  if (extra !== undefined) {
    throw new InputError(`${call}() takes no argument after its options; put all options in one object`);
  }
  return [...args, parsed];
}
