/** What a player of Snap, Speed Snap or Easy Snap sees and does. Seats and ranks count from 1. */

import type { PlayerBase } from '../../players/strategy.js';
import type { Random } from '../../random/random.js';

/** What `react` returns to let a match pass. */
export const NO_CALL = Infinity;

/** What one seat can see. It is live: read it during a call, and copy what you want to keep. */
export interface SnapView {
  readonly seat: number;
  readonly players: number;
  /** The turn in progress, from 1; 0 before the first. A pure player may not read it. */
  readonly turn: number;
  /** Whether this player turned a card in this turn. */
  readonly justTurned: boolean;
  /** How many face-up piles there are to watch, the pool included. */
  readonly pilesShowing: number;
  /** The rank being raced for; 0 outside a race. */
  readonly matchRank: number;
  /** The snap pool, or the central pile of Easy Snap: its size, and its top rank (0 when it is empty). */
  readonly poolSize: number;
  readonly poolTop: number;
  isIn(seat: number): boolean;
  /** The rank on top of a seat's face-up pile; 0 when it has none. */
  top(seat: number): number;
  faceUp(seat: number): number;
  faceDown(seat: number): number;
  /** A counter of the rules file. Leave `seat` out for a shared one. One that holds a player gives their seat, or 0. */
  counter(name: string, seat?: number): number;
}

/** What a player sees between two turns, with what a perfect memory would add. A pure player has no memory. */
export interface GuessView extends SnapView {
  /** Whether a seat turns a card in the turn to come. */
  isTurning(seat: number): boolean;
  /** The ranks of a seat's face-up pile from the bottom, or for 0 of the pool. */
  laid(seat: number): number[];
  /** The ranks of a seat's face-down pile from the top, with 0 for each card that has not been seen and followed. */
  remembered(seat: number): number[];
  /** The rank that a seat will turn next, by that memory, or 0. It foresees a pile being turned over only under `overturn=in-order`. */
  next(seat: number): number;
  /** The turns since anybody last called. */
  readonly quietTurns: number;
}

/** Whether the turn to come will show a card of a rank that then lies on another pile. `next` gives 0 if it cannot tell. */
export function foreseesMatch(view: GuessView, next: (seat: number) => number = (seat) => view.next(seat)): boolean {
  const { players, poolTop } = view;
  for (let seat = 1; seat <= players; seat++) {
    const rank = view.isTurning(seat) ? next(seat) : 0;
    if (rank === 0) continue;
    if (rank === poolTop) return true;
    for (let other = 1; other <= players; other++) {
      if (other !== seat && rank === (view.isTurning(other) ? next(other) : view.top(other))) return true;
    }
  }
  return false;
}

/** All that happens in the open, in order. */
export type SnapEvent = { readonly turn: number } & (
  | /** A card is turned onto the seat's own face-up pile, or in Easy Snap onto the central one. */
  { readonly type: 'flip'; readonly seat: number; readonly rank: number }
  /** A face-up pile becomes its owner's face-down pile. */
  | { readonly type: 'overturn'; readonly seat: number; readonly shuffled: boolean }
  /** `calls` holds each seat's time, or null for no call. */
  | {
      readonly type: 'race';
      readonly rank: number;
      readonly calls: readonly (number | null)[];
      readonly result: 'won' | 'tie' | 'no-call';
      readonly winner: number | null;
    }
  /** The face-up piles of the seats in `piles`, in that order, then the pool if `pool`, go under a face-down pile. */
  | {
      readonly type: 'take';
      readonly seat: number;
      readonly piles: readonly number[];
      readonly pool: boolean;
      readonly cards: number;
      readonly shuffled: boolean;
    }
  /** After a tie, the face-up piles of these seats go onto the pool, in this order. */
  | { readonly type: 'to-pool'; readonly piles: readonly number[] }
  | { readonly type: 'wrong-call'; readonly seat: number }
  /** It comes before all else in its turn, but after everybody has guessed. */
  | { readonly type: 'blind-call'; readonly seat: number }
  /** The top face-down card of `seat` goes, unseen, under the face-down pile of `to`. */
  | { readonly type: 'pay'; readonly seat: number; readonly to: number }
  | { readonly type: 'out'; readonly seat: number }
);

export interface SnapPlayer extends PlayerBase<SnapView, SnapEvent> {
  /** The player's time in a race, in milliseconds from 0 up, or `NO_CALL`. Without it, the reflexes are the default's. */
  react?(view: SnapView, random: Random): number;
  /**
   * Asked before each turn. True calls as the card lands: the player's time is 0 in each race of that turn, and each
   * look with no match makes it a wrong call.
   */
  guess?(view: GuessView, random: Random): boolean;
  /**
   * How many looks with no match the player lets pass before it calls wrongly: 0 means at the very next one.
   * It is asked after the deal and after each of its wrong calls. A player that answers Infinity, or lacks this
   * method, is never asked again in that game, which is how proofs know that it never calls wrongly.
   */
  looksUntilWrongCall?(view: SnapView, random: Random): number;
}

declare module '../../players/strategy.js' {
  interface Families {
    snap: SnapPlayer;
  }
}
