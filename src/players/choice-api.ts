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
  /** The name of every move that the game can offer: each kind of card by its code, the words, then `self`, `left-1`... */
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
  /** What the rules' `wins` says of a move; false if they have none. */
  wins(move: number): boolean;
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
  /** Makes the deal fit all that this seat has seen in the game, and not only the present position. */
  readonly recall?: boolean;
  /** With `recall`, false ignores what the others have shown that they lack, as by having no legal card. */
  readonly readDraws?: boolean;
}

/** An imagined game, stopped at a choice. */
export interface Sample {
  /** The seat that has the choice; 0 once the game is over, or has gone 1,000 turns without one. */
  readonly seatToMove: number;
  /** What a seat sees while a choice is open. The default is `seatToMove`. */
  view(seat?: number): ChoiceView;
  /** Makes a move, and plays on to the next choice. */
  play(move: number, random: Random): void;
  copy(): Sample;
  /**
   * Tries `move` and plays on to the end, and leaves the sample where it is. It returns the winning seat (`seatToMove`,
   * if that is one of several), or 0 after a draw or `maxTurns` turns. `policy` moves for every seat; without one, moves
   * are picked evenly.
   */
  playOut(move: number, random: Random, options?: PlayOutOptions): number;
  /** These three tell of the last `play` or `playOut`. The first is false if it stopped short of an ending. */
  readonly hasEnded: boolean;
  readonly winners: readonly number[];
  /** An equal share of 1 for each winner, or else for all who were still in. */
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
