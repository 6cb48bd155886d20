/** result.json: what a study found, as the library returns it, less what run.json holds already. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { causeOf } from '../base/files.js';
import { type Format, parseStored } from '../base/stored.js';
import { quote } from '../base/text.js';
import { roundForFiles } from './csv.js';
import type { Manifest } from './manifest.js';

export const RESULT_FILE = 'result.json';
const RESULT_FORMAT: Format = { format: 'snaplab-result', format_version: 1 };

export const REMEDY = 'restore the file, or make it again with the command in run.json';

export function formatResult(result: object): string {
  const round = (_: string, value: unknown): unknown => (typeof value === 'number' ? roundForFiles(value) : value);
  return `${JSON.stringify({ ...RESULT_FORMAT, result }, round)}\n`;
}

/**
 * The result in a folder, or null if a release before 0.3.0 wrote the folder. It needs no schema: the hash in run.json
 * shows that it is as it was written, whatever an editor has done to its layout.
 */
export function readResult<Result>(folder: string, manifest: Manifest): Result | null {
  if (!manifest.files.includes(RESULT_FILE)) return null;
  const path = join(folder, RESULT_FILE);
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`cannot read ${quote(path)}: ${causeOf(error)}; ${REMEDY}`);
  }
  const stored = parseStored(text, RESULT_FORMAT, quote(path));
  const hash = createHash('sha256').update(`${JSON.stringify(stored)}\n`);
  if (hash.digest('hex') === manifest.file_hashes?.[RESULT_FILE]) return stored.result as Result;
  throw new InputError(`${quote(path)} was edited, or is from another run; ${REMEDY}`);
}
