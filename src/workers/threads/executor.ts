/** Runs tasks on this machine's threads under the watchdog, and turns the death of a thread into the fault of its cause. */
import { createHash } from 'node:crypto';
import { EXIT } from '../../base/errors.js';
import { quote } from '../../base/text.js';
import { type Batch, type BatchFailure, type BatchResult, isFailure } from '../../play/batch.js';
import { createEntrantFault, type Fault, RULES } from '../../play/fault.js';
import { hasUserCode, type Table } from '../../play/table.js';
import { type ActiveCall, STAGE } from '../../play/worker-status.js';
import { DEFAULT_TIMEOUT, type Limits } from '../limits.js';
import type { Executor } from '../schedule.js';
import type { ModuleTask, TableTask } from './tasks.js';
import { type Job, type JobFailure, Watchdog } from './watchdog.js';

export interface TaskResult<Answer> {
  readonly result: Answer | BatchFailure;
  /** The call that ran out of time, if one did. */
  readonly stall?: string;
}

interface Extras extends Pick<Job, 'onMessage' | 'knownStall'> {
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

const owners = new WeakMap<Table, number>();

function hashOwner(data: unknown): number {
  return createHash('sha256').update(JSON.stringify(data)).digest().readInt32LE();
}

function whileIn({ stage, entrant }: ActiveCall): string {
  if (stage === STAGE.setup) return `${entrant === RULES ? 'were' : 'was'} being loaded and `;
  return stage === STAGE.later ? 'left a timer or a promise behind that ' : '';
}

/** Whatever users' code does comes back as a failure, and leaves the executor fit for other tables. */
export class ThreadExecutor implements Executor {
  /** The earliest fault of each table that cost a thread, or the whole timeout. */
  private readonly fatal = new WeakMap<Table, Fault>();

  /** Executors with different limits may share the threads of one `watchdog`. */
  constructor(
    readonly capacity: number,
    private readonly limits: Limits,
    private readonly watchdog = new Watchdog(capacity),
  ) {}

  expect(games: number): void {
    this.watchdog.holdBack(games <= FEW_GAMES ? FEW_GAMES_MS : 0);
  }

  async play(batch: Batch): Promise<BatchResult | BatchFailure> {
    return (await this.run<BatchResult>({ ...batch, kind: 'batch' })).result;
  }

  close(): Promise<void> {
    return this.watchdog.close();
  }

  async inspect<Answer>(task: ModuleTask, isRetry = false): Promise<Answer | BatchFailure> {
    const outcome = await this.watchdog.run({
      message: { task, owner: hashOwner(task), hasUserCode: true },
      limits: this.limits,
    });
    if ('answer' in outcome) return outcome.answer as Answer | BatchFailure;
    // What an earlier module left in the thread may be the cause, and a new thread has none of that.
    if (outcome.death.culprit === null && !isRetry) return this.inspect(task, true);
    const message = `the ${task.what} ${quote(task.module.path)} was being loaded and ${outcome.death.what}`;
    return { error: { message, exitCode: EXIT.failed, details: [] } };
  }

  async run<Answer>(task: TableTask, extras: Extras = {}): Promise<TaskResult<Answer>> {
    for (let attempts = 0; ; ) {
      const earlier = this.fatal.get(task.table);
      if (earlier !== undefined && earlier.index < task.from) return { result: { fault: earlier } };
      const outcome = await this.watchdog.run({ ...this.jobFor(task), ...extras });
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
        const message = `a worker thread, in the games from ${task.from} on, ${death.what}`;
        return { result: { error: { message, exitCode: EXIT.failed, details: [] } } };
      }
    }
  }

  private jobFor(task: TableTask): Job {
    const owner = owners.get(task.table) ?? hashOwner(task.table);
    owners.set(task.table, owner);
    return { message: { task, owner, hasUserCode: hasUserCode(task.table) }, limits: this.limits };
  }

  /** Drops the table's later batches, each of which could hold a thread for the whole timeout again. */
  private giveUp(table: Table, found: Fault, timedOut: boolean): BatchFailure {
    const { seconds } = this.limits;
    const fault = timedOut && seconds !== DEFAULT_TIMEOUT ? { ...found, timeout: seconds } : found;
    if (fault.index < (this.fatal.get(table)?.index ?? Infinity)) this.fatal.set(table, fault);
    this.watchdog.abandon(
      ({ message: { task } }) => 'table' in task && task.table === table && task.from > fault.index,
    );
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
      if (entrant.module === null || measured.has(JSON.stringify(entrant))) continue;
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
    const outcome = await this.watchdog.run({ ...this.jobFor({ kind: 'memory', table, from }), alone: true });
    if ('answer' in outcome) return typeof outcome.answer === 'number' ? outcome.answer : 0;
    return outcome.death.cause === 'memory' ? Infinity : 0;
  }
}
