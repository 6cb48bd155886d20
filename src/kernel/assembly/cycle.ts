/**
 * Whether a position has come back, by Brent's method: the 1st, 2nd, 4th, 8th… position that is visited is saved, and
 * each is compared with the one saved last. The rules engine does the same, so both stop a game at the same turn.
 *
 * A visit is `beginVisit`, then `visitNumber` or `visitList` for each part of the position, then `hasComeBack`.
 */
import { MAX_CARDS } from '../layout';

const SAVED = memory.data(4 * MAX_CARDS + 256, 4);

let visits = 0;
let cursor: usize = 0;
let isSame = false;
let isSaving = false;

// @inline
export function forgetPositions(): void {
  visits = 0;
}

export function beginVisit(): void {
  cursor = SAVED;
  isSame = visits > 0;
  isSaving = popcnt(++visits) === 1;
}

export function visitNumber(value: i32): void {
  if (load<i32>(cursor) !== value) isSame = false;
  if (isSaving) store<i32>(cursor, value);
  cursor += 4;
}

export function visitList(list: usize, bytes: usize): void {
  visitNumber(i32(bytes));
  if (isSame) isSame = memory.compare(cursor, list, bytes) === 0;
  if (isSaving) memory.copy(cursor, list, bytes);
  cursor += bytes;
}

export function hasComeBack(): bool {
  return isSame;
}
