import type { Stored } from '../base/stored.js';
import type { certificateSchema } from './certificate-schema.js';

export const CERTIFICATE_FORMAT = { format: 'snaplab-certificate', format_version: 1 } as const;

/** One line of `endless.jsonl`: all that is needed to check, with no seed, that a game never ends. */
export interface Certificate extends Stored<typeof certificateSchema> {
  /** In a game with a second measure of length, such as tricks: `tricks_in` and `loop_tricks`. */
  readonly [count: `${string}_in` | `loop_${string}`]: unknown;
}

/** What a proof takes on trust about the player in one seat. */
export type SeatAssumptions = Certificate['assumptions'][number];

/** A position of a closed class, with the steps of each way in which its next turn, counted as turn 1, can go. */
export type ClassMember = NonNullable<Certificate['closed_class']>[number];
