/** Reaction times in a table with separators. */
import { isFilled } from '../../base/csv/cells.js';
import { findHeader, HEADER_ROWS, type Header, SEPARATORS } from '../../base/csv/header.js';
import { scanRows } from '../../base/csv/rows.js';
import { InputError } from '../../base/errors.js';
import { grouped, quote } from '../../base/text.js';
import { readCell } from './cells.js';
import { createHeaderScorer } from './header.js';
import type { Row, Sheet } from './sheet.js';

const SUMMARY = /^(?:(?:grand )?totals?|sum|mean|average|avg|median|sd|st(?:d ?)?dev|std|min|max|count):?$/i;

/** Leaves out rows such as "Total" and "Mean" at the end. They are data after all if other rows follow, or a label repeats. */
async function scan(bytes: Buffer, header: Header, visit: (row: Row) => void): Promise<string[]> {
  const held = new Map<string, Row>();
  const ordinaryLabels = new Set<string>();
  await scanRows(bytes, header, (cells, number, first) => {
    const row: Row = { number, cell: (column) => cells[column] ?? '' };
    const isSummary = SUMMARY.test(first);
    if (held.size > 0 && (!isSummary || held.has(first) || ordinaryLabels.has(first))) {
      for (const [label, earlier] of held) {
        ordinaryLabels.add(label);
        visit(earlier);
      }
      held.clear();
    }
    if (isSummary && !ordinaryLabels.has(first)) held.set(first, row);
    else visit(row);
  });
  return [...held].map(([label, row]) => `Row ${grouped(row.number)}, ${quote(label)}, is a summary: left out.`);
}

/** A file of bare numbers, one a line, needs no header. With commas or spaces it could as well be two columns. */
function bareList(text: string): Header | undefined {
  const lines = text
    .slice(0, 10_000)
    .split(/[\r\n]/)
    .filter(isFilled);
  const isBare = (line: string): boolean => readCell(line) !== 'text' && !/\d[, ]+\d/.test(line);
  if (lines.length === 0 || !lines.every(isBare)) return undefined;
  return { delimiter: '\t', names: ['rt'], row: 0, end: 0, width: 1, rowNames: false };
}

export function readDelimited(text: string, column: string | undefined): Sheet {
  const bytes = Buffer.from(text);
  const header = bareList(text) ?? findHeader(bytes, createHeaderScorer(column));
  if (!header) {
    throw new InputError(
      `no header in the first ${HEADER_ROWS} rows; add a first line that names the columns, such as "rt"`,
    );
  }
  // Read as one column, "1 412" would be 1412.
  if (header.names.length === 1 && header.names[0].includes(' ') && /^\s*\d+ +\d/m.test(text.slice(0, 10_000))) {
    throw new InputError('the columns seem to be separated by spaces; save the table with commas or tabs');
  }
  const kind = header.names.length > 1 ? `${SEPARATORS[header.delimiter]}-separated table` : 'list of values';
  return {
    format: header.row > 1 ? `${kind}, header in row ${header.row}` : kind,
    rowNoun: 'row',
    columns: header.names,
    scan: (visit) => scan(bytes, header, visit),
  };
}
