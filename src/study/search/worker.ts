/** What a search's worker thread runs. */
import { EXIT, messageOf, type SnaplabError } from '../../base/errors.js';
import { loadRewinder } from '../../games/rewind.js';
import type { BatchFailure } from '../../run/batch.js';
import { faultOf } from '../../run/fault.js';
import { Match } from '../../run/match.js';
import { endPrograms } from '../../strategy/program.js';
import { Climb } from './climb.js';
import type { Haul, Task } from './finds.js';
import { Window } from './window.js';

export interface Order {
  readonly task: Task;
  readonly buffer: SharedArrayBuffer;
}

/** A pool serves one search, and so one table. */
let match: Match | undefined;

async function climb({ task, buffer }: Order): Promise<Haul | BatchFailure> {
  const window = new Window(buffer);
  match ??= await Match.open(task.table, window.currentCall);
  const rewinder = await loadRewinder(match.game);
  try {
    return new Climb(match, rewinder, task, match.game.strategies === null ? null : window).run();
  } catch (error) {
    return { fault: faultOf(error, window.currentCall) };
  }
}

export default async function work(order: Order): Promise<Haul | BatchFailure> {
  try {
    return await climb(order);
  } catch (error) {
    const { exitCode = EXIT.failed, details = [] } = (error ?? {}) as Partial<SnaplabError>;
    return { error: { message: messageOf(error), exitCode, details } };
  }
}

/** Lets the players release what they hold. */
export function release(): void {
  match?.close();
  endPrograms();
}
