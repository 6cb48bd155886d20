/** Finds how a table of reaction times is laid out: its separator, and its header if it has one. */
import { isFilled } from '../../base/csv/cells.js';
import {
  type CsvLine,
  findHeader,
  HEADER_ROWS,
  type Header,
  type HeaderScorer,
  SEPARATORS,
} from '../../base/csv/header.js';
import { InputError } from '../../base/errors.js';
import { readCell, unitNamed } from './cells.js';
import { foldColumn, isTimeName, unitInName } from './names.js';

export interface TableLayout {
  readonly bytes: Buffer;
  /** Without a header, its names are empty and it ends where the data start. */
  readonly header: Header;
  /** The first row of a table that has no header. */
  readonly firstRow?: readonly string[];
}

/** A line with a separator or a quote in it may be part of a table, whatever it begins with. */
const COMMENT = /^[ \t]*(?:#+|\/\/)((?: [^\t;,|"\r\n]*)?)$/gm;

type Kind = 'empty' | 'missing' | 'number' | 'unit' | 'label';

function kindOf(cell: string): Kind {
  if (cell === '') return 'empty';
  const reading = readCell(cell);
  if (reading === 'text') return unitNamed(cell) ? 'unit' : 'label';
  return reading === 'missing' ? 'missing' : 'number';
}

/** Picks the first row of a table that has no header: it holds a number, and is as wide as the rows below. */
const scoreFirstDataRow: HeaderScorer = ({ cells, row }, _below, offset, fits) =>
  fits && offset === 0 && cells.length > 1 && cells.map(kindOf).includes('number') ? [1, 1 / row] : undefined;

/** `isWanted` says whether a name may be that of the times. */
function createHeaderScorer(isWanted: (name: string) => boolean): HeaderScorer {
  const known = new WeakMap<CsvLine, Kind[]>();
  const kinds = (line: CsvLine): Kind[] =>
    known.get(line) ?? (known.set(line, line.cells.map(kindOf)).get(line) as Kind[]);
  return (line, below, offset, fits) => {
    // A lone column may be headed by its unit.
    const own: Kind[] = kinds(line).join() === 'unit' ? ['label'] : kinds(line);
    const kindsBelow = (at: number): Kind[] => below.map((other) => kinds(other)[at + offset]);
    const labels = new Set(line.cells.filter((_, at) => own[at] === 'label')).size;
    const overNumbers = line.cells.filter(
      (_, at) =>
        own[at] === 'label' && kindsBelow(at).find((kind) => kind === 'number' || kind === 'label') === 'number',
    );
    // "Reaction times" over text is a title, but a one-word name such as "rt" is a header whose first value is spoilt.
    const overSomeNumbers = line.cells.filter(
      (name, at) => /^[^\s,;|]+$/.test(name) && kindsBelow(at).includes('number'),
    );
    const wanted = overNumbers.some(isWanted) || (2 * labels > line.cells.length && overSomeNumbers.some(isWanted));
    if (labels === 0 || (!wanted && own.includes('number'))) return undefined;
    return [wanted, overNumbers.length > 0, fits, labels, overNumbers.length].map(Number);
  };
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

/**
 * Empties the lines that are comments, and keeps the rows' numbers. A comment on the line before the data may be their
 * header, as NumPy writes it, if it names the times.
 */
function withoutComments(text: string, isWanted: (name: string) => boolean): string {
  const start = text.search(/^[ \t]*(?!#|\/\/)\S/m);
  const firstCells = text
    .slice(start, start + 10_000)
    .split(/[\r\n]/)[0]
    .trim()
    .split(/ +/);
  return text.replace(COMMENT, (line, words: string, at: number) => {
    const isLast = at < start && text.slice(at + line.length, start).trim() === '';
    const names = words.trim().split(/ +/);
    const namesTimes = [words, ...names].some(isWanted) || unitInName(words) !== undefined;
    if (!isLast || !namesTimes || firstCells.every((cell) => readCell(cell) === 'text')) return '';
    return names.length === firstCells.length ? words : line;
  });
}

/** `asked` are the names that the user gave. */
export function findLayout(whole: string, asked: readonly string[]): TableLayout {
  const isWanted = (name: string): boolean =>
    isTimeName(name) || asked.some((column) => foldColumn(column) === foldColumn(name));
  const text = withoutComments(whole, isWanted);
  const layout = findTable(text, isWanted);
  // Among comments, empty lines only divide the blocks.
  const keepsEmptyRows = layout.header.names.length === 1 && text.length === whole.length;
  return { ...layout, header: { ...layout.header, keepsEmptyRows } };
}

function findTable(text: string, isWanted: (name: string) => boolean): TableLayout {
  const bytes = Buffer.from(text);
  const list = bareList(text);
  if (list) return { bytes, header: list };
  const header = findHeader(bytes, createHeaderScorer(isWanted));
  if (header && header.names.length > 1 && header.width > 1) return { bytes, header };

  // Spaces are tried last, since they also stand within names and in values such as "412 ms".
  const spacedBytes = text.includes(' ') ? collapseSpaces(text) : bytes;
  const spaced = findHeader(spacedBytes, createHeaderScorer(isWanted), [' ']);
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
