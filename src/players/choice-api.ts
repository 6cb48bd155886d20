/** What a player of any game with choices sees and does. Seats count from 1. */
import type { Random } from '../random/random.js';
import type { Parts } from '../rules/definition.js';
import type { GameEvent } from '../rules/record.js';
import type { PlayerBase } from './strategy.js';

/** What one seat can see. It is live: read it during a call, and copy what you want to keep. */
export interface ChoiceView {
  readonly seat: number;
  readonly players: number;
  /** The turn in progress, from 1; 0 before the first. A pure player may not read it. */
  readonly turn: number;
  readonly mover: number;
  /** The name of every move that the game can offer: each kind of card by its code, then the moves that are words. */
  readonly actions: readonly string[];
  /** How many of `actions` are cards. */
  readonly cardKinds: number;
  /** The piles and counters that each player has, and those on the table, as the rules file declares them. */
  readonly each: Parts;
  readonly shared: Parts;
  /** How many legal moves this seat has; 0 when it has no choice to make. Cards that are alike count singly. */
  readonly moveCount: number;
  /** Legal move `i`, as an index into `actions`. */
  move(i: number): number;
  moves(): number[];
  isIn(seat: number): boolean;
  /** Leave `seat` out for a shared pile or counter. */
  size(pile: string, seat?: number): number;
  /** The codes of a pile's cards, with the top of a face-up pile last; null if this seat cannot see them. */
  cards(pile: string, seat?: number): number[] | null;
  /**
   * As `cards`, with what this seat remembers: each card of a hidden pile that it saw and could follow there, and null
   * for each of the others. In a hand the known cards come first. A pure player may not ask.
   */
  seen(pile: string, seat?: number): (number | null)[];
  /** A counter that holds a player gives their seat, or 0. */
  counter(name: string, seat?: number): number;
  /** The present position, with all the cards that this seat cannot see dealt anew. Call it from `choose`. */
  sample(random: Random, options?: SampleOptions): Sample;
}

export interface SampleOptions {
  /** Leaves the cards that `seen` gives where they are. */
  readonly recall?: boolean;
}

/** An imagined game, stopped at the choice that is open. */
export interface Sample {
  /**
   * Makes `move` and plays on, and returns the winning seat, or 0 after a draw or `maxTurns` turns. `policy` moves for
   * every seat; without one, moves are picked evenly. Each call starts from the same position.
   */
  playOut(move: number, random: Random, options?: PlayOutOptions): number;
  /** Whether the last playout reached an ending, and was not cut short at `maxTurns`. */
  readonly hasEnded: boolean;
  /** A seat's score in the last playout: 1 for its winner, or else an equal share of 1 for all who were still in. */
  score(seat: number): number;
}

export interface PlayOutOptions {
  readonly policy?: Pick<ChoicePlayer, 'choose'>;
  /** 1,000 by default. */
  readonly maxTurns?: number;
}

/** Its events are `TableEvent`s, or those of the game's own family where it has one. */
export interface ChoicePlayer extends PlayerBase<ChoiceView, GameEvent> {
  /** One of the view's legal moves. A player is asked only when it has two or more different ones. */
  choose(view: ChoiceView, random: Random): number;
  /**
   * Only for `replay --ask`, which calls it for each legal move straight after `choose`: how good the player found
   * that move, with higher better, or null if it has no figure. It must change nothing.
   */
  score?(move: number, view: ChoiceView): number | null;
}

declare module './strategy.js' {
  interface Families {
    choices: ChoicePlayer;
  }
}
