/** Reading the JSON files that snaplab itself wrote. */
import type { ZodType } from 'zod';
import { InputError } from './errors.js';
import { findJsonFault } from './json-faults.js';
import { quote } from './text.js';

/** Every stored file begins with these two fields. */
export interface Format {
  readonly format: string;
  readonly format_version: number;
}

/** Parses a stored document and checks its format and version. `where` names it in errors. */
export function parseStored(text: string, expected: Format, where: string): Record<string, unknown> {
  let data: Record<string, unknown> | null;
  try {
    data = JSON.parse(text);
  } catch {
    const fault = findJsonFault(text);
    if (fault) throw new InputError(`line ${fault.line} of ${where} ${fault.problem}`);
    const cause = text.trim() === '' ? 'is empty' : "is not whole JSON, so it is cut short or is not snaplab's";
    throw new InputError(`${where} ${cause}; restore it or make it again`);
  }
  if (data?.format !== expected.format) {
    throw new InputError(`${where} is not a ${quote(expected.format)} file; check the path`);
  }
  if (!Number.isInteger(data.format_version) || Number(data.format_version) < 1) {
    throw new InputError(
      `${where} is damaged at "format_version" (it must be a whole number from 1, without quotes); restore it or make it again`,
    );
  }
  if (Number(data.format_version) > expected.format_version) {
    throw new InputError(
      `${where} has format version ${data.format_version}, and this snaplab reads up to ${expected.format_version}; upgrade snaplab`,
    );
  }
  return data;
}

/** `data` as the schema describes it, or an error that names the first field that is wrong. */
export function checkShape<Shape>(schema: ZodType<Shape>, data: unknown, where: string): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${where} is damaged at ${quote(path.join('.'))} (${message}); restore it or make it again`);
}
