/** One turn in each of 16 games. A *mask* is a vector with all bits set in the lanes where something holds. */
import { below } from '../../../../../kernel/assembly/random';
import { NOBODY } from '../../layout';
import { FIVE, RANKS, SCEPTRE, WARLOCK } from '../cards';
import { TableMemory } from '../table';
import { NO_CARD } from '../turn';
import { historyAt, LEADERS, refillLane, seatStream, TOPS, takeCard } from './games';
import {
  all,
  countFollowers,
  findFollowers,
  HOLE,
  LANE_DERVISH,
  LANE_RANK_BITS,
  LANES,
  laneHands,
  moveCards,
  NO_RANK,
  toLaneCard,
} from './hands';

/** Where numbers pass between a vector and the lanes that are served one by one. */
const COUNTS = memory.data(LANES, 16);
const PICKS = memory.data(LANES, 16);
const DRAWN = memory.data(LANES, 16);

/** In each of `lanes`, a random number below the count; elsewhere 0. */
// @inline
function pickMoves(lanes: i32, counts: v128, seat: i32, players: i32): v128 {
  v128.store(COUNTS, counts);
  v128.store(PICKS, all(0));
  for (let rest = lanes; rest !== 0; rest &= rest - 1) {
    const lane = ctz(rest);
    store<u8>(lane, below(seatStream(lane, seat, players), load<u8>(lane, COUNTS)), PICKS);
  }
  return v128.load(PICKS);
}

/** In each of `lanes`, a card from the stock; elsewhere a hole. */
// @inline
function drawCards(lanes: i32, step: i32): v128 {
  v128.store(DRAWN, all(HOLE));
  for (let rest = lanes; rest !== 0; rest &= rest - 1) {
    const card = takeCard(ctz(rest), step);
    if (card !== NO_CARD) store<i8>(ctz(rest), toLaneCard(card), DRAWN);
  }
  return v128.load(DRAWN);
}

// @inline
function restartsRound(cards: v128): v128 {
  const ranks = v128.and(cards, all(LANE_RANK_BITS));
  return v128.or(i8x16.eq(ranks, all(FIVE)), i8x16.eq(ranks, all(SCEPTRE)));
}

/**
 * `seat` plays in the lanes that are set in `active`, under the rules of `table`.
 * Returns the lanes in which it won as the low 16 bits, and those in which it did so by a Dervish as the high 16.
 */
export function playStep(table: TableMemory, seat: i32, step: i32, active: i32): i32 {
  const hands = laneHands(seat);
  for (let rest = i8x16.bitmask(i8x16.eq(hands.sizes, all(0))) & active; rest !== 0; rest &= rest - 1) {
    refillLane(ctz(rest), seat, step);
  }

  const tops = v128.load(TOPS);
  const topRanks = v128.and(tops, all(LANE_RANK_BITS));
  const matchesByRank = i8x16.lt_s(topRanks, all(table.firstRow === 0 ? RANKS : WARLOCK));
  const suited = countFollowers(hands, tops, v128.bitselect(topRanks, all(NO_RANK), matchesByRank));
  const counts = i8x16.add(suited, hands.dervishes);
  const plays = i8x16.gt_s(counts, all(0));
  const hasChoice = v128.and(i8x16.gt_s(suited, all(0)), i8x16.gt_s(counts, all(1)));
  let picks = pickMoves(i8x16.bitmask(hasChoice) & active, counts, seat, table.players);
  const drawn = drawCards(~i8x16.bitmask(plays) & active, step);

  // `greedy` plays its first winning move: a leader's first card, or else a Dervish that explodes.
  const leaders = v128.load(LEADERS);
  const isLeader = i8x16.eq(leaders, all(seat));
  const isFace = v128.and(i8x16.gt_s(topRanks, all(WARLOCK - 1)), i8x16.lt_s(topRanks, all(SCEPTRE + 1)));
  const canExplode = v128.and(
    v128.and(isFace, all(-i32(table.explodingKinds !== 0))),
    i8x16.gt_s(hands.dervishes, all(0)),
  );
  picks = v128.bitselect(suited, picks, v128.and(hands.isGreedy, canExplode));
  picks = v128.andnot(picks, v128.and(hands.isGreedy, isLeader));

  const picksSuited = i8x16.lt_s(picks, suited);
  const cards = v128.bitselect(findFollowers(hands, v128.and(picks, picksSuited)), all(LANE_DERVISH), picksSuited);
  moveCards(hands, v128.bitselect(cards, drawn, plays), plays);
  v128.store(TOPS, v128.bitselect(cards, tops, plays));
  v128.store(historyAt(step), v128.bitselect(cards, all(HOLE), plays));
  const takesLead = v128.or(i8x16.eq(leaders, all(NOBODY)), restartsRound(cards));
  v128.store(LEADERS, v128.bitselect(v128.bitselect(all(seat), leaders, takesLead), all(NOBODY), plays));

  const exploded = i8x16.bitmask(v128.andnot(canExplode, picksSuited)) & active;
  return (i8x16.bitmask(v128.and(plays, isLeader)) & active) | exploded | (exploded << LANES);
}
