/**
 * The moves on a suited card fit one word: 18 bits for its suit, 4 for its rank in each suit, 4 for Dervishes and one
 * for the draw. Each top card has a row in a table, with what is needed to make that word and to read it.
 */
import { RANK_BITS } from '../layout';
import { DERVISH, DRAW, RANKS, rankOf, suitOf, WARLOCK } from './cards';
import { TableMemory } from './table';

const SAME_RANK_SHIFT = RANKS;
export const DERVISH_SHIFT = RANKS + 4;
export const DRAW_SHIFT = DERVISH_SHIFT + 4;

/** The rows under `faceMatch=rank`, then those under `suit-only`. */
const ROWS = memory.data(2 * DERVISH * 64, 64);
/** In a row: the bit of the rank that matches across suits, four times; the place of the suit's word; each bit's move. */
const MATCHING_RANK = ROWS;
const SUIT_OFFSET = ROWS + 16;
const MOVE_OF_BIT = ROWS + 20;
/** Also in a row: a hand with every suited card that may follow. */
const FOLLOWERS = ROWS + 48;
/** The card of each of a hand's 128 bits. */
const CARD_OF_BIT = memory.data(128);

function fillRow(row: i32, top: i32, matchesByRank: bool): void {
  v128.store(MATCHING_RANK + row, i32x4.splat(matchesByRank ? 1 << rankOf(top) : 0));
  store<i32>(SUIT_OFFSET + row, suitOf(top) * 4);
  v128.store(FOLLOWERS + row, v128.load(MATCHING_RANK + row));
  store<i32>(FOLLOWERS + row + suitOf(top) * 4, RANK_BITS);
  store<u8>(CARD_OF_BIT + suitOf(top) * 32 + rankOf(top), top);
  const moves = MOVE_OF_BIT + row;
  for (let rank = 0; rank < RANKS; rank++) store<u8>(moves + rank, suitOf(top) * RANKS + rank);
  for (let suit = 0; suit < 4; suit++) store<u8>(moves + SAME_RANK_SHIFT + suit, suit * RANKS + rankOf(top));
  for (let i = 0; i < 4; i++) store<u8>(moves + DERVISH_SHIFT + i, DERVISH);
  store<u8>(moves + DRAW_SHIFT, DRAW);
}

for (let top = 0; top < DERVISH; top++) {
  fillRow(top * 64, top, true);
  fillRow((DERVISH + top) * 64, top, rankOf(top) < WARLOCK);
}

// @inline
export function findRow(table: TableMemory, top: i32): i32 {
  return (i32(table.firstRow) + top) << 6;
}

/** The suited cards of a hand that may follow. One comparison finds the matching rank in all four suits. */
// @inline
export function findSuitedFollowers(hand: usize, row: i32): i32 {
  const sameSuit = load<i32>(hand + load<u32>(row, SUIT_OFFSET)) & RANK_BITS;
  const sameRank = i32x4.gt_s(v128.and(v128.load(hand), v128.load(row, MATCHING_RANK)), i32x4.splat(0));
  return sameSuit | (i32x4.bitmask(sameRank) << SAME_RANK_SHIFT);
}

/** The same cards, as they lie in the first (0) or second (1) half of the hand. It is the quickest test for any at all. */
// @inline
export function findFollowersInHalf(hand: usize, row: i32, half: i32): u64 {
  return load<u64>(hand + half * 8) & load<u64>(row + half * 8, FOLLOWERS);
}

/** The card of the one bit that is set in the two halves. */
// @inline
export function onlyFollower(low: u64, high: u64): i32 {
  return load<u8>(i32(ctz(low | high)) + select(0, 64, low), CARD_OF_BIT);
}

/** The move of the lowest bit. */
// @inline
export function firstMove(moves: i32, row: i32): i32 {
  return load<u8>(row + ctz(moves), MOVE_OF_BIT);
}

export function canFollow(table: TableMemory, card: i32): bool {
  const top = table.top;
  if (card === DERVISH || top === DERVISH || suitOf(card) === suitOf(top)) return true;
  return load<i32>(findRow(table, top), MATCHING_RANK) === 1 << rankOf(card);
}
