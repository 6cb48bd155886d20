/** Aligned columns that fit a terminal. */
import TextTable from 'cli-table3';
import { grouped, printable } from '../../base/text.js';
import { COLUMNS, displayWidth, wrapText } from './wrap.js';

const BORDERS = ['top', 'top-mid', 'top-left', 'top-right', 'bottom', 'bottom-mid', 'bottom-left', 'bottom-right'];
const NO_LINES = Object.fromEntries(
  [...BORDERS, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'].map((name) => [name, '']),
);
const GAP = '  ';
/** Text is not wrapped into a narrower column than this. */
const MIN_WIDTH = 20;
/** A number, an interval or both, which are never wrapped. */
const FIGURE = /^[-+?\d.,%]+(?: \(?(?:to|[-+?\d.,%]+)\)?){0,3}$/;

interface Column {
  readonly cells: readonly string[];
  readonly isRight: boolean;
  readonly width: number;
  readonly minWidth: number;
}

function totalWidth(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length);
}

function createColumn(cells: readonly string[], isRight: boolean): Column {
  const widest = (texts: readonly string[]): number => Math.max(0, ...texts.map(displayWidth));
  const width = widest(cells);
  const figures = cells.filter((cell) => FIGURE.test(cell));
  return { cells, isRight, width, minWidth: Math.min(width, COLUMNS / 2, Math.max(MIN_WIDTH, widest(figures))) };
}

function render(columns: readonly Column[]): string {
  const widths = columns.map(({ width }) => width);
  while (totalWidth(widths) > COLUMNS) {
    const spare = widths.map((width, i) => width - columns[i].minWidth);
    widths[spare.indexOf(Math.max(...spare))]--;
  }
  const table = new TextTable({
    chars: { ...NO_LINES, middle: GAP },
    style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [] },
    colAligns: columns.map(({ isRight }) => (isRight ? 'right' : 'left')),
  });
  table.push(
    ...columns[0].cells.map((_, row) => columns.map(({ cells }, i) => wrapText(cells[row], widths[i]).join('\n'))),
  );
  return table.toString().replace(/ +$/gm, '');
}

/**
 * `align` has a letter for each column, l or r. Cells are made printable, so they may hold users' text. Long text wraps
 * within its column. Columns that still do not fit go into a further table, beside the first column again.
 */
export function textTable(rows: readonly (readonly (string | number)[])[], align: string): string {
  const show = (cell: string | number = ''): string => (typeof cell === 'number' ? grouped(cell) : printable(cell));
  const [first, ...others] = Array.from(align, (letter, i) =>
    createColumn(
      rows.map((row) => show(row[i])),
      letter === 'r',
    ),
  );
  const parts = [[first]];
  for (const column of others) {
    const part = parts[parts.length - 1];
    if (totalWidth([...part, column].map(({ minWidth }) => minWidth)) <= COLUMNS) part.push(column);
    else parts.push([first, column]);
  }
  return parts.map(render).join('\n\n');
}
