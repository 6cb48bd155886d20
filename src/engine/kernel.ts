/** What it means to play the games of a table. The engine does that for any rules file, and a kernel for one, fast. */
import type { Values } from '../base/options.js';
import type { Deal, GameEvent } from '../rules/record.js';
import type { Records } from './records.js';

export type Outcome = 'win' | 'draw' | 'endless' | 'capped';

/** One way for a game to end. The reason of an endless game names its proof. */
export interface Ending {
  readonly outcome: Outcome;
  readonly reason: string;
}

export interface Setup {
  readonly players: number;
  readonly rules: Values;
  readonly maxTurns: number;
}

/** Sees a game from above the table, as an observer does. */
export interface EventListener {
  /** The types of event that it wants, where "turn-end" stands for `turnEnded`; null for all. It may be sent more. */
  readonly eventTypes: ReadonlySet<string> | null;
  /** Whether `turnEnded` may be left out for a turn that changes no seat's number of cards. */
  readonly onlyCountsCards?: boolean;
  /** The cards are dealt; `deal` replays them. */
  dealt(deal: Deal): void;
  event(event: GameEvent): void;
  turnEnded(turn: number): void;
}

/** By name: a shared counter's value, or one for each seat. A player is given as their seat, and nobody as 0. */
export type Counters = Readonly<Record<string, number | readonly number[]>>;

/** Plays games at one table, one after another, in the same memory. */
export interface Kernel {
  /** True while a proof tries out play that is no part of the game. */
  readonly isLookingAhead?: boolean;
  listener: Partial<EventListener> | null;
  /** The deal to play, or null to shuffle one for each game. It is read at each call of `playGames`. */
  deal: Deal | null;
  /** After a call for one game: whether it drew a random number after the deal, so that the deal did not decide it. */
  readonly usedRandom: boolean;
  /** Plays `games` games from index `first` into `records` from entry `at`. It leaves `entrant` to the tally. */
  playGames(first: number, games: number, records: Records, at: number): void;
  /** How many cards each seat holds, while the listener's `dealt` or `turnEnded` is being called. */
  cardsHeld(): number[];
  /** Those of a user's rules file, as the last game left them. */
  readCounters?(): Counters;
}

/** Games at one table. The caller plays each seat whose player has no `choose`, or guesses by `ASK_THE_CALLER`. Seats count from 1. */
export interface SteppedPlay {
  /** The deal to play, or null to shuffle one. */
  deal: Deal | null;
  /** The seat that the game waits for; 0 once it is over. */
  readonly seatToMove: number;
  /** Once the game is over: an index into the game's `endings`, and the set of seats that won. */
  readonly ending: number;
  readonly winners: number;
  view(seat: number): object;
  /** Deals game `index`, and plays until one of the caller's seats has a choice or the game is over. */
  start(index: number): void;
  /** Makes a legal move for `seatToMove`, where 1 is a blind call and 0 none, and plays on in the same way. */
  play(move: number): void;
}
