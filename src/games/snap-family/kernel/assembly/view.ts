/** What JavaScript reads of the table. Seats count from 0. */
import { CARD, countCards, POOL, rankAt, seatAt, table } from './table';

export function turn(): i32 {
  return table.turn;
}

export function turners(): i32 {
  return table.turners;
}

export function livingSeats(): i32 {
  return table.livingSeats;
}

export function matchRank(): i32 {
  return table.matchRank;
}

export function poolSize(): i32 {
  return countCards(POOL, table.poolEnd);
}

export function poolTop(): i32 {
  return table.poolTop;
}

export function top(seat: i32): i32 {
  return seatAt(seat).top;
}

export function faceUp(seat: i32): i32 {
  return countCards(seatAt(seat).start, seatAt(seat).next);
}

export function cardsHeld(seat: i32): i32 {
  return seatAt(seat).size;
}

/** A hidden card, which only a listener may be shown. */
export function cardAt(seat: i32, place: i32): i32 {
  return rankAt(seatAt(seat).start + place * CARD);
}
