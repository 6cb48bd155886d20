import { stringify } from 'csv-stringify/sync';

export type CsvCell = string | number | boolean | null | undefined;

/** Twelve digits are far more than any estimate has, and hide the last bits, in which maths libraries may differ. */
export function roundForFiles(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}

export function formatNumber(value: number): string {
  return Number.isFinite(value) ? String(roundForFiles(value)) : '';
}

/** A spreadsheet would run text that begins like a formula, so such text gets the apostrophe that marks it as text. */
function asText(text: string): string {
  return /^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|^[\t\r]/.test(text) ? `'${text}` : text;
}

/** RFC 4180. The header is `columns`, or else the keys of the first row; null and undefined are empty cells. */
export function toCsv(rows: readonly object[], columns: readonly string[] = Object.keys(rows[0])): string {
  const cells = rows.map((row) => columns.map((column) => (row as Record<string, CsvCell>)[column]));
  return stringify([columns, ...cells], {
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    cast: { number: formatNumber, string: asText, boolean: String },
  });
}
