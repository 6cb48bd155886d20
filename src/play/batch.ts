/** The unit of work: a range of a table's games goes in, and a tally comes out. */

import { EXIT, InputError, messageOf, SnaplabError } from '../base/errors.js';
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

/** An error that is meant for the user, in a form that can cross threads and queues. */
export interface ErrorData {
  readonly error: { readonly message: string; readonly exitCode: number; readonly details: string[] };
}

/** Why a batch has no result. */
export type BatchFailure = { readonly fault: Fault } | ErrorData;

export function toErrorData(thrown: unknown): ErrorData {
  const { exitCode = EXIT.failed, details = [] } = (thrown ?? {}) as Partial<SnaplabError>;
  return { error: { message: messageOf(thrown), exitCode, details } };
}

export function isFailure(result: unknown): result is BatchFailure {
  return typeof result === 'object' && result !== null && ('fault' in result || 'error' in result);
}

/** The answer, or else the error thrown again. */
export function unwrapError<Answer>(result: Answer | ErrorData): Answer {
  if (!isFailure(result)) return result;
  const { message, exitCode, details } = (result as ErrorData).error;
  if (exitCode !== EXIT.badInput) throw new SnaplabError(message, exitCode, details);
  throw Object.assign(new InputError(message), { details });
}

/** The answer, or else the failure as an error. */
export function unwrap<Answer>(table: Table, result: Answer | BatchFailure): Answer {
  if (isFailure(result) && 'fault' in result) throw new StrategyError(table, result.fault);
  return unwrapError(result);
}
