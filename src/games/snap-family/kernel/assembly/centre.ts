/**
 * Turning cards in Easy Snap, many rounds at a time. Vectors lay all those cards on the central pile and compare each
 * with the one beneath, and the pile is then cut off at the first match. They stop as `turnOntoCentre` does, or sooner.
 */
import { Mode } from './rules';
import { CARD, rankAt, Seat, selectSeat, table } from './table';
import { finishTurningOntoCentre } from './turning';

const ROUNDS = 8;

/** Moves each card up a lane, and puts `rank` in the first. */
// @inline
function precedeWith(rank: i32, cards: v128): v128 {
  return v128.shuffle<u16>(i16x8.splat(i16(rank)), cards, 7, 8, 9, 10, 11, 12, 13, 14);
}

/** The first round, from 0, in which a seat's card matches the one beneath or is its last. */
// @inline
function findLastRound(seat: Seat, cards: v128, beneath: v128): i32 {
  // A byte's bit is cheaper to get than a card's, so each card has two.
  return min(ctz(i8x16.bitmask(i16x8.eq(cards, beneath))), i32(seat.end - seat.next) - CARD) >> 1;
}

// @inline
function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

// @inline
function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

// @inline
function spendCards(seat: Seat, count: i32): void {
  const next = seat.next + count * CARD;
  seat.start = next;
  seat.next = next;
}

/** Ends the pile with the card of turn `last`, counted from 0, and returns whether that is a match. */
// @inline
function cutPile(last: i32, turner: Seat, mode: Mode): bool {
  const top = table.poolEnd + last * CARD;
  const beneath = select(rankAt(top - CARD), table.poolTop, last > 0);
  const rank = rankAt(top);
  finishTurningOntoCentre(turner, top + CARD, rank, mode);
  return rank === beneath;
}

/** For two players, who play 16 rounds at a time. */
// @inline
export function layInDuel(extra: i32, mode: Mode): bool {
  const first = table.mover;
  const second = first.left;
  const end = table.poolEnd;
  const a = v128.load(first.next);
  const b = v128.load(second.next);
  const laterA = v128.load(first.next, 16);
  const laterB = v128.load(second.next, 16);
  const beneathLaterA = v128.load(second.next, 14);
  const lastCard = min(2 * first.size - 2, 2 * second.size - 1);
  const matchesA = i8x16.narrow_i16x8_s(i16x8.eq(a, precedeWith(table.poolTop, b)), i16x8.eq(laterA, beneathLaterA));
  const matchesB = i8x16.narrow_i16x8_s(i16x8.eq(b, a), i16x8.eq(laterB, laterA));
  const match = min(2 * ctz(i8x16.bitmask(matchesA)), 2 * ctz(i8x16.bitmask(matchesB) | (1 << 15)) + 1);
  const last = min(match, min(lastCard, extra));
  v128.store(end, zipLow(a, b));
  v128.store(end, zipHigh(a, b), 16);
  v128.store(end, zipLow(laterA, laterB), 32);
  v128.store(end, zipHigh(laterA, laterB), 48);
  spendCards(first, (last + 2) >> 1);
  spendCards(second, (last + 1) >> 1);
  return cutPile(last, selectSeat(second, first, (last & 1) !== 0), mode);
}

/** Lays four rounds of four cards, each `stride` bytes after the last. With three players, rounds overlap by a card. */
// @inline
function layFourRounds(firstPairs: v128, secondPairs: v128, to: usize, stride: i32): void {
  const early = v128.shuffle<u32>(firstPairs, secondPairs, 0, 4, 1, 5);
  const late = v128.shuffle<u32>(firstPairs, secondPairs, 2, 6, 3, 7);
  v128.store_lane<u64>(to, early, 0);
  v128.store_lane<u64>(to + stride, early, 1);
  v128.store_lane<u64>(to + 2 * stride, late, 0);
  v128.store_lane<u64>(to + 3 * stride, late, 1);
}

/** For three or four players. With three, the fourth is the first again, and its turns are ignored. */
// @inline
export function layAtSmallTable(extra: i32, mode: Mode): bool {
  const players = table.livingCount;
  const first = table.mover;
  const second = first.left;
  const third = second.left;
  const fourth = third.left;
  const a = v128.load(first.next);
  const b = v128.load(second.next);
  const c = v128.load(third.next);
  const d = v128.load(fourth.next);
  const lastSeat = selectSeat(fourth, third, players === 4);
  // Each stop is four times its round, plus the seat's place in the round.
  let stop = 4 * (ROUNDS - 1) + players - 1;
  stop = min(stop, 4 * findLastRound(first, a, precedeWith(table.poolTop, v128.load(lastSeat.next))));
  stop = min(stop, 4 * findLastRound(second, b, a) + 1);
  stop = min(stop, 4 * findLastRound(third, c, b) + 2);
  if (players === 4) stop = min(stop, 4 * findLastRound(fourth, d, c) + 3);
  let last = (stop >> 2) * players + (stop & 3);
  if (last > extra) {
    last = extra;
    stop = 4 * (last / players) + (last % players);
  }
  const stride = players * CARD;
  layFourRounds(zipLow(a, b), zipLow(c, d), table.poolEnd, stride);
  layFourRounds(zipHigh(a, b), zipHigh(c, d), table.poolEnd + 4 * stride, stride);
  spendCards(first, (stop + 4) >> 2);
  spendCards(second, (stop + 3) >> 2);
  spendCards(third, (stop + 2) >> 2);
  if (players === 4) spendCards(fourth, (stop + 1) >> 2);
  const isOdd = (stop & 1) !== 0;
  const turner = selectSeat(selectSeat(fourth, third, isOdd), selectSeat(second, first, isOdd), (stop & 2) !== 0);
  return cutPile(last, turner, mode);
}
