/** Where games get played. Runs and studies ask a runner for tallies, and never see a thread or a queue. */

import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { InputError, InterruptedError } from '../base/errors.js';
import { plural } from '../base/text.js';
import { type Batch, type BatchFailure, type BatchResult, unwrap, type Wants } from '../play/batch.js';
import type { Table } from '../play/table.js';
import { countOf, EMPTY_TALLY, mergeTallies, type Tally } from '../play/tally.js';
import type { GameLog } from '../store/game-log.js';
import type { Journal } from '../store/journal.js';
import type { Segment } from '../store/segment.js';
import { type Shard, shardRange } from '../store/shard.js';
import { Probes } from './check-determinism.js';
import { type RunnerOptions, resolveLimits, resolveWorkers } from './limits.js';
import { parseAddress } from './queue/address.js';
import { type Executor, playInOrder, TARGET_MS } from './schedule.js';
import { ThreadExecutor } from './threads/executor.js';
import type { TableTask } from './threads/tasks.js';
import { Stopper } from './wait.js';

/** What a runner that works for a folder is given. */
export interface Assignment {
  readonly journal?: Journal;
  /** Play only this share of each range. */
  readonly shard?: Shard | null;
  /** Play nothing: the journal has every game, from shards. */
  readonly isMerge?: boolean;
}

/** When one job of a `map` fails, the others get this long, so that among quick jobs the first failure is reported. */
const GRACE_MS = 2_000;
const JOBS_PER_WORKER = 2;
/** Once capped games have cost this long, and more than all others, the user is told why. */
const CAPPED_MS = 1_000;
const ABANDONED = new Error('abandoned, because another table failed');

export class Runner {
  private readonly probes: Probes;
  private assignment: Assignment = {};
  private played = 0;
  private planned = 0;
  private recalled = 0;
  /** How many ranges are being played, and how long the games of the latest one took. */
  private ranges = 0;
  private latestRangeMs = Infinity;
  /** The time that all games have taken, and about how much of it went to capped ones. */
  private readonly spent = { all: 0, capped: 0, isExplained: false };
  private readonly stopper = new Stopper();
  /** The stoppers of the `map` calls that the present job is inside. */
  private readonly scopes = new AsyncLocalStorage<readonly Stopper[]>();

  /** `executor` plays the batches, and `threads` do what is done on this machine. Without a queue they are one. */
  constructor(
    private readonly executor: Executor,
    private readonly options: RunnerOptions,
    private readonly threads = new ThreadExecutor(1, resolveLimits(options)),
  ) {
    this.probes = new Probes(threads);
  }

  /** From now on it works for a folder. */
  assign(assignment: Assignment): void {
    this.assignment = assignment;
  }

  /** Adds to the games that the progress report expects. */
  plan(games: number): void {
    this.planned += games / (this.assignment.shard?.count ?? 1);
    this.executor.expect?.(this.planned);
  }

  /** For work whose cap is not the user's to change: there is no warning about the time that capped games take. */
  expectCaps(): void {
    this.spent.isExplained = true;
  }

  /** Makes every wait for games, now or later, fail at once. */
  interrupt(): void {
    this.stopper.stop(new InterruptedError());
  }

  /**
   * The results of games `from` to `to`, batch by batch in index order. Batches fall differently from run to run.
   * They are not saved: only `tally` can be resumed or sharded.
   */
  batches(table: Table, from: number, to: number, wants: Wants = {}): AsyncGenerator<BatchResult> {
    return this.play(table, from, to, wants);
  }

  /** The tally of games `from` to `to`, or of a shard's share of them. Games that the folder has are not played again. */
  async tally(table: Table, from: number, to: number, log?: GameLog | null): Promise<Tally> {
    const { journal, shard } = this.assignment;
    const [start, end] = shard ? shardRange(shard, table, from, to) : [from, to];
    let done: Segment = { table: journal?.keyOf(table) ?? '', from: start, to: start, tally: EMPTY_TALLY, marks: {} };
    const extend = (next: Segment | BatchResult): void => {
      done = { ...done, to: next.to, tally: mergeTallies(done.tally, next.tally), marks: log?.marks ?? {} };
    };
    while (journal !== undefined && done.to < end) {
      const earlier = await this.unlessStopped(journal.find(table, done.to, end, !this.assignment.isMerge));
      if (earlier === null) break;
      await log?.adopt(earlier, this.options.signal);
      extend(earlier);
      this.recalled += earlier.tally.games;
      this.report(earlier.tally.games);
    }
    for await (const batch of this.play(table, done.to, end, log?.wants ?? {})) {
      log?.add(batch);
      extend(batch);
      journal?.advance(done);
    }
    if (start < end) await journal?.complete(done);
    return done.tally;
  }

  /** The answer to a task other than a batch. It is played on this machine, under the same guards. */
  async runTask<Answer>(task: TableTask): Promise<Answer> {
    await this.unlessStopped(this.probes.check(task.table));
    return unwrap(task.table, (await this.unlessStopped(this.threads.run<Answer>(task))).result);
  }

  /** Plays a batch on this machine that is no part of the results. A failure is left for the work itself to meet. */
  playHere(batch: Batch): Promise<BatchResult | BatchFailure> {
    return this.unlessStopped(this.threads.play(batch));
  }

  async close(): Promise<void> {
    await Promise.all([...new Set([this.executor, this.threads])].map((executor) => executor.close()));
  }

