/** Reading the JSON that snaplab stores: its syntax, its format and version, and then its shape. */
import type { output, ZodType } from 'zod';
import { InputError } from './errors.js';
import { readText } from './files.js';
import { findJsonFault } from './json-faults.js';
import { LIMITS } from './limits.js';
import { quote } from './text.js';

/** Every stored file begins with these two fields. */
export interface Format {
  readonly format: string;
  readonly format_version: number;
}

/** Read-only throughout. It stops at a field that may be any JSON, which has no bottom. */
type Frozen<Data> = { readonly [Key in keyof Data]: string | null extends Data[Key] ? Data[Key] : Frozen<Data[Key]> };

/** The type of what a schema describes. Import the schema as a type, and zod is not loaded. */
export type Stored<Schema> = Frozen<output<Schema>>;

const REMEDY = 'restore it or make it again';

/** `where` names the data, here and below. */
export function damaged(where: string, field: string, why: string): InputError {
  return new InputError(`${where} is damaged at ${quote(field)} (${why}); ${REMEDY}`);
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const fault = findJsonFault(text);
    if (fault) throw new InputError(`line ${fault.line} of ${where} ${fault.problem}`);
    const cause = text.trim() === '' ? 'is empty' : "is not whole JSON, so it is cut short or is not snaplab's";
    throw new InputError(`${where} ${cause}; ${REMEDY}`);
  }
}

/** Refuses data of another format, or of a later version. `otherwise` completes the message for the first. */
export function checkFormat(
  data: unknown,
  expected: Format,
  where: string,
  otherwise = `is not a ${quote(expected.format)} file; check the path`,
): Record<string, unknown> {
  const { format, format_version: version } = (data ?? {}) as Partial<Format>;
  if (format !== expected.format) throw new InputError(`${where} ${otherwise}`);
  if (!Number.isInteger(version) || Number(version) < 1) {
    throw damaged(where, 'format_version', 'it must be a whole number from 1, without quotes');
  }
  if (Number(version) <= expected.format_version) return data as Record<string, unknown>;
  throw new InputError(
    `${where} has format version ${version}, and this snaplab reads up to ${expected.format_version}; upgrade snaplab`,
  );
}

export function parseStored(text: string, expected: Format, where: string): Record<string, unknown> {
  return checkFormat(parseJson(text, where), expected, where);
}

/** The fields of `data` that the schema describes, or an error that names the first that is wrong. */
export function checkShape<Shape>(schema: ZodType<Shape>, data: unknown, where: string): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw damaged(where, path.join('.'), message);
}

/** A stored file, checked, with all its fields in their order. `what` is such as "baseline". */
export function readStored<Shape>(path: string, what: string, expected: Format, schema: ZodType<Shape>): Shape {
  const data = parseStored(readText(path, what, LIMITS.dataBytes), expected, quote(path));
  checkShape(schema, data, quote(path));
  return data as Shape;
}
