/** The values of one column, gathered row by row and then settled together: their thousands marks and their unit. */

import { type DecimalMark, labelOf, MARKS } from '../../base/csv/cells.js';
import { InputError } from '../../base/errors.js';
import { grouped, plural, quote } from '../../base/text.js';
import { quantileOf } from '../sample.js';
import { type Reading, readCell, splitList, type Unit, unitNamed } from './cells.js';
import { advice, type TimeChoices } from './choices.js';
import { ClosingRows } from './closing-rows.js';
import { GroupFinder } from './groups.js';
import { isSummaryLabel, unitInName } from './names.js';
import type { Cell, Row, Sheet } from './sheet.js';

export interface Settled {
  /** Milliseconds, sorted. */
  readonly times: Float64Array;
  readonly unit: Unit;
  /** What told the unit. */
  readonly unitFrom: 'choice' | 'label' | 'size';
  readonly notes: string[];
}

const UNIT_WORDS = { ms: 'milliseconds', s: 'seconds' } as const;
/** The medians that can only be seconds, and those that can only be milliseconds. */
const TYPICAL = { s: [0.05, 10], ms: [100, 30_000] } as const;

/** The first cell of a row that somebody has put a # before. */
const COMMENTED_OUT = /^#(?:\s|\d+$)/;

const FREQUENCY = /^(?:count|freq|frequency)$/i;

function isTypical(value: number, unit: Unit): boolean {
  return value >= TYPICAL[unit][0] && value < TYPICAL[unit][1];
}

/** Rounding first keeps 1.001 s equal to 1001 ms. */
function thousandfold(value: number): number {
  return Math.round(value * 1e12) / 1e9;
}

export class TimeColumn {
  /** Values above zero. */
  count = 0;
  noResponse = 0;
  unreadable = 0;
  firstUnreadable: { row: number; text: string } | undefined;
  /** Whether the values differ at all. */
  varies = false;
  /** Whether no value is below the one before, as with readings of a clock. */
  ascends = true;
  readonly groups: GroupFinder;
  /** The rows that gave a time, and those of them that hold several, or begin with a digit, a # or a word like "Mean". */
  private rows = 0;
  private longLists = 0;
  private numbered = 0;
  private readonly comments: number[] = [];
  private readonly summaries: string[] = [];
  private readonly closingRows: ClosingRows;
  private last = 0;
  private labelledUnit: Unit | undefined;
  private readonly plain: number[] = [];
  private readonly doubtful: Record<DecimalMark, number[]> = { '.': [], ',': [] };
  /** Cells that carry their own unit, as milliseconds. */
  private readonly withUnit: number[] = [];
  private cellUnit: Unit = 'ms';
  private readonly decimalMarks = new Set<DecimalMark>();

  /** `columns` names all the sheet's columns, and `lists` is the choice of that name. */
  constructor(
    readonly index: number,
    readonly name: string,
    columns: readonly string[],
    private readonly lists?: string,
  ) {
    this.groups = new GroupFinder(columns, index);
    this.closingRows = new ClosingRows(columns.length === 1);
    this.labelledUnit = unitInName(name);
  }

  private listIn(row: Row): readonly Cell[] | undefined {
    return row.items?.(this.index) ?? splitList(row.cell(this.index));
  }

  /** The row's cell, or all the items of its list if those count. */
  cellsIn(row: Row): readonly Cell[] {
    return (this.lists === 'all' && this.listIn(row)) || [row.cell(this.index)];
  }

  add(row: Row): void {
    const before = this.count;
    for (const cell of this.cellsIn(row)) this.addCell(cell, row);
    if (this.count === before) return;
    this.rows++;
    if ((this.listIn(row)?.length ?? 0) > 1) this.longLists++;
    const first = String(row.cell(0)).trim();
    if (/^\d/.test(first)) this.numbered++;
    else if (COMMENTED_OUT.test(first)) this.comments.push(row.number);
    else if (isSummaryLabel(first)) this.summaries.push(first);
  }

  /** The question to put, if the cells that gave times may not be the ones meant. */
  askAboutCells({ rowNoun, columns }: Sheet, choices: TimeChoices): string | undefined {
    if (this.lists === undefined && 2 * this.longLists > this.rows) {
      return (
        `most cells of column ${quote(this.name)} hold several times; add ${advice(choices, 'lists', 'all')} if each ` +
        `is a trial, or ${advice(choices, 'lists', 'first')} if the rest are later presses`
      );
    }
    const closing = this.closingRows.find();
    if (closing !== undefined) {
      return `${rowNoun} ${grouped(closing.row)} holds the ${closing.what} of the times above it; remove the summaries from there on`;
    }
    const tally = columns.length === 2 && this.ascends && this.varies && columns.find((name) => FREQUENCY.test(name));
    if (tally) {
      return `column ${quote(tally)} seems to say how often each time came; give each trial a row of its own, or rename that column`;
    }
    if (this.summaries.length > 0 && this.numbered > this.rows / 2) {
      const [label] = this.summaries;
      const leaveOut = advice(choices, 'where', `${columns[0]}!=${label}`);
      return `${quote(label)} stands among numbered trials; add ${leaveOut} if it is a summary, or else rename it`;
    }
    if (this.comments.length === 0 || this.comments.length === this.rows) return undefined;
    return `${rowNoun} ${grouped(this.comments[0])} begins with #, but holds a time; remove either the ${rowNoun} or the #`;
  }

