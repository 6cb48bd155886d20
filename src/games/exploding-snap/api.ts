/** What a player of Exploding Snap sees and does. Seats count from 1. */

import type { PlayerBase } from '../../players/strategy.js';
import type { Random } from '../../random/random.js';
import type { GuessView } from '../snap-family/api.js';
import type { Card } from './cards.js';
import type { ExplodingRules } from './rules.js';

/** A card to play, or `DRAW`. */
export type Move = number;

/** The move that draws a card in place of playing one, where `mustPlay=false` allows it. */
export const DRAW: Move = 73;

/** What one seat can see. It is live: read it during a call, and copy what you want to keep. */
export interface ExplodingView {
  readonly seat: number;
  readonly players: number;
  readonly rules: ExplodingRules;
  /** True when the game comes from a user's rules file, and so may differ from Exploding Snap in any way. */
  readonly isVariant?: boolean;
  /** The turn in progress, from 1; 0 before the first. A pure player may not read it. */
  readonly turn: number;
  readonly top: Card;
  /** The seat that leads the round; 0 when nobody does. */
  readonly leader: number;
  readonly stockSize: number;
  readonly pileSize: number;
  /** How many legal moves this seat has; 0 when it is not to move. Two Dervishes count as two. */
  readonly moveCount: number;
  /** Legal move `i`, for `i` from 0 to `moveCount` - 1. Dervishes come after the other cards, and `DRAW` last. */
  move(i: number): Move;
  /** The legal moves as a new array: handier than `move`, and slower. */
  moves(): Move[];
  /** Whether playing `move` now would win the game. */
  wins(move: Move): boolean;
  handSize(seat: number): number;
  /** A counter of the rules file. Leave `seat` out for a shared one. One that holds a player gives their seat, or 0. */
  counter(name: string, seat?: number): number;
  /** Only in a game that also has races. */
  readonly racing?: GuessView;
  /** This seat's cards as a new array, in order of their codes. */
  hand(): Card[];
  /** This seat's cards of one suit (0 to 3) as bits: bit `rank - 1` is set for each. */
  suitBits(suit: number): number;
  /** How many Dervishes this seat holds. */
  readonly dervishes: number;
  /** Card `i` of the pile, from 0 at the bottom. All of them were played in the open. */
  pileCard(i: number): Card;
  /** The cards that exist in this game, in order of their codes: all 76, unless `--deal` names fewer. */
  readonly pack: readonly Card[];
  /** Another seat's cards. Only a strategy that declares `cheats` may ask. */
  peek(seat: number): Card[];
}

/** All that happens in the open, in order. An event is reported once it has happened. */
export type ExplodingEvent = { readonly turn: number } & (
  | /** `leader` is who leads after it, 0 for nobody; `drawn` is set when the rules played a card just drawn. */
  {
      readonly type: 'play';
      readonly seat: number;
      readonly card: Card;
      readonly leader: number;
      readonly drawn: boolean;
    }
  /** `forced`: the table can tell that the seat held no legal card, as it can under `mustPlay`. `cards` is 1, or 0 when there was none to draw. */
  | { readonly type: 'draw'; readonly seat: number; readonly forced: boolean; readonly cards: number }
  /** An empty hand was filled with `cards` cards. A reshuffle part of the way through is reported before it. */
  | { readonly type: 'refill'; readonly seat: number; readonly cards: number }
  /** The pile, less its top card, became the stock. `drawnBefore` cards of a refill came from the old stock. */
  | { readonly type: 'reshuffle'; readonly cards: readonly Card[]; readonly drawnBefore: number }
);

export interface ExplodingPlayer extends PlayerBase<ExplodingView, ExplodingEvent> {
  /** One of the view's legal moves. A player is asked only when it has two or more different ones. */
  choose(view: ExplodingView, random: Random): Move;
  /**
   * Only for `replay --ask`, which calls it for each legal move straight after `choose`: how good the player found
   * that move, with higher better, or null if it has no figure. It must change nothing.
   */
  score?(move: Move, view: ExplodingView): number | null;
}

declare module '../../players/strategy.js' {
  interface Families {
    'exploding-snap': ExplodingPlayer;
  }
}
