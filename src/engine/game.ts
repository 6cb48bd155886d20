/** What a game offers to the rest of snaplab. Every `Game` is made from a rules file. */
import type { Options, Values } from '../base/options.js';
import type { Encoder } from '../players/encoder.js';
import type { Seating } from '../players/seating.js';
import type { Family } from '../players/strategy.js';
import type { PileKind } from '../rules/definition.js';
import type { Deal, GameEvent, Position, Step } from '../rules/record.js';
import type { ClassMember } from './certificate.js';
import type { Model } from './model.js';
import type { Records } from './records.js';

export type { Deal, GameEvent, Json, Position, Step } from '../rules/record.js';

export type Outcome = 'win' | 'draw' | 'endless' | 'capped';

/** One way for a game to end. The reason of an endless game names its proof. */
export interface Ending {
  readonly outcome: Outcome;
  readonly reason: string;
}

/** Sees a game from above the table. The engine builds no events when there is no watcher. */
export interface Watcher {
  /** The cards are dealt; `deal` replays them. */
  dealt(deal: Deal): void;
  /** A watcher that leaves this out saves the cost of building events. */
  event?(event: GameEvent): void;
  step(step: Step): void;
  /** A seat was offered the different moves `legal`, and made `move`, or had none. */
  chose?(seat: number, legal: readonly string[], move: string | null): void;
  /** A turn is complete, so the engine's `position()` and `cardsHeld()` are meaningful. */
  turnEnded(turn: number): void;
  /** A turn in which the watcher knows that somebody calls. The game's own proofs are not tried before it. */
  readonly knownCallTurn?: number;
}

/** A pile and the names of its cards. `seat` is its owner, or 0. A face-up pile has its top last, a face-down one first. */
export interface PileContents {
  readonly pile: string;
  readonly kind: PileKind;
  readonly seat: number;
  readonly cards: readonly string[];
}

export interface Setup {
  readonly players: number;
  readonly rules: Values;
  readonly maxTurns: number;
}

/** Plays games at one table, one after another, in the same memory. */
export interface Engine {
  /** The deal to play, or null to shuffle one from the deal stream. */
  deal: Deal | null;
  watcher: Watcher | null;
  /** Plays the game that the seating is set to, and returns an index into the game's `endings`. */
  play(): number;
  /** Plays one more turn of a game that has not ended, or was stopped as endless. False once the game is over. */
  playTurn(): boolean;
  /** Of the last game: its length, its winning seat (from 1; 0 for none), and the game's extra `counter`. */
  readonly turns: number;
  readonly winner: number;
  readonly count: number;
  /** The set of seats that were out when the last game stopped. If all were, those that were out before its last turn. */
  readonly seatsOut: number;
  /** True while a proof tries out play that is no part of the game. */
  readonly isLookingAhead?: boolean;
  position(): Position;
  /** The position as at most 2,048 words, which is much cheaper. Returns how many were written. */
  encode(words: Int32Array): number;
  /** How many cards each seat holds. */
  cardsHeld(): number[];
  /** What the proof rests on, once a game was stopped as endless. A watched game stops as soon as it is trapped. */
  trap?(): Trap;
  /** The class that a game was just proved unable to leave. */
  closedClass?(): ClassMember[];
  /** How many cards each seat was dealt in the last game, if a handicap made that differ from the usual deal. */
  unequalShares?(): number[] | undefined;
}

/** In place of an ending: the game has stopped for a seat's choice. */
export const WAITING: number = -1;

/** An engine that can stop at a choice, so that a learner can answer it later. */
export interface SteppingEngine extends Engine {
  /** Each seat's live view. */
  readonly views: readonly object[];
  /** The seat, from 1, that the game is waiting for. */
  readonly chooser: number;
  /** The name of each kind of card, by its code. */
  readonly cardNames: readonly string[];
  /** Every pile as it is now, even within a turn. */
  listPiles(): PileContents[];
  /** Deals the game that the seating is set to. */
  start(): void;
  /** Plays on to the game's ending, or gives `WAITING` at the choice of a player that has no `choose`. */
  playUntilChoice(): number;
  /** Makes that choice, which must be legal, and plays on in the same way. */
  resume(move: number): number;
}

/** Games at one table. The caller plays each seat whose player has no `choose`. Seats count from 1. */
export interface SteppedPlay {
  /** The deal to play, or null to shuffle one. */
  deal: Deal | null;
  /** The seat that the game waits for; 0 once it is over. */
  readonly seatToMove: number;
  /** Once the game is over: an index into the game's `endings`, and the winning seat or 0. */
  readonly ending: number;
  readonly winner: number;
  view(seat: number): object;
  /** Deals game `index`, and plays until one of the caller's seats has a choice or the game is over. */
  start(index: number): void;
  /** Makes a legal move for `seatToMove`, and plays on in the same way. */
  play(move: number): void;
}

