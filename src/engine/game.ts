/** What a game offers to the rest of snaplab. Every `Game` is made from a rules file. */
import type { Options, Values } from '../base/options.js';
import type { Encoder } from '../players/encoder.js';
import type { Seating } from '../players/seating.js';
import type { Family } from '../players/strategy.js';
import type { Deal, GameEvent } from '../rules/record.js';
import type { State } from '../rules/state/state.js';
import type { Engine } from './engine.js';
import type { Ending, Kernel, Setup, SteppedPlay } from './kernel.js';
import type { Theory } from './theory.js';

export type { Deal, GameEvent, Json, Position, Step } from '../rules/record.js';
export type { Ending, EventListener, Kernel, Outcome, Setup, SteppedPlay } from './kernel.js';

/** What the learning environment needs of a game. */
export interface Learning {
  /** The versions of its observation. The first is the default. */
  readonly observations: readonly number[];
  /** Returns a function that gives the encoder for one seat of such a table. */
  prepareEncoders(table: Pick<Setup, 'players' | 'rules'>, version: number): () => Encoder<object>;
  createSteppedGame(setup: Setup, seating: Seating): SteppedPlay;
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
  readonly players: { readonly min: number; readonly max: number; readonly default: number; readonly step?: number };
  /** Who plays it, or null for a game without choices. `method` is the one that each player must have. */
  readonly strategies: {
    readonly family: Family;
    readonly method: string;
    readonly default: string;
    /** In a game with both choices and races: the default strategy for the races. */
    readonly reflexes?: string;
  } | null;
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
  /** Plays the rules file. A kernel hands it the games that only a proof can settle. */
  createEngine(setup: Setup, seating: Seating): Engine;
  /** Only built-in games have a kernel. `deal` is null when each game shuffles its own. */
  createKernel?(setup: Setup, seating: Seating, deal: Deal | null): Kernel;
  /** Null for a game with neither choices nor races. */
  readonly learning: Learning | null;
  /** One of this game's events, in plain words. */
  narrate(event: GameEvent): string;
  /** Why nobody can get out of a trap, in plain words. */
  explain(reason: string): string;
  /** The game at one table with no cards on it and no players at it. `rules` holds every option, resolved. */
  createState(players: number, rules: Values): State;
  createTheory(rules: Values): Theory;
  /** Refuses a handicap that cannot be dealt. `shares` is the number of cards for each player. */
  checkShares(shares: readonly number[], players: number, rules: Values): void;
}
