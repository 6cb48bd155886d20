/**
 * One seat's hands in 16 games, a byte for each game. Suited cards lie in any order in a list of vectors, which has
 * holes and is as long as the largest of the hands needs. Dervishes are only counted.
 */
import { MAX_SEATS } from '../../layout';
import { DERVISH, LIST_BYTES, RANKS, rankOf, suitOf } from '../cards';

export const LANES = 16;

/** In a lane a suited card is `suit * 32 + rank`, so that masks give its suit and its rank. */
export const LANE_RANK_BITS = 31;
export const LANE_DERVISH = -2;
export const HOLE = -1;
/** The rank of no suited card, and not that of a hole. */
export const NO_RANK = 30;

const LANE_CARDS = memory.data(DERVISH + 1);
for (let card = 0; card < DERVISH; card++) store<u8>(card, suitOf(card) * 32 + rankOf(card), LANE_CARDS);
store<i8>(DERVISH, LANE_DERVISH, LANE_CARDS);

// @inline
export function toLaneCard(card: i32): i32 {
  return load<i8>(card, LANE_CARDS);
}

// @inline
export function fromLaneCard(card: i32): i32 {
  return card === LANE_DERVISH ? DERVISH : (card >> 5) * RANKS + (card & LANE_RANK_BITS);
}

// @inline
export function all(value: i32): v128 {
  return i8x16.splat(i8(value));
}

/** The list follows these fields. Past its end, every byte is a hole. */
@unmanaged
export class LaneHands {
  sizes: v128;
  dervishes: v128;
  /** All bits in the lanes where `greedy` sits here. */
  isGreedy: v128;
  /** The length of the list, in bytes. */
  end: usize;

  // @inline
  get list(): usize {
    return changetype<usize>(this) + 64;
  }
}

const HANDS_BYTES = 64 + LIST_BYTES * LANES;
const HANDS = memory.data(MAX_SEATS * HANDS_BYTES, 16);
/** The order of the moves, for the list that was looked at last. */
const KEYS = memory.data(LIST_BYTES * LANES, 16);

// @inline
export function laneHands(seat: i32): LaneHands {
  return changetype<LaneHands>(HANDS + seat * HANDS_BYTES);
}

export function clearHands(hands: LaneHands): void {
  memory.fill(hands.list, u8(HOLE), LIST_BYTES * LANES);
  hands.sizes = hands.dervishes = all(0);
  hands.end = 0;
}

/** Makes the hand in one lane the `count` cards at the address `cards`. */
// @inline
export function setHand(hands: LaneHands, lane: i32, cards: usize, count: i32): void {
  const list = hands.list + lane;
  let dervishes = 0;
  for (let i = 0; i < count; i++) {
    const card = toLaneCard(load<u8>(cards + i));
    store<i8>(list + i * LANES, max(card, HOLE));
    dervishes -= card >> 31;
  }
  // The last game's hand may have been longer. A fixed number of holes nearly always covers it, and is predicted.
  const holes = list + count * LANES;
  store<i8>(holes, HOLE);
  store<i8>(holes, HOLE, LANES);
  store<i8>(holes, HOLE, 2 * LANES);
  store<i8>(holes, HOLE, 3 * LANES);
  store<i8>(holes, HOLE, 4 * LANES);
  hands.end = max<usize>(hands.end, count * LANES);
  for (let at: usize = (count + 5) * LANES; at < hands.end; at += LANES) store<i8>(list + at, HOLE);
  store<u8>(changetype<usize>(hands) + lane, count, offsetof<LaneHands>('sizes'));
  store<u8>(changetype<usize>(hands) + lane, dervishes, offsetof<LaneHands>('dervishes'));
}

/**
 * Counts the suited cards that may follow `tops`, and gives each card a key for `findFollowers`. Keys rise in the order
 * of a view's moves: the card itself if it follows by suit, 128 more if by rank, and 255 if not at all.
 */
// @inline
export function countFollowers(hands: LaneHands, tops: v128, matchingRanks: v128): v128 {
  // Flipping these bits makes the cards of the top card's suit the lowest signed bytes. On a Dervish all suits follow.
  const flip = v128.or(v128.andnot(tops, all(LANE_RANK_BITS)), all(0x80));
  const highestOfSuit = v128.or(i8x16.eq(tops, all(LANE_DERVISH)), all(0x80 + LANE_RANK_BITS));
  let count = all(i32(hands.end / LANES));
  for (let at: usize = 0, end = hands.end; at < end; at += LANES) {
    const cards = v128.load(hands.list + at);
    const isOtherSuit = i8x16.gt_s(v128.xor(cards, flip), highestOfSuit);
    const isIllegal = v128.andnot(isOtherSuit, i8x16.eq(v128.and(cards, all(LANE_RANK_BITS)), matchingRanks));
    v128.store(at, v128.or(v128.or(cards, isIllegal), v128.and(isOtherSuit, all(0x80))), KEYS);
    count = i8x16.add(count, isIllegal);
  }
  return count;
}

/** The lowest keys that are at least `floor`. Subtraction wraps the lower ones round to the top. */
// @inline
function findLowestKeys(hands: LaneHands, floor: v128): v128 {
  let lowest = all(0xff);
  for (let at: usize = 0, end = hands.end; at < end; at += LANES) {
    lowest = i8x16.min_u(lowest, i8x16.sub(v128.load(at, KEYS), floor));
  }
  return i8x16.add(lowest, floor);
}

/** In each lane, the follower with this number, from 0. */
// @inline
export function findFollowers(hands: LaneHands, numbers: v128): v128 {
  let keys = findLowestKeys(hands, all(0));
  for (let left = numbers; v128.any_true(left); left = i8x16.sub_sat_u(left, all(1))) {
    keys = findLowestKeys(hands, i8x16.add(keys, i8x16.min_u(left, all(1))));
  }
  return v128.and(keys, all(0x7f));
}

/** Takes a card out of the hand where `plays` is set, and elsewhere puts one in. A hole moves nothing. */
// @inline
export function moveCards(hands: LaneHands, cards: v128, plays: v128): void {
  const isDervish = i8x16.eq(cards, all(LANE_DERVISH));
  const change = v128.or(plays, all(1));
  hands.sizes = i8x16.add(hands.sizes, v128.andnot(change, i8x16.eq(cards, all(HOLE))));
  hands.dervishes = i8x16.add(hands.dervishes, v128.and(change, isDervish));

  // Either way the same bits are flipped, once: those that turn the card into a hole, or the first hole into the card.
  const suited = v128.or(cards, isDervish);
  const wanted = v128.or(suited, v128.not(plays));
  let flip = v128.not(suited);
  let end: usize = 0;
  for (let at: usize = 0, last = hands.end; at <= last; at += LANES) {
    const before = v128.load(hands.list + at);
    const flipped = v128.and(flip, i8x16.eq(before, wanted));
    const after = v128.xor(before, flipped);
    v128.store(hands.list + at, after);
    flip = v128.xor(flip, flipped);
    end = select(end, at + LANES, i8x16.bitmask(after) === 0xffff);
  }
  hands.end = end;
}
