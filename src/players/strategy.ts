import type { Options, Values, ValuesOf } from '../base/options.js';
import type { Random } from '../random/random.js';

/**
 * The player interface of each family of games, by family name.
 * Each family adds its own entry from its own folder.
 */
// biome-ignore lint/suspicious/noEmptyInterface: filled in by declaration merging
export interface Families {}

export type Family = keyof Families;

/** What every family's player may do besides its one required method. */
export interface PlayerBase<View, Event> {
  /** Called after each deal, before anything else. A player that remembers must forget here. */
  reset?(view: View, random: Random): void;
  /** Called for everything that happens in the open. Leave it out unless you need it: it slows the whole table. */
  observe?(event: Event, view: View): void;
  /** Called when the player will not be used again, to release what it holds. */
  close?(): void;
}

/** What a strategy knows when it makes a player. */
export interface PlayerContext<Params = Values, Data = unknown> {
  readonly params: Params;
  /** What the strategy's `load` returned. */
  readonly data: Data;
  readonly game: string;
  /** The game's own family, for a strategy that plays several. */
  readonly family?: Family;
  /** Whether the game comes from a user's rules file, and so may differ from the built-in games in any way. */
  readonly isVariant?: boolean;
  readonly players: number;
  /** Every rule option, resolved. */
  readonly rules: Values;
  /** The full path of each file that the strategy's `uses` named. */
  readonly files?: Readonly<Record<string, string>>;
}

/** A trait holds always, never (the default), or for some parameters and rules. */
export type Trait<Params> = boolean | ((params: Params, rules: Values) => boolean);

/** What a strategy declares about its players. Proofs assume all but the last, and certificates list them. */
export interface Traits {
  /** Acts on the present position alone: no random draws, memory, history or turn count. */
  readonly pure: boolean;
  /** Never calls in a race. */
  readonly neverCalls: boolean;
  /** Calls blind only when there will be a match. It is left out unless it is true. */
  readonly guessesRight?: boolean;
  /** May look at hidden cards. Every report says so. */
  readonly cheats: boolean;
}

export interface Strategy<F extends Family = Family, Declared extends Options = Options, Data = unknown> {
  readonly name: string;
  /** One sentence, shown by `snaplab list`. */
  readonly description: string;
  /** Which games it plays: `snap` stands for Snap, Speed Snap and Easy Snap, and `choices` for any game with choices. */
  readonly family: F | readonly F[];
  /** Of a built-in: raised whenever it plays differently, so that no folder mixes two behaviours. The default is 1. */
  readonly version?: number;
  /** Why it plays only the built-in games, and refuses a rules file. It completes the sentence "it ...". */
  readonly needsExactRules?: string;
  readonly params?: Declared;
  readonly pure?: Trait<ValuesOf<Declared>>;
  readonly neverCalls?: Trait<ValuesOf<Declared>>;
  readonly guessesRight?: Trait<ValuesOf<Declared>>;
  readonly cheats?: boolean;
  /** False promises that it never calls `view.sample` or `view.seen`, which spares its table their upkeep. */
  readonly imagines?: boolean;
  /** The data files that its play depends on, relative to its own file. A run records their hashes. */
  uses?(params: ValuesOf<Declared>): readonly string[];
  /**
   * Runs before any game, once in each thread that needs it: the place to read a file or to refuse a combination
   * of parameters by throwing. `isNew` is true while a spec is checked, and false when its games are played or replayed.
   */
  load?(params: ValuesOf<Declared>, context: { readonly isNew: boolean }): Data | Promise<Data>;
  /** Makes one entrant's player, which then plays many games, in any seat. */
  create(context: PlayerContext<ValuesOf<Declared>, Data>): Families[F];
}

/** Returns its argument. It is there so that TypeScript infers the types of `params` and of the player. */
export function defineStrategy<
  F extends Family,
  const Declared extends Options = Record<never, never>,
  Data = undefined,
>(strategy: Strategy<F, Declared, Data>): Strategy<F, Declared, Data> {
  return strategy;
}
