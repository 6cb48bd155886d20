/** The unit of work: a range of a table's games goes in, and a tally comes out. */

import { SnaplabError } from '../base/errors.js';
import type { Records } from '../engine/records.js';
import { type Fault, StrategyError } from './fault.js';
import type { Table } from './table.js';
import type { Tally } from './tally.js';

/** What a batch should bring back besides its tally. */
export interface Wants {
  /** Each game's result, as `Records`. */
  readonly records?: boolean;
  /** Each game's line of games.csv. */
  readonly rows?: boolean;
  /** Each choice's line of decisions.jsonl, with this version of the observation. */
  readonly decisions?: number;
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

export interface BatchResult {
  readonly from: number;
  readonly to: number;
  readonly tally: Tally;
  readonly records: Records | null;
  readonly rows: Uint8Array | null;
  readonly decisions?: Uint8Array;
  /** Lines of endless.jsonl, without their line ends. */
  readonly certificates: readonly string[];
  /** How long the games took. It sizes later batches, and never reaches a result. */
  readonly milliseconds: number;
}

/** Why a batch has no result: a player's fault, or an error meant for the user. */
export type BatchFailure =
  | { readonly fault: Fault }
  | { readonly error: { readonly message: string; readonly exitCode: number; readonly details: string[] } };

export function isFailure(result: unknown): result is BatchFailure {
  return typeof result === 'object' && result !== null && ('fault' in result || 'error' in result);
}

/** The answer, or else the failure as an error. */
export function unwrap<Answer>(table: Table, result: Answer | BatchFailure): Answer {
  if (!isFailure(result)) return result;
  if ('fault' in result) throw new StrategyError(table, result.fault);
  throw new SnaplabError(result.error.message, result.error.exitCode, result.error.details);
}
