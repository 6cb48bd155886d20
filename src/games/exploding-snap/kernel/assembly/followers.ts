/**
 * The moves on a suited card fit one word: 18 bits for its suit, 4 for its rank in each suit, 4 for Dervishes and one
 * for the draw. Each top card has a row in a table, with what is needed to make that word and to read it.
 */
import { DERVISH, DRAW, RANKS, rankOf, suitOf, WARLOCK } from './cards';
import { countDervishes, suitBits } from './hand';
import { GameMemory } from './memory';

const SAME_RANK_SHIFT = RANKS;
const DERVISH_SHIFT = RANKS + 4;
const DRAW_SHIFT = DERVISH_SHIFT + 4;
export const ONLY_DRAW = 1 << DRAW_SHIFT;

/** The rows under `faceMatch=rank`, then those under `suit-only`. */
const ROWS = memory.data(2 * DERVISH * 64, 64);
/** In a row: the lowest bit of two words, unless the card matches only by suit; and each bit's move. */
const RANK_MASK = ROWS;
const MOVE_OF_BIT = ROWS + 8;

function fillRow(row: i32, top: i32, matchesByRank: bool): void {
  store<u64>(RANK_MASK + row, matchesByRank ? (u64(1) << 32) | 1 : 0);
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
export function findRow(game: GameMemory, top: i32): i32 {
  return (i32(game.firstRow) + top) << 6;
}

/** The cards of a hand that may follow `top`. The matching rank is taken from two suits at a time. */
// @inline
export function findFollowers(hand: usize, top: i32, row: i32): i32 {
  const rank = u64(rankOf(top));
  const mask = load<u64>(row, RANK_MASK);
  const inFourSuits = ((load<u64>(hand) >> rank) & mask) | (((load<u64>(hand, 8) >> rank) & mask) << 2);
  const sameRank = i32(inFourSuits | (inFourSuits >> 31));
  const dervishes = (1 << countDervishes(hand)) - 1;
  return suitBits(hand, suitOf(top)) | (dervishes << DERVISH_SHIFT) | (sameRank << SAME_RANK_SHIFT);
}

/** Adds the draw to the legal cards, where a player may draw by choice. */
// @inline
export function withDraw(game: GameMemory, followers: i32): i32 {
  return followers | (i32(game.mayDraw) << DRAW_SHIFT);
}

/** Whether two of the moves differ. Dervishes are alike, so only the first counts. */
// @inline
export function isChoice(moves: i32): bool {
  const different = moves & ~(14 << DERVISH_SHIFT);
  return (different & (different - 1)) !== 0;
}

/** The move of the lowest bit. */
// @inline
export function firstMove(moves: i32, row: i32): i32 {
  return load<u8>(row + ctz(moves), MOVE_OF_BIT);
}

/** Move `n`, from 0. A loop would be mispredicted, so it only takes over from the fifth. */
// @inline
export function nthMove(moves: i32, n: i32, row: i32): i32 {
  const second = moves & (moves - 1);
  const third = second & (second - 1);
  let rest = select(select(third & (third - 1), third, n > 2), select(second, moves, n), n > 1);
  if (n > 3) for (let left = n - 3; left > 0; left--) rest &= rest - 1;
  return firstMove(rest, row);
}

export function canFollow(game: GameMemory, card: i32): bool {
  const top = game.top;
  if (card === DERVISH || top === DERVISH || suitOf(card) === suitOf(top)) return true;
  return rankOf(card) === rankOf(top) && load<u64>(findRow(game, top), RANK_MASK) !== 0;
}
