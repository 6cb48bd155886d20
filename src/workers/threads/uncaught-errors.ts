/** Traces the timers and promises that user code leaves behind in a worker, so that their failures have an owner. */

import { createHook, executionAsyncResource } from 'node:async_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { RULES } from '../../play/fault.js';
import { type ActiveCall, STAGE, type WorkerStatus } from './status.js';

/** An error that nobody caught. `origin` is where the timer or promise was made, if that is known. */
export interface UncaughtError {
  readonly error: unknown;
  readonly origin: ActiveCall | null;
}

export class UncaughtErrorTracker {
  private readonly origins = new WeakMap<object, ActiveCall>();
  /** The first uncaught error of each owner. */
  private readonly found = new LRUCache<number, UncaughtError>({ max: 100 });
  private sawTimer = false;

  constructor(private readonly status: WorkerStatus) {
    const interrupted: (ActiveCall | null)[] = [];
    createHook({
      init: (_id, type, _trigger, resource) => this.note(type, resource),
      before: () => {
        const origin = status.stage === STAGE.setup ? undefined : this.origins.get(executionAsyncResource());
        interrupted.push(origin === undefined ? null : status.read());
        if (origin !== undefined) status.show({ ...origin, stage: STAGE.later });
      },
      after: () => {
        const earlier = interrupted.pop();
        if (earlier) status.show(earlier);
      },
    }).enable();
    process.on('uncaughtException', (error) => this.keep(error, executionAsyncResource()));
    process.on('unhandledRejection', (error, promise) => this.keep(error, promise));
  }

  /** Lets what is due run, giving timers up to `patienceMs`, and returns the owner's first uncaught error. */
  async settle(owner: number, patienceMs: number): Promise<UncaughtError | undefined> {
    await nextTurn();
    if (this.sawTimer) await sleep(1);
    for (let waited = 0; this.sawTimer && waited < patienceMs && !this.found.has(owner); waited += 10) await sleep(10);
    this.sawTimer = false;
    const uncaught = this.found.get(owner);
    this.found.delete(owner);
    return uncaught;
  }

  private note(type: string, resource: object): void {
    const origin = this.status.activeCall();
    // While a module loads or rules are watched, snaplab's promises are mixed with the user's, but it sets no timers.
    const isMixed = origin?.stage === STAGE.setup || origin?.entrant === RULES;
    if (origin === null || (isMixed && type !== 'Timeout' && type !== 'Immediate')) return;
    this.origins.set(resource, origin);
    this.sawTimer ||= type === 'Timeout';
  }

  private keep(error: unknown, resource: object): void {
    const origin = this.origins.get(resource) ?? this.status.activeCall();
    const { owner } = origin ?? this.status.read();
    if (!this.found.has(owner)) this.found.set(owner, { error, origin });
  }
}
