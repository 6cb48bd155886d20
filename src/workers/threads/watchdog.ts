/** Runs tasks on worker threads, and stops a thread whose user code stalls, exits or eats memory. */
import { InterruptedError } from '../../base/errors.js';
import { grouped, plural } from '../../base/text.js';
import { AWAITED } from '../../plugins/program.js';
import { type Sighting, STAGE } from '../../play/worker-status.js';
import { LEAST_SETUP_SECONDS, type Limits, MEGABYTE } from '../limits.js';
import type { Envelope } from './tasks.js';
import { type Demise, WatchedThread } from './watched-thread.js';

export interface Job {
  readonly envelope: Envelope;
  readonly limits: Limits;
  readonly onMessage?: (message: unknown) => void;
  /** The `stall` of an earlier job: a call that is known never to return, and need not be waited out again. */
  readonly knownStall?: string;
  /** Whether no other job may run meanwhile, so that all growth in memory is this one's. */
  readonly alone?: boolean;
}

/** Why a job has no answer. A `bystander` was stopped for what happened in another. */
export interface Death {
  readonly cause: 'stall' | 'exit' | 'crash' | 'memory' | 'bystander';
  /** Completes the sentence "the strategy ...". */
  readonly what: string;
  /** The job's own user code, where that is plainly to blame. */
  readonly culprit: Sighting | null;
}

/** `stall` names the call that ran out of time, if one did. */
export type Outcome = ({ readonly answer: unknown } | { readonly death: Death }) & { readonly stall?: string };

interface Assignment {
  readonly job: Job;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

interface Shift extends Assignment {
  progress: string;
  /** How long the present call has lasted, and the size of the process when it began. */
  stalledMs: number;
  bytesBefore: number;
  interruptedMs: number;
  stall?: string;
}

const TICK_MS = 25;
/** A longer gap between two ticks means that the machine slept, or the process was stopped: nobody's fault. */
const LONGEST_TICK_MS = 250;
/** Time for a batch to finish after an interruption, for a program to be ended, and for a known stall to show. */
const GRACE_MS = 1000;
const BYSTANDER: Death = {
  cause: 'bystander',
  what: 'was stopped by code that an earlier task left behind',
  culprit: null,
};

function allowedSeconds({ seconds }: Limits, { board, awaited }: WatchedThread): number {
  return board.stage === STAGE.setup || awaited === AWAITED.start ? Math.max(seconds, LEAST_SETUP_SECONDS) : seconds;
}

function tooSlow(seconds: number, { stage }: Sighting): string {
  const deed = stage === STAGE.setup || stage === STAGE.later ? 'did not finish' : 'gave no answer';
  return `${deed} within ${plural(seconds, 'second')}; if it is only slow, raise --strategy-timeout`;
}

function tooLarge({ megabytes }: Limits): string {
  return `took more than ${grouped(megabytes)} MB of memory; if it needs that much, raise SNAPLAB_MEMORY_MB`;
}

export class Watchdog {
  private readonly waiting: Assignment[] = [];
  private readonly threads = new Map<WatchedThread, Shift | null>();
  private readonly stopping = new Set<Promise<void>>();
  private timer: NodeJS.Timeout | undefined;
  private lastTick = 0;
  /** The size of the process without these threads. */
  private baseline = 0;
  private sawUserCode = false;
  private closed = false;
  /** Until this moment, one thread does all the work. */
  private aloneUntil = 0;

  constructor(private readonly capacity: number) {}

