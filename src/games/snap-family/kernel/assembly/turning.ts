/**
 * Turning cards, one at a time. Each function turns the cards of the present turn, and goes straight on to the next
 * turn for as long as no match can be showing, up to `extra` more turns.
 */

import { FLIP, OVERTURN } from '../layout';
import { logFlip } from './event-log';
import { noteIfEmpty, overturn } from './piles';
import { has, Mode, PLAIN, rules, wants } from './rules';
import { CARD, countCards, markOf, rankAt, Seat, table } from './table';

/** Turns a seat's top face-down card face up, and returns its mark. */
// @inline
function flip(seat: Seat, mode: Mode): i32 {
  if (!has(mode, PLAIN) && (rules.shufflesOverturn || wants(mode, OVERTURN)) && seat.next === seat.end)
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
  return !has(mode, PLAIN) && rules.overturnsAtOnce && seat.next === seat.end;
}

/**
 * Snap. While no match shows, all marks differ, so one word holds them and a turn swaps one bit for another.
 * Returns the marks that show more than once.
 */
// @inline
export function turnInOrder(extra: i32, mode: Mode): i32 {
  let seat = table.mover;
  let shown = table.poolMark;
  let repeated = 0;
  for (let other = seat.left; other !== seat; other = other.left) {
    repeated |= shown & other.mark;
    shown |= other.mark;
  }
  let left = extra;
  table.turners = seat.bit;
  for (;;) {
    const mark = flip(seat, mode);
    repeated |= shown & mark;
    if (repeated !== 0 || left === 0 || mustOverturnAtOnce(seat, mode)) break;
    left--;
    seat = seat.left;
    shown = (shown | mark) ^ seat.mark;
  }
  table.turn += extra - left;
  table.mover = seat;
  table.turners = seat.bit;
  return repeated;
}

/** Speed Snap. Returns the marks that show more than once. */
// @inline
export function turnTogether(extra: i32, mode: Mode): i32 {
  const first = table.firstLiving;
  table.turners = table.livingSeats;
  let repeated = 0;
  let left = extra;
  for (;;) {
    let shown = table.poolMark;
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
  table.turn += extra - left;
  return repeated;
}

/** Easy Snap. It also stops at a player's last card. Returns whether the top two cards match. */
// @inline
export function turnOntoCentre(extra: i32, mode: Mode): bool {
  let seat = table.mover;
  let end = table.poolEnd;
  const lastEnd = end + (min(extra, 1 << 16) + 1) * CARD;
  let beneath = table.poolTop;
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
    seat = seat.left;
  }
  finishTurningOntoCentre(seat, end, rank, mode);
  return rank === beneath;
}

/** Brings the table up to date once the central pile has grown to `end`, with `rank` from `turner` on top. */
// @inline
export function finishTurningOntoCentre(turner: Seat, end: usize, rank: i32, mode: Mode): void {
  table.turn += countCards(table.poolEnd, end) - 1;
  table.poolEnd = end;
  table.poolTop = rank;
  table.mover = turner;
  table.turners = turner.bit;
  noteIfEmpty(turner);
  if (wants(mode, FLIP)) logFlip(turner.index, rank);
}
