/** The pool of worker threads, and its watchdog, which stops a thread whose user code stalls, exits or eats memory. */

import { InterruptedError } from '../../base/errors.js';
import { whenHostIsReturned } from '../../base/host.js';
import { grouped, plural } from '../../base/text.js';
import { RULES } from '../../play/fault.js';
import { AWAITED } from '../../plugins/program.js';
import { type Limits, MEGABYTE, MIN_SETUP_SECONDS } from '../limits.js';
import { type ActiveCall, STAGE } from './status.js';
import { type TaskMessage, type ThreadExit, WatchedThread } from './watched-thread.js';

export interface Job {
  readonly message: TaskMessage;
  readonly limits: Limits;
  readonly onMessage?: (message: unknown) => void;
  /** The `stall` of an earlier job: a call that is known never to return, and need not be waited out again. */
  readonly knownStall?: string;
  /** Whether no other job may run meanwhile, so that all growth in memory is this one's. */
  readonly alone?: boolean;
  /** Whether the limit on memory is lifted for it. */
  readonly mayGrow?: boolean;
  /** Whether it goes ahead of the jobs that wait. */
  readonly isUrgent?: boolean;
}

/** Why a job has no answer. With `bystander`, its thread was stopped because of another job. */
export interface JobFailure {
  readonly cause: 'stall' | 'exit' | 'crash' | 'memory' | 'bystander';
  /** Completes the sentence "the strategy ...". */
  readonly what: string;
  /** The job's own user code, where that is plainly to blame. */
  readonly culprit: ActiveCall | null;
}

/** `stall` names the call that ran out of time, if one did. */
export type JobOutcome = ({ readonly answer: unknown } | { readonly death: JobFailure }) & { readonly stall?: string };

interface Assignment {
  readonly job: Job;
  resolve(outcome: JobOutcome): void;
  reject(error: unknown): void;
}

interface RunningJob extends Assignment {
  progress: string;
  /** How long the present call has lasted, and the size of the process when it began. */
  stalledMs: number;
  bytesBefore: number;
  stall?: string;
}

/** A borrowed thread stays this long after its last use, since a study resolves many tables in a row. */
const IDLE_MS = 1500;
const TICK_MS = 25;
/** A longer gap between two ticks means that the machine slept, or the process was stopped: nobody's fault. */
const MAX_TICK_MS = 250;
/** Time for a program to be ended, and for a known stall to show. */
const GRACE_MS = 1000;
const COLLATERAL_STOP: JobFailure = {
  cause: 'bystander',
  what: 'was stopped by code that an earlier task left behind',
  culprit: null,
};

function allowedSeconds({ seconds }: Limits, { status, awaited }: WatchedThread): number {
  // Until a rules file's first turn, snaplab may be loading more of itself.
  const isBeforeRules =
    status.stage === STAGE.play && status.activeCall()?.entrant === RULES && status.currentCall[0] === 0;
  return status.stage === STAGE.setup || awaited === AWAITED.start || isBeforeRules
    ? Math.max(seconds, MIN_SETUP_SECONDS)
    : seconds;
}

function tooSlow(seconds: number, { stage, entrant }: ActiveCall): string {
  if (entrant === RULES && (stage === STAGE.play || stage === STAGE.rules)) {
    return `did not return within ${plural(seconds, 'second')}; look for a loop that never ends, or raise --strategy-timeout`;
  }
  const deed = stage === STAGE.setup || stage === STAGE.later ? 'did not finish' : 'gave no answer';
  return `${deed} within ${plural(seconds, 'second')}; if it is only slow, raise --strategy-timeout`;
}

function tooLarge({ megabytes }: Limits): string {
  return `took more than ${grouped(megabytes)} MB of memory; if it needs that much, raise SNAPLAB_MEMORY_MB`;
}

export class Pool {
  /** Modules are loaded and checked before there is a run. The thread that does so waits here, for the run to take. */
  private static standby: Pool | undefined;

  /** Whether it dates from an earlier library call, since which packages and environment variables may have changed. */
  private isStale = false;
  private borrowers = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly waiting: Assignment[] = [];
  private readonly threads = new Map<WatchedThread, RunningJob | null>();
  private readonly stopping = new Set<Promise<void>>();
  private timer: NodeJS.Timeout | undefined;
  private lastTick = 0;
  /** The size of the process without these threads. */
  private baseline = 0;
  private sawUserCode = false;
  private closed = false;
  /** Until this moment, one thread does all the work. */
  private aloneUntil = 0;

