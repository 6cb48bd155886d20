/** What the built-in strategies `random` and `greedy` are made of. */
import { DERVISH_KIND } from './cards';
import { wins } from './moves';
import { TableMemory } from './table';

export const NO_MOVE = -1;

// @inline
export function includesMover(seats: i32, table: TableMemory): bool {
  return ((seats >> table.mover) & 1) !== 0;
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
