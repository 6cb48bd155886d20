/** One cell's text, read as a time or as a label. */
import { isMissing, labelOf, type NumberCell, normaliseNumbers, parseNumberCell } from '../../base/csv/cells.js';
import type { Cell } from './sheet.js';

export type Unit = 'ms' | 's';

export interface Reading extends NumberCell {
  /** The unit written beside the number. */
  readonly unit?: Unit;
}

const MILLISECONDS = /^(?:ms|msecs?|millis|milliseconds?)$/i;
const SECONDS = /^(?:s|secs?|seconds?)$/i;
const WHOLE = /^\d+$/;
/** A list of times, as PsychoPy stores every key of a trial. The first is the reaction. */
const LIST = /^\[\s*(?:np\.float64\()?([^,\])]*).*\]$/;
const WITH_UNIT = /^(.*\d)\s*([a-z]+)\.?$/i;
const MAX_TIME_TEXT = 1000;

/** The unit that a word such as "ms" or "(seconds)" names. */
export function unitNamed(text: string): Unit | undefined {
  const word = text.replace(/^[([]|[)\]]$/g, '');
  return MILLISECONDS.test(word) ? 'ms' : SECONDS.test(word) ? 's' : undefined;
}

/** The items of a cell that is written as a list. */
export function splitList(cell: Cell): string[] | undefined {
  if (typeof cell === 'number' || !cell.startsWith('[') || !cell.endsWith(']')) return undefined;
  return cell
    .slice(1, -1)
    .replace(/np\.float64\(|\)/g, '')
    .split(',');
}

/** The number in a cell; else whether the cell says that there is none, or holds something else. */
export function readCell(cell: Cell): Reading | 'missing' | 'text' {
  if (typeof cell === 'number') return Number.isFinite(cell) ? { value: cell } : 'text';
  if (cell === '') return 'missing';
  if (cell.length > MAX_TIME_TEXT) return 'text';
  if (cell.length < 16 && WHOLE.test(cell)) return { value: Number(cell) };
  const plain = parseNumberCell(cell);
  if (plain) return plain;

  const label = normaliseNumbers(labelOf(cell));
  const text = LIST.exec(label)?.[1].trim() ?? label;
  if (isMissing(text)) return 'missing';
  const [, digits, word] = WITH_UNIT.exec(text) ?? [];
  const unit = word === undefined ? undefined : unitNamed(word);
  const reading = parseNumberCell(unit ? digits : text);
  return reading ? { ...reading, unit } : 'text';
}
