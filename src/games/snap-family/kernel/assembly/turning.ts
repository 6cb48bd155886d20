/**
 * Turning cards, one at a time. Each function turns the cards of the present turn, and goes straight on to the next
 * turn for as long as no match can be showing, up to `extra` more turns.
 */

import { FLIP, OVERTURN } from '../layout';
import { logFlip } from './event-log';
import { CARD, countCards, game, markOf, rankAt, Seat } from './memory';
import { noteIfEmpty, overturn } from './piles';
import { DUEL, has, Mode, PLAIN, setup, wants } from './setup';

/** Turns a seat's top face-down card face up, and returns its mark. */
// @inline
function flip(seat: Seat, mode: Mode): i32 {
  if (!has(mode, PLAIN) && (setup.shufflesOverturn || wants(mode, OVERTURN)) && seat.next === seat.end)
    overturn(seat, mode);
  // Small piles run out at moments that the processor cannot predict, so this is not a branch.
  const next = seat.next;
  const at = select(seat.start, next, next === seat.end);
  const rank = rankAt(at);
  seat.next = at + CARD;
  seat.show(rank);
  if (wants(mode, FLIP)) logFlip(seat.index, rank);
  return markOf(rank);
}

// @inline
function mustOverturnAtOnce(seat: Seat, mode: Mode): bool {
  return !has(mode, PLAIN) && setup.overturnsAtOnce && seat.next === seat.end;
}

/**
 * Snap. While no match shows, all marks differ, so one word holds them and a turn swaps one bit for another.
 * Returns the marks that show more than once.
 */
// @inline
export function turnInOrder(extra: i32, mode: Mode): i32 {
  let seat = game.mover;
  let shown = game.poolMark;
  let repeated = 0;
  for (let other = seat.left; other !== seat; other = other.left) {
    repeated |= shown & other.mark;
    shown |= other.mark;
  }
  let left = extra;
  game.turners = seat.bit;
  for (;;) {
    const mark = flip(seat, mode);
    repeated |= shown & mark;
    if (repeated !== 0 || left === 0 || mustOverturnAtOnce(seat, mode)) break;
    left--;
    seat = seat.left;
    shown = (shown | mark) ^ seat.mark;
  }
  game.turn += extra - left;
  game.mover = seat;
  game.turners = seat.bit;
  return repeated;
}

/** Speed Snap. Returns the marks that show more than once. */
// @inline
export function turnTogether(extra: i32, mode: Mode): i32 {
  const first = game.firstLiving;
  game.turners = game.livingSeats;
  let repeated = 0;
  let left = extra;
  for (;;) {
    let shown = game.poolMark;
    let ranOut = false;
    let seat = first;
    do {
      const mark = flip(seat, mode);
      repeated |= shown & mark;
      shown |= mark;
      if (mustOverturnAtOnce(seat, mode)) ranOut = true;
      seat = seat.left;
    } while (seat !== first);
    if (repeated !== 0 || left === 0 || ranOut) break;
    left--;
  }
  game.turn += extra - left;
  return repeated;
}

/** Easy Snap. It also stops at a player's last card. Returns whether the top two cards match. */
// @inline
export function turnOntoCentre(extra: i32, mode: Mode): bool {
  let seat = game.mover;
  let following = seat.left;
  let end = game.poolEnd;
  const lastEnd = end + (min(extra, 1 << 16) + 1) * CARD;
  let beneath = game.poolTop;
  let rank: i32;
  for (;;) {
    const next = seat.next + CARD;
    rank = rankAt(next - CARD);
    store<u16>(end, rank);
    end += CARD;
    seat.start = next;
    seat.next = next;
    if (rank === beneath || next === seat.end || end === lastEnd) break;
    beneath = rank;
    const turner = seat;
    seat = following;
    following = has(mode, DUEL) ? turner : seat.left;
  }
  game.turn += countCards(game.poolEnd, end) - 1;
  game.poolEnd = end;
  game.poolTop = rank;
  game.mover = seat;
  game.turners = seat.bit;
  noteIfEmpty(seat);
  if (wants(mode, FLIP)) logFlip(seat.index, rank);
  return rank === beneath;
}
