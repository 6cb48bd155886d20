/** Imagined games, which are set up card by card and stepped one turn at a time. */
import { DERVISHES_SHIFT, NOBODY, RANK_BITS, SIZE_SHIFT } from '../layout';
import { LIST_BYTES } from './cards';
import { addCard } from './hand';
import { isListed, listMoves } from './moves';
import { TableMemory } from './table';
import { beginTurn, finishTurn } from './turn';

/** The input of `placeHiddenCards`: the cards, and for each the seat (from 1) that holds it, or 0 for the stock. */
export const HIDDEN_CARDS = memory.data(LIST_BYTES, 16);
export const HOLDERS = memory.data(LIST_BYTES, 16);
/** Pairs of a card and its holder. */
const HELD = memory.data(2 * LIST_BYTES, 16);

export function setUpWorld(table: TableMemory): void {
  table.usesCallerRandom = true;
}

/** Gives the mover these suits and Dervishes, and lists its moves. The other hands and the stock are left empty. */
export function setOwnHand(table: TableMemory, s0: i32, s1: i32, s2: i32, s3: i32, dervishes: i32): void {
  const suits = v128.and(i32x4(s0, s1, s2, s3), i32x4.splat(RANK_BITS));
  const size = popcnt(s0) + popcnt(s1) + popcnt(s2) + popcnt(s3) + dervishes;
  const counts = i32x4.splat((size << SIZE_SHIFT) | (dervishes << DERVISHES_SHIFT));
  for (let seat = 0; seat < i32(table.players); seat++) v128.store(table.hand(seat), i32x4.splat(0));
  table.stockSize = 0;
  v128.store(table.hand(table.mover), v128.or(suits, counts));
  listMoves(table);
}

/** Makes the stock and the other seats' hands from the first `count` hidden cards. */
export function placeHiddenCards(table: TableMemory, count: i32): void {
  // Which cards are held cannot be predicted, so every card is written to both lists and counted in one.
  let stockSize = 0;
  for (let i = 0; i < count; i++) {
    const card = load<u8>(i, HIDDEN_CARDS);
    const holder = load<u8>(i, HOLDERS);
    store<u8>(table.stock + stockSize, card);
    store<u16>((i - stockSize) << 1, card | (i32(holder) << 8), HELD);
    stockSize += i32(holder === 0);
  }
  table.stockSize = stockSize;
  for (let i = 0; i < count - stockSize; i++) {
    addCard(table.hand(i32(load<u8>(i << 1, HELD + 1)) - 1), load<u8>(i << 1, HELD));
  }
}

/**
 * Plays a move and begins the next turn. False, and nothing is played, if the move is not legal.
 * An imagined stock has no order, except just after a reshuffle.
 */
export function stepWorld(table: TableMemory, move: i32): bool {
  if (!isListed(table, move)) return false;
  table.isStockOpen = true;
  finishTurn(table, move);
  if (table.winner === NOBODY) beginTurn(table);
  return true;
}
