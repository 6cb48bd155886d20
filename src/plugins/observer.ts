/** The API for a user's own measures: a module that sees each game and yields numbers. */

import type { Values } from '../base/options.js';
import type { Counters } from '../engine/kernel.js';
import type { FileRef } from './file-refs.js';

/** What an observer sees: every public event of the game, and the kinds below. Seats count from 1. */
export type ObservedEvent<Event> =
  | Event
  /** Before the first turn: the whole deal, as `--deal` takes it, and how many cards each seat holds. */
  | { readonly type: 'deal'; readonly turn: 0; readonly deal: string; readonly cards: readonly number[] }
  /** After each turn: how many cards each seat holds. */
  | { readonly type: 'turn-end'; readonly turn: number; readonly cards: readonly number[] }
  /** Only if `events` lists it: how many cards each seat holds after the deal, and after each turn that changes that. */
  | { readonly type: 'cards'; readonly turn: number; readonly cards: readonly number[] };

export interface GameResult {
  readonly index: number;
  readonly outcome: 'win' | 'draw' | 'endless' | 'capped';
  readonly reason: string;
  /** Null for an endless game. */
  readonly turns: number | null;
  /** Null unless one seat won alone. */
  readonly winnerSeat: number | null;
  readonly winnerEntrant: number | null;
  readonly winnerSeats: readonly number[];
  readonly winnerEntrants: readonly number[];
}

/** Where several have won, reading `winnerSeat` or `winnerEntrant` stops the run. */
export interface ObservedResult extends GameResult {
  /** Those of your rules file, as the game left them. */
  readonly counters: Counters;
}

/** A measure that is left out, or null, is not defined for that game. True and false count as 1 and 0. */
export type Measured<Name extends string = string> = { readonly [Key in Name]?: number | boolean | null };

export type MeasureRange = readonly [min: number, max: number];

/** What is known about a measure's values lets its interval allow for those that have not come up. */
export interface MeasureDeclaration {
  /** One line that says what it is. */
  readonly help: string;
  /** Every value is 0 or 1, or a boolean. */
  readonly rate?: boolean;
  /** Every value lies in this range, ends included. */
  readonly range?: MeasureRange;
}

export interface GameObserver<Event, Name extends string = string> {
  observe?(event: ObservedEvent<Event>): void;
  finish(result: ObservedResult): Measured<Name>;
}

export interface Observer<Event = { readonly type: string; readonly turn: number }, Name extends string = string> {
  readonly name: string;
  /** Each measure's name, with one line that says what it is, or with a declaration. */
  readonly measures: Readonly<Record<Name, string | MeasureDeclaration>>;
  /** The types of event that `observe` gets. Asking for few lets a run skip the turns in which none of them happens. */
  readonly events?: readonly (ObservedEvent<Event> & { readonly type: string })['type'][];
  /** The data files that its measures depend on, relative to its own file. A run records their hashes. */
  uses?(): readonly string[];
  /** Called before each game, so that nothing is carried from one to the next. */
  create(table: { readonly game: string; readonly players: number; readonly rules: Values }): GameObserver<Event, Name>;
}

/** An observer at a table, as plain data. */
export interface ObserverRef extends FileRef {
  readonly name: string;
  readonly measures: readonly string[];
  /** For each measure, its declared range or null. It is left out if no measure has one. */
  readonly ranges?: readonly (MeasureRange | null)[];
  /** The files that its `uses` named. */
  readonly files?: Readonly<Record<string, FileRef>>;
}

export function declaredRange(declared: string | MeasureDeclaration): MeasureRange | null {
  const { rate, range } = Object(declared) as MeasureDeclaration;
  return rate ? [0, 1] : (range ?? null);
}
