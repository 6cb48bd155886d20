/** Plays two tables side by side. They share a seed and a size, so unit k of each has the same deal and streams. */

import type { Records } from '../engine/records.js';
import type { BatchResult } from '../play/batch.js';
import { StrategyError } from '../play/fault.js';
import type { Pair } from '../play/paired-tally.js';
import { type Table, unitSize } from '../play/table.js';
import type { Runner } from '../workers/runner.js';

/** The same whole units at both tables: entry i of each is game `from + i`. */
export interface PairedGames {
  readonly from: number;
  readonly to: number;
  readonly records: Pair<Records>;
}

/**
 * A table's batches. When a strategy fails, the games before the failure still come out first: a test that stops
 * among them must do so however the batches fell.
 */
async function* recordedBatches(runner: Runner, table: Table, from: number, to: number): AsyncGenerator<BatchResult> {
  let done = from;
  try {
    for await (const batch of runner.batches(table, from, to, { records: true })) {
      done = batch.to;
      yield batch;
    }
  } catch (error) {
    if (error instanceof StrategyError) {
      const sound = error.fault.index - (error.fault.index % unitSize(table));
      if (sound > done) yield* runner.batches(table, done, sound, { records: true });
    }
    throw error;
  }
}

function slice({ from, records }: BatchResult, start: number, end: number): Records {
  const columns = Object.entries(records as Records).map(([name, column]) => [
    name,
    column.subarray(start - from, end - from),
  ]);
  return Object.fromEntries(columns);
}

/** Games `from` to `to` of both tables, in order. `onBatch` sees each batch, with 0 or 1 for its table. */
export async function* playPaired(
  runner: Runner,
  tables: Pair<Table>,
  from: number,
  to: number,
  onBatch?: (batch: BatchResult, side: number) => void,
): AsyncGenerator<PairedGames> {
  const sides = tables.map((table) => recordedBatches(runner, table, from, to));
  const batches: BatchResult[] = [];
  try {
    for (let start = from; start < to; ) {
      for (const [side, source] of sides.entries()) {
        if (batches[side]?.to > start) continue;
        batches[side] = (await source.next()).value;
        onBatch?.(batches[side], side);
      }
      const end = Math.min(batches[0].to, batches[1].to);
      yield { from: start, to: end, records: [slice(batches[0], start, end), slice(batches[1], start, end)] };
      start = end;
    }
  } finally {
    for (const source of sides) await source.return(undefined);
  }
}
