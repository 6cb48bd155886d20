/** Runs tasks on this machine's threads under the watchdog, and turns the death of a thread into the fault of its cause. */

import { createHash } from 'node:crypto';
import { EXIT, SnaplabError } from '../../base/errors.js';
import { quote } from '../../base/text.js';
import {
  type Batch,
  type BatchFailure,
  type BatchResult,
  type ErrorData,
  isFailure,
  toErrorData,
  unwrapError,
} from '../../play/batch.js';
import { modulesOf } from '../../play/entrant.js';
import { createEntrantFault, type Fault, RULES } from '../../play/fault.js';
import { hasUserCode, type Table } from '../../play/table.js';
import { bundleModule } from '../../plugins/bundle.js';
import { isFileRef } from '../../plugins/file-refs.js';
import { DEFAULT_TIMEOUT, type Limits, type RunnerOptions, resolveRunLimits } from '../limits.js';
import type { Executor } from '../schedule.js';
import { type Job, type JobFailure, type JobOutcome, Pool } from './pool.js';
import { type ActiveCall, STAGE } from './status.js';
import type { ModuleTask, TableTask } from './tasks.js';
import type { TaskMessage } from './watched-thread.js';

export interface TaskResult<Answer> {
  readonly result: Answer | BatchFailure;
  /** The call that ran out of time, if one did. */
  readonly stall?: string;
}

interface Extras extends Pick<Job, 'onMessage' | 'knownStall' | 'isUrgent'> {
  /** In place of the limit on one call. */
  readonly seconds?: number;
  /** Set for a task that reports as it goes, or builds on earlier ones, and so cannot start again in a new thread. */
  readonly isStateful?: boolean;
}

/** How often a task may lose its thread with nobody to blame. */
const MAX_ATTEMPTS = 3;
/** Retained memory that marks a leak. Compiled code and the like stay well below it. */
const LEAK_BYTES = 2e6;

/** A few games are usually over before a second thread could start, and starting it would only slow the first. */
const FEW_GAMES = 2_000;
const FEW_GAMES_MS = 250;

type Subject = Omit<TaskMessage, 'task'>;

const subjects = new WeakMap<Table, Promise<Subject>>();

/** A module that cannot be bundled is left to the thread, which says why. */
async function describeSubject(owner: object, modules: unknown[], hasUserCode: boolean): Promise<Subject> {
  const paths = new Set(modules.filter(isFileRef).map(({ path }) => path));
  const bundles = await Promise.all(Array.from(paths, (path) => bundleModule(path, 'module').catch(() => [])));
  const hash = createHash('sha256').update(JSON.stringify(owner)).digest();
  return { owner: hash.readInt32LE(), hasUserCode, bundles: bundles.flat() };
}

function subjectOf(table: Table): Promise<Subject> {
  const { game_file, entrants, observer } = table;
  const subject =
    subjects.get(table) ?? describeSubject(table, [game_file, observer, ...modulesOf(entrants)], hasUserCode(table));
  subjects.set(table, subject);
  return subject;
}

function whileIn({ stage, entrant }: ActiveCall): string {
  if (stage === STAGE.setup) return `${entrant === RULES ? 'were' : 'was'} being loaded and `;
  return stage === STAGE.later ? 'left a timer or a promise behind that ' : '';
}

/** Whatever users' code does comes back as a failure, and leaves the executor fit for other tables. */
export class ThreadExecutor implements Executor {
  /** The earliest fault of each table that cost a thread, or the whole timeout. */
  private readonly fatal = new WeakMap<Table, Fault>();

  /** Executors with different limits may share the threads of one `pool`. */
  constructor(
    readonly capacity: number,
    private readonly limits: Limits,
    private readonly pool = Pool.open(capacity),
  ) {}

  expect(games: number): void {
    this.pool.holdBack(games <= FEW_GAMES ? FEW_GAMES_MS : 0);
  }

