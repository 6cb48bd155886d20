/** What every format is read into: named columns, and rows that are visited one by one and not kept. */

/** A number only where the format has numbers of its own, so that nothing about it is in doubt. */
export type Cell = string | number;

export interface Row {
  /** As the file's own tools count: the row of a table, the record of a JSON file, the line of a log. */
  readonly number: number;
  cell(column: number): Cell;
  /** Where the format has lists of its own: the items of a cell that is one. `cell` gives only the first. */
  items?(column: number): readonly Cell[] | undefined;
  /** Where rows nest: the value that an enclosing row gives for a column which this one lacks. */
  inherited?(column: number): Cell | undefined;
}

export interface Sheet {
  /** In words, such as "E-Prime log". */
  readonly format: string;
  /** What `Row.number` counts. */
  readonly rowNoun: string;
  readonly columns: readonly string[];
  /** Visits every row that holds data, and returns remarks on any that it left out. */
  scan(visit: (row: Row) => void): Promise<string[]>;
}
