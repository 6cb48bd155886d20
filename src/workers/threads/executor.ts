/** Runs a table's tasks under the watchdog, and turns the death of a thread into the fault of whoever caused it. */
import { createHash } from 'node:crypto';
import { EXIT, SnaplabError } from '../../base/errors.js';
import type { BatchFailure } from '../../play/batch.js';
import { STAGE, type Stage } from '../../play/worker-status.js';
import { isUserCode } from '../../play/entrant.js';
import { type Fault, faultBy, StrategyError } from '../../play/fault.js';
import { DEFAULT_TIMEOUT, type Limits } from '../limits.js';
import type { Table } from '../../play/table.js';
import type { TableTask } from './tasks.js';
import type { Death, Job, Watchdog } from './watchdog.js';

export interface Guarded<Answer> {
  readonly result: Answer | BatchFailure;
  /** The call that ran out of time, if one did. */
  readonly stall?: string;
}

interface Extras extends Pick<Job, 'onMessage' | 'knownStall'> {
  /** Set for a task that reports as it goes, or builds on earlier ones, and so cannot start again in a new thread. */
  readonly isStateful?: boolean;
}

/** How often a task may lose its thread with nobody to blame. */
const MOST_ATTEMPTS = 3;
/** Memory kept during a weighing that marks a leak. Compiled code and the like stay well below it. */
const LEAK_BYTES = 2e6;

const owners = new WeakMap<Table, number>();

export function ownerOf(data: unknown): number {
  return createHash('sha256').update(JSON.stringify(data)).digest().readInt32LE();
}

export function hasUserCode(table: Table): boolean {
  return table.observer !== null || table.entrants.some(isUserCode);
}

function whileIn(stage: Stage): string {
  if (stage === STAGE.setup) return 'was being loaded and ';
  return stage === STAGE.later ? 'left a timer or a promise behind that ' : '';
}

export function isFailure(result: unknown): result is BatchFailure {
  return typeof result === 'object' && result !== null && ('fault' in result || 'error' in result);
}

/** The answer, or else the failure as an error. */
export function answerOf<Answer>(table: Table, result: Answer | BatchFailure): Answer {
  if (!isFailure(result)) return result;
  if ('fault' in result) throw new StrategyError(table, result.fault);
  throw new SnaplabError(result.error.message, result.error.exitCode, result.error.details);
}

export class Guard {
  /** The earliest fault of each table that cost a thread, or the whole timeout. */
  private readonly fatal = new WeakMap<Table, Fault>();

  constructor(
    private readonly watchdog: Watchdog,
    private readonly limits: Limits,
  ) {}

  async run<Answer>(task: TableTask, extras: Extras = {}): Promise<Guarded<Answer>> {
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
      if (++attempts === MOST_ATTEMPTS || extras.isStateful) {
        const message = `a worker thread, in the games from ${task.from} on, ${death.what}`;
        return { result: { error: { message, exitCode: EXIT.failed, details: [] } } };
      }
    }
  }

  private jobFor(task: TableTask): Job {
    const owner = owners.get(task.table) ?? ownerOf(task.table);
    owners.set(task.table, owner);
    return { envelope: { task, owner, hasUserCode: hasUserCode(task.table) }, limits: this.limits };
  }

  /** Drops the table's later batches, each of which could hold a thread for the whole timeout again. */
  private giveUp(table: Table, found: Fault, timedOut: boolean): BatchFailure {
    const { seconds } = this.limits;
    const fault = timedOut && seconds !== DEFAULT_TIMEOUT ? { ...found, timeout: seconds } : found;
    if (fault.index < (this.fatal.get(table)?.index ?? Infinity)) this.fatal.set(table, fault);
    this.watchdog.abandon(
      ({ envelope: { task } }) => 'table' in task && task.table === table && task.from > fault.index,
    );
    return { fault };
  }

  private async blame({ table, from }: TableTask, { cause, what, culprit }: Death): Promise<Fault | null> {
    if (culprit !== null) return faultBy(table, culprit.entrant, culprit.index, whileIn(culprit.stage) + what);
    const leaker = cause === 'memory' ? await this.findLeaker(table, from) : null;
    if (leaker === null) return null;
    return faultBy(table, leaker, from, what, ['Its memory builds up over many calls, so one game may not show it.']);
  }

  /** Memory that built up bit by bit has no owner on show, so each suspect plays alone and is weighed. */
  private async findLeaker(table: Table, from: number): Promise<number | null> {
    let heaviest: number | null = null;
    let most = LEAK_BYTES;
    const weighed = new Set<string>();
    for (const [at, entrant] of table.entrants.entries()) {
      if (entrant.module === null || weighed.has(JSON.stringify(entrant))) continue;
      weighed.add(JSON.stringify(entrant));
      const kept = await this.weigh({ ...table, entrants: table.entrants.map(() => entrant), observer: null }, from);
      if (kept > most) [heaviest, most] = [at + 1, kept];
    }
    if (heaviest !== null || table.observer === null) return heaviest;
    return (await this.weigh(table, from)) > LEAK_BYTES ? 0 : null;
  }

  private async weigh(table: Table, from: number): Promise<number> {
    const outcome = await this.watchdog.run({ ...this.jobFor({ kind: 'weigh', table, from }), alone: true });
    if ('answer' in outcome) return typeof outcome.answer === 'number' ? outcome.answer : 0;
    return outcome.death.cause === 'memory' ? Infinity : 0;
  }
}
