/** The default executor: worker threads on this machine, under a watchdog. */

import type { Batch, BatchFailure, BatchResult, Executor } from '../play/batch.js';
import { Guard } from '../workers/threads/executor.js';
import type { LabOptions } from '../workers/runner.js';
import { type GuardOptions, resolveLimits } from '../workers/limits.js';
import type { TableTask } from '../workers/threads/tasks.js';
import { Watchdog } from '../workers/threads/watchdog.js';

/** A few games are usually over before a second thread could start, and starting it would only slow the first. */
const FEW_GAMES = 2_000;
const FEW_GAMES_MS = 250;

export class ThreadExecutor implements Executor {
  private readonly watchdog: Watchdog;
  private readonly guard: Guard;

  constructor(
    readonly capacity: number,
    readonly options: LabOptions & GuardOptions,
  ) {
    this.watchdog = new Watchdog(capacity);
    this.guard = new Guard(this.watchdog, resolveLimits(options, capacity));
  }

  expect(games: number): void {
    this.watchdog.holdBack(games <= FEW_GAMES ? FEW_GAMES_MS : 0);
  }

  /** Whatever a strategy or an observer does comes back as a fault, and leaves the executor fit for other tables. */
  play(batch: Batch): Promise<BatchResult | BatchFailure> {
    return this.run({ ...batch, kind: 'batch' });
  }

  async run<Answer>(task: TableTask): Promise<Answer | BatchFailure> {
    return (await this.guard.run<Answer>(task)).result;
  }

  close(): Promise<void> {
    return this.watchdog.close();
  }
}
