/** Trials without a time. They may be responses that never came, or trials that asked for none. */

import { isMissing, labelOf } from '../../base/csv/cells.js';
import { grouped, plural } from '../../base/text.js';
import { readCell } from './cells.js';
import { advice, type TimeChoices } from './choices.js';
import { isTimeName } from './names.js';
import type { Cell, Row } from './sheet.js';

/** Up to this share of the trials may lack a time, and be skipped unasked. */
const MAX_BLANK_SHARE = 0.1;
/** A column is usual if this share of the rows with a time fill it. */
const USUAL_SHARE = 0.9;
/** A trial that got no response may also lack its key, whether that was right, and the like. */
const MAX_LACKING = 3;

export function isTime(cell: Cell): boolean {
  const reading = readCell(cell);
  return typeof reading === 'object' && reading.value > 0;
}

export function areManyBlank(blanks: number, times: number): boolean {
  return blanks > MAX_BLANK_SHARE * (blanks + times);
}

/**
 * Whether a row without a time in `column` is otherwise a whole trial, like the rows in `timed`. Labs' programs also
 * write rows for instructions, and for other parts of a session, which have columns of their own.
 */
export function createTrialTest(
  columns: readonly string[],
  column: number,
  timed: readonly Row[],
): (row: Row) => boolean {
  const fills = (row: Row, at: number): boolean => !isMissing(labelOf(row.cell(at)));
  const others = [...columns.keys()].filter((at) => at !== column);
  const usual = others.filter((at) => timed.filter((row) => fills(row, at)).length >= USUAL_SHARE * timed.length);
  const otherParts = others.filter((at) => isTimeName(columns[at]) && !timed.some((row) => isTime(row.cell(at))));
  return (row) =>
    usual.filter((at) => !fills(row, at)).length <= MAX_LACKING && !otherParts.some((at) => isTime(row.cell(at)));
}

export function askAboutBlanks(blanks: number, times: number, choices: TimeChoices): string {
  return (
    `${grouped(blanks)} of ${plural(blanks + times, 'trial')} ${blanks === 1 ? 'has' : 'have'} no time; ` +
    `add ${advice(choices, 'blanks', 'miss')} if a response was due and did not come in time, ` +
    `or ${advice(choices, 'blanks', 'skip')} to leave them out`
  );
}
