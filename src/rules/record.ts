/** The plain data in which a game is written down. */

/** Piles of card codes, top card first, as `--deal` lists them. */
export type Deal = readonly (readonly number[])[];

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** The whole state between two turns, hidden cards included, as certificates store it. */
export type Position = { readonly [key: string]: Json };

/** One call, choice or piece of chance: with the deal, a game's steps decide everything. Seats count from 1. */
export type Step =
  /** Each seat's time, null for no call, and who won: null after a tie that nobody won, or when nobody called. */
  | { readonly turn: number; readonly race: readonly (number | null)[]; readonly winner: number | null }
  /** The seat that called wrongly. */
  | { readonly turn: number; readonly wrong: number }
  /** Two or more cards as a shuffle left them, the one that comes first leading. */
  | { readonly turn: number; readonly shuffle: readonly string[] }
  /** How a probability came out ("yes" or "no"), the card that was taken blind, or the next "seat 2" of equal callers. */
  | { readonly turn: number; readonly pick: string }
  /** A move chosen from two or more different ones: a card's name, or "draw". */
  | { readonly turn: number; readonly move: string };

/** Something that happened in the open. Each family of games has its own types of event. */
export interface GameEvent {
  readonly type: string;
  /** The turn in which it happened, from 1. */
  readonly turn: number;
}