  async play(batch: Batch): Promise<BatchResult | BatchFailure> {
    return (await this.run<BatchResult>({ ...batch, kind: 'batch' })).result;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  /** Throws whatever goes wrong. */
  async ask<Answer>(task: ModuleTask, isRetry = false): Promise<Answer> {
    const subject = await describeSubject(task, [task.module, 'game' in task && task.game], true);
    // Exact work takes the memory that it needs, within limits of its own.
    const mayGrow = ['solve', 'verify', 'verify-file'].includes(task.kind);
    const outcome = await this.pool.run({ message: { task, ...subject }, limits: this.limits, mayGrow });
    if ('answer' in outcome) return unwrapError(outcome.answer as Answer | ErrorData);
    const { culprit, what } = outcome.death;
    // What an earlier module left in the thread may be the cause, and a new thread has none of that.
    if (culprit === null && !isRetry) return this.ask(task, true);
    const who =
      culprit?.stage === STAGE.rules ? 'the rules' : `the ${task.what} ${quote(task.module.path)} was being loaded and`;
    throw new SnaplabError(`${who} ${what}`, EXIT.failed);
  }

  async run<Answer>(task: TableTask, extras: Extras = {}): Promise<TaskResult<Answer>> {
    for (let attempts = 0; ; ) {
      const earlier = this.fatal.get(task.table);
      if (earlier !== undefined && earlier.index < task.from) return { result: { fault: earlier } };
      const outcome = await this.submit(task, extras);
      const { stall } = outcome;
      if ('answer' in outcome) {
        const result = outcome.answer as Answer | BatchFailure;
        const timedOut = stall !== undefined && isFailure(result) && 'fault' in result;
        return { result: timedOut ? this.giveUp(task.table, result.fault, true) : result, stall };
      }
      const { death } = outcome;
      if (death.cause === 'bystander' && !extras.isStateful) continue;
      const fault = await this.blame(task, death);
      if (fault !== null) return { result: this.giveUp(task.table, fault, death.cause === 'stall'), stall };
      if (++attempts === MAX_ATTEMPTS || extras.isStateful) {
        return { result: toErrorData(`a worker thread, in the games from ${task.from} on, ${death.what}`) };
      }
    }
  }

  private async submit(task: TableTask, extras: Extras & Pick<Job, 'alone'>): Promise<JobOutcome> {
    const limits = { ...this.limits, seconds: extras.seconds ?? this.limits.seconds };
    return this.pool.run({ message: { task, ...(await subjectOf(task.table)) }, limits, ...extras });
  }

  /** Drops the table's later batches, each of which could hold a thread for the whole timeout again. */
  private giveUp(table: Table, found: Fault, timedOut: boolean): BatchFailure {
    const { seconds } = this.limits;
    const fault = timedOut && seconds !== DEFAULT_TIMEOUT ? { ...found, timeout: seconds } : found;
    if (fault.index < (this.fatal.get(table)?.index ?? Infinity)) this.fatal.set(table, fault);
    this.pool.abandon(({ message: { task } }) => 'table' in task && task.table === table && task.from > fault.index);
    return { fault };
  }

  private async blame({ table, from }: TableTask, { cause, what, culprit }: JobFailure): Promise<Fault | null> {
    if (culprit !== null) return createEntrantFault(table, culprit.entrant, culprit.index, whileIn(culprit) + what);
    const leaker = cause === 'memory' ? await this.findLeaker(table, from) : null;
    if (leaker === null) return null;
    return createEntrantFault(table, leaker, from, what, [
      'Its memory builds up over many calls, so one game may not show it.',
    ]);
  }

  /** Memory that built up over many calls does not show whose it is, so each suspect plays alone and is measured. */
  private async findLeaker(table: Table, from: number): Promise<number | null> {
    let heaviest: number | null = null;
    let most = LEAK_BYTES;
    const measured = new Set<string>();
    for (const [at, entrant] of table.entrants.entries()) {
      if (modulesOf([entrant]).length === 0 || measured.has(JSON.stringify(entrant))) continue;
      measured.add(JSON.stringify(entrant));
      const kept = await this.measureRetainedMemory(
        { ...table, entrants: table.entrants.map(() => entrant), observer: null },
        from,
      );
      if (kept > most) [heaviest, most] = [at + 1, kept];
    }
    if (heaviest !== null || table.observer === null) return heaviest;
    return (await this.measureRetainedMemory(table, from)) > LEAK_BYTES ? 0 : null;
  }

  private async measureRetainedMemory(table: Table, from: number): Promise<number> {
    const outcome = await this.submit({ kind: 'memory', table, from }, { alone: true });
    if ('answer' in outcome) return typeof outcome.answer === 'number' ? outcome.answer : 0;
    return outcome.death.cause === 'memory' ? Infinity : 0;
  }
}

/** For work outside a run. A run that follows takes the thread over, so it has that run's limits. */
export function borrowThread<Result>(
  options: RunnerOptions,
  work: (thread: ThreadExecutor) => Promise<Result>,
): Promise<Result> {
  return Pool.borrow((pool) => work(new ThreadExecutor(1, resolveRunLimits(options), pool)));
}
