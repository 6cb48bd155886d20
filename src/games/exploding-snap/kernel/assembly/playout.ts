/** The playouts of `../../playout.ts`: the searcher plays by the judge's scores, and the others as `greedy` does. */
import { below, rekey } from '../../../../kernel/assembly/random';
import { NOBODY } from '../layout';
import { findBestMove } from './judge';
import { DRAWS, lotsOfTurn, useLuckKey } from './lots';
import { findWinningMove, NO_MOVE } from './players';
import { allowsQuickTurns, playQuickTurns } from './quick-turns';
import { copyPosition, TableMemory } from './table';
import { beginTurn, finishTurn } from './turn';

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
  const lots = lotsOfTurn(table, table.turns);
  if (i32(table.mover === table.searcher) & table.hasChoice) return findBestMove(table, lots);
  return table.move(below(lots, table.moveCount));
}

export function suggestMove(table: TableMemory): i32 {
  useLuckKey();
  return chooseMove(table);
}

/** Plays as `stepWorld` would. Returns the winner, from 1; or 0 after `maxTurns` more turns. */
export function finishPlayout(table: TableMemory, maxTurns: i32): i32 {
  useLuckKey();
  const lastTurn = table.turns + maxTurns - 1;
  while (table.winner === NOBODY && table.turns <= lastTurn) {
    table.isStockOpen = true;
    finishTurn(table, chooseMove(table));
    if (table.winner === NOBODY && table.isStockOpen && allowsQuickTurns(table)) {
      playQuickTurns(table, lastTurn, ~(1 << table.searcher), -1, true);
    }
    if (table.winner === NOBODY) beginTurn(table);
  }
  return table.winner + 1;
}
