import type { Values } from '../base/options.js';
import type { Position, Step } from '../rules/record.js';

export const CERTIFICATE_FORMAT = { format: 'snaplab-certificate', format_version: 1 } as const;

/** What a proof takes on trust about the player in one seat. */
export interface SeatAssumptions {
  readonly seat: number;
  readonly strategy: string;
  /** Only for a user's module that has the name of a built-in. */
  readonly module?: boolean;
  readonly pure: boolean;
  readonly never_calls: boolean;
  /** From the trap on, it makes no wrong call that costs anything. */
  readonly never_calls_wrongly: boolean;
}

/** A position of a closed class, with the steps of each way in which its next turn, counted as turn 1, can go. */
export interface ClassMember {
  readonly position: Position;
  readonly branches: readonly (readonly Step[])[];
}

/** One line of `endless.jsonl`: all that is needed to check, with no seed, that a game never ends. */
export interface Certificate {
  readonly format: typeof CERTIFICATE_FORMAT.format;
  readonly format_version: number;
  readonly game: string;
  /** The game's index in its run. A label, not a claim. */
  readonly index: number;
  readonly players: number;
  /** Every rule option, resolved. */
  readonly rules: Values;
  /** Whether the deal is a shuffle of the pack that the rules describe, or was given with `--deal`. */
  readonly deal_source: 'shuffled' | 'given';
  readonly deal: string;
  /** Only under a handicap: how many of the shuffled cards each seat was dealt. */
  readonly shares?: readonly number[];
  readonly assumptions: readonly SeatAssumptions[];
  /** The kind of proof. */
  readonly reason: string;
  /** The turns played before `position`. */
  readonly turns_in: number;
  /** The steps of those turns. */
  readonly way_in: readonly Step[];
  /** For a loop, the first position that lies on it; otherwise the position in which the proof holds. */
  readonly position: Position;
  /** The shortest lap, as a decimal string past 2^53; null when the proof needs no loop. */
  readonly loop_turns: number | string | null;
  /** The steps of one lap of a cycle, their turns counted on from `turns_in`. */
  readonly lap: readonly Step[];
  /** Only in a proof by closed class. */
  readonly closed_class?: readonly ClassMember[];
  /** In a game with a second measure of length, such as tricks: `tricks_in` and `loop_tricks`. */
  readonly [count: `${string}_in` | `loop_${string}`]: unknown;
}