  /** Does a job for each item, enough at a time to keep the workers busy, and returns the results in order. */
  async map<Item, Result>(items: readonly Item[], job: (item: Item, i: number) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    const failures: [at: number, error: unknown][] = [];
    const stopper = new Stopper();
    const answers = this.assignment.journal?.answers ?? 0;
    let grace: NodeJS.Timeout | undefined;
    const limit = pLimit(this.concurrency);
    const attempt = async (item: Item, i: number): Promise<void> => {
      if (failures.length > 0) return;
      try {
        // Jobs that find all their games in the journal would otherwise never let a signal or a timer in.
        if (this.recalled > 0) await setImmediate();
        results[i] = await job(item, i);
        limit.concurrency = this.concurrency;
      } catch (error) {
        failures.push([error === ABANDONED ? items.length : i, error]);
        grace ??= setTimeout(() => stopper.stop(ABANDONED), GRACE_MS);
      }
    };
    await this.scopes.run([...(this.scopes.getStore() ?? []), stopper], () => limit.map(items, attempt));
    clearTimeout(grace);
    if (failures.length === 0) return results;
    // Which other jobs got done is a matter of timing, and a study that goes on must not store that.
    this.assignment.journal?.withdraw(answers);
    throw failures.sort((a, b) => a[0] - b[0])[0][1];
  }

  private async *play(table: Table, from: number, to: number, wants: Wants): AsyncGenerator<BatchResult> {
    if (from >= to) return;
    if (this.assignment.isMerge) {
      throw new InputError(
        `the shards lack a tally from game ${from} on; restore their tallies.jsonl or play them again`,
      );
    }
    await this.unlessStopped(this.probes.check(table));
    const { executor } = this;
    // A range that was given up no longer counts, but may still ask while its last batches come in.
    const shareOfWorkers = (): number => Math.ceil(executor.capacity / Math.max(1, this.ranges));
    const results = playInOrder(executor, shareOfWorkers, table, from, to, wants);
    let milliseconds = 0;
    this.ranges++;
    try {
      for (;;) {
        const { done, value } = await this.unlessStopped(results.next());
        if (done) break;
        milliseconds += value.milliseconds;
        this.report(value.to - value.from);
        await this.watchForCaps(table, value);
        yield value;
      }
      this.latestRangeMs = milliseconds;
    } finally {
      this.ranges--;
    }
  }

  private async watchForCaps(table: Table, { from, to, tally, milliseconds }: BatchResult): Promise<void> {
    const { spent, options } = this;
    const cappedTurns = countOf(tally, 'outcome:capped') * table.max_turns;
    spent.all += milliseconds;
    if (cappedTurns === 0 || spent.isExplained || options.onWarning === undefined) return;
    spent.capped += (milliseconds * cappedTurns) / (cappedTurns + Number(tally.turns.x));
    if (spent.capped < Math.max(CAPPED_MS, spent.all / 2)) return;
    spent.isExplained = true;
    const cause = await this.runTask<string>({ kind: 'explain-cap', table, from, to });
    options.onWarning(
      `most of the time goes to games that hit the cap of ${plural(table.max_turns, 'turn')}. ${cause}`,
    );
  }

  /**
   * Short jobs are not worth splitting, so many run side by side. Long ones run two at a time, each on many workers,
   * which then keep few tables set up.
   */
  private get concurrency(): number {
    const batches = Math.max(1, this.latestRangeMs / TARGET_MS);
    return Math.max(2, Math.ceil((JOBS_PER_WORKER * this.executor.capacity) / batches));
  }

  private unlessStopped<Value>(wait: Promise<Value>): Promise<Value> {
    return [this.stopper, ...(this.scopes.getStore() ?? [])].reduce((raced, stopper) => stopper.race(raced), wait);
  }

  /** Adds to the games that the progress report shows as played. */
  report(games: number): void {
    this.played += games;
    const { played, recalled } = this;
    this.options.onProgress?.({ played, planned: Math.max(Math.round(this.planned), played), recalled });
  }
}

async function openRunner(options: RunnerOptions): Promise<Runner> {
  const asked = resolveWorkers(options.workers);
  const address = options.queue === undefined ? null : parseAddress(options.queue);
  const workers = address === null ? asked : 1;
  const threads = new ThreadExecutor(workers, resolveLimits(options, workers));
  if (address === null) return new Runner(threads, options, threads);
  if (options.workers !== undefined)
    options.onWarning?.('with --queue, --workers has no effect; give it to each worker');
  const { QueueExecutor } = await import('./queue/coordinator.js');
  const queue = await QueueExecutor.open(address, options, threads).catch(async (error) => {
    await threads.close();
    throw error;
  });
  return new Runner(queue, options, threads);
}

/** Opens a runner for the length of `work`. */
export async function withRunner<Result>(
  options: RunnerOptions,
  work: (runner: Runner) => Promise<Result>,
): Promise<Result> {
  const { signal } = options;
  const runner = await openRunner(options);
  const interrupt = (): void => runner.interrupt();
  signal?.addEventListener('abort', interrupt);
  try {
    if (signal?.aborted) throw new InterruptedError();
    return await work(runner);
  } catch (error) {
    // Ctrl-C also reaches a strategy's child processes, whose death is then no fault of theirs.
    throw signal?.aborted ? new InterruptedError() : error;
  } finally {
    signal?.removeEventListener('abort', interrupt);
    // Nothing that `work` left running may write to the folder after this.
    interrupt();
    await runner.close();
  }
}
