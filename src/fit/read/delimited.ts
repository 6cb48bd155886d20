/** Reaction times in a table with separators. */
import { type Header, SEPARATOR_NAMES } from '../../base/csv/header.js';
import { scanRows } from '../../base/csv/rows.js';
import { InputError } from '../../base/errors.js';
import { grouped, quote } from '../../base/text.js';
import { advice, shortList, type TimeChoices, typedColumns } from './choices.js';
import { findLayout } from './layout.js';
import { isSummaryLabel } from './names.js';
import type { Row, Sheet } from './sheet.js';

/** Leaves out rows such as "Total" and "Mean" at the end. They are data after all if other rows follow, or a label repeats. */
async function scan(bytes: Buffer, header: Header, visit: (row: Row) => void): Promise<string[]> {
  const held = new Map<string, Row>();
  const ordinaryLabels = new Set<string>();
  await scanRows(bytes, header, (cells, number, first) => {
    const row: Row = { number, cell: (column) => cells[column] ?? '' };
    const isSummary = isSummaryLabel(first);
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

/** Without a header, columns go by their numbers, and the user must choose one. */
function numberColumns(firstRow: readonly string[], asked: readonly string[], choices: TimeChoices): string[] {
  const numbers = firstRow.map((_, i) => String(i + 1));
  if (asked.some((column) => numbers.includes(column.trim()))) return numbers;
  const options = numbers.map((number, i) => `${advice(choices, 'column', number)} (${quote(firstRow[i])}, ...)`);
  throw new InputError(
    `there is no header; add a first line that names the columns, such as "rt", or add ${shortList(options, 'or')}`,
  );
}

export function readDelimited(text: string, choices: TimeChoices): Sheet {
  const asked = typedColumns(choices).flatMap((column) => [column, ...column.split('&')]);
  const { bytes, header, firstRow } = findLayout(text, asked);
  const kind = header.names.length > 1 ? `${SEPARATOR_NAMES[header.delimiter]}-separated table` : 'list of values';
  return {
    format: firstRow ? `${kind}, no header` : header.row > 1 ? `${kind}, header in row ${header.row}` : kind,
    rowNoun: 'row',
    columns: firstRow ? numberColumns(firstRow, asked, choices) : header.names,
    scan: (visit) => scan(bytes, header, visit),
  };
}
