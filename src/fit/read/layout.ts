/** Finds how a table of reaction times is laid out: its separator, and its header if it has one. */
import { isFilled } from '../../base/csv/cells.js';
import { findHeader, HEADER_ROWS, type Header, SEPARATORS } from '../../base/csv/header.js';
import { InputError } from '../../base/errors.js';
import { readCell } from './cells.js';
import { createHeaderScorer, scoreFirstDataRow } from './header.js';
import { isTimeName } from './names.js';

export interface TableLayout {
  readonly bytes: Buffer;
  /** Without a header, its names are empty and it ends where the data start. */
  readonly header: Header;
  /** The first row of a table that has no header. */
  readonly firstRow?: readonly string[];
}

/** A file of bare numbers, one a line, needs no header. With commas or spaces it could as well be two columns. */
function bareList(text: string): Header | undefined {
  const lines = text
    .slice(0, 10_000)
    .split(/[\r\n]/)
    .filter(isFilled);
  const isBare = (line: string): boolean => readCell(line) !== 'text' && !/\d[, ]+\d/.test(line);
  if (lines.length === 0 || !lines.every(isBare)) return undefined;
  return { delimiter: '\t', names: ['rt'], row: 0, start: 0, end: 0, width: 1, rowNames: false };
}

/** Leaves one space between cells, and none at the ends of a line. Quoted text stays as it is. */
function collapseSpaces(text: string): Buffer {
  return Buffer.from(text.replace(/("[^"\r\n]*")|^ +| +$|( ) +/gm, '$1$2'));
}

function withoutHeader(bytes: Buffer, first: Header): TableLayout {
  const header = { ...first, names: first.names.map(() => ''), row: first.row - 1, end: first.start };
  return { bytes, header, firstRow: first.names };
}

/** `column` is the name that the user asked for, if any. */
export function findLayout(text: string, column: string | undefined): TableLayout {
  const bytes = Buffer.from(text);
  const list = bareList(text);
  if (list) return { bytes, header: list };
  const header = findHeader(bytes, createHeaderScorer(column));
  if (header && header.names.length > 1 && header.width > 1) return { bytes, header };

  // Spaces are tried last, since they also stand within names and in values such as "412 ms".
  const spacedBytes = text.includes(' ') ? collapseSpaces(text) : bytes;
  const spaced = findHeader(spacedBytes, createHeaderScorer(column), [' ']);
  const isSpaced = spaced && spaced.width > 1 && spaced.width === spaced.names.length + Number(spaced.rowNames);
  if (isSpaced && !isListOfTimes(bytes, header)) return { bytes: spacedBytes, header: spaced };

  const first = findHeader(bytes, scoreFirstDataRow, SEPARATORS) ?? findHeader(spacedBytes, scoreFirstDataRow, [' ']);
  // One name over rows of two cells heads a list with decimal commas or units. Over wider rows it is a title.
  const isHeaded = header && (!first || (header.row < first.row && (first.width < 3 || isTimeName(header.names[0]))));
  if (isHeaded) return { bytes, header };
  if (first) return withoutHeader(first.delimiter === ' ' ? spacedBytes : bytes, first);
  throw new InputError(
    `no header in the first ${HEADER_ROWS} rows; add a first line that names the columns, such as "rt"`,
  );
}

/** Whether the lines below a header are single times. "1 412" does not count: it may be two cells. */
function isListOfTimes(bytes: Buffer, header: Header | undefined): boolean {
  if (!header) return false;
  const lines = bytes
    .toString('utf8', header.end, header.end + 10_000)
    .split(/[\r\n]/)
    .filter(isFilled);
  return 2 * lines.filter((line) => readCell(line) !== 'text' && !/\d +\d/.test(line)).length > lines.length;
}
