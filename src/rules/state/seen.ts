/**
 * Who has seen which card. A pile holds each card as one number: its code, and above that the set of seats that know it
 * to be in that place, although the pile hides it from them. A seat forgets a card as soon as it cannot follow it, so
 * what it knows never depends on a card that it has not seen.
 */

import type { PileKind } from '../definition.js';
import { listSeats } from './seat-set.js';

const CODE_BITS = 11;
export const CODE_MASK = (1 << CODE_BITS) - 1;

export const codeOf = (card: number): number => card & CODE_MASK;
export const seenBy = (card: number): number => card >> CODE_BITS;
export const markSeen = (card: number, seats: number): number => card | (seats << CODE_BITS);
const forget = (card: number, seats: number): number => card & ~(seats << CODE_BITS);

/** A pile, as far as it matters here. */
export interface Cards {
  readonly kind: PileKind;
  readonly size: number;
  /** The set of seats that see all of it. */
  readonly viewers: number;
  at(index: number): number;
  set(index: number, card: number): void;
}

function forgetAll(pile: Cards, seats: number): void {
  for (let i = 0; i < pile.size; i++) pile.set(i, forget(pile.at(i), seats));
}

/** Whoever knew of such a card in the hand must take it that this was the one to leave. */
function forgetOneCopy(hand: Cards, left: number): void {
  let seats = ~seenBy(left);
  for (let i = 0; i < hand.size; i++) {
    const card = hand.at(i);
    if (codeOf(card) !== codeOf(left)) continue;
    hand.set(i, forget(card, seats));
    seats &= ~seenBy(card);
  }
}

/** Returns a card that has just left `from` as it arrives in `to`. `wasPicked` if it was chosen, and not the top one. */
export function followCard(card: number, from: Cards, to: Cards, wasPicked: boolean): number {
  const isInPlainSight = from.kind === 'face-up' || from.size === 0 || (from.kind === 'face-down' && !wasPicked);
  if (isInPlainSight) return markSeen(card, from.viewers);
  if (from.kind === 'hand') forgetOneCopy(from, card);
  if (from.kind === 'face-down') forgetAll(from, ~0);
  else if (to.kind !== 'face-up') forgetAll(from, ~to.viewers);
  return markSeen(codeOf(card), from.viewers);
}

/** Returns a card as it arrives in `to`, when all of `from` goes there. */
export function followPile(card: number, from: Cards, to: Cards): number {
  // A hand is laid down in order, so the place of one card would tell of the others.
  const isLost = from.kind === 'hand' && to.kind !== 'hand' && from.size > 1;
  return markSeen(isLost ? codeOf(card) : card, from.viewers);
}

/** Each of the set of `seats` sees `count` cards of one kind in the pile: in a hand, first those that it knows already. */
export function showCopies(pile: Cards, code: number, count: number, seats: number): void {
  const places = Array.from({ length: pile.size }, (_, i) => i).filter((i) => codeOf(pile.at(i)) === code);
  for (const seat of listSeats(seats)) {
    const isKnown = (i: number): number => Number(pile.kind === 'hand' && isKnownTo(seat, pile, i));
    const shown = places.toSorted((a, b) => isKnown(b) - isKnown(a)).slice(0, count);
    for (const i of shown) pile.set(i, markSeen(pile.at(i), 1 << (seat - 1)));
  }
}

export function isKnownTo(seat: number, pile: Cards, index: number): boolean {
  return (((pile.viewers | seenBy(pile.at(index))) >> (seat - 1)) & 1) === 1;
}

/** The code of each card that `seat` knows, and null for each of the others. In a hand the known ones come first. */
export function listSeen(seat: number, pile: Cards): (number | null)[] {
  const codes = Array.from({ length: pile.size }, (_, i) => (isKnownTo(seat, pile, i) ? codeOf(pile.at(i)) : null));
  return pile.kind === 'hand' ? codes.sort((a, b) => Number(a === null) - Number(b === null)) : codes;
}
