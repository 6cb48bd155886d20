/**
 * The executor behind `--queue`. It adds a job for each batch, and collects replies from a list of its own.
 *
 * Redis only carries messages: the pending batches are kept here, and whatever Redis loses is sent again. A reply counts only if
 * its batch is still pending, so one that is delivered twice counts once. Results are not jobs' return values, which
 * BullMQ would keep in its stream of events; a finished job is removed at once.
 */

import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { MachineError, messageOf } from '../../base/errors.js';
import { grouped } from '../../base/text.js';
import type { Batch, BatchFailure, BatchResult } from '../../play/batch.js';
import { modulesOf } from '../../play/entrant.js';
import { takeFingerprint } from '../../play/fingerprint.js';
import { hasUserCode, type Table } from '../../play/table.js';
import { type RunnerOptions, resolveLimits } from '../limits.js';
import type { Executor } from '../schedule.js';
import { settlesWithin } from '../wait.js';
import type { Address } from './address.js';
import { awaitReady, connect, repeat, troubleReporter } from './connection.js';
import {
  announceCoordinator,
  BEAT_MS,
  PREFIX,
  QUEUE,
  readWorkers,
  repliesKey,
  retireCoordinator,
} from './heartbeats.js';
import { answers, formatJob, type QueueReply, readReply, SAMPLE_GAMES, type Sample } from './messages.js';
import { refusePrograms } from './strategy-directory.js';

/** How many beats a thing must stay wrong before it is believed: a restart of Redis upsets everything for a moment. */
const BEATS_TO_CONFIRM = 3;
const BLOCK_SECONDS = 5;
const CLOSE_MS = 1_000;

/** A strategy's fault is a reply, not a failure, so it is never retried. These attempts are for a reply that Redis refused. */
const JOB_OPTIONS = {
  attempts: 5,
  backoff: { type: 'exponential', delay: 1_000 },
  removeOnComplete: true,
  removeOnFail: { age: 3_600, count: 1_000 },
};

interface PendingBatch {
  readonly batch: Batch;
  readonly sample: Sample | undefined;
  readonly resolve: (result: BatchResult | BatchFailure) => void;
  readonly reject: (error: Error) => void;
  jobId: string;
  /** Beats since it was last sent. */
  age: number;
  /** Whether the last look found no such job. */
  wasMissing: boolean;
}

/** Why workers will not play a table. */
interface Refusals {
  readonly byWorker: Map<string, string>;
  /** Beats for which every worker has been among them. */
  unanimous: number;
}

export class QueueExecutor implements Executor {
  private readonly id = randomBytes(8).toString('hex');
  private readonly queue: Queue;
  private readonly inbox: Redis;
  private readonly pending = new Map<number, PendingBatch>();
  private readonly refusals = new Map<Table, Refusals>();
  private readonly samples = new Map<string, Promise<Sample>>();
  private readonly warned = new Set<string>();
  private readonly closing = new AbortController();
  private readonly onTrouble: (error: unknown) => void;
  private readonly strategyTimeout: number;
  private workers = new Map<string, number>();
  private batches = 0;
  private jobs = 0;
  private beatsAlone = 0;

  private constructor(
    private readonly address: Address,
    private readonly redis: Redis,
    private readonly options: RunnerOptions,
    /** Where samples are played. */
    private readonly threads: Executor,
  ) {
    this.strategyTimeout = resolveLimits(options).seconds;
    this.onTrouble = troubleReporter(address, redis, options);
    this.inbox = redis.duplicate().on('error', this.onTrouble);
    this.queue = new Queue(QUEUE, {
      connection: redis,
      prefix: PREFIX,
      defaultJobOptions: JOB_OPTIONS,
      streams: { events: { maxLen: 100 } },
    }).on('error', this.onTrouble);
  }

  static async open(address: Address, options: RunnerOptions, threads: Executor): Promise<QueueExecutor> {
    const executor = new QueueExecutor(address, await connect(address, options), options, threads);
    await awaitReady(address, executor.queue).catch(async (error) => {
      await executor.close();
      throw error;
    });
    await settlesWithin(executor.beat().catch(executor.onTrouble), CLOSE_MS);
    repeat(() => executor.beat(), BEAT_MS, executor.closing.signal, executor.onTrouble);
    executor.collect();
    return executor;
  }

  get capacity(): number {
    return [...this.workers.values()].reduce((sum, threads) => sum + threads, 0);
  }

  async play(batch: Batch): Promise<BatchResult | BatchFailure> {
    refusePrograms(batch.table);
    const sample = hasUserCode(batch.table) ? await this.sampleFor(batch.table) : undefined;
    return new Promise((resolve, reject) => {
      const pending = { batch, sample, resolve, reject, jobId: '', age: 0, wasMissing: false };
      this.pending.set(++this.batches, pending);
      this.send(this.batches, pending);
    });
  }

  /** Takes back the jobs that still wait. If Redis is away, workers drop them once this coordinator's key has lapsed. */
  async close(): Promise<void> {
    this.closing.abort();
    this.inbox.disconnect();
    const removals = Array.from(this.pending.values(), ({ jobId }) => this.queue.remove(jobId));
    this.pending.clear();
    await settlesWithin(Promise.allSettled([retireCoordinator(this.redis, this.id), ...removals]), CLOSE_MS);
    await settlesWithin(this.queue.close(), CLOSE_MS);
    this.redis.disconnect();
  }

