/** One game of a table, told turn by turn. */

import { LIMITS } from '../base/limits.js';
import { parseCount } from '../base/numbers.js';
import { isFailure, unwrap } from '../play/batch.js';
import { Match } from '../play/match.js';
import { findCertificate, type ReplayEntry, type ReplayMessage, streamReplay } from '../play/replay.js';
import { hasUserCode, type Table, unitSize } from '../play/table.js';
import type { GameResult } from '../plugins/observer.js';
import type { Certificate } from '../rules/certificate.js';
import { type GuardOptions, type Limits, resolveLimits } from './limits.js';
import { reopenGame } from './open-game.js';

type Emit = (entry: ReplayEntry) => void;

async function replayHere(table: Table, index: number, emit: Emit): Promise<GameResult> {
  const match = await Match.open(table);
  try {
    return streamReplay(match, index, findCertificate(match, index), emit);
  } finally {
    match.close();
  }
}

/** Replays in a worker thread, so that a hang or an exit ends in the same error as it did in the run. */
async function replayWatched(table: Table, from: number, emit: Emit, limits: Limits): Promise<GameResult> {
  const threads = new (await import('./threads/executor.js')).ThreadExecutor(1, limits);
  try {
    const { result: found, stall } = await threads.run<Certificate | null>({ kind: 'certificate', table, from });
    const certificate = isFailure(found) ? null : found;
    const onMessage = (received: unknown): void => {
      const message = received as ReplayMessage;
      if ('entry' in message) emit(message.entry);
      else process.stderr.write(message.output);
    };
    const task = { kind: 'replay', table, from, certificate } as const;
    const { result } = await threads.run<GameResult>(task, { onMessage, knownStall: stall, isStateful: true });
    return unwrap(table, result);
  } finally {
    await threads.close();
  }
}

/** Plays game `index` alone, and reports it to `emit` as it goes. */
export async function replay(
  table: Table,
  index: number | string,
  emit: Emit,
  options: GuardOptions = {},
): Promise<GameResult> {
  const game = parseCount(index, '--index', 0, LIMITS.games + unitSize(table));
  const limits = resolveLimits(options);
  await reopenGame(table, options);
  return hasUserCode(table) ? replayWatched(table, game, emit, limits) : replayHere(table, game, emit);
}
