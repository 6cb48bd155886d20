/** What a replay reports. All of it is plain data, and is what `--json` prints. */

import type { GameEvent, Position } from '../../engine/game.js';
import type { GameResult } from '../../plugins/observer.js';
import type { PileContents } from '../../rules/state/position.js';

/** What an asked strategy would do. `scores` is by move, and is empty if it gave none. */
export interface Answer {
  readonly move: string;
  readonly scores: Readonly<Record<string, number>>;
}

/** The rules offered a seat some moves. Its player was asked only if there were two or more. */
export interface Choice {
  readonly seat: number;
  readonly legal: readonly string[];
  /** Null when there was no legal move. */
  readonly move: string | null;
  /** How many of the turn's events came before it. */
  readonly after_events: number;
  readonly asked?: Answer;
}

/** Cards that came into a hand unseen by the others. `event` is a place in the turn's events. */
export interface DrawnCards {
  readonly event: number;
  readonly seat: number;
  readonly cards: readonly string[];
}

export interface TurnEntry {
  readonly type: 'turn';
  readonly turn: number;
  /** The events as sentences, and the same events as data. */
  readonly events: readonly string[];
  readonly data: readonly GameEvent[];
  /** How many cards each seat holds afterwards; null for a turn that a fault cut short. */
  readonly cards: readonly number[] | null;
  /** With `hands`: every pile before the turn, and the cards drawn in it. */
  readonly piles?: readonly PileContents[];
  readonly drawn?: readonly DrawnCards[];
  /** With `hands` or `ask`. */
  readonly choices?: readonly Choice[];
}

export type ReplayEntry =
  | {
      readonly type: 'deal';
      readonly deal: string;
      /** The entrant in each seat. */
      readonly entrants: readonly number[];
      /** The cards that lie face up before the first turn. */
      readonly opening: readonly PileContents[];
      /** The name of each code that stands for a card in the events' data. */
      readonly card_names: readonly string[];
    }
  | TurnEntry
  /** From here on the game cannot end. The turns that follow are one lap, where the proof has one. */
  | {
      readonly type: 'trap';
      readonly turn: number;
      readonly position: Position;
      readonly loop_turns: number | string | null;
    }
  | {
      readonly type: 'end';
      readonly result: GameResult;
      readonly counter: Readonly<Record<string, number>>;
      /** For an endless game: why nobody can get out, and whether a whole lap was shown. */
      readonly explanation: string | null;
      readonly lap_cut_short: boolean;
      /** The result's `reason` in plain words, if the game has any for it. */
      readonly meaning: string | null;
    };

/** Which turns to report, both ends included, and in what detail. */
export interface ReplayScope {
  readonly from: number;
  readonly to: number;
  readonly hands: boolean;
  readonly choices: boolean;
}
