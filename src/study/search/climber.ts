/** One thread that climbs, watched from outside. It has a pool to itself, so that its window is its own. */
import { InterruptedError, MachineError, messageOf, SnaplabError } from '../../base/errors.js';
import { packageFile } from '../../base/package.js';
import { grouped, plural } from '../../base/text.js';
import { findGame } from '../../games/index.js';
import { readCurrentCall } from '../../games/seating.js';
import type { BatchFailure } from '../../run/batch.js';
import { isUserCode } from '../../run/entrant.js';
import { type Fault, StrategyError } from '../../run/fault.js';
import { type Limits, MEGABYTE } from '../../run/limits.js';
import { startThread } from '../../run/thread-pool.js';
import type { Haul, Task } from './finds.js';
import { Window } from './window.js';
import type { Order } from './worker.js';

const TICK_MS = 50;

export class Climber {
  private readonly window = new Window();
  private readonly bytesBefore = process.memoryUsage.rss();
  private isBusy = false;
  private readonly pool = startThread<Order | null, Haul | BatchFailure>({
    filename: packageFile('dist/src/study/search/worker.js'),
  });

  constructor(private readonly limits: Limits) {
    // What befalls a running task rejects that task. This event is for an idle thread, or an answer after `close`.
    this.pool.on('error', () => {});
  }

  async climb(task: Task): Promise<Haul> {
    let timer: NodeJS.Timeout | undefined;
    const trouble = new Promise<never>((_, reject) => {
      timer = this.watch(task, reject);
    });
    this.isBusy = true;
    const done = this.pool.run({ task, buffer: this.window.buffer }).catch((error) => {
      throw this.blame(task, `ended its thread: ${messageOf(error)}`) ?? new MachineError(messageOf(error));
    });
    const result = await Promise.race([done, trouble]).finally(() => clearInterval(timer));
    this.isBusy = false;
    if ('fault' in result) throw this.strategyError(task, result.fault);
    if ('error' in result) throw new SnaplabError(result.error.message, result.error.exitCode, result.error.details);
    return result;
  }

  async close(): Promise<void> {
    if (!this.isBusy) await this.pool.run(null, { name: 'release' }).catch(() => {});
    await this.pool.destroy();
  }

  /** Counts ticks and not the clock, so that a machine that slept blames nobody. */
  private watch(task: Task, fail: (error: Error) => void): NodeJS.Timeout {
    const { seconds, megabytes, signal } = this.limits;
    const hasUserCode = task.table.entrants.some(isUserCode);
    let [progress, stalledMs] = ['', 0];
    return setInterval(() => {
      if (signal?.aborted) fail(new InterruptedError());
      const now = this.window.progress();
      stalledMs = now === progress ? stalledMs + TICK_MS : 0;
      progress = now;
      if (hasUserCode && process.memoryUsage.rss() - this.bytesBefore > megabytes * MEGABYTE) {
        const what = `took more than ${grouped(megabytes)} MB of memory; if it needs that much, raise SNAPLAB_MEMORY_MB`;
        // Memory belongs to the whole process, so a player is named only if it is still in the call that took it.
        fail((stalledMs > 0 && this.blame(task, what)) || new MachineError(`a strategy ${what}`));
      }
      if (stalledMs < 1000 * seconds) return;
      const what = `gave no answer within ${plural(seconds, 'second')}; if it is only slow, raise --strategy-timeout`;
      const error = this.blame(task, what);
      if (error !== null) fail(error);
    }, TICK_MS);
  }

  /** The fault of the player that has been asked and has not answered, if there is one. */
  private blame(task: Task, what: string): StrategyError | null {
    const { index, seat } = readCurrentCall(this.window.currentCall);
    return seat === 0 ? null : this.strategyError(task, { index, seat, what, details: [] });
  }

  /** The error's table has the deal that was being played, so that its `replay` command shows that game. */
  private strategyError({ table }: Task, fault: Fault): StrategyError {
    const deal = this.window.deal();
    return new StrategyError(deal === null ? table : { ...table, deal: findGame(table.game).formatDeal(deal) }, fault);
  }
}