  run(job: Job): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(new InterruptedError());
      this.sawUserCode ||= job.envelope.hasUserCode;
      this.waiting[job.alone ? 'unshift' : 'push']({ job, resolve, reject });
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
      assignment.resolve({ death: BYSTANDER });
    }
    for (const [thread, shift] of [...this.threads]) if (shift && matches(shift.job)) this.kill(thread, BYSTANDER);
  }

  /** Stops every thread at once. Jobs that were not finished are rejected. */
  async close(): Promise<void> {
    this.closed = true;
    for (const { reject } of this.waiting.splice(0)) reject(new InterruptedError());
    for (const thread of [...this.threads.keys()]) this.retire(thread, true)?.reject(new InterruptedError());
    await Promise.all(this.stopping);
  }

  private shifts(): Shift[] {
    return [...this.threads.values()].filter((shift) => shift !== null);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const { job } = this.waiting[0];
      if (this.shifts().some((shift) => shift.job.alone || job.alone)) break;
      const thread = this.freeThread(job.limits);
      if (thread === undefined) break;
      this.start(thread, this.waiting.shift() as Assignment);
    }
    if (this.shifts().length === 0) {
      clearInterval(this.timer);
      this.timer = undefined;
    } else if (this.timer === undefined) {
      this.lastTick = performance.now();
      this.timer = setInterval(() => this.tick(), TICK_MS);
    }
  }

  private freeThread({ megabytes }: Limits): WatchedThread | undefined {
    for (const [thread, shift] of this.threads) if (shift === null) return thread;
    // A thread that is stopping still holds its memory.
    if (this.threads.size >= this.capacity || this.stopping.size > 0) return undefined;
    if (this.threads.size === 0) this.baseline = process.memoryUsage.rss();
    else if (performance.now() < this.aloneUntil) return undefined;
    const thread: WatchedThread = new WatchedThread(megabytes, (demise) => this.died(thread, demise));
    return thread;
  }

  private start(thread: WatchedThread, assignment: Assignment): void {
    const shift: Shift = { ...assignment, progress: '', stalledMs: 0, bytesBefore: 0, interruptedMs: 0 };
    this.threads.set(thread, shift);
    thread.onMessage = (message) => {
      try {
        shift.job.onMessage?.(message);
      } catch (error) {
        this.retire(thread, true)?.reject(error);
      }
    };
    thread.run(shift.job.envelope, (answer) => {
      this.threads.set(thread, null);
      this.dispatch();
      shift.resolve({ answer, stall: shift.stall });
    });
  }

  private tick(): void {
    const now = performance.now();
    const elapsed = Math.min(now - this.lastTick, LONGEST_TICK_MS);
    const bytes = this.sawUserCode ? process.memoryUsage.rss() : 0;
    this.lastTick = now;
    for (const [thread, shift] of [...this.threads]) if (shift !== null) this.inspect(thread, shift, elapsed, bytes);
    const limits = this.shifts()[0]?.job.limits;
    if (limits && bytes - this.baseline > limits.megabytes * MEGABYTE) this.freeMemory(limits, bytes);
    this.dispatch();
  }

  private inspect(thread: WatchedThread, shift: Shift, elapsed: number, bytes: number): void {
    const { board } = thread;
    const { limits } = shift.job;
    if (limits.signal?.aborted) shift.interruptedMs += elapsed;
    if (shift.interruptedMs > GRACE_MS) {
      for (const { reject } of this.waiting.splice(0)) reject(new InterruptedError());
      this.retire(thread, true)?.reject(new InterruptedError());
      return;
    }
    const progress = board.progress();
    const seen = board.sighting();
    if (progress !== shift.progress || seen === null) {
      Object.assign(shift, { progress, stalledMs: 0, bytesBefore: bytes });
      return;
    }
    shift.stalledMs += elapsed;
    const seconds = allowedSeconds(limits, thread);
    const call = `${board.stage} ${thread.awaited} ${board.currentCall[0]}`;
    const overdue = shift.stalledMs - Math.min(1000 * seconds, call === shift.job.knownStall ? GRACE_MS : Infinity);
    if (overdue < 0) return;
    shift.stall ??= call;
    // A player that waits for a program can give up by itself, and then tell what the program last wrote.
    if (thread.awaited !== AWAITED.nothing && overdue < 2 * GRACE_MS) thread.interruptPrograms(seconds);
    else this.kill(thread, { cause: 'stall', what: tooSlow(seconds, seen), culprit: this.culpritIn(thread) });
  }

  /** Memory belongs to the whole process, so all threads go. One is to blame if a single call of its took much of it. */
  private freeMemory(limits: Limits, bytes: number): void {
    const taken = (shift: Shift | null): number => (shift && shift.stalledMs > 0 ? bytes - shift.bytesBefore : 0);
    const gluttons = [...this.threads].filter(([, shift]) => taken(shift) > (limits.megabytes * MEGABYTE) / 2);
    const agree = gluttons.every(([, shift]) => shift?.job.envelope.owner === gluttons[0][1]?.job.envelope.owner);
    const guilty = agree ? gluttons.map(([thread]) => thread) : [];
    for (const thread of [...this.threads.keys()]) {
      const culprit = guilty.includes(thread) ? this.culpritIn(thread) : null;
      const isInnocent = guilty.length > 0 && !guilty.includes(thread);
      this.kill(thread, isInnocent ? BYSTANDER : { cause: 'memory', what: tooLarge(limits), culprit });
    }
  }

  private died(thread: WatchedThread, demise: Demise): void {
    const limits = this.threads.get(thread)?.job.limits;
    if (limits === undefined) this.kill(thread, BYSTANDER);
    else if (demise.cause === 'memory') this.kill(thread, { cause: 'memory', what: tooLarge(limits), culprit: null });
    else this.kill(thread, { ...demise, culprit: this.culpritIn(thread) });
  }

  /** A timer that another table's code left behind is not this job's fault. */
  private culpritIn(thread: WatchedThread): Sighting | null {
    const seen = thread.board.sighting();
    return seen?.owner === this.threads.get(thread)?.job.envelope.owner ? seen : null;
  }

  private kill(thread: WatchedThread, death: Death): void {
    const shift = this.retire(thread, death === BYSTANDER);
    shift?.resolve({ death, stall: shift.stall });
  }

  /** Stops a thread, and returns what it was doing. */
  private retire(thread: WatchedThread, responsive: boolean): Shift | null {
    const shift = this.threads.get(thread) ?? null;
    this.threads.delete(thread);
    const stopped = thread.stop(responsive).then(() => {
      this.stopping.delete(stopped);
      this.dispatch();
    });
    this.stopping.add(stopped);
    return shift;
  }
}
