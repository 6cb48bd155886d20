/** One game of a table, told turn by turn. */
import { LIMITS } from '../base/limits.js';
import { parseCount } from '../base/numbers.js';
import type { Certificate } from '../games/certificate.js';
import type { GameResult } from '../plugins/observer.js';
import { answerOf, Guard, hasUserCode, isFailure } from './threads/executor.js';
import { type GuardOptions, type Limits, resolveLimits } from './limits.js';
import { Match } from '../play/match.js';
import { foresee, type ReplayEntry, type ReplayMessage, tell } from '../play/replay.js';
import { type Table, unitSize } from '../play/table.js';

export type { ReplayEntry };

type Emit = (entry: ReplayEntry) => void;

async function replayHere(table: Table, index: number, emit: Emit): Promise<GameResult> {
  const match = await Match.open(table);
  try {
    return tell(match, index, foresee(match, index), emit);
  } finally {
    match.close();
  }
}

/** Replays in a worker thread, so that a hang or an exit ends in the same error as it did in the run. */
async function replayWatched(table: Table, from: number, emit: Emit, limits: Limits): Promise<GameResult> {
  const watchdog = new (await import('./threads/watchdog.js')).Watchdog(1);
  const guard = new Guard(watchdog, limits);
  try {
    const { result: foreseen, stall } = await guard.run<Certificate | null>({ kind: 'foresee', table, from });
    const certificate = isFailure(foreseen) ? null : foreseen;
    const onMessage = (received: unknown): void => {
      const message = received as ReplayMessage;
      if ('entry' in message) emit(message.entry);
      else process.stderr.write(message.output);
    };
    const task = { kind: 'tell', table, from, certificate } as const;
    const { result } = await guard.run<GameResult>(task, { onMessage, knownStall: stall, isStateful: true });
    return answerOf(table, result);
  } finally {
    await watchdog.close();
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
  return hasUserCode(table) ? replayWatched(table, game, emit, limits) : replayHere(table, game, emit);
}
