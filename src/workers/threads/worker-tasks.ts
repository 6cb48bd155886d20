/** A worker's tasks other than batches. A run of built-in strategies never loads this file. */

import { parentPort } from 'node:worker_threads';
import { findHiddenFault } from '../../engine/check-rules.js';
import type { Deal } from '../../engine/game.js';
import { findGame } from '../../games/index.js';
import { loadRewinder } from '../../games/rewind.js';
import type { Session } from '../../learn/session.js';
import { createContestant } from '../../play/contestant.js';
import { createEntrant } from '../../play/create-entrant.js';
import { createFault, RULES, StrategyError } from '../../play/fault.js';
import { getTableFacts, type Match } from '../../play/match.js';
import { hashMeasures } from '../../play/measure-hashes.js';
import { probeTable } from '../../play/probe/probe.js';
import { askAtEachChoice } from '../../play/replay/ask.js';
import { findCertificate, type ReplayMessage, streamReplay } from '../../play/replay/replay.js';
import { measureRetainedMemory } from '../../play/retained-memory.js';
import { Climb } from '../../play/search/climb.js';
import type { Finds } from '../../play/search/finds.js';
import { writeSharedDeal } from '../../play/search/shared-deal.js';
import { STAGE, type WorkerStatus } from '../../play/worker-status.js';
import { describeVariant, loadVariant } from '../../plugins/load-game.js';
import { describeObserver } from '../../plugins/load-observer.js';
import { loadUserStrategy, summarise } from '../../plugins/strategy.js';
import type { ModuleTask, TableTask } from './tasks.js';
import { printTo, STDERR } from './worker-output.js';
import { closeWatched, openWatched, settingUp } from './worker-players.js';

/** Characters of a strategy's own output that a replay shows. */
const REPLAY_OUTPUT = 1_000_000;
let copies = 0;

async function examine(task: ModuleTask, status: WorkerStatus): Promise<unknown> {
  const { module } = task;
  if (task.kind === 'observer') return describeObserver(module, task.folder);
  if (task.kind === 'rules') return settingUp(status, RULES, () => describeVariant(module));
  const strategy = await loadUserStrategy(module);
  if (task.kind !== 'entrant') return summarise(strategy);
  const game = typeof task.game === 'string' ? findGame(task.game) : await loadVariant(task.game);
  const facts = { game, players: task.players, rules: task.rules };
  return createEntrant(strategy, module, task.spec, facts, task.folder);
}

async function climb(match: Match, task: Extract<TableTask, { kind: 'climb' }>, status: WorkerStatus): Promise<Finds> {
  const beforeGame = (deal: Deal): void => {
    if (match.game.strategies === null && !match.game.isVariant) return;
    writeSharedDeal(task.sharedDeal, deal);
    // Every deal is played under one index, which the watchdog could take for one long call.
    status.enter(STAGE.play);
  };
  return new Climb(match, await loadRewinder(match.game), task.climb, beforeGame).run();
}

/** The environment that this thread serves. It keeps its games between tasks. */
let session: Session | undefined;

async function serveEnvironment(
  task: Extract<TableTask, { kind: 'environment' }>,
  status: WorkerStatus,
): Promise<unknown> {
  const { openSession } = await import('../../learn/session.js');
  printTo(STDERR);
  session ??= await openSession(task.table, task.settings, {
    currentCall: status.currentCall,
    create: (at, facts) => settingUp(status, at + 1, () => createContestant(task.table.entrants[at], facts)),
  });
  return session.respond(task.request);
}

function probe({ table, plan }: Extract<TableTask, { kind: 'probe' }>, status: WorkerStatus): Promise<unknown> {
  const facts = getTableFacts(table);
  const first = copies + 1;
  if (plan.fresh) copies += 2;
  return probeTable(table, plan, {
    status,
    create: (at, pass) =>
      settingUp(status, at + 1, () => createContestant(table.entrants[at], facts, plan.fresh ? first + pass : 0)),
    close: (contestants) => closeWatched(contestants, status),
  });
}

export async function perform(task: ModuleTask | TableTask, status: WorkerStatus): Promise<unknown> {
  if (!('table' in task)) return settingUp(status, 1, () => examine(task, status));
  if (task.kind === 'rules-probe') {
    const { game, players, rules } = getTableFacts(task.table);
    return findHiddenFault(game, players, rules, task.search);
  }
  if (task.kind === 'probe') return probe(task, status);
  if (task.kind === 'environment') return serveEnvironment(task, status);
  if (task.kind === 'climb') printTo(STDERR);
  const post = (message: ReplayMessage<unknown>): void => {
    parentPort?.postMessage(message);
    status.noteSent();
  };
  if (task.kind === 'replay' || task.kind === 'ask')
    printTo({ room: REPLAY_OUTPUT, write: (output) => post({ output }) });
  const match = await openWatched(task.table, status);
  try {
    if (task.kind === 'memory') return measureRetainedMemory(match, task.from);
    if (task.kind === 'climb') return await climb(match, task, status);
    if (task.kind === 'hash-measures') return hashMeasures(match, task.games);
    if (task.kind === 'ask') {
      askAtEachChoice(match, task.from, task.played, (item) => post({ item }));
      return null;
    }
    if (task.kind !== 'replay') return findCertificate(match, task.from);
    return streamReplay(match, task.from, task.certificate, task.scope, (item) => post({ item }));
  } catch (error) {
    return { fault: error instanceof StrategyError ? error.fault : createFault(error, status.currentCall) };
  } finally {
    closeWatched(match.contestants, status);
  }
}