  private constructor(private capacity: number) {}

  /** A pool that the caller must close. */
  static open(capacity: number): Pool {
    const { standby } = Pool;
    if (standby?.borrowers !== 0 || standby.isStale) return new Pool(capacity);
    Pool.standby = undefined;
    clearTimeout(standby.idleTimer);
    standby.capacity = capacity;
    standby.baseline = process.memoryUsage.rss();
    return standby;
  }

  /** Lends a pool of one thread, which all work outside a run shares. */
  static async borrow<Result>(work: (pool: Pool) => Promise<Result>): Promise<Result> {
    const pool = Pool.standby ?? new Pool(1);
    if (pool !== Pool.standby) whenHostIsReturned(() => Object.assign(pool, { isStale: true }));
    Pool.standby = pool;
    clearTimeout(pool.idleTimer);
    pool.borrowers++;
    try {
      return await work(pool);
    } finally {
      if (--pool.borrowers === 0) pool.idleTimer = setTimeout(() => pool.close(), IDLE_MS).unref();
    }
  }

  run(job: Job): Promise<JobOutcome> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(new InterruptedError());
      this.sawUserCode ||= job.message.hasUserCode;
      this.waiting[job.alone || job.isUrgent ? 'unshift' : 'push']({ job, resolve, reject });
      this.dispatch();
    });
  }

  /** Starts no second thread for this long from now. */
  holdBack(milliseconds: number): void {
    this.aloneUntil = performance.now() + milliseconds;
  }

  /** Drops the jobs that match, waiting or running. They end as bystanders. */
  abandon(matches: (job: Job) => boolean): void {
    for (const assignment of this.waiting.filter(({ job }) => matches(job))) {
      this.waiting.splice(this.waiting.indexOf(assignment), 1);
      assignment.resolve({ death: COLLATERAL_STOP });
    }
    for (const [thread, running] of [...this.threads])
      if (running && matches(running.job)) this.kill(thread, COLLATERAL_STOP);
  }

  /** Stops every thread at once. Jobs that were not finished are rejected. */
  async close(): Promise<void> {
    this.closed = true;
    if (Pool.standby === this) Pool.standby = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new InterruptedError());
    for (const thread of [...this.threads.keys()]) this.retire(thread, true)?.reject(new InterruptedError());
    await Promise.all(this.stopping);
  }

  private runningJobs(): RunningJob[] {
    return [...this.threads.values()].filter((running) => running !== null);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const { job } = this.waiting[0];
      if (this.runningJobs().some((running) => running.job.alone || job.alone)) break;
      if (job.limits.signal?.aborted) {
        this.waiting.shift()?.reject(new InterruptedError());
        continue;
      }
      const thread = this.freeThread(job.limits);
      if (thread === undefined) break;
      this.start(thread, this.waiting.shift() as Assignment);
    }
    if (this.runningJobs().length === 0) {
      clearInterval(this.timer);
      this.timer = undefined;
    } else if (this.timer === undefined) {
      this.lastTick = performance.now();
      this.timer = setInterval(() => this.tick(), TICK_MS);
    }
  }

  private freeThread({ megabytes }: Limits): WatchedThread | undefined {
    for (const [thread, running] of this.threads) {
      if (running === null && thread.megabytes >= megabytes) return thread;
      if (running === null) this.retire(thread, true);
    }
    // A thread that is stopping still holds its memory.
    if (this.threads.size >= this.capacity || this.stopping.size > 0) return undefined;
    if (this.threads.size === 0) this.baseline = process.memoryUsage.rss();
    else if (performance.now() < this.aloneUntil) return undefined;
    const thread: WatchedThread = new WatchedThread(megabytes, (exit) => this.died(thread, exit));
    return thread;
  }

  private start(thread: WatchedThread, assignment: Assignment): void {
    const running: RunningJob = { ...assignment, progress: '', stalledMs: 0, bytesBefore: 0 };
    this.threads.set(thread, running);
    thread.onMessage = (message) => {
      try {
        running.job.onMessage?.(message);
      } catch (error) {
        this.retire(thread, true)?.reject(error);
      }
    };
    thread.run(running.job.message, (answer) => {
      this.threads.set(thread, null);
      this.dispatch();
      running.resolve({ answer, stall: running.stall });
    });
  }

  private tick(): void {
    const now = performance.now();
    const elapsed = Math.min(now - this.lastTick, MAX_TICK_MS);
    const bytes = this.sawUserCode ? process.memoryUsage.rss() : 0;
    this.lastTick = now;
    for (const [thread, running] of [...this.threads])
      if (running !== null) this.inspect(thread, running, elapsed, bytes);
    const { limits, mayGrow } = this.runningJobs()[0]?.job ?? {};
    if (mayGrow) this.baseline = bytes;
    if (limits && bytes - this.baseline > limits.megabytes * MEGABYTE) this.freeMemory(limits, bytes);
    this.dispatch();
  }

  private inspect(thread: WatchedThread, running: RunningJob, elapsed: number, bytes: number): void {
    const { status } = thread;
    const { limits } = running.job;
    if (limits.signal?.aborted) {
      this.retire(thread, true)?.reject(new InterruptedError());
      return;
    }
    const progress = status.progress();
    const seen = status.activeCall();
    if (progress !== running.progress || seen === null) {
      Object.assign(running, { progress, stalledMs: 0, bytesBefore: bytes });
      return;
    }
    running.stalledMs += elapsed;
    const seconds = allowedSeconds(limits, thread);
    const call = `${status.stage} ${thread.awaited} ${status.currentCall[0]}`;
    const overdue = running.stalledMs - Math.min(1000 * seconds, call === running.job.knownStall ? GRACE_MS : Infinity);
    if (overdue < 0) return;
    running.stall ??= call;
    // A player that waits for a program can give up by itself, and then tell what the program last wrote.
    if (thread.awaited !== AWAITED.nothing && overdue < 2 * GRACE_MS) thread.interruptPrograms(seconds);
    else this.kill(thread, { cause: 'stall', what: tooSlow(seconds, seen), culprit: this.culpritIn(thread) });
  }

  /** Memory belongs to the whole process, so all threads go. One is to blame if a single call of its took much of it. */
  private freeMemory(limits: Limits, bytes: number): void {
    const taken = (running: RunningJob | null): number =>
      running && running.stalledMs > 0 ? bytes - running.bytesBefore : 0;
    const overMemoryLimit = [...this.threads].filter(
      ([, running]) => taken(running) > (limits.megabytes * MEGABYTE) / 2,
    );
    const agree = overMemoryLimit.every(
      ([, running]) => running?.job.message.owner === overMemoryLimit[0][1]?.job.message.owner,
    );
    const guilty = agree ? overMemoryLimit.map(([thread]) => thread) : [];
    for (const thread of [...this.threads.keys()]) {
      const culprit = guilty.includes(thread) ? this.culpritIn(thread) : null;
      const isInnocent = guilty.length > 0 && !guilty.includes(thread);
      this.kill(thread, isInnocent ? COLLATERAL_STOP : { cause: 'memory', what: tooLarge(limits), culprit });
    }
  }

  private died(thread: WatchedThread, exit: ThreadExit): void {
    const limits = this.threads.get(thread)?.job.limits;
    if (limits === undefined) this.kill(thread, COLLATERAL_STOP);
    else if (exit.cause === 'memory') this.kill(thread, { cause: 'memory', what: tooLarge(limits), culprit: null });
    else this.kill(thread, { ...exit, culprit: this.culpritIn(thread) });
  }

  /** A timer that another table's code left behind is not this job's fault. */
  private culpritIn(thread: WatchedThread): ActiveCall | null {
    const seen = thread.status.activeCall();
    return seen?.owner === this.threads.get(thread)?.job.message.owner ? seen : null;
  }

  private kill(thread: WatchedThread, death: JobFailure): void {
    const running = this.retire(thread, death === COLLATERAL_STOP);
    running?.resolve({ death, stall: running.stall });
  }

  /** Stops a thread, and returns what it was doing. */
  private retire(thread: WatchedThread, responsive: boolean): RunningJob | null {
    const running = this.threads.get(thread) ?? null;
    this.threads.delete(thread);
    const stopped = thread.stop(responsive).then(() => {
      this.stopping.delete(stopped);
      this.dispatch();
    });
    this.stopping.add(stopped);
    return running;
  }
}
