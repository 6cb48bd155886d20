/** What a worker thread runs. */
import { workerData } from 'node:worker_threads';
import { EXIT, InputError, messageOf, type SnaplabError } from '../../base/errors.js';
import { quote } from '../../base/text.js';
import { endPrograms, shareOutPrograms, supervisePrograms } from '../../plugins/program.js';
import type { BatchFailure, BatchResult } from '../../play/batch.js';
import { Board } from '../../play/worker-status.js';
import { faultBy, isInStack, placeOf } from '../../play/fault.js';
import type { Match } from '../../play/match.js';
import { playBatch } from '../../play/play-batch.js';
import { type Table, unitSize } from '../../play/table.js';
import type { Envelope } from './tasks.js';
import { captureOutput, log, NOWHERE, printTo, STDERR } from './worker-output.js';
import { closeWatched, openWatched } from './worker-players.js';
import type { Stray, Strays } from './uncaught-errors.js';

const board = new Board(workerData);
supervisePrograms(board.programs, log);
let strays: Strays | undefined;

/** Studies interleave their tables, so the latest few stay set up. */
const MOST_MATCHES = 8;
const matches = new Map<string, Match>();
/** How long a replay waits for a timer that may throw. A run does not wait: it meets such errors as it goes on. */
const REPLAY_PATIENCE_MS = 1000;

async function matchFor(table: Table): Promise<Match> {
  const key = JSON.stringify(table);
  const match = matches.get(key) ?? (await openWatched(table, board));
  matches.delete(key);
  matches.set(key, match);
  for (const [oldKey, old] of [...matches].slice(0, -MOST_MATCHES)) {
    closeWatched(old.contestants, board);
    matches.delete(oldKey);
  }
  return match;
}

async function perform(task: Envelope['task']): Promise<unknown> {
  printTo(task.kind === 'batch' ? STDERR : NOWHERE);
  if (task.kind === 'batch') return playBatch(await matchFor(task.table), task);
  return (await import('./worker-tasks.js')).perform(task, board);
}

function blameStray(task: Envelope['task'], { error, origin }: Stray): BatchFailure {
  const what = `left a timer or a promise behind that threw: ${messageOf(error)}`;
  if (!('table' in task)) throw new InputError(`the ${task.what} ${quote(task.module.path)} ${what}`);
  const { table, from } = task;
  const stack = String((error as Error | null)?.stack);
  const modules = table.entrants.map(({ module }) => module?.path);
  const named = modules.findIndex((path) => path !== undefined && isInStack(stack, path));
  const entrant = origin?.entrant ?? (named >= 0 ? named : modules.findIndex(Boolean)) + 1;
  return { fault: faultBy(table, entrant, origin?.index ?? from, what, placeOf(error)) };
}

/** Rows are moved to the main thread. A copy would leave them here as well, until some later collection. */
async function handOver(answer: unknown): Promise<unknown> {
  const rows = (answer as Partial<BatchResult> | null | undefined)?.rows;
  if (!rows) return answer;
  const { move, transferableSymbol, valueSymbol } = await import('piscina');
  return move({ [transferableSymbol]: [rows.buffer], [valueSymbol]: answer } as never);
}

export default async function work({ task, owner, hasUserCode }: Envelope): Promise<unknown> {
  try {
    if (hasUserCode && strays === undefined) {
      captureOutput();
      strays = new (await import('./uncaught-errors.js')).Strays(board);
    }
    if ('table' in task) board.begin(owner, task.from, unitSize(task.table));
    else board.begin(owner, 0, 1);
    const answer = await perform(task);
    board.currentCall[0] = 0;
    const stray = await strays?.settle(owner, task.kind === 'tell' ? REPLAY_PATIENCE_MS : 0);
    return stray === undefined || 'fault' in Object(answer) ? await handOver(answer) : blameStray(task, stray);
  } catch (error) {
    board.currentCall[0] = 0;
    const { exitCode = EXIT.failed, details = [] } = (error ?? {}) as Partial<SnaplabError>;
    return { error: { message: messageOf(error), exitCode, details } };
  } finally {
    // An environment's games are still in progress.
    if (task.kind !== 'environment') shareOutPrograms();
    // The answer travels on another channel than a replay's entries, and must not overtake them.
    board.awaitReader(0);
  }
}

/** The last task of a thread that has programs. */
export function release(): void {
  endPrograms();
}
