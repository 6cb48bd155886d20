/** The built-in strategies `random` and `greedy`. Each is given a turn whose moves are listed. */
import { below, STREAM_BYTES, Stream } from '../../../../kernel/assembly/random';
import { DERVISH_KIND } from './cards';
import { countDervishes } from './hand';
import { hasChoice, wins } from './moves';
import { TableMemory } from './table';

export const NO_MOVE = -1;

const SPARE_STREAM = memory.data(STREAM_BYTES, 16);

/**
 * A player without a choice is not asked, and so draws no number. Whether there is a choice cannot be predicted, so
 * in place of a branch such a turn draws from a spare stream, and picks among moves that are all the same.
 */
// @inline
export function pickAnyMove(table: TableMemory, stream: Stream): i32 {
  return table.move(below(select(stream, SPARE_STREAM, hasChoice(table)), table.moveCount));
}

/** The first move that wins at once, or `NO_MOVE`. Most turns have none, which shows without a look at the list. */
// @inline
export function findWinningMove(table: TableMemory): i32 {
  const heldKinds = select(-1, ~DERVISH_KIND, countDervishes(table.hand(table.mover)));
  return table.winningKinds & heldKinds ? searchForWin(table) : NO_MOVE;
}

function searchForWin(table: TableMemory): i32 {
  for (let i = 0; i < table.moveCount; i++) if (wins(table, table.move(i))) return table.move(i);
  return NO_MOVE;
}
