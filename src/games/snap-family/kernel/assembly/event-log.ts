/**
 * Events on their way to JavaScript. A call out of the kernel costs more than a turn does, so they are sent in
 * batches, unless a player observes: it is shown the table with each event. Seats count from 0.
 */

import { MAX_SEATS } from '../../../../kernel/layout';
import { FLIP, HEADER_WORDS, OUT, OVERTURN, PAY, RACE, TAKE, TO_POOL, TURN_END, WRONG_CALL } from '../layout';
import { tellEvents } from './host';
import { game, seatAt } from './memory';
import { setup } from './setup';

const HEADER_BYTES = HEADER_WORDS * 4;
/** Small enough to stay in the processor's nearest cache. */
const BATCH_BYTES = 8192;
export const EVENT_LOG = memory.data(BATCH_BYTES + HEADER_BYTES + MAX_SEATS * 8, 16);

let length = 0;
let batchBytes = 0;

/** Also drops whatever a game that threw has left in the log. */
export function setEvents(events: i32, isWatched: bool, tellsQuietTurns: bool, playersObserve: bool): void {
  setup.events = events;
  setup.isWatched = isWatched;
  setup.tellsQuietTurns = tellsQuietTurns;
  batchBytes = playersObserve ? 0 : BATCH_BYTES;
  length = 0;
}

// @inline
export function sendEvents(): void {
  const words = length >> 2;
  length = 0;
  if (words !== 0) tellEvents(words);
}

/** Completes the entry at the end of the log. */
// @inline
function log(type: i32, first: i32 = 0, second: i32 = 0): void {
  store<i32>(length, type, EVENT_LOG);
  store<i32>(length, game.turn, EVENT_LOG + 4);
  setDetail(0, first);
  setDetail(1, second);
  length += HEADER_BYTES + setup.players * 8;
  if (length > batchBytes) sendEvents();
}

// @inline
function setDetail(index: i32, value: i32): void {
  store<i32>(length + index * 4, value, EVENT_LOG + 8);
}

// @inline
export function logFlip(seat: i32, rank: i32): void {
  log(FLIP, seat, rank);
}

export function logOverturn(seat: i32, shuffled: bool): void {
  log(OVERTURN, seat, i32(shuffled));
}

/** `times` holds a float for each seat, and is copied to the entry. */
export function logRace(rank: i32, racers: i32, result: i32, times: usize): void {
  for (let i = 0; i < setup.players; i++)
    store<f64>(length + i * 8, load<f64>(times + i * 8), EVENT_LOG + HEADER_BYTES);
  setDetail(2, result);
  log(RACE, rank, racers);
}

export function logTake(seat: i32, piles: i32, withPool: bool, cards: i32, shuffled: bool): void {
  setDetail(2, i32(withPool));
  setDetail(3, cards);
  setDetail(4, i32(shuffled));
  log(TAKE, seat, piles);
}

export function logToPool(piles: i32): void {
  log(TO_POOL, piles);
}

export function logWrongCall(seat: i32): void {
  log(WRONG_CALL, seat);
}

export function logPay(seat: i32, to: i32): void {
  log(PAY, seat, to);
}

export function logOut(seats: i32): void {
  log(OUT, seats);
}

/** The header is followed by a word for each seat: how many cards it holds. */
// @inline
export function logTurnEnd(): void {
  for (let i = 0; i < setup.players; i++) store<i32>(length + i * 4, seatAt(i).size, EVENT_LOG + HEADER_BYTES);
  log(TURN_END);
}
