/** The state of the game in play. It lies at fixed addresses, so nothing is allocated. */

import { STREAM_BYTES, Stream } from '../../../../kernel/assembly/random';
import { MAX_CARDS, MAX_SEATS } from '../../../../kernel/layout';
import { SEAT_BYTES } from '../layout';
import { setup } from './setup';

/** A card is its rank, from 1, in two bytes. */
export const CARD = 2;
/** Vectors read and write past the ends of a pile, by less than this. */
const MARGIN = 64 * CARD;
export const PACK_BYTES = MAX_CARDS * CARD + MARGIN;
/** How far a seat's cards drift, as they leave at the front and join at the back, before they are moved home. */
export const DRIFT = (MAX_CARDS + 256) * CARD;
const SEAT_REGION = DRIFT + PACK_BYTES;

/** The pool, or the central pile of Easy Snap, in the order laid. */
export const POOL = memory.data(PACK_BYTES, 16);
const SEAT_CARDS = memory.data(PACK_BYTES + MAX_SEATS * SEAT_REGION, 16) + PACK_BYTES;

/** An entrant. The kernel plays an ex-Gaussian one itself, and calls JavaScript for any other. */
@unmanaged
export class Player {
  mu: f64;
  sigma: f64;
  tau: f64;
  miss: f64;
  falseCall: f64;
  ownCard: f64;
  perPile: f64;
  fatigue: f64;
  fatigueTurns: f64;
  share: i32;
  isExternal: bool;
  /** Whether its time in a race is a draw from its distribution and nothing more. */
  isSimple: bool;
  isPure: bool;
  /** False if it lacks `looksUntilWrongCall`, or its `falseCall` is 0. */
  mayCallWrongly: bool;
  neverCalls: bool;
}

/**
 * One seat. Its face-up pile lies from `start` to `next` in the order laid, and its face-down pile from there to `end`.
 * So turning a card advances `next`, and turning the face-up pile over sets it back to `start`.
 */
@unmanaged
export class Seat {
  /** Room for its random stream. */
  streamWords: v128;
  // Views read these four, as `layout.ts` says.
  start: usize;
  next: usize;
  end: usize;
  /** The rank on show, 0 for none, and its mark. */
  top: i32;
  mark: i32;
  /** The next seat that is still in. */
  left: Seat;
  index: i32;
  /** This seat as a member of a set of seats. */
  bit: i32;
  home: usize;
  player: Player;
  /** The look at which it next calls wrongly. */
  wrongLook: i32;

  // @inline
  get stream(): Stream {
    return changetype<usize>(this);
  }

  // @inline
  get size(): i32 {
    return countCards(this.start, this.end);
  }

  // @inline
  show(rank: i32): void {
    this.top = rank;
    this.mark = markOf(rank);
  }

  // @inline
  showNothing(): void {
    this.top = 0;
    this.mark = 0;
  }
}

export const SEATS = memory.data(MAX_SEATS * SEAT_BYTES, 16);

@unmanaged
class Game {
  // What views read, in the order of `layout.ts`. `turners` are the seats that turned a card in this turn.
  turn: i32;
  turners: i32;
  livingSeats: i32;
  matchRank: i32;
  poolTop: i32;
  poolEnd: usize;

  /** Between turns, who is to move. During one, whose left is next: the turner, or the last winner of a race. */
  mover: Seat;
  /** The lowest seat that is in, and how many are. */
  firstLiving: Seat;
  livingCount: i32;
  /** Those that were in before the latest seats went out. */
  formerSeats: i32;
  poolMark: i32;
  /** The sets of seats whose players are of each kind. */
  externalSeats: i32;
  simpleSeats: i32;
  pureSeats: i32;
  silentSeats: i32;
  carelessSeats: i32;
  /** The seats that may yet make a wrong call that costs something. */
  wrongCallers: i32;
  /** Looks with no match are numbered from 1; this is the first at which somebody calls wrongly. */
  nextWrongLook: i32;
  looksWithMatch: i32;
  /** When to look for a trap, and how long after cards last changed hands that is. */
  trapCheckTurn: i32;
  patience: i32;
  /** Set when a seat loses its last card, so that the seats are not searched after every look. */
  someoneEmptied: bool;
}

export const GAME = memory.data(offsetof<Game>(), 16);
export const game = changetype<Game>(GAME);
/** The stream for shuffles of piles, and for lots. */
export const CHANCE = memory.data(STREAM_BYTES, 16);

// @inline
export function seatAt(index: i32): Seat {
  return changetype<Seat>(SEATS + index * SEAT_BYTES);
}

/** The lowest member of a set of seats. */
// @inline
export function lowestSeat(seats: i32): Seat {
  return seatAt(ctz(seats));
}

// @inline
export function rankAt(address: usize): i32 {
  return load<u16>(address);
}

// @inline
export function countCards(from: usize, to: usize): i32 {
  return i32((to - from) >>> 1);
}

/**
 * A rank's mark is one bit of a word, so that a whole table is compared at once. Ranks 32 apart share a mark:
 * different marks prove that there is no match, and equal ones only call for a closer look.
 */
// @inline
export function markOf(rank: i32): i32 {
  return 1 << rank;
}

/** Chooses without a branch, for choices that are a toss-up and that the processor would often guess wrong. */
// @inline
export function selectSeat(ifTrue: Seat, ifFalse: Seat, condition: bool): Seat {
  return changetype<Seat>(select<usize>(changetype<usize>(ifTrue), changetype<usize>(ifFalse), condition));
}

/** Works out who is in, and who is to each seat's left. */
export function countLiving(): void {
  let living = 0;
  for (let i = 0; i < setup.players; i++) living |= i32(seatAt(i).start !== seatAt(i).end) << i;
  game.livingSeats = living;
  game.livingCount = popcnt(living);
  game.someoneEmptied = false;
  let left = lowestSeat(living | (1 << (MAX_SEATS - 1)));
  game.firstLiving = left;
  for (let i = setup.players - 1; i >= 0; i--) {
    const seat = seatAt(i);
    seat.left = left;
    left = selectSeat(seat, left, (living & seat.bit) !== 0);
  }
}

/** How many face-up piles there are to watch, the pool included. */
export function pilesShowing(): i32 {
  let piles = i32(game.poolEnd !== POOL);
  for (let i = 0; i < setup.players; i++) piles += i32(seatAt(i).top !== 0);
  return piles;
}

for (let i = 0; i < MAX_SEATS; i++) {
  seatAt(i).index = i;
  seatAt(i).bit = 1 << i;
  seatAt(i).home = SEAT_CARDS + i * SEAT_REGION;
}
