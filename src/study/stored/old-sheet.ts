/** Reads back a CSV file that an earlier release wrote, and that a spreadsheet may have saved again since. */

import { type DecimalMark, isFilled, isMissing, MARKS, marksIn, readBothWays } from '../../base/csv/cells.js';
import { findHeader } from '../../base/csv/header.js';
import { scanRows } from '../../base/csv/rows.js';
import { InputError } from '../../base/errors.js';
import { readText } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { plural, quote } from '../../base/text.js';
import { type Columns, columns } from '../../results/results.js';
import type { Estimate } from '../../stats/intervals.js';
import { REMEDY } from '../../store/result-file.js';

/** A name without regard to letter case, spaces or quotes. */
function foldColumn(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_'"\ufeff-]/g, '');
}

interface Line {
  readonly number: number;
  readonly cells: readonly string[];
}

class Sheet {
  readonly rows: readonly SheetRow[];
  readonly marks: readonly DecimalMark[];
  private readonly places: ReadonlyMap<string, number>;

  constructor(
    readonly path: string,
    header: Line,
    lines: readonly Line[],
  ) {
    const names = header.cells.map(foldColumn);
    this.places = new Map(names.map((name, i) => [name, i]));
    const twice = names.findIndex((name, i) => name !== '' && names.lastIndexOf(name) !== i);
    if (twice >= 0) throw this.fault(`has two columns named ${quote(header.cells[twice])}`);
    this.rows = lines.map((line) => new SheetRow(this, line));
    // Labels may look like numbers, so only the columns of estimates tell which decimal mark is in use.
    const estimates = names.flatMap((name, i) => (this.places.has(`${name.replace(/low$|high$/, '')}low`) ? [i] : []));
    this.marks = marksIn(lines.flatMap(({ cells }) => estimates.map((i) => cells[i] ?? '')));
  }

  has(column: string): boolean {
    return this.places.has(foldColumn(column));
  }

  placeOf(column: string): number {
    const place = this.places.get(foldColumn(column));
    if (place === undefined) throw this.fault(`has no column ${quote(column)}`);
    return place;
  }

  /** An error. `problem` completes a sentence about the file. */
  fault(problem: string): InputError {
    return new InputError(`${quote(this.path)} ${problem}; ${REMEDY}`);
  }

  /** The rows, which must be as many as run.json leads one to expect. */
  exactly(count: number): readonly SheetRow[] {
    const found = this.rows.length;
    if (found === count) return this.rows;
    const hint = found > count ? ', so a row such as a total was added' : '';
    throw this.fault(`should have ${plural(count, 'row')} of results, but has ${found}${hint}`);
  }
}

/** Text without the apostrophe that keeps a spreadsheet from running it. */
function unguarded(cell: string): string {
  return cell.replace(/^'(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])/, '');
}

export class SheetRow {
  constructor(
    private readonly sheet: Sheet,
    private readonly line: Line,
  ) {}

  /** A spreadsheet may drop the empty cells at the end of a row. */
  has(column: string): boolean {
    return this.sheet.has(column) && this.sheet.placeOf(column) < this.line.cells.length;
  }

  text(column: string): string {
    const cell = this.line.cells[this.sheet.placeOf(column)];
    if (cell === undefined) throw this.sheet.fault(`is cut short in line ${this.line.number}`);
    return unguarded(cell).trim();
  }

  /** Null for an empty cell. */
  number(column: string): number | null {
    const cell = this.text(column);
    if (isMissing(cell)) return null;
    const readings = this.readings(cell, this.sheet.marks.length === 1 ? this.sheet.marks : MARKS);
    if (readings.length > 1) throw this.fault(column, 'could have a decimal mark or a thousands separator');
    if (readings.length === 0) throw this.fault(column, 'is not a number');
    return readings[0];
  }

  count(column: string): number {
    // A count has no fraction, so 1,000 and 1.000 are both a thousand.
    const count = Math.max(...this.readings(this.text(column), MARKS).filter(Number.isSafeInteger));
    if (count < 0) throw this.fault(column, 'is not a whole number');
    return count;
  }

  flag(column: string): boolean {
    const cell = this.text(column);
    if (/^(?:true|wahr|vrai|verdadero|vero|waar|yes|1)$/i.test(cell)) return true;
    if (/^(?:false|falsch|faux|falso|onwaar|no|0)$/i.test(cell)) return false;
    throw this.fault(column, 'is neither true nor false');
  }

  /** The three columns `name`, `name_low` and `name_high`. */
  estimate(name: string): Estimate {
    const [value, low, high] = ['', '_low', '_high'].map((suffix) => this.number(name + suffix));
    if (value === null ? (low ?? high) !== null : value < (low ?? value) || value > (high ?? value)) {
      throw this.fault(name, 'is not within its interval');
    }
    return { value, low, high };
  }

  columns<Name extends string>(name: Name): Columns<Name> {
    return columns(name, this.estimate(name));
  }

  /** The same for a rate, which must be the share of the games that the column `counted` gives. Rounded cells fail this. */
  rate<Name extends string>(name: Name, counted: string): Columns<Name> {
    if (Math.abs((this.number(name) ?? NaN) - this.count(counted) / this.count('games')) < 1e-6)
      return this.columns(name);
    throw this.fault(name, `does not fit the count of ${counted}, so it was rounded or edited`);
  }

  fault(column: string, problem: string): InputError {
    return this.sheet.fault(
      `has ${quote(this.text(column))} for ${column} in line ${this.line.number}, which ${problem}`,
    );
  }

  private readings(cell: string, marks: readonly DecimalMark[]): number[] {
    const readings = readBothWays(cell);
    return [...new Set(marks.flatMap((mark) => readings.get(mark) ?? []))];
  }
}

/** The header is the first line that names every column in `known`, whatever stands above it. */
export async function readSheet(path: string, known: readonly string[]): Promise<Sheet> {
  const bytes = Buffer.from(readText(path, 'results file', LIMITS.dataBytes).replace(/\p{Cc}{1,4096}$/u, ''));
  const hasKnown = (cells: readonly string[]): boolean =>
    known.every((name) => cells.map(foldColumn).includes(foldColumn(name)));
  const header = findHeader(bytes, ({ cells }) => (hasKnown(cells) ? [1] : undefined));
  if (header === undefined) {
    throw new InputError(`${quote(path)} is not a whole CSV table with the columns ${known.join(', ')}; ${REMEDY}`);
  }
  const lines: Line[] = [];
  await scanRows(bytes, header, (cells, number) => {
    const isNote = cells.filter(isFilled).length === 1 && !/^\s*\d+\s*$/.test(cells[0]);
    const holdsData = cells.some((cell) => /[\p{L}\p{N}]/u.test(cell));
    if (holdsData && !isNote) lines.push({ number, cells });
  }).catch((error) => {
    throw error instanceof InputError ? new InputError(`in ${quote(path)}, ${error.message}, or ${REMEDY}`) : error;
  });
  return new Sheet(path, { number: header.row, cells: header.names }, lines);
}
