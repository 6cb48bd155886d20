/** The playouts of `../playout.ts`: the searcher plays by the judge's scores, and the others as `greedy` does. */
import { below, rekey, setKey } from '../../../../kernel/assembly/random';
import { NOBODY } from '../layout';
import { findBestMove } from './judge';
import { hasChoice } from './moves';
import { findWinningMove, NO_MOVE } from './players';
import { copyPosition, TableMemory } from './table';
import { advance } from './world';

/** The table's streams for cards drawn, and for the present turn's choice. */
const DRAWS = 0;
const LOTS = 1;

// @inline
function useLuckKey(): void {
  setKey(0x452821e6, 0x38d01377, 0x34e90c6c, 0x3f84d5b5);
}

export function startPlayout(table: TableMemory, deal: TableMemory, luck: u32): void {
  copyPosition(table, deal);
  table.searcher = deal.mover;
  table.luck = luck;
  table.stockStream = table.shuffleStream = u8(DRAWS);
  useLuckKey();
  rekey(table.stream(DRAWS), luck, 0);
}

// @inline
function chooseMove(table: TableMemory): i32 {
  const win = findWinningMove(table);
  if (win !== NO_MOVE) return win;
  // Keyed by the turn, so that two playouts of one deal make the same choices wherever they can.
  const lots = table.stream(LOTS);
  rekey(lots, table.luck, 1 + (table.turns & 127));
  if (table.mover === table.searcher && hasChoice(table)) return findBestMove(table, lots);
  return table.move(below(lots, table.moveCount));
}

export function suggestMove(table: TableMemory): i32 {
  useLuckKey();
  return chooseMove(table);
}

/** Returns the winner, from 1; or 0 after `maxTurns` more turns. */
export function finishPlayout(table: TableMemory, maxTurns: i32): i32 {
  useLuckKey();
  for (let left = maxTurns; left > 0 && table.winner === NOBODY; left--) advance(table, chooseMove(table));
  return table.winner + 1;
}
