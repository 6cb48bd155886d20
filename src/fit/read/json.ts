/** JSON as jsPsych and JATOS save it: an array of trials, an object that holds one, or one of either on each line. */
import { isRecord } from '../../base/arguments.js';
import { InputError, messageOf } from '../../base/errors.js';
import { findJsonFault } from '../../base/json-faults.js';
import { listOf, printable, quote } from '../../base/text.js';
import type { Cell, Sheet } from './sheet.js';

type Fields = Record<string, unknown>;

const START = /^\s*(?:\{\s*["}]|\[\s*(?:[[{\]]|(?:-?\d|null|NaN)[^\]]*\]\s*$))/;
/** Arrays of trials nest a level or two, by session and block. The limit keeps the stack safe. */
const MAX_DEPTH = 8;

export function isJson(text: string, path: string): boolean {
  return /\.(?:json|jsonl|ndjson)$/i.test(path) || START.test(text);
}

/** Python writes NaN and Infinity bare, which JSON forbids. In quotes they read as they would in a table. */
function quoteNonFinite(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|(NaN|-?Infinity)/g, (match, bare) => (bare ? `"${bare}"` : match));
}

function parseDocuments(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      return text.split(/[\r\n]+/).flatMap((line) => (line.trim() === '' ? [] : [JSON.parse(line)]));
    } catch {
      const fault = findJsonFault(text);
      const cause = fault
        ? `: line ${fault.line} ${fault.problem}`
        : ` (${printable(messageOf(error))}); export it again`;
      throw new InputError(`not valid JSON${cause}`);
    }
  }
}

/** The trials in a document that is one object: its array of objects, or else its arrays, read as columns. */
function unwrap(document: Fields): unknown[] {
  const arrays = Object.entries(document).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const tables = arrays.filter(([, items]) => items.some(isRecord));
  if (tables.length > 1) {
    const keys = listOf(tables.slice(0, 5).map(([key]) => quote(key)));
    throw new InputError(`${keys} are all lists of records; save the one with the trials as a file of its own`);
  }
  if (tables.length === 1) return tables[0][1];
  const length = arrays.reduce((longest, [, items]) => Math.max(longest, items.length), 0);
  if (length === 0) return [document];
  return Array.from({ length }, (_, i) => Object.fromEntries(arrays.map(([key, items]) => [key, items[i]])));
}

/** A session saved as { subject, trials: [...] } stands for its trials, each with the session's other fields. */
function parseTrials(item: unknown): Fields[] {
  if (!isRecord(item)) return [{ rt: item }];
  const { trials, ...session } = item;
  return Array.isArray(trials) ? trials.filter(isRecord).map((trial) => ({ ...session, ...trial })) : [item];
}

function cellOf(value: unknown): Cell {
  // As in a table, the first of a list of times is the reaction.
  const first = Array.isArray(value) ? value[0] : value;
  if (first === null || first === undefined) return '';
  if (typeof first === 'object') return '{...}';
  return typeof first === 'number' ? first : String(first);
}

function itemsOf(value: unknown): Cell[] | undefined {
  return Array.isArray(value) && value.length > 0 ? value.map(cellOf) : undefined;
}

export function readJson(text: string): Sheet {
  const document = parseDocuments(quoteNonFinite(text));
  const items = isRecord(document) && !Array.isArray(document.trials) ? unwrap(document) : [document];
  const records = items.flat(MAX_DEPTH).flatMap(parseTrials);
  const keys = new Set<string>();
  for (const record of records) for (const key in record) keys.add(key);
  const columns = [...keys];
  return {
    format: 'JSON',
    rowNoun: 'record',
    columns,
    async scan(visit) {
      for (const [i, record] of records.entries()) {
        const field = (column: number): unknown =>
          Object.hasOwn(record, columns[column]) ? record[columns[column]] : '';
        visit({ number: i + 1, cell: (column) => cellOf(field(column)), items: (column) => itemsOf(field(column)) });
      }
      return [];
    },
  };
}
