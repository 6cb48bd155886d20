/** A table as aligned columns that fit a terminal. */
import { grouped, plural, printable } from '../../base/text.js';
import { type Cell, type Grid, isFigure, isNumeric } from '../document.js';
import { inline } from '../figures.js';
import { COLUMNS, displayWidth, wrapText } from './wrap.js';

const GAP = '  ';
/** Text is not wrapped into a narrower column than this. */
const MIN_WIDTH = 20;
const BAR_WIDTH = 36;
const MAX_LONG_ROWS = 60;

interface TextColumn {
  /** Its head, and then its cells. */
  readonly texts: readonly string[];
  readonly isRight: boolean;
  readonly width: number;
  readonly minWidth: number;
}

function cellText(cell: Cell): string {
  if (typeof cell === 'string') return printable(cell);
  if (typeof cell === 'number') return grouped(cell);
  return isFigure(cell) ? inline(cell) : '#'.repeat(Math.round(cell.bar * BAR_WIDTH));
}

function hasInterval(cell: Cell): boolean {
  return isFigure(cell) && cell[1] !== '';
}

/** Only text is wrapped, and never a number or an interval. */
function createColumn(head: string, cells: readonly Cell[], isRight: boolean): TextColumn {
  const texts = [head, ...cells].map(cellText);
  const widths = texts.map(displayWidth);
  const width = Math.max(...widths);
  const unbroken = widths.filter((_, row) => row > 0 && typeof cells[row - 1] !== 'string');
  return { texts, isRight, width, minWidth: Math.min(width, COLUMNS / 2, Math.max(MIN_WIDTH, ...unbroken)) };
}

/** If just one column has intervals, they get a column of their own. Otherwise they stand in brackets. */
function createColumns(columns: Grid['columns']): TextColumn[] {
  const estimates = columns.filter(({ cells }) => cells.some(hasInterval));
  return columns.flatMap((column) => {
    const { head, cells } = column;
    if (!estimates.includes(column)) return createColumn(head, cells, cells.every(isNumeric));
    if (estimates.length > 1) return createColumn(head, cells, false);
    const half = (at: 0 | 1): Cell[] => cells.map((cell) => (isFigure(cell) ? [cell[at], ''] : at === 0 ? cell : ''));
    return [createColumn(head, half(0), true), createColumn('95% interval', half(1), false)];
  });
}

function totalWidth(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length);
}

/** A row with nothing beside its first cell is left out. */
function layOut(columns: readonly TextColumn[]): string[] {
  const widths = columns.map(({ width }) => width);
  while (totalWidth(widths) > COLUMNS && widths.some((width) => width > 1)) {
    const spare = widths.map((width, i) => width - columns[i].minWidth);
    widths[spare.indexOf(Math.max(...spare))]--;
  }
  const pad = (text: string, i: number): string => {
    const spaces = ' '.repeat(Math.max(0, widths[i] - displayWidth(text)));
    return columns[i].isRight ? spaces + text : text + spaces;
  };
  const lines = columns[0].texts.flatMap((_, row) => {
    const cells = columns.map(({ texts }, i) => wrapText(texts[row], widths[i], true));
    if (row > 0 && columns.length > 1 && columns.slice(1).every(({ texts }) => texts[row] === '')) return [];
    const length = Math.max(...cells.map((cell) => cell.length));
    return Array.from({ length }, (_, line) => cells.map((cell, i) => pad(cell[line] ?? '', i)).join(GAP));
  });
  return lines.map((line) => line.trimEnd()).filter(Boolean);
}

/** Long text wraps within its column. Columns that still do not fit go into a further table, beside the keys again. */
export function tableLines({ columns, long, keys = 1 }: Grid): string[] {
  const shown = columns
    .filter(({ isDetail }) => !isDetail)
    .map((column) => (long ? { ...column, cells: column.cells.slice(0, MAX_LONG_ROWS) } : column));
  const all = createColumns(shown);
  const first = all.slice(0, keys);
  const tables = [[...first]];
  for (const column of all.slice(keys)) {
    const table = tables[tables.length - 1];
    if (totalWidth([...table, column].map(({ minWidth }) => minWidth)) <= COLUMNS || table.length === keys)
      table.push(column);
    else tables.push([...first, column]);
  }
  const lines = tables.flatMap((table, i) => [...(i > 0 ? [''] : []), ...layOut(table)]);
  if (long === undefined || long.total <= MAX_LONG_ROWS) return lines;
  const hidden = plural(long.total - MAX_LONG_ROWS, `more ${long.noun}`);
  return [...lines, `${hidden} not shown; --out DIR or --json gives them all.`];
}
