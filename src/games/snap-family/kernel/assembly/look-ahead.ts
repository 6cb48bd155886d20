/** What the proofs for pure players need, to save, compare and play on from positions. */
import { clearPool, showOnPool } from './piles';
import { MAX_CARDS, MAX_SEATS, rules } from './rules';
import { CARD, countCards, countLiving, POOL, rankAt, seatAt, table } from './table';
import { playGeneralTurns } from './turn';

/** A position: the mover; for each seat its face-up count, its size and its cards; then the pool. */
export const POSITION = memory.data((1 + 2 * MAX_SEATS + MAX_CARDS) * 4, 4);
let cursor: usize = 0;

// @inline
function write(word: i32): void {
  store<i32>(cursor, word);
  cursor += 4;
}

// @inline
function read(): i32 {
  cursor += 4;
  return load<i32>(cursor - 4);
}

/** Writes `POSITION`, and returns its length in words. */
export function encode(): i32 {
  cursor = POSITION;
  write(table.mover.index);
  for (let i = 0; i < rules.players; i++) {
    const seat = seatAt(i);
    write(countCards(seat.start, seat.next));
    write(seat.size);
    for (let at = seat.start; at < seat.end; at += CARD) write(rankAt(at));
  }
  for (let at = POOL; at < table.poolEnd; at += CARD) write(rankAt(at));
  return i32(cursor - POSITION) >> 2;
}

/** The inverse of `encode`. */
export function decode(length: i32): void {
  cursor = POSITION;
  table.mover = seatAt(read());
  for (let i = 0; i < rules.players; i++) {
    const seat = seatAt(i);
    seat.start = seat.home;
    seat.next = seat.home + read() * CARD;
    seat.end = seat.home + read() * CARD;
    for (let at = seat.start; at < seat.end; at += CARD) store<u16>(at, read());
    if (seat.next > seat.start) seat.show(rankAt(seat.next - CARD));
    else seat.showNothing();
  }
  clearPool();
  for (; cursor < POSITION + length * 4; table.poolEnd += CARD) {
    showOnPool(read());
    store<u16>(table.poolEnd, table.poolTop);
  }
  countLiving();
}

/** A cheap function of the position, which spares most comparisons of whole ones. */
export function signature(): i32 {
  const mover = table.mover;
  return (mover.size << 21) ^ (countCards(mover.start, mover.next) << 11) ^ (rankAt(mover.start) << 5) ^ table.poolTop;
}

export function chanceEvents(): i32 {
  return table.chanceEvents;
}

/** Plays one turn that nobody is told of, and returns whether the game goes on. */
export function playUnseenTurn(): bool {
  const events = rules.events;
  rules.events = 0;
  playGeneralTurns(0);
  rules.events = events;
  return table.livingCount > 1;
}
