/** A worker's tasks other than batches. A run of built-in strategies never loads this file. */

import { parentPort } from 'node:worker_threads';
import type { Deal } from '../../games/game.js';
import { findGame } from '../../games/index.js';
import { loadRewinder } from '../../games/rewind.js';
import type { Session } from '../../learn/session.js';
import type { FileRef } from '../../plugins/file-refs.js';
import { loadUserStrategy, summarise } from '../../plugins/strategy.js';
import { completeModuleRef, resolveUsedFiles } from '../../plugins/modules.js';
import { type Board, STAGE } from '../../play/worker-status.js';
import { Climb } from '../../play/search/climb.js';
import { createContestant, entrantOf } from '../../play/entrant.js';
import { faultOf, StrategyError } from '../../play/fault.js';
import type { Haul } from '../../play/search/finds.js';
import { factsOf, type Match } from '../../play/match.js';
import { hashMeasures } from '../../play/measure-hashes.js';
import { loadObserver, type ObserverRef } from '../../play/observation.js';
import { probeTable } from '../../play/probe/probe.js';
import { foresee, type ReplayMessage, tell } from '../../play/replay.js';
import { writeSharedDeal } from '../../play/search/shared-deal.js';
import type { ModuleTask, TableTask } from './tasks.js';
import { weigh } from '../../play/retained-memory.js';
import { printTo, STDERR } from './worker-output.js';
import { closeWatched, openWatched, settingUp } from './worker-players.js';

/** Characters of a strategy's own output that a replay shows. */
const REPLAY_OUTPUT = 1_000_000;
let copies = 0;

async function describeObserver(module: FileRef, folder: string): Promise<ObserverRef> {
  const observer = await loadObserver(module);
  return {
    ...completeModuleRef(module, 'uses' in observer, 'observer'),
    name: observer.name,
    measures: Object.keys(observer.measures),
    ...('uses' in observer && {
      files: resolveUsedFiles(module, typeof observer.uses === 'function' && observer.uses(), folder),
    }),
  };
}

async function examine(task: ModuleTask): Promise<unknown> {
  const { module } = task;
  if (task.kind === 'observer') return describeObserver(module, task.folder);
  const strategy = await loadUserStrategy(module);
  if (task.kind === 'summary') return summarise(strategy);
  const facts = { game: findGame(task.game), players: task.players, rules: task.rules };
  return entrantOf(strategy, module, task.spec, facts, task.folder);
}

async function climb(match: Match, task: Extract<TableTask, { kind: 'climb' }>, board: Board): Promise<Haul> {
  const beforeGame = (deal: Deal): void => {
    if (match.game.strategies === null) return;
    writeSharedDeal(task.sharedDeal, deal);
    // Every deal is played under one index, which the watchdog could take for one long call.
    board.enter(STAGE.play);
  };
  return new Climb(match, await loadRewinder(match.game), task.climb, beforeGame).run();
}

/** The environment that this thread serves. It keeps its games between tasks. */
let session: Session | undefined;

async function serveEnvironment(task: Extract<TableTask, { kind: 'environment' }>, board: Board): Promise<unknown> {
  const { openSession } = await import('../../learn/session.js');
  printTo(STDERR);
  session ??= await openSession(task.table, task.settings, {
    currentCall: board.currentCall,
    create: (at, facts) => settingUp(board, at + 1, () => createContestant(task.table.entrants[at], facts)),
  });
  return session.respond(task.line);
}

function probe({ table, plan }: Extract<TableTask, { kind: 'probe' }>, board: Board): Promise<unknown> {
  const facts = factsOf(table);
  const first = copies + 1;
  if (plan.fresh) copies += 2;
  return probeTable(table, plan, {
    board,
    create: (at, pass) =>
      settingUp(board, at + 1, () => createContestant(table.entrants[at], facts, plan.fresh ? first + pass : 0)),
    close: (contestants) => closeWatched(contestants, board),
  });
}

export async function perform(task: ModuleTask | TableTask, board: Board): Promise<unknown> {
  if (!('table' in task)) return settingUp(board, 1, () => examine(task));
  if (task.kind === 'probe') return probe(task, board);
  if (task.kind === 'environment') return serveEnvironment(task, board);
  if (task.kind === 'climb') printTo(STDERR);
  const post = (message: ReplayMessage): void => {
    parentPort?.postMessage(message);
    board.noteSent();
  };
  if (task.kind === 'tell') printTo({ room: REPLAY_OUTPUT, write: (output) => post({ output }) });
  const match = await openWatched(task.table, board);
  try {
    if (task.kind === 'weigh') return weigh(match, task.from);
    if (task.kind === 'climb') return await climb(match, task, board);
    if (task.kind === 'hash-measures') return hashMeasures(match, task.games);
    if (task.kind !== 'tell') return foresee(match, task.from);
    return tell(match, task.from, task.certificate, (entry) => post({ entry }));
  } catch (error) {
    return { fault: error instanceof StrategyError ? error.fault : faultOf(error, board.currentCall) };
  } finally {
    closeWatched(match.contestants, board);
  }
}
