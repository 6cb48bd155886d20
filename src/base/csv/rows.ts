/** Reads the rows below a table's header. */
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { InputError } from '../errors.js';
import { grouped, plural } from '../text.js';
import { isFilled, labelOf, parseNumberCell } from './cells.js';
import { csvOptions, type Header, SEPARATOR_NAMES } from './header.js';

const CHUNK_BYTES = 1 << 16;
const COMMENT = /^(?:```|# |\/\/)/;

/** `first` is the first cell that is not blank. */
export type RowVisitor = (cells: readonly string[], row: number, first: string) => void;

/** Passes on the records that hold data, and refuses those whose cells may have slipped into other columns. */
class RowFilter {
  private number: number;
  /** The empty rows since the last one that held data, if there was one. */
  private emptyRows: number[] | undefined;
  private readonly names: ReadonlySet<string>;

  constructor(
    private readonly header: Header,
    private readonly visit: RowVisitor,
  ) {
    // The first record is an empty one that stands in the header's place.
    this.number = header.row - 1;
    this.names = new Set(header.names);
  }

  add(record: string[]): void {
    this.number++;
    const cells = this.header.rowNames ? record.slice(1) : record;
    const first = cells.find(isFilled)?.trim();
    if (first === undefined) this.emptyRows?.push(this.number);
    if (first === undefined || this.isRepeatedHeader(first, cells)) return;
    if (COMMENT.test(first) && cells.filter(isFilled).length === 1) return;
    this.checkShape(cells);
    for (const row of this.emptyRows ?? []) this.visit([], row, '');
    if (this.header.keepsEmptyRows) this.emptyRows = [];
    this.visit(cells, this.number, first);
  }

  /** Files joined end to end repeat their header, and may not agree on it. */
  private isRepeatedHeader(first: string, cells: readonly string[]): boolean {
    if (!this.names.has(first.replace('\ufeff', ''))) return false;
    const labels = cells.map(labelOf);
    if (labels.every((label, column) => label === (this.header.names[column] ?? ''))) return true;
    const known = new Set(labels.filter((label) => label !== '' && this.names.has(label)));
    if (2 * known.size <= this.names.size || labels.some((label) => parseNumberCell(label))) return false;
    throw new InputError(
      `row ${grouped(this.number)} is a second header, with other columns; keep one table in a file`,
    );
  }

  private checkShape(cells: readonly string[]): void {
    const { names, delimiter } = this.header;
    if (cells.length > names.length && cells.slice(names.length).some(isFilled)) {
      throw new InputError(
        `row ${grouped(this.number)} has ${plural(cells.length, 'cell')} but the header has ${names.length}; ` +
          `put quotes around cells that hold a ${SEPARATOR_NAMES[delimiter]}`,
      );
    }
    if (delimiter === ' ' && cells.length < names.length) {
      throw new InputError(
        `row ${grouped(this.number)} has ${plural(cells.length, 'cell')} of ${names.length}, ` +
          'and spaces do not show which are missing; write NA in empty cells',
      );
    }
    // The parser leaves the opening quote on a cell whose closing one it doubts. It may have swallowed whole rows.
    for (const cell of cells) {
      if (!cell.startsWith('"') || !/[\r\n]/.test(cell)) continue;
      if (cell.split(delimiter).length >= names.length) throw openQuote(this.number);
    }
  }
}

function openQuote(row: number): InputError {
  return new InputError(`row ${grouped(row)} has a quote that is not closed; close it or remove it`);
}

function* chunksOf(bytes: Buffer, { delimiter, width, end }: Header): Generator<Buffer> {
  // The parser is many times slower on rows that are not as wide as its first, so that one is made to measure.
  yield Buffer.from(`${delimiter.repeat(Math.max(width - 1, 0))}\n`);
  for (let at = end; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

export async function scanRows(bytes: Buffer, header: Header, visit: RowVisitor): Promise<void> {
  const filter = new RowFilter(header, visit);
  const parser = parse(csvOptions(header.delimiter));
  const sink = new Writable({
    objectMode: true,
    write(record: string[], _encoding, done): void {
      try {
        filter.add(record);
      } catch (error) {
        done(error as Error);
        return;
      }
      done();
    },
  });
  try {
    await pipeline(Readable.from(chunksOf(bytes, header)), parser, sink);
  } catch (error) {
    throw error instanceof CsvError ? openQuote(header.row + parser.info.records) : error;
  }
}
