/** Measures how much memory a table's players keep hold of as they play. */
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { trueTime } from '../../base/spies.js';
import type { Match } from '../../play/match.js';
import { playBatch } from '../../play/play-batch.js';
import { unitSize } from '../../play/table.js';

const WARM_UP_MS = 100;
const MEASURE_MS = 600;
const ENOUGH_BYTES = 100e6;

function bytesInUse(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

function bytesKept(): number {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // Typed arrays are only counted as freed by a second collection.
  collect();
  collect();
  return bytesInUse();
}

/** The bytes kept over a short stretch of games from `from` on. */
export function measureRetainedMemory(match: Match, from: number): number {
  const { table } = match;
  const unit = unitSize(table);
  let next = from - (from % unit);
  const playFor = (ms: number, mostBytes: number): void => {
    const end = trueTime() + ms;
    for (let units = 1; ; units = Math.min(2 * units, 256)) {
      playBatch(match, { table, from: next, to: next + units * unit, wants: {} });
      next += units * unit;
      if (trueTime() > end || (bytesInUse() > mostBytes && bytesKept() > mostBytes)) return;
    }
  };
  playFor(WARM_UP_MS, bytesKept() + ENOUGH_BYTES);
  const before = bytesKept();
  playFor(MEASURE_MS, before + ENOUGH_BYTES);
  return bytesKept() - before;
}
