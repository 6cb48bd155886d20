/** What the built-in strategies `random` and `greedy` are made of. */
import { Stream } from '../../../../kernel/assembly/random';
import { DERVISH_KIND } from './cards';
import { wins } from './moves';
import { TableMemory } from './table';

export const NO_MOVE = -1;

/**
 * `below`, except that the stream only moves on if `isChoice`: a player without a choice is not asked, and so draws no
 * number. That cannot be predicted, so the generator's step is written out, to be kept or dropped without a branch.
 */
// @inline
export function belowIfChoice(stream: Stream, count: i32, isChoice: i32): i32 {
  const a = load<u32>(stream);
  const b = load<u32>(stream, 4);
  const c = load<u32>(stream, 8);
  const counter = load<u32>(stream, 12);
  const bits = a + b + counter + 1;
  store<u32>(stream, select(b ^ (b >>> 9), a, isChoice));
  store<u32>(stream, select(c * 9, b, isChoice), 4);
  store<u32>(stream, select(rotl<u32>(c, 21) + bits, c, isChoice), 8);
  store<u32>(stream, counter + isChoice, 12);
  return i32((u64(bits) * u64(u32(count))) >>> 32);
}

/** False when no card of the hand can win, which in most turns shows without a look at the moves. */
// @inline
export function mayWin(winningKinds: i32, dervishes: i32): bool {
  return (winningKinds & select(-1, ~DERVISH_KIND, dervishes)) !== 0;
}

/** The first listed move that wins at once, or `NO_MOVE`. */
export function findWinningMove(table: TableMemory): i32 {
  if (table.winningKinds === 0) return NO_MOVE;
  for (let i = 0; i < table.moveCount; i++) if (wins(table, table.move(i))) return table.move(i);
  return NO_MOVE;
}
