/** The playouts of `../../playout.ts`: the searcher plays by the judge's scores, and the others as `greedy` does. */
import { below, rekey } from '../../../../kernel/assembly/random';
import { NOBODY } from '../layout';
import { findBestMove } from './judge';
import { DRAWS, lotsOfTurn, useLuckKey } from './lots';
import { findWinningMove, includesMover, NO_MOVE } from './players';
import { BETWEEN_TURNS, limitQuickTurns, MOVES_LISTED, playQuickTurns } from './quick-turns';
import { copyPosition, TableMemory } from './table';
import { beginTurn, finishTurn } from './turn';

export function startPlayout(table: TableMemory, deal: TableMemory, luck: u32): void {
  copyPosition(table, deal);
  table.isPlayout = true;
  table.kernelSeats = table.greedySeats = u16(~(i32(1) << deal.mover));
  table.luck = luck;
  table.stockStream = table.shuffleStream = u8(DRAWS);
  useLuckKey();
  rekey(table.stream(DRAWS), luck, 0);
}

// @inline
function chooseMove(table: TableMemory): i32 {
  if (!table.hasChoice) return table.move(0);
  const win = findWinningMove(table);
  if (win !== NO_MOVE) return win;
  const lots = lotsOfTurn(table, table.turns);
  return includesMover(table.greedySeats, table) ? table.move(below(lots, table.moveCount)) : findBestMove(table, lots);
}

export function suggestMove(table: TableMemory): i32 {
  useLuckKey();
  return chooseMove(table);
}

/** Plays as `stepWorld` would. Returns the winner, from 1; or 0 after `maxTurns` more turns. */
export function finishPlayout(table: TableMemory, maxTurns: i32): i32 {
  useLuckKey();
  table.uncheckedTurns = table.turns + maxTurns - 1;
  limitQuickTurns(table);
  let move = MOVES_LISTED;
  while (table.winner === NOBODY && table.turns <= table.uncheckedTurns) {
    table.isStockOpen = true;
    finishTurn(table, move >= 0 ? move : chooseMove(table));
    if (table.winner !== NOBODY) break;
    move = table.isStockOpen ? playQuickTurns(table) : BETWEEN_TURNS;
    if (move === BETWEEN_TURNS) beginTurn(table);
  }
  return table.winner + 1;
}
