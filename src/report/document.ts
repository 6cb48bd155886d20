/**
 * What snaplab says about a result, apart from how it is laid out. terminal/ prints a document, and html/ makes a page
 * of it. All text in it is plain, and may be a user's: the renderers make it safe.
 */
import type { Chart } from './charts/chart.js';
import type * as Charts from './charts/index.js';
import type { Figure } from './figures.js';

export interface Document {
  /** The heading of a page. */
  readonly title?: string;
  /** What was asked for. It comes first. */
  readonly answer?: Block;
  readonly body: readonly Block[];
  /** Each begins in lower case, to follow "Warning:". A page has them at its top, and the terminal at the end. */
  readonly warnings?: readonly string[];
}

/** A string is a sentence or a paragraph. `false` stands for nothing, so that a part can follow a condition and `&&`. */
export type Part =
  | string
  | false
  | Grid
  | Command
  | { readonly type: 'heading'; readonly text: string }
  | { readonly type: 'charts'; draw(charts: typeof Charts): Chart | readonly Chart[] }
  | { readonly type: 'detail'; readonly blocks: readonly Block[] };

/** A list of parts is kept together: the terminal puts no empty line between them. */
export type Block = Part | readonly Block[];

/** Text, a count, a figure, or a bar of a length from 0 to 1. */
export type Cell = string | number | Figure | { readonly bar: number };

export interface Grid {
  readonly type: 'grid';
  readonly columns: readonly { readonly head: string; readonly cells: readonly Cell[]; readonly isDetail: boolean }[];
  /** How many of the first columns say what a row is of. The default is one. */
  readonly keys?: number;
  /** For a table that may be very long: what a row is of, and how many there are in all. */
  readonly long?: { readonly noun: string; readonly total: number };
}

/** Something to paste into a shell. `lead` is what stands before it on its line. */
export interface Command {
  readonly type: 'command';
  readonly lead: string;
  readonly line: string;
}

/** The terminal leaves out a column that is marked as detail. */
export type Column<Row> = readonly [head: string, cell: (row: Row, at: number) => Cell, mark?: 'detail' | false];

/** A table. If no column has a head, it has no row of heads. */
export function grid<Row>(rows: readonly Row[], columns: readonly (Column<Row> | false)[]): Grid {
  return {
    type: 'grid',
    columns: columns
      .filter((column) => column !== false)
      .map(([head, cell, mark]) => ({ head, cells: rows.map(cell), isDetail: mark === 'detail' })),
  };
}

/** A table of names and values. */
export function pairs(rows: readonly (readonly [string, Cell])[], [name, value] = ['', '']): Grid {
  return grid(rows, [
    [name, (row) => row[0]],
    [value, (row) => row[1]],
  ]);
}

export function command(lead: string, line: string): Command {
  return { type: 'command', lead, line };
}

/** Only a page has headings. In the terminal, the heads of a table say what it is. */
export function heading(text: string): Part {
  return { type: 'heading', text };
}

/** Only a page has charts, so `draw` is handed the code for them, which the terminal never loads. */
export function charts(draw: (charts: typeof Charts) => Chart | readonly Chart[]): Part {
  return { type: 'charts', draw };
}

/** What a page has room for, and the terminal leaves out. */
export function detail(...blocks: Block[]): Part {
  return { type: 'detail', blocks };
}

export function partsOf(block: Block | undefined): Exclude<Part, false>[] {
  if (Array.isArray(block)) return block.flatMap(partsOf);
  return block === false || block === undefined ? [] : [block as Exclude<Part, false>];
}

export function isFigure(cell: Cell): cell is Figure {
  return Array.isArray(cell);
}

/** Counts and figures stand at the right of their column. */
export function isNumeric(cell: Cell): boolean {
  return typeof cell === 'number' || isFigure(cell);
}
