/** The ways in which cards move. */

import { shuffle } from '../../../../kernel/assembly/random';
import { OVERTURN } from '../layout';
import { logOverturn } from './event-log';
import { CARD, CHANCE, countCards, DRIFT, game, markOf, POOL, rankAt, Seat } from './memory';
import { Mode, setup, wants } from './setup';

/** Copies whole blocks of 32 cards, so that nearly every pile takes one pass and no branch on its size. */
// @inline
export function copyCards(from: usize, to: usize, bytes: usize): void {
  let done: usize = 0;
  do {
    const source = from + done;
    const target = to + done;
    const first = v128.load(source);
    const second = v128.load(source, 16);
    const third = v128.load(source, 32);
    const fourth = v128.load(source, 48);
    v128.store(target, first);
    v128.store(target, second, 16);
    v128.store(target, third, 32);
    v128.store(target, fourth, 48);
    done += 64;
  } while (done < bytes);
}

/** Must come before cards go under a face-down pile. It leaves room for a whole pack. */
// @inline
export function makeRoom(seat: Seat): void {
  if (seat.end > seat.home + DRIFT) moveHome(seat);
}

function moveHome(seat: Seat): void {
  const shift = seat.start - seat.home;
  copyCards(seat.start, seat.home, seat.end - seat.start);
  seat.start -= shift;
  seat.next -= shift;
  seat.end -= shift;
}

/** Moves a seat's face-up pile to the address `to`, and returns where it ends there. */
// @inline
export function liftPile(seat: Seat, to: usize): usize {
  const start = seat.start;
  const next = seat.next;
  copyCards(start, to, next - start);
  seat.start = next;
  seat.showNothing();
  return to + next - start;
}

/** Moves the pool to the address `to`, and returns where it ends there. */
// @inline
export function liftPool(to: usize): usize {
  const bytes = game.poolEnd - POOL;
  copyCards(POOL, to, bytes);
  clearPool();
  return to + bytes;
}

// @inline
export function clearPool(): void {
  game.poolEnd = POOL;
  game.poolTop = 0;
  game.poolMark = 0;
}

// @inline
export function showOnPool(rank: i32): void {
  game.poolTop = rank;
  game.poolMark = markOf(rank);
}

// @inline
export function noteIfEmpty(seat: Seat): void {
  if (seat.start === seat.end) game.someoneEmptied = true;
}

/** Cards have changed hands, so what was found about traps no longer holds. */
// @inline
export function postponeTrapCheck(): void {
  game.trapCheckTurn = game.turn + game.patience;
}

/** Returns whether it shuffled. One card cannot be shuffled, and draws no chance. */
export function shufflePile(from: usize, to: usize): bool {
  shuffle<u16>(CHANCE, from, countCards(from, to));
  return countCards(from, to) > 1;
}

/** Turns a face-up pile over, to be its owner's face-down pile. */
export function overturn(seat: Seat, mode: Mode): void {
  const shuffled = setup.shufflesOverturn && shufflePile(seat.start, seat.end);
  seat.next = seat.start;
  seat.showNothing();
  if (wants(mode, OVERTURN)) logOverturn(seat.index, shuffled);
}

/** Moves the top face-down card of `from` under the face-down pile of `to`. */
export function payCard(from: Seat, to: Seat): void {
  makeRoom(to);
  store<u16>(to.end, rankAt(from.next));
  to.end += CARD;
  for (let at = from.next; at > from.start; at -= CARD) store<u16>(at, rankAt(at - CARD));
  from.start += CARD;
  from.next += CARD;
  noteIfEmpty(from);
}
