/** The start of a game, from a shuffled pack or a given deal. */
import { DEAL_STREAM, shuffle } from '../../../../kernel/assembly/random';
import { NOBODY } from '../layout';
import { copyList, handWith, LIST_BYTES, PACK_SIZE } from './cards';
import { takeShuffledPack } from './shuffled-packs';
import { TableMemory } from './table';
import { takeFromStock } from './turn';

/** A given deal. Each hand is its size and then its cards; so is the stock, with its top card last. */
export const GIVEN_DEAL = memory.data(16 + 2 * LIST_BYTES);

// @inline
function sumOfTwo(cards: usize): v128 {
  return i32x4.add(handWith(load<u8>(cards)), handWith(load<u8>(cards, 1)));
}

// @inline
function fillHand(hand: usize, cards: usize, count: i32): void {
  let sum = i32x4.splat(0);
  // The usual hand needs no loop.
  if (count === 5) sum = i32x4.add(i32x4.add(sumOfTwo(cards), sumOfTwo(cards + 2)), handWith(load<u8>(cards, 4)));
  else for (let i = 0; i < count; i++) sum = i32x4.add(sum, handWith(load<u8>(cards + i)));
  v128.store(hand, sum);
}

// @inline
export function startPile(table: TableMemory): void {
  table.top = takeFromStock(table);
  store<u8>(table.pile, table.top);
  table.pileSize = 1;
  table.mover = table.turns = table.moveCount = 0;
  table.leader = table.winner = NOBODY;
}

/** Makes the stock, and leaves each hand's cards at `dealtHand`. */
// @inline
export function shuffleForDeal(table: TableMemory, index: i64): void {
  const dealt = i32(table.players) * i32(table.handSize);
  takeShuffledPack(table, index, dealt);
  table.stockSize = PACK_SIZE - dealt;
  table.isStockOpen = true;
}

// @inline
export function dealtHand(table: TableMemory, seat: i32): usize {
  return table.stock + PACK_SIZE - (seat + 1) * i32(table.handSize);
}

export function dealShuffled(table: TableMemory, index: i64): void {
  shuffleForDeal(table, index);
  for (let seat = 0; seat < i32(table.players); seat++)
    fillHand(table.hand(seat), dealtHand(table, seat), table.handSize);
  startPile(table);
}

export function dealGiven(table: TableMemory): void {
  let at = GIVEN_DEAL;
  for (let seat = 0; seat < i32(table.players); seat++) {
    const size = load<u8>(at);
    fillHand(table.hand(seat), at + 1, size);
    at += 1 + size;
  }
  copyList(table.stock, at + 1);
  table.stockSize = load<u8>(at);
  table.isStockOpen = false;
  startPile(table);
}

/** Fixes the order of the stock now. The cards come as they would have come anyway. */
export function settleStock(table: TableMemory): void {
  if (table.isStockOpen) shuffle<u8>(table.stream(DEAL_STREAM), table.stock, table.stockSize);
  table.isStockOpen = false;
}
