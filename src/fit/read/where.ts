/** Choosing rows by their labels. */

import { labelOf } from '../../base/csv/cells.js';
import { InputError } from '../../base/errors.js';
import { quote } from '../../base/text.js';
import { readCell } from './cells.js';
import { columnsNamed, shortList } from './choices.js';
import type { Cell, Row } from './sheet.js';

const TEST = /^(.+?)(!=|==?)(.*)$/s;
const MAX_REMEMBERED = 1000;

/** Labels are equal whatever their case and spacing, and numbers whatever their spelling: 1, 1.0 and 1,0. */
export function foldLabel(cell: Cell): string {
  const reading = readCell(cell);
  if (typeof reading === 'object') return `${reading.value}${reading.unit ?? ''}`;
  return labelOf(cell)
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=.)\.$/, '');
}

/** The cell that labels a row in a column: its own, or that of a row that encloses it. */
export function labelCell(row: Row, column: number): Cell {
  return row.inherited?.(column) ?? row.cell(column);
}

/** All the tests of one column: a row needs one of the values asked for, if any are, and none of those refused. */
class ColumnTest {
  readonly asked = new Map<string, string>();
  readonly refused = new Map<string, string>();
  /** The first labels met, with their folded forms: a cache, and the examples for a message. */
  private readonly met = new Map<Cell, string>();
  /** For each value that was asked for or refused: how rows spell it. */
  private readonly matched = new Map<string, Set<Cell>>();

  constructor(
    private readonly column: number,
    private readonly name: string,
  ) {}

  passes(row: Row): boolean {
    const cell = labelCell(row, this.column);
    const label = this.met.get(cell) ?? foldLabel(cell);
    if (this.met.size < MAX_REMEMBERED) this.met.set(cell, label);
    if (this.asked.has(label) || this.refused.has(label))
      this.matched.set(label, (this.matched.get(label) ?? new Set()).add(cell));
    return !this.refused.has(label) && (this.asked.size === 0 || this.asked.has(label));
  }

  /** Blocks 1.1 and 1.10 are one number, and so are two long codes that differ in a late digit. */
  askAboutNumbers(): string | undefined {
    for (const cells of this.matched.values()) {
      const spell = (cell: Cell): string => labelOf(cell).replace(',', '.').replace(/\.0+$/, '');
      const spellings = [...new Set([...cells].map(spell))].filter((text) => /^[\d.]+$/.test(text));
      if (spellings.length < 2) continue;
      const labels = shortList(spellings.map(quote), 'and');
      return `${labels} in column ${quote(this.name)} count as one number; spell them alike if they are, or else put a letter before each`;
    }
    return undefined;
  }

  /** A value that no row has is probably a slip, which would change the result in silence. */
  checkValues(): void {
    for (const [label, typed] of [...this.asked, ...this.refused]) {
      if (this.matched.has(label)) continue;
      const values = [...new Set([...this.met.keys()].map(labelOf))].map((value) => quote(value.slice(0, 40)));
      throw new InputError(
        `no row has ${quote(typed)} in column ${quote(this.name)}; choose from ${shortList(values, 'or')}`,
      );
    }
  }
}

export class Where {
  private readonly tests: ColumnTest[];

  constructor(typed: readonly string[], columns: readonly string[]) {
    const tests = new Map<number, ColumnTest>();
    for (const text of typed) {
      const [, key, operator, value] = TEST.exec(text) ?? [];
      if (key === undefined) throw new InputError(`where must be KEY=VALUE or KEY!=VALUE, not ${quote(text)}`);
      const [column, twin] = columnsNamed(key, columns);
      if (twin !== undefined) throw new InputError(`two columns are named ${quote(key)}; rename one of them`);
      const test = tests.get(column) ?? new ColumnTest(column, columns[column]);
      (operator === '!=' ? test.refused : test.asked).set(foldLabel(value), value);
      tests.set(column, test);
    }
    this.tests = [...tests.values()];
  }

  passes(row: Row): boolean {
    let passes = true;
    // Every test sees every row, so that each knows which of its values exist.
    for (const test of this.tests) passes = test.passes(row) && passes;
    return passes;
  }

  askAboutNumbers(): string | undefined {
    return this.tests.map((test) => test.askAboutNumbers()).find(Boolean);
  }

  /** Call it after the last row. */
  checkValues(): void {
    for (const test of this.tests) test.checkValues();
  }
}
