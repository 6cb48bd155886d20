/** Finding the matches on show, and moving the cards after each race. */

import { MAX_SEATS } from '../../../../kernel/layout';
import { TAKE, TIED, TO_POOL } from '../layout';
import { logTake, logToPool } from './event-log';
import { countCards, game, lowestSeat, Seat, seatAt } from './memory';
import { liftPile, liftPool, makeRoom, noteIfEmpty, postponeTrapCheck, showOnPool, shufflePile } from './piles';
import { race } from './race';
import { DUEL, has, Mode, PLAIN, setup, wants } from './setup';

/** Puts the face-up piles of the seats in `piles`, from the winner's round to the left, and then the pool, under. */
// @inline
function take(winner: Seat, piles: i32, withPool: bool, mode: Mode): void {
  makeRoom(winner);
  const from = winner.end;
  let end = from;
  if (has(mode, DUEL) && piles === game.livingSeats) {
    end = liftPile(winner.left, liftPile(winner, end));
    noteIfEmpty(winner.left);
  } else {
    // Seats below the winner's move to the upper half of the word, so that the lowest bit is always the next pile.
    const bit = winner.bit;
    for (let rest = (piles & -bit) | ((piles & (bit - 1)) << MAX_SEATS); rest !== 0; rest &= rest - 1) {
      const seat = seatAt(ctz(rest) & (MAX_SEATS - 1));
      end = liftPile(seat, end);
      winner.end = end;
      noteIfEmpty(seat);
    }
  }
  if (withPool) end = liftPool(end);
  winner.end = end;
  const shuffled = !has(mode, PLAIN) && setup.shufflesPickup && shufflePile(from, end);
  game.mover = winner;
  postponeTrapCheck();
  if (wants(mode, TAKE)) logTake(winner.index, piles, withPool, countCards(from, end), shuffled);
}

// @inline
function sendToPool(rank: i32, piles: i32, mode: Mode): void {
  let end = game.poolEnd;
  for (let rest = piles; rest !== 0; rest &= rest - 1) {
    const seat = lowestSeat(rest);
    end = liftPile(seat, end);
    noteIfEmpty(seat);
  }
  game.poolEnd = end;
  showOnPool(rank);
  postponeTrapCheck();
  if (wants(mode, TO_POOL)) logToPool(piles);
}

// @inline
function hasSeveral(set: i32): bool {
  return (set & (set - 1)) !== 0;
}

/** Races for `rank`, which shows on the piles of the seats in `piles`, and perhaps on the pool. */
// @inline
function settleMatch(rank: i32, piles: i32, withPool: bool, mode: Mode): void {
  const result = race(rank, mode);
  const takesPiles = i32(hasSeveral(piles)) | i32(setup.poolWinTakesPile);
  if (result >= 0) take(seatAt(result), select(piles, 0, takesPiles), withPool, mode);
  else if (result === TIED) sendToPool(rank, piles, mode);
}

// @inline
function seatsShowing(rank: i32): i32 {
  const first = game.firstLiving;
  let seats = 0;
  let seat = first;
  do {
    seats |= select(seat.bit, 0, seat.top === rank);
    seat = seat.left;
  } while (seat !== first);
  return seats;
}

// @inline
function seatsWithMarks(marks: i32): i32 {
  const first = game.firstLiving;
  let seats = 0;
  let seat = first;
  do {
    seats |= select(seat.bit, 0, (seat.mark & marks) !== 0);
    seat = seat.left;
  } while (seat !== first);
  return seats;
}

/**
 * Races for every match among the `repeated` marks, and says whether there was one.
 * The pool's match comes first, then the others by their lowest seat.
 */
// @inline
export function settleMatches(repeated: i32, mode: Mode): bool {
  let suspects = seatsWithMarks(repeated);
  // Mostly there is one repeated mark, and no two ranks of the pack share a mark, so the suspects are the match.
  const isCertain = setup.areMarksExact && !hasSeveral(repeated);
  let isPoolSuspect = (repeated & game.poolMark) !== 0;
  let raced = false;
  while (suspects !== 0) {
    const rank = select(game.poolTop, lowestSeat(suspects).top, isPoolSuspect);
    const piles = isCertain ? suspects : seatsShowing(rank);
    suspects &= ~piles;
    if (popcnt(piles) + i32(isPoolSuspect) > 1) {
      settleMatch(rank, piles, isPoolSuspect, mode);
      raced = true;
    }
    isPoolSuspect = false;
  }
  return raced;
}

/** As `settleMatches`. Two piles and the pool can show only one match, and the mover has a card on show. */
// @inline
export function settleDuel(mode: Mode): bool {
  const first = game.mover;
  const second = first.left;
  const pool = game.poolTop;
  const isPair = first.top === second.top;
  const rank = select(first.top, pool, isPair);
  const piles = select(first.bit, 0, first.top === rank) | select(second.bit, 0, second.top === rank);
  if (i32(piles === 0) | i32(rank === 0)) return false;
  settleMatch(rank, piles, rank === pool, mode);
  return true;
}

/** Easy Snap's race for the central pile, which a tie leaves where it is. */
// @inline
export function settleCentre(mode: Mode): void {
  const result = race(game.poolTop, mode);
  if (result >= 0) take(seatAt(result), 0, true, mode & ~DUEL);
}