  /** The first table with this code at it, and how its games go here. A worker at which they go otherwise refuses. */
  private sampleFor(table: Table): Promise<Sample> {
    const files = [table.game_file, ...modulesOf(table.entrants), table.observer];
    const key = JSON.stringify([...new Set(files.map((file) => file?.path))].sort());
    const sample =
      this.samples.get(key) ??
      takeFingerprint(table, SAMPLE_GAMES, (batch) => this.threads.play(batch)).then((fingerprint) => ({
        table,
        fingerprint,
      }));
    this.samples.set(key, sample);
    return sample;
  }

  /** A job that fails to be added is found missing later, like one that Redis has lost. */
  private send(number: number, pending: PendingBatch): void {
    // Later batches cannot be used before one that is sent again, so it goes to the front.
    const lifo = pending.jobId !== '';
    Object.assign(pending, { jobId: `${this.id}-${++this.jobs}`, age: 0, wasMissing: false });
    const { batch, sample } = pending;
    const job = formatJob({ coordinator: this.id, number }, { batch, sample, strategyTimeout: this.strategyTimeout });
    this.queue.add('batch', job, { jobId: pending.jobId, lifo }).catch(this.onTrouble);
  }

  private async collect(): Promise<void> {
    while (!this.closing.signal.aborted) {
      const popped = await this.inbox.blpopBuffer(repliesKey(this.id), BLOCK_SECONDS).catch(async (error) => {
        this.onTrouble(error);
        await sleep(BEAT_MS, null, { ref: false });
      });
      try {
        if (popped) this.receive(readReply(popped[1]));
      } catch (error) {
        this.fail(() => true, messageOf(error));
      }
    }
  }

  private receive({ number, worker, answer }: QueueReply): void {
    const pending = this.pending.get(number);
    if (pending === undefined) return;
    const { table } = pending.batch;
    if ('refusal' in answer) {
      const reason = `worker ${worker} refuses the work: ${answer.refusal}`;
      const refusals = this.refusals.get(table) ?? { byWorker: new Map(), unanimous: 0 };
      this.refusals.set(table, refusals);
      refusals.byWorker.set(worker, reason);
      if (!this.warned.has(reason)) this.options.onWarning?.(reason);
      this.warned.add(reason);
      this.send(number, pending);
      return;
    }
    if ('tally' in answer && !answers(pending.batch, answer))
      throw new Error(`worker ${worker} answered another question`);
    this.refusals.get(table)?.byWorker.delete(worker);
    this.pending.delete(number);
    if ('error' in answer)
      pending.resolve({ error: { ...answer.error, message: `on worker ${worker}, ${answer.error.message}` } });
    else
      pending.resolve('tally' in answer ? { ...answer, milliseconds: answer.milliseconds / this.batchScale } : answer);
  }

  /**
   * Batches are sized to take a tenth of a second by the times reported. Reporting less makes them longer: from a
   * quarter of a second, to two seconds on a large cluster, which holds the traffic near a hundred batches a second.
   */
  private get batchScale(): number {
    return Math.min(20, Math.max(2.5, this.capacity / 10));
  }

  private fail(isHit: (pending: PendingBatch) => boolean, message: string): void {
    for (const [number, pending] of this.pending) {
      if (!isHit(pending)) continue;
      this.pending.delete(number);
      pending.reject(new MachineError(message));
      this.queue.remove(pending.jobId).catch(this.onTrouble);
    }
  }

  private async beat(): Promise<void> {
    [this.workers] = await Promise.all([readWorkers(this.redis), announceCoordinator(this.redis, this.id)]);
    this.beatsAlone = this.workers.size === 0 ? this.beatsAlone + 1 : 0;
    if (this.beatsAlone === BEATS_TO_CONFIRM) {
      const { shown, withoutPassword } = this.address;
      this.options.onWarning?.(
        `no worker is serving ${shown}; waiting for one: snaplab worker --queue ${withoutPassword}`,
      );
    }
    for (const [table, refusals] of this.refusals) this.checkRefusals(table, refusals);
    await Promise.all(Array.from(this.pending, ([number, pending]) => this.checkJob(number, pending)));
  }

  /** One worker that is set up wrongly must not end a night's work, but if all are, there is no use in waiting. */
  private checkRefusals(table: Table, refusals: Refusals): void {
    const reasons = [...this.workers.keys()].map((worker) => refusals.byWorker.get(worker));
    refusals.unanimous = reasons.length > 0 && !reasons.includes(undefined) ? refusals.unanimous + 1 : 0;
    if (refusals.unanimous < BEATS_TO_CONFIRM) return;
    this.refusals.delete(table);
    this.fail(({ batch }) => batch.table === table, `no worker will play this table; ${reasons[0]}`);
  }

  /** BullMQ itself passes on the job of a worker that died. This is for a job that is gone, or has failed for good. */
  private async checkJob(number: number, pending: PendingBatch): Promise<void> {
    if (++pending.age < 2) return;
    const { jobId, batch } = pending;
    const state = await this.queue.getJobState(jobId);
    if (this.pending.get(number) !== pending || pending.jobId !== jobId) return;
    if (state === 'failed') {
      const reason = (await this.queue.getJob(jobId))?.failedReason;
      this.fail(
        (other) => other === pending,
        `the workers gave up on the games from ${grouped(batch.from)} on: ${reason}`,
      );
    } else if (state === 'unknown' && pending.wasMissing) {
      this.send(number, pending);
    } else {
      // Once is not enough: the job may have just finished, with its reply on the way.
      pending.wasMissing = state === 'unknown';
    }
  }
}
