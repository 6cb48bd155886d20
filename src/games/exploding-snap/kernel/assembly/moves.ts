/** The mover's legal moves, in the order that a view gives them: by suit, by rank, Dervishes, then the draw. */
import { MOVES } from '../layout';
import { DERVISH, DRAW, faceMask, kindOf, RANKS, rankOf, suitOf } from './cards';
import { countDervishes, listHand, suitBits, suitsWithRank } from './hand';
import { TableMemory } from './table';

/**
 * The cards that follow a suited card fit one word: 18 bits for its suit, 4 for its rank in each suit, and 4 for
 * Dervishes. This table turns a top card and the number of such a bit back into a card.
 */
const FOLLOWERS = memory.data(DERVISH * 32 + 1);
const SAME_RANK_SHIFT = RANKS;
const DERVISH_SHIFT = RANKS + 4;

function fillFollowers(): void {
  for (let top = 0; top < DERVISH; top++) {
    const row = FOLLOWERS + top * 32;
    for (let rank = 0; rank < RANKS; rank++) store<u8>(row + rank, suitOf(top) * RANKS + rank);
    for (let suit = 0; suit < 4; suit++) store<u8>(row + SAME_RANK_SHIFT + suit, suit * RANKS + rankOf(top));
    for (let i = 0; i < 4; i++) store<u8>(row + DERVISH_SHIFT + i, DERVISH);
  }
}

fillFollowers();

// @inline
function findFollowers(table: TableMemory, hand: usize, top: i32): i32 {
  const rank = rankOf(top);
  const sameRank = suitsWithRank(hand, rank) & -i32(rank < i32(table.matchingRanks));
  const dervishes = (1 << countDervishes(hand)) - 1;
  return suitBits(hand, suitOf(top)) | (sameRank << SAME_RANK_SHIFT) | (dervishes << DERVISH_SHIFT);
}

// @inline
function firstFollower(followers: i32, top: i32): i32 {
  return load<u8>((top << 5) + ctz(followers), FOLLOWERS);
}

/** The processor cannot predict how many cards there are, so the first four are written whether or not they exist. */
// @inline
function listFollowers(table: TableMemory, followers: i32, top: i32): i32 {
  const second = followers & (followers - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  table.setMove(0, firstFollower(followers, top));
  table.setMove(1, firstFollower(second, top));
  table.setMove(2, firstFollower(third, top));
  table.setMove(3, firstFollower(fourth, top));
  for (let rest = fourth & (fourth - 1), i = 4; rest !== 0; rest &= rest - 1)
    table.setMove(i++, firstFollower(rest, top));
  return popcnt(followers);
}

// @inline
export function findWinningKinds(table: TableMemory): i32 {
  const asLeader = i32(table.leaderKinds) & -i32(table.leader === table.mover);
  return asLeader | (i32(table.explodingKinds) & faceMask(table.top));
}

/** Returns whether there is a legal card. Without one, the only move is the draw. */
// @inline
export function listMoves(table: TableMemory): bool {
  const hand = table.hand(table.mover);
  const top = table.top;
  const cards =
    top === DERVISH
      ? listHand(hand, table.address + MOVES)
      : listFollowers(table, findFollowers(table, hand, top), top);
  table.setMove(cards, DRAW);
  table.moveCount = max(cards + i32(!table.mustPlay), 1);
  table.canPlay = cards;
  table.winningKinds = findWinningKinds(table);
  return cards !== 0;
}

export function canFollow(table: TableMemory, card: i32): bool {
  const top = table.top;
  if (card === DERVISH || top === DERVISH || suitOf(card) === suitOf(top)) return true;
  return rankOf(card) === rankOf(top) && rankOf(card) < i32(table.matchingRanks);
}

/** Whether two of the listed moves differ. Only Dervishes repeat, and they are listed together. */
// @inline
export function hasChoice(table: TableMemory): bool {
  return table.move(0) !== table.move(table.moveCount - 1);
}

/** Looks through the list 16 moves at a time. `move` is below 256. */
// @inline
export function isListed(table: TableMemory, move: i32): bool {
  let at = 0;
  let found = 0;
  do {
    found = i8x16.bitmask(i8x16.eq(v128.load(table.address + at, MOVES), i8x16.splat(i8(move))));
    at += min(ctz(found), 16);
  } while (found === 0 && at < table.moveCount);
  return at < table.moveCount;
}

// @inline
export function wins(table: TableMemory, move: i32): bool {
  return (kindOf(move) & table.winningKinds) !== 0;
}
