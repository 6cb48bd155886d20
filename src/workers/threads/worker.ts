/** What a worker thread runs. */

import { LRUCache } from 'lru-cache';
import { InputError, messageOf } from '../../base/errors.js';
import { startSpying } from '../../base/spies.js';
import { listFrames, unbundle } from '../../base/stack.js';
import { quote } from '../../base/text.js';
import { type BatchFailure, type BatchResult, toErrorData } from '../../play/batch.js';
import { modulesOf } from '../../play/entrant.js';
import { createEntrantFault, placeOf, RULES } from '../../play/fault.js';
import { Match } from '../../play/match.js';
import { playBatch } from '../../play/play-batch.js';
import { type Table, unitSize } from '../../play/table.js';
import { keepBundle } from '../../plugins/bundle.js';
import { loadVariant } from '../../plugins/load-game.js';
import { endPrograms, shareOutPrograms, supervisePrograms } from '../../plugins/program.js';
import type { Task } from './tasks.js';
import { refuseUnseeded, status, watch } from './this-thread.js';
import type { UncaughtError, UncaughtErrorTracker } from './uncaught-errors.js';
import type { TaskMessage } from './watched-thread.js';
import { captureOutput, log, NOWHERE, printTo, STDERR } from './worker-output.js';

supervisePrograms(status.programs, log);
let uncaughtErrors: UncaughtErrorTracker | undefined;

/** Studies interleave their tables, so the latest few stay set up. */
const matches = new LRUCache<string, Match>({
  max: 8,
  dispose: ({ contestants }) => watch.close(contestants),
});
/** How long a replay waits for a timer that may throw. A run does not wait: it meets such errors as it goes on. */
const REPLAY_PATIENCE_MS = 1000;

async function matchFor(table: Table): Promise<Match> {
  const key = JSON.stringify(table);
  const match = matches.get(key) ?? (await Match.open(table, watch));
  matches.set(key, match);
  return match;
}

function blameUncaughtError(task: Task, { error, origin }: UncaughtError): BatchFailure {
  const what = `left a timer or a promise behind that threw: ${messageOf(error)}`;
  if (!('table' in task)) throw new InputError(`the ${task.what} ${quote(task.module.path)} ${what}`);
  const { table, from } = task;
  const files = listFrames(error).map(({ path }) => path);
  const modules = table.entrants.map((entrant) => modulesOf([entrant]).map(({ path }) => path));
  const named = modules.findIndex((paths) => paths.some((path) => files.includes(path)));
  const entrant = origin?.entrant ?? (named >= 0 ? named : modules.findIndex(({ length }) => length > 0)) + 1;
  return { fault: createEntrantFault(table, entrant, origin?.index ?? from, what, placeOf(error)) };
}

/** Lines of files are moved to the main thread. A copy would leave them here as well, until some later collection. */
async function handOver(answer: unknown): Promise<unknown> {
  const { rows, decisions } = (answer ?? {}) as Partial<BatchResult>;
  const buffers = [rows, decisions].flatMap((bytes) => bytes?.buffer ?? []);
  if (buffers.length === 0) return answer;
  const { move, transferableSymbol, valueSymbol } = await import('piscina');
  return move({ [transferableSymbol]: buffers, [valueSymbol]: answer } as never);
}

export default async function work({ task, owner, hasUserCode, bundles }: TaskMessage): Promise<unknown> {
  try {
    bundles.forEach(keepBundle);
    if (hasUserCode && uncaughtErrors === undefined) {
      captureOutput();
      // For the stack traces that users' code prints.
      Error.prepareStackTrace = (error, sites) =>
        unbundle([Error.prototype.toString.call(error), ...sites].join('\n    at '));
      uncaughtErrors = new (await import('./uncaught-errors.js')).UncaughtErrorTracker(status);
      startSpying({ onUse: refuseUnseeded });
    }
    if ('table' in task) status.begin(owner, task.from, unitSize(task.table));
    else status.begin(owner, 0, 1);
    printTo(task.kind === 'batch' ? STDERR : NOWHERE);
    const file = 'table' in task ? task.table.game_file : undefined;
    if ('table' in task && file !== undefined) {
      await watch.setUp(RULES, () => loadVariant(file, task.table.game));
      status.watchRules(true);
    }
    const answer =
      task.kind === 'batch'
        ? playBatch(await matchFor(task.table), task)
        : await (await import('./tasks.js')).perform(task);
    status.currentCall[0] = 0;
    status.watchRules(false);
    const uncaught = await uncaughtErrors?.settle(owner, task.kind === 'replay' ? REPLAY_PATIENCE_MS : 0);
    return uncaught === undefined || 'fault' in Object(answer)
      ? await handOver(answer)
      : blameUncaughtError(task, uncaught);
  } catch (error) {
    status.currentCall[0] = 0;
    status.watchRules(false);
    return toErrorData(error);
  } finally {
    // An environment's games are still in progress.
    if (task.kind !== 'environment') shareOutPrograms();
    // The answer travels on another channel than a replay's entries, and must not overtake them.
    status.awaitReader(0);
  }
}

/** The last task of a thread that has programs. */
export function release(): void {
  endPrograms();
}