/** What the learning environment needs of a game with choices. */
export interface Learning {
  /** The versions of its observation. The first is the default. */
  readonly observations: readonly number[];
  /** Returns a function that gives the encoder for one seat of such a table. */
  prepareEncoders(table: Pick<Setup, 'players' | 'rules'>, version: number): () => Encoder<object>;
  createSteppedGame(setup: Setup, seating: Seating): SteppedPlay;
}

/** The part of a watcher that an observer needs. */
export interface EventListener extends Required<Pick<Watcher, 'dealt' | 'event' | 'turnEnded'>> {
  /** The types of event that it wants, where "turn-end" stands for `turnEnded`; null for all. It may be sent more. */
  readonly eventTypes: ReadonlySet<string> | null;
  /** Whether `turnEnded` may be left out for a turn that changes no seat's number of cards. */
  readonly onlyCountsCards?: boolean;
}

/** Plays the same games as the engine, fast. Replays and certificates need more, and use the engine. */
export interface Kernel {
  /** As for an engine. */
  readonly isLookingAhead?: boolean;
  listener: EventListener | null;
  /** The deal to play, or null to shuffle one for each game. It is read at each call of `playGames`. */
  deal: Deal | null;
  /** After a call for one game: whether it drew a random number after the deal, so that the deal did not decide it. */
  readonly usedRandom: boolean;
  /** Plays `games` games from index `first` into `records` from entry `at`. It leaves `entrant` to the tally. */
  playGames(first: number, games: number, records: Records, at: number): void;
  /** How many cards each seat holds, while the listener's `dealt` or `turnEnded` is being called. */
  cardsHeld(): number[];
}

export interface Trap {
  /** The length of one lap, where arithmetic gives it. */
  readonly loopTurns: bigint | null;
  /** The seats, from 1, that can no longer make a wrong call that costs anything. */
  readonly neverCallWrongly: readonly number[];
}

export interface Game {
  readonly name: string;
  /** Raised whenever a seed gives other games than before, so that no folder mixes two behaviours. The default is 1. */
  readonly version?: number;
  readonly title: string;
  readonly description: string;
  /** Whether it comes from a user's rules file. Nothing that holds only for a built-in game may then be assumed. */
  readonly isVariant: boolean;
  /** What `--rule` may set. */
  readonly ruleOptions: Options;
  readonly players: { readonly min: number; readonly max: number; readonly default: number };
  /** Who plays it, or null for a game without choices. `method` is the one that each player must have. */
  readonly strategies: { readonly family: Family; readonly method: string; readonly default: string } | null;
  readonly endings: readonly Ending[];
  /** What the endings' reasons mean, in a few words each. A rules file's own reasons may have none. */
  readonly meanings: Readonly<Record<string, string>>;
  /** The name of a second measure of length, such as "tricks". */
  readonly counter?: string;
  /** Settles `auto` values and refuses a table that cannot be dealt. */
  resolveRules(rules: Values, players: number, deal: Deal | null): Values;
  /** The milliseconds that one turn takes at a real table, if the rules say. */
  turnMs?(rules: Values): number;
  /** Two tables get the same shuffled deals from one seed exactly when this is the same for both. */
  packOf(rules: Values, players: number): string;
  parseDeal(text: string, rules: Values): Deal;
  formatDeal(deal: Deal): string;
  /** How many players a deal is for. */
  seatsIn(deal: Deal): number;
  createEngine(setup: Setup, seating: Seating): SteppingEngine;
  /** Plays the rules file as a kernel would. A kernel hands it the games that only a proof can settle. */
  createRulesKernel(setup: Setup, seating: Seating): Kernel;
  /** Only built-in games have a kernel. `deal` is null when each game shuffles its own. */
  createKernel?(setup: Setup, seating: Seating, deal: Deal | null): Kernel;
  /** Null for a game in which nobody chooses a move. */
  readonly learning: Learning | null;
  /** One of this game's events, in plain words. */
  narrate(event: GameEvent): string;
  /** Why nobody can get out of a trap, in plain words. */
  explain(reason: string): string;
  /** The rules at one table, for `verify` and `solve`. `rules` holds every option, resolved. */
  createModel(players: number, rules: Values): Model;
  /** Refuses a handicap that cannot be dealt. `shares` is the number of cards for each player. */
  checkShares(shares: readonly number[], players: number, rules: Values): void;
}
