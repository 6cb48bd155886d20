/**
 * Turning cards in Snap and Speed Snap when two players are left, as they are for most of a game. Vectors compare the
 * next 16 cards of each at once, so finding the next match takes no branch. The functions stop as those of `turning.ts`
 * do, or sooner, and make a default table 1.5 times as fast.
 */
import { CARD, game, rankAt, Seat, selectSeat } from './memory';

const LANES = 16;

/** Row `size` holds each lane's number modulo that size: where a small pile has got to after coming round. */
const WRAPPED = memory.data((LANES + 1) * LANES, 16);
/** Row `count` selects the first `count` lanes. */
const FIRST_LANES = memory.data((LANES + 1) * LANES, 16);
/** Kept in memory, because V8 would build a constant vector anew at each use. */
const LOW_BYTES = memory.data<u16>([255, 255, 255, 255, 255, 255, 255, 255], 16);

for (let row = 1; row <= LANES; row++) {
  for (let lane = 0; lane < LANES; lane++) {
    store<u8>(WRAPPED + row * LANES + lane, lane % row);
    store<u8>(FIRST_LANES + row * LANES + lane, lane < row ? 255 : 0);
  }
}

/** The row of a table for a run of cards that takes `bytes`. */
// @inline
function rowFor(bytes: usize): usize {
  return min<usize>(bytes, LANES * CARD) << 3;
}

/** The low bytes of 16 cards. Ranks 256 apart look alike, which only stops a scan early. */
// @inline
function loadLowBytes(address: usize): v128 {
  const mask = v128.load(LOW_BYTES);
  return i8x16.narrow_i16x8_u(v128.and(v128.load(address), mask), v128.and(v128.load(address, 16), mask));
}

/** The next 16 cards that a seat will turn: its face-down pile, then its face-up pile, and so round. */
// @inline
function upcomingCards(seat: Seat): v128 {
  const next = seat.next;
  const bytes = seat.end - seat.start;
  const faceDownLanes = v128.load(rowFor(seat.end - next), FIRST_LANES);
  const firstLap = v128.bitselect(loadLowBytes(next), loadLowBytes(next - bytes), faceDownLanes);
  return i8x16.swizzle(firstLap, v128.load(rowFor(bytes), WRAPPED));
}

/** The address of the card in one lane of `upcomingCards`. */
// @inline
function upcomingAddress(seat: Seat, lane: i32): usize {
  const end = seat.end;
  const bytes = end - seat.start;
  const at = seat.next + usize(load<u8>(rowFor(bytes) + lane, WRAPPED)) * CARD;
  return select(at - bytes, at, at >= end);
}

/** Turns a seat's cards, up to and including the one at an address. */
// @inline
function turnUpTo(seat: Seat, at: usize): void {
  seat.next = at + CARD;
  seat.top = rankAt(at);
}

/** The first lane that is set, or the last if none is. */
// @inline
function firstLane(lanes: v128): i32 {
  return ctz(i8x16.bitmask(lanes) | (1 << (LANES - 1)));
}

/** Of two players who take turns, the first turn (from 0) whose lane is set, or the last if none is. */
// @inline
function firstTurn(ofFirst: v128, ofSecond: v128): i32 {
  return min(2 * ctz(i8x16.bitmask(ofFirst)), 2 * firstLane(ofSecond) + 1);
}

/** Moves each card up a lane, and puts `rank` in the first: what the other player's card meets. */
// @inline
function precedeWith(rank: i32, cards: v128): v128 {
  return v128.shuffle<u8>(i8x16.splat(i8(rank)), cards, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

// @inline
function equalsEither(cards: v128, one: v128, other: v128): v128 {
  return v128.or(i8x16.eq(cards, one), i8x16.eq(cards, other));
}

/** Snap. It leaves the marks out of date, since a duel is settled by the ranks. */
// @inline
export function duelInOrder(extra: i32): void {
  const first = game.mover;
  const second = first.left;
  const firstCards = upcomingCards(first);
  const secondCards = upcomingCards(second);
  const pool = i8x16.splat(i8(game.poolTop));
  const beforeFirst = precedeWith(second.top, secondCards);
  const match = firstTurn(equalsEither(firstCards, beforeFirst, pool), equalsEither(secondCards, firstCards, pool));
  let last = min(match, extra);
  // A match with the pool that nobody called is still there at the next look.
  if (second.top === select(game.poolTop, -1, game.poolTop !== 0)) last = 0;
  const firstAt = upcomingAddress(first, last >> 1);
  if (last > 0) turnUpTo(second, upcomingAddress(second, (last - 1) >> 1));
  turnUpTo(first, firstAt);
  const turner = selectSeat(second, first, (last & 1) !== 0);
  game.turn += last;
  game.mover = turner;
  game.turners = turner.bit;
}

/** Speed Snap. */
// @inline
export function duelTogether(extra: i32): void {
  const first = game.firstLiving;
  const second = first.left;
  const firstCards = upcomingCards(first);
  const secondCards = upcomingCards(second);
  const pool = i8x16.splat(i8(game.poolTop));
  const last = min(firstLane(v128.or(equalsEither(firstCards, secondCards, pool), i8x16.eq(secondCards, pool))), extra);
  const firstAt = upcomingAddress(first, last);
  turnUpTo(second, upcomingAddress(second, last));
  turnUpTo(first, firstAt);
  game.turn += last;
  game.turners = game.livingSeats;
}
