/** Inside a worker thread: runs users' code so that the watchdog can tell whose it is. */

import { workerData } from 'node:worker_threads';
import type { GameEvent } from '../../engine/game.js';
import { closeContestant, createContestant } from '../../play/contestant.js';
import { isUserCode } from '../../play/entrant.js';
import { RULES } from '../../play/fault.js';
import { getTableFacts, Match } from '../../play/match.js';
import type { Table } from '../../play/table.js';
import { STAGE, WorkerStatus } from '../../play/worker-status.js';
import type { Contestant } from '../../players/seating.js';
import { loadObserver } from '../../plugins/load-observer.js';
import type { GameObserver, GameResult, ObservedEvent, Observer } from '../../plugins/observer.js';
import { silently } from './worker-output.js';

export const status = new WorkerStatus(workerData);

export async function settingUp<Result>(entrant: number, step: () => Promise<Result>): Promise<Result> {
  status.enter(STAGE.setup, entrant);
  try {
    return await step();
  } finally {
    status.enter(STAGE.play);
  }
}

function whileObserving<Result>(status: WorkerStatus, call: () => Result): Result {
  status.enterObserver();
  try {
    return call();
  } finally {
    status.leaveObserver();
  }
}

/** A class, because V8 inlines a method better than a closure that each game makes anew. */
class WatchedGame implements GameObserver<GameEvent> {
  constructor(
    private readonly game: GameObserver<GameEvent>,
    private readonly status: WorkerStatus,
  ) {}

  /** This runs for every event, so it makes no closure for `whileObserving`. */
  observe(event: ObservedEvent<GameEvent>): void {
    const { status } = this;
    status.enterObserver();
    try {
      this.game.observe?.(event);
    } finally {
      status.leaveObserver();
    }
  }

  finish(result: GameResult): ReturnType<GameObserver<GameEvent>['finish']> {
    return whileObserving(this.status, () => this.game.finish(result));
  }
}

function watchObserver(observer: Observer, status: WorkerStatus): Observer {
  const { name, measures, events } = observer;
  const create: Observer['create'] = (table) =>
    new WatchedGame(
      whileObserving(status, () => observer.create(table)),
      status,
    );
  return { name, measures, events, create };
}

export async function openWatched(table: Table): Promise<Match> {
  const facts = getTableFacts(table);
  const contestants: Contestant[] = [];
  for (const [at, entrant] of table.entrants.entries()) {
    const create = (): Promise<Contestant> => settingUp(at + 1, () => createContestant(entrant, facts));
    // A built-in strategy gave its warnings when the main thread checked it, and every thread would repeat them.
    contestants.push(await (isUserCode(entrant) ? create() : silently(create)));
  }
  const { observer: module } = table;
  const observer = module && watchObserver(await settingUp(0, () => loadObserver(module)), status);
  return new Match(table, facts, contestants, observer, status.currentCall);
}

/** Closes players whose games are over. What one throws or does not finish now can spoil no result. */
export function closeWatched(contestants: readonly Contestant[]): void {
  const earlier = status.read();
  status.show({ ...earlier, stage: STAGE.later, owner: 0 });
  for (const contestant of contestants) {
    try {
      closeContestant(contestant);
    } catch {
      // The others must still be closed.
    }
  }
  status.show(earlier);
}

/** Makes a call that reaches a rules file outside a table's games. The watchdog times each one. */
export function callRules<Result>(call: () => Result): Result {
  status.enter(STAGE.rules, RULES);
  try {
    return call();
  } finally {
    status.enter(STAGE.play);
  }
}
