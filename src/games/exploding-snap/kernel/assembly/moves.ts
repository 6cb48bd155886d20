/** The mover's legal moves, in the order that a view gives them: by suit, by rank, Dervishes, then the draw. */
import { MOVES } from '../layout';
import { DERVISH, DRAW, faceMask, kindOf, RANKS, rankOf, suitOf, WARLOCK } from './cards';
import { countDervishes, listHand, suitBits, suitsWithRank } from './hand';
import { TableMemory } from './table';

/**
 * The moves on a suited card fit one word: 18 bits for its suit, 4 for its rank in each suit, 4 for Dervishes and one
 * for the draw. This table turns a top card and the number of such a bit back into a move.
 */
const MOVE_OF_BIT = memory.data(DERVISH * 32 + 1);
const SAME_RANK_SHIFT = RANKS;
export const DERVISH_SHIFT = RANKS + 4;
const DRAW_SHIFT = DERVISH_SHIFT + 4;

/** By top card, the bit of the rank that matches it across suits; then the same under `faceMatch=suit-only`. */
const MATCHING_RANK = memory.data(2 * DERVISH * 4, 4);

function fillTables(): void {
  for (let top = 0; top < DERVISH; top++) {
    const row = MOVE_OF_BIT + top * 32;
    for (let rank = 0; rank < RANKS; rank++) store<u8>(row + rank, suitOf(top) * RANKS + rank);
    for (let suit = 0; suit < 4; suit++) store<u8>(row + SAME_RANK_SHIFT + suit, suit * RANKS + rankOf(top));
    for (let i = 0; i < 4; i++) store<u8>(row + DERVISH_SHIFT + i, DERVISH);
    store<u8>(row + DRAW_SHIFT, DRAW);
    store<i32>(top << 2, 1 << rankOf(top), MATCHING_RANK);
    store<i32>((DERVISH + top) << 2, rankOf(top) < WARLOCK ? 1 << rankOf(top) : 0, MATCHING_RANK);
  }
}

fillTables();

// @inline
function matchingRank(table: TableMemory, top: i32): i32 {
  return load<i32>((i32(table.matchingRow) + top) << 2, MATCHING_RANK);
}

/** The suited cards of a hand that may follow a suited card, as bits of `MOVE_OF_BIT`. */
// @inline
export function findSuitedFollowers(table: TableMemory, hand: usize, top: i32): i32 {
  return suitBits(hand, suitOf(top)) | (suitsWithRank(hand, matchingRank(table, top)) << SAME_RANK_SHIFT);
}

/** The move of the lowest bit. */
// @inline
export function firstMove(moves: i32, top: i32): i32 {
  return load<u8>((top << 5) + ctz(moves), MOVE_OF_BIT);
}

/** The processor cannot predict how many moves there are, so the first four are written whether or not they exist. */
// @inline
function listBits(table: TableMemory, moves: i32, top: i32): void {
  const second = moves & (moves - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  table.setMove(0, firstMove(moves, top));
  table.setMove(1, firstMove(second, top));
  table.setMove(2, firstMove(third, top));
  table.setMove(3, firstMove(fourth, top));
  for (let rest = fourth & (fourth - 1), i = 4; rest !== 0; rest &= rest - 1) table.setMove(i++, firstMove(rest, top));
  table.moveCount = popcnt(moves);
}

/** The kinds of card with which the mover wins. */
// @inline
export function findWinningKinds(table: TableMemory, isLeader: bool, top: i32): i32 {
  return select<i32>(table.leaderKinds, 0, isLeader) | (i32(table.explodingKinds) & faceMask(top));
}

function listMovesOnDervish(table: TableMemory, hand: usize): i32 {
  const cards = listHand(hand, table.address + MOVES);
  table.setMove(cards, DRAW);
  table.moveCount = max(cards + i32(table.mayDraw), 1);
  table.hasChoice = i32(table.move(0) !== table.move(table.moveCount - 1));
  return cards;
}

/** Without a legal card, the only move is the draw. */
// @inline
export function listMoves(table: TableMemory): void {
  const hand = table.hand(table.mover);
  const top = table.top;
  table.winningKinds = findWinningKinds(table, table.leader === table.mover, top);
  if (top === DERVISH) {
    table.canPlay = listMovesOnDervish(table, hand);
    return;
  }
  const suited = findSuitedFollowers(table, hand, top);
  const cards = suited | (((1 << countDervishes(hand)) - 1) << DERVISH_SHIFT);
  const moves = cards | (select<i32>(table.mayDraw, 1, cards) << DRAW_SHIFT);
  table.canPlay = cards;
  // Dervishes are alike, so only the first counts towards a choice.
  table.hasChoice = i32(popcnt(moves & ~(14 << DERVISH_SHIFT)) > 1);
  listBits(table, moves, top);
}

export function canFollow(table: TableMemory, card: i32): bool {
  const top = table.top;
  if (card === DERVISH || top === DERVISH || suitOf(card) === suitOf(top)) return true;
  return matchingRank(table, top) === 1 << rankOf(card);
}

/** Looks through the list 16 moves at a time. `move` is below 256. */
// @inline
export function isListed(table: TableMemory, move: i32): bool {
  for (let at = 0; at < table.moveCount; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(table.address + at, MOVES), i8x16.splat(i8(move))));
    if (found !== 0) return at + ctz(found) < table.moveCount;
  }
  return false;
}

// @inline
export function wins(table: TableMemory, move: i32): bool {
  return (kindOf(move) & table.winningKinds) !== 0;
}
