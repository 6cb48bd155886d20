/** The unit of work: a range of a table's games goes in, and a tally comes out. */
import type { Records } from '../games/game.js';
import type { Fault } from './fault.js';
import type { Table } from './table.js';
import type { Tally } from './tally.js';

/** What a batch should bring back besides its tally. */
export interface Wants {
  /** Each game's result, as `Records`. */
  readonly records?: boolean;
  /** Each game's line of games.csv. */
  readonly rows?: boolean;
  /** Certificates of up to this many endless games, the first by index. */
  readonly certificates?: number;
}

/** Games `from` up to, but not including, `to`. Both are multiples of the table's unit. */
export interface Batch {
  readonly table: Table;
  readonly from: number;
  readonly to: number;
  readonly wants: Wants;
}

export type { Records };

export interface BatchResult {
  readonly from: number;
  readonly to: number;
  readonly tally: Tally;
  readonly records: Records | null;
  readonly rows: Uint8Array | null;
  /** Lines of endless.jsonl, without their line ends. */
  readonly certificates: readonly string[];
  /** How long the games took. It sizes later batches, and never reaches a result. */
  readonly milliseconds: number;
}

/** Why a batch has no result: a player's fault, or an error meant for the user. */
export type BatchFailure =
  | { readonly fault: Fault }
  | { readonly error: { readonly message: string; readonly exitCode: number; readonly details: string[] } };

/** Plays batches somewhere: on threads, or through a queue. */
export interface Executor {
  /** How many batches it can play at the same time. It may change as workers come and go. */
  readonly capacity: number;
  /** How many games are planned in all, so far. It is only a hint. */
  expect?(games: number): void;
  play(batch: Batch): Promise<BatchResult | BatchFailure>;
  close(): Promise<void>;
}
