/** `snaplab worker`: plays the batches of any coordinator on this machine's threads. */

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { UnrecoverableError, Worker } from 'bullmq';
import { LRUCache } from 'lru-cache';
import { InputError, messageOf } from '../../base/errors.js';
import { plural } from '../../base/text.js';
import { type Batch, type BatchFailure, type BatchResult, toErrorData } from '../../play/batch.js';
import { fingerprintsAgree, takeFingerprint } from '../../play/fingerprint.js';
import type { Table } from '../../play/table.js';
import { resolveLimits, resolveWorkers } from '../limits.js';
import { ThreadExecutor } from '../threads/executor.js';
import { Pool } from '../threads/pool.js';
import { Stopper, settlesWithin } from '../wait.js';
import { parseAddress } from './address.js';
import { awaitReady, connect, type Listeners, repeat, troubleReporter } from './connection.js';
import { announceWorker, BEAT_MS, isCoordinating, PREFIX, postReply, QUEUE, retireWorker } from './heartbeats.js';
import { formatReply, type QueueReply, readJob, readSender, SAMPLE_GAMES, type Sample } from './messages.js';
import { StrategyDirectory } from './strategy-directory.js';

export interface ServeOptions extends Listeners {
  /** The URL of the Redis server. */
  readonly queue: string;
  /** The folder of users' strategies, observers and data files. Without it, only built-ins are played. */
  readonly strategies?: string;
  /** Threads to use. The default is the cores available. */
  readonly workers?: number | string;
  /** Gets a line when the worker is ready. */
  readonly onReady?: (message: string) => void;
}

/**
 * BullMQ takes a job for stalled when its lock is not renewed, and allows 30 seconds in case the job itself keeps
 * the event loop busy. Games are played on other threads here, so the lock can be short and a death cost little.
 * Its default of one stall would fail a batch that was twice on a machine that died; ten stop only one that kills them.
 */
const STALL_OPTIONS = { lockDuration: 5_000, stalledInterval: 1_500, maxStalledCount: 10, runRetryDelay: 1_000 };
/** One being played and one waiting, so that no thread is idle during a trip to Redis. */
const JOBS_PER_THREAD = 2;
/** A refusal is quick, so without a rest this worker would snatch most jobs from those that can play them. */
const REST_MS = 1_000;
/** `Worker.close` waits for the jobs in hand without a limit of its own. */
const FINISH_MS = 2_000;

/** Turns the data of jobs into answers. */
class JobRunner {
  /** By coordinator and table. A table stays one object, since that is how the threads know it again. */
  private readonly tables = new LRUCache<string, Promise<Table>>({ max: 64 });
  private readonly fingerprints = new LRUCache<string, Promise<string>>({ max: 1024 });
  /** By strategy timeout, in which coordinators may differ. They share the pool. */
  private readonly executors = new LRUCache<number, ThreadExecutor>({ max: 64 });

  constructor(
    private readonly pool: Pool,
    private readonly threads: number,
    private readonly directory: StrategyDirectory,
  ) {}

  async answer(coordinator: string, data: unknown): Promise<QueueReply['answer']> {
    try {
      const { batch, sample, strategyTimeout } = readJob(data);
      const table = await this.localTable(coordinator, batch.table, strategyTimeout);
      if (sample !== undefined) await this.checkSample(coordinator, sample, strategyTimeout);
      return await this.play({ ...batch, table }, strategyTimeout).catch((error) => toErrorData(messageOf(error)));
    } catch (error) {
      return { refusal: messageOf(error) };
    }
  }

  private localTable(coordinator: string, table: Table, strategyTimeout: number): Promise<Table> {
    const key = JSON.stringify([coordinator, table]);
    const local = this.tables.get(key) ?? this.directory.localise(table, { strategyTimeout });
    this.tables.set(key, local);
    // A missing file may yet be copied into the folder.
    local.catch(() => this.tables.delete(key));
    return local;
  }

  private async checkSample(coordinator: string, sample: Sample, strategyTimeout: number): Promise<void> {
    const key = JSON.stringify([coordinator, sample]);
    const table = await this.localTable(coordinator, sample.table, strategyTimeout);
    const taken =
      this.fingerprints.get(key) ?? takeFingerprint(table, SAMPLE_GAMES, (batch) => this.play(batch, strategyTimeout));
    this.fingerprints.set(key, taken);
    if (fingerprintsAgree(await taken, sample.fingerprint)) return;
    throw new InputError(
      "the first games go differently here, so a package or a file that the code reads is not the coordinator's; copy it there, and start the worker again",
    );
  }

  private play(batch: Batch, strategyTimeout: number): Promise<BatchResult | BatchFailure> {
    const { executors, threads, pool } = this;
    const executor =
      executors.get(strategyTimeout) ?? new ThreadExecutor(threads, resolveLimits({ strategyTimeout }, threads), pool);
    executors.set(strategyTimeout, executor);
    return executor.play(batch);
  }
}

/** Serves the queue until `signal` is aborted. Then it finishes the batches in hand, or gives them back. */
export async function serve(options: ServeOptions): Promise<void> {
  const { signal = new AbortController().signal, onWarning, onReady } = options;
  const address = parseAddress(options.queue);
  const threads = resolveWorkers(options.workers);
  const directory = new StrategyDirectory(options.strategies);
  const redis = await connect(address, options);
  const pool = Pool.open(threads);
  const jobs = new JobRunner(pool, threads, directory);
  const onTrouble = troubleReporter(address, redis, options);
  const id = `${hostname()}/${process.pid}/${randomBytes(2).toString('hex')}`;
  const leaving = new Stopper();
  let lastRefusal = '';

  const handle = async ({ data }: { data: unknown }): Promise<void> => {
    const sender = readSender(data);
    if (sender === null) throw new UnrecoverableError('this is not a job from snaplab');
    if (!(await isCoordinating(redis, sender.coordinator))) return;
    // A job that ends without a reply is sent again within seconds, and counts as no stall.
    const answer = await leaving.race(jobs.answer(sender.coordinator, data)).catch(() => null);
    if (answer === null) return;
    await postReply(redis, sender.coordinator, formatReply({ number: sender.number, worker: id, answer }));
    if (!('refusal' in answer)) return;
    if (answer.refusal !== lastRefusal) onWarning?.(`this worker refuses a job: ${answer.refusal}`);
    lastRefusal = answer.refusal;
    await sleep(REST_MS);
  };

  const concurrency = JOBS_PER_THREAD * threads;
  const worker = new Worker(QUEUE, handle, { connection: redis, prefix: PREFIX, concurrency, ...STALL_OPTIONS });
  worker.on('error', onTrouble);
  try {
    await awaitReady(address, worker);
    const announce = (): Promise<void> => announceWorker(redis, id, threads);
    await settlesWithin(announce().catch(onTrouble), FINISH_MS);
    repeat(announce, BEAT_MS, signal, onTrouble);
    onReady?.(`Worker ${id} serves ${address.shown} with ${plural(threads, 'thread')}. Ctrl-C stops it.`);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    const closed = Promise.allSettled([worker.close(), retireWorker(redis, id)]);
    await settlesWithin(closed, FINISH_MS);
    leaving.stop(new Error('the worker is leaving'));
    await settlesWithin(closed, FINISH_MS / 2);
    await settlesWithin(worker.disconnect(), FINISH_MS / 10);
    redis.disconnect();
    await pool.close();
  }
}
