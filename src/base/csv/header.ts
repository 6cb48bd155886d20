/** Finds a table's separator and header row, whatever stands above them. */
import { type Options, parse } from 'csv-parse/sync';
import { labelOf } from './cells.js';

export interface Header {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** The header's row, from 1, and the bytes at which it and the next row start. */
  readonly row: number;
  readonly start: number;
  readonly end: number;
  /** How many cells most rows have. */
  readonly width: number;
  /** R's write.table starts each row with a name that has no cell in the header. */
  readonly rowNames: boolean;
  /** Whether an empty line between two rows is a row too, as it is when a spreadsheet saves one column. */
  readonly keepsEmptyRows?: boolean;
}

export interface CsvLine {
  readonly cells: readonly string[];
  readonly row: number;
  readonly start: number;
  readonly end: number;
}

/**
 * How much a line looks like the header, as scores of falling weight; nothing if it cannot be the header.
 * `offset` is 1 if the rows below begin with a name, and `fits` says whether they are as wide as the line.
 */
export type HeaderScorer = (
  line: CsvLine,
  below: readonly CsvLine[],
  offset: number,
  fits: boolean,
) => number[] | undefined;

export const SEPARATORS: readonly string[] = ['\t', ';', ',', '|'];
export const SEPARATOR_NAMES: Readonly<Record<string, string>> = {
  '\t': 'tab',
  ';': 'semicolon',
  ',': 'comma',
  '|': 'bar',
  ' ': 'space',
};
const HEAD_BYTES = 2_000_000;
/** A header must stand in the first `HEADER_ROWS`, and is judged by the `JUDGED_ROWS` below it. */
export const HEADER_ROWS = 100;
const JUDGED_ROWS = 40;

export function csvOptions(delimiter: string): Options {
  return {
    delimiter,
    // The first is what Python's csv module writes on Windows unless told otherwise.
    record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter.trim() !== '',
  };
}

/** The first rows that are not blank. */
function firstLines(bytes: Buffer, delimiter: string): CsvLine[] {
  const lines: CsvLine[] = [];
  let start = 0;
  const keep = (record: string[], { records, bytes: end }: { records: number; bytes: number }): string[] => {
    const cells = record.map(labelOf);
    if (cells.some((cell) => cell !== '')) lines.push({ cells, row: records, start, end });
    start = end;
    return record;
  };
  try {
    parse(bytes.subarray(0, HEAD_BYTES), { ...csvOptions(delimiter), to: HEADER_ROWS + JUDGED_ROWS, on_record: keep });
  } catch {
    // A wrong separator, or the cut at HEAD_BYTES, can leave a quote open. The rows before it still count.
  }
  return lines;
}

function usualWidth(lines: readonly CsvLine[]): number {
  const widths = lines.map(({ cells }) => cells.length);
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return widths.reduce((best, width) => (count(width) > count(best) ? width : best), widths[0] ?? 0);
}

function hasRowNames(delimiter: string, line: CsvLine, below: readonly CsvLine[]): boolean {
  // With commas, one cell too many is more likely a decimal comma that lacks its quotes.
  return (
    delimiter !== ',' &&
    below.every(({ cells }) => cells.length === line.cells.length + 1) &&
    below.some(({ cells }) => cells.at(-1) !== '') &&
    new Set(below.map(({ cells }) => cells[0])).size === below.length
  );
}

function beats(scores: readonly number[], best: readonly number[]): boolean {
  const first = scores.findIndex((score, i) => score !== best[i]);
  return first >= 0 && scores[first] > (best[first] ?? -1);
}

export function findHeader(
  bytes: Buffer,
  score: HeaderScorer,
  delimiters: readonly string[] = SEPARATORS,
): Header | undefined {
  let best: { header?: Header; scores: number[] } = { scores: [] };
  for (const delimiter of delimiters) {
    const lines = firstLines(bytes, delimiter);
    for (const [i, line] of lines.entries()) {
      if (line.row > HEADER_ROWS) break;
      const below = lines.slice(i + 1, i + 1 + JUDGED_ROWS);
      const [rowNames, width] = [below.length > 0 && hasRowNames(delimiter, line, below), usualWidth(below)];
      const scores = score(line, below, Number(rowNames), width === line.cells.length + Number(rowNames));
      if (!scores || !beats(scores, best.scores)) continue;
      const { cells: names, row, start, end } = line;
      best = { header: { delimiter, names, row, start, end, width, rowNames }, scores };
    }
  }
  return best.header;
}