  private addCell(cell: Cell, row: Row): void {
    const reading = readCell(cell);
    if (reading === 'text') {
      this.unreadable++;
      this.firstUnreadable ??= { row: row.number, text: labelOf(cell) };
    } else if (reading === 'missing' || reading.value <= 0) {
      this.noResponse++;
    } else {
      this.addTime(reading);
      this.groups.add(row, reading);
      this.closingRows.add(row, reading.value);
    }
  }

  /** Takes the unit from a row of units below the header. */
  addUnit(row: Row): void {
    this.labelledUnit = unitNamed(labelOf(row.cell(this.index))) ?? this.labelledUnit;
  }

  private addTime({ value, unit, mark, doubtful }: Reading): void {
    if (this.count++ > 0 && value !== this.last) this.varies = true;
    if (value < this.last) this.ascends = false;
    this.last = value;
    if (unit) {
      this.cellUnit = unit;
      this.withUnit.push(unit === 's' || doubtful ? thousandfold(value) : value);
    } else if (mark && doubtful) {
      this.doubtful[mark].push(value);
    } else {
      this.plain.push(value);
      if (mark) this.decimalMarks.add(mark);
    }
  }

  private values(): number[][] {
    return [this.plain, this.doubtful['.'], this.doubtful[','], this.withUnit];
  }

  /** OpenSesame, for one, logs each time under two names. */
  sameAs(other: TimeColumn): boolean {
    const theirs = other.values();
    return (
      this.count === other.count && this.values().every((list, k) => list.every((value, i) => value === theirs[k][i]))
    );
  }

  /**
   * 1,204 is 1204 where other cells show that the comma is not the decimal mark, or that times are milliseconds.
   * Where nothing shows either, both readings come to the same: 1.204 s and 1,204 ms.
   */
  private groupsThousands(mark: DecimalMark, unit: Unit | undefined): boolean {
    if (this.decimalMarks.has(mark) || unit === 's') return false;
    return unit === 'ms' || 2 * this.plain.filter((value) => value >= TYPICAL.ms[0]).length > this.plain.length;
  }

  private unitBySize(sorted: Float64Array, choices: TimeChoices): Unit {
    const [low, median, high] = [0.05, 0.5, 0.95].map((share) => quantileOf(sorted, share));
    const isMixed = low < TYPICAL.s[1] && high >= TYPICAL.ms[0];
    const isCoded = sorted.every((value) => Number.isInteger(value) && value < TYPICAL.ms[0]);
    const unit = (['ms', 's'] as const).find((candidate) => isTypical(median, candidate));
    if (unit && !isMixed && !isCoded) return unit;
    throw new InputError(
      `cannot tell the unit of column ${quote(this.name)}, whose values run from ${sorted[0]} to ${sorted.at(-1)}; ` +
        `add ${advice(choices, 'unit', 'ms')} or ${advice(choices, 'unit', 's')}, or else convert all of them to one of those`,
    );
  }

  private checkLabel(unit: Unit, sorted: Float64Array, choices: TimeChoices): void {
    const other = unit === 'ms' ? 's' : 'ms';
    if (!isTypical(quantileOf(sorted, 0.5), other)) return;
    throw new InputError(
      `column ${quote(this.name)} is labelled as ${UNIT_WORDS[unit]}, but its values look like ${UNIT_WORDS[other]}; ` +
        `add ${advice(choices, 'unit', other)} or ${advice(choices, 'unit', unit)}`,
    );
  }

  /** One of the column's readings in milliseconds, given the unit that was settled on. */
  createConverter(settled: Unit): (reading: Reading) => number {
    const isGrouping = { '.': this.groupsThousands('.', settled), ',': this.groupsThousands(',', settled) };
    return ({ value, unit, mark, doubtful }) => {
      const isThousands = doubtful && (unit !== undefined || (mark !== undefined && isGrouping[mark]));
      return (unit ?? settled) === 's' || isThousands ? thousandfold(value) : value;
    };
  }

  settle(chosen: Unit | undefined, choices: TimeChoices): Settled {
    const stated = chosen ?? this.labelledUnit;
    const notes: string[] = [];
    const times = new Float64Array(this.count);
    let filled = 0;
    for (const value of this.plain) times[filled++] = value;
    for (const mark of MARKS) {
      const values = this.doubtful[mark];
      const groups = values.length > 0 && this.groupsThousands(mark, stated);
      if (groups) notes.push(`Read "${mark}" as a thousands mark in ${plural(values.length, 'value')}.`);
      for (const value of values) times[filled++] = groups ? thousandfold(value) : value;
    }
    times.set(this.withUnit, filled);
    if (filled === 0) return { times: times.sort(), unit: this.cellUnit, unitFrom: 'label', notes };

    const bare = times.subarray(0, filled).sort();
    if (stated && !chosen) this.checkLabel(stated, bare, choices);
    const unit = stated ?? this.unitBySize(bare, choices);
    if (unit === 's') for (let i = 0; i < filled; i++) bare[i] = thousandfold(bare[i]);
    if (filled < times.length) times.sort();
    return { times, unit, unitFrom: chosen ? 'choice' : stated ? 'label' : 'size', notes };
  }
}
