/** Traces the timers and promises that user code leaves behind in a worker, so that their failures have an owner. */
import { createHook, executionAsyncResource } from 'node:async_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Board, type Sighting, STAGE } from '../../play/worker-status.js';

/** An error that nobody caught. `origin` is where the timer or promise was made, if that is known. */
export interface Stray {
  readonly error: unknown;
  readonly origin: Sighting | null;
}

const MOST_STRAYS = 100;

export class Strays {
  private readonly origins = new WeakMap<object, Sighting>();
  /** The first stray of each owner. */
  private readonly found = new Map<number, Stray>();
  private sawTimer = false;

  constructor(private readonly board: Board) {
    const interrupted: (Sighting | null)[] = [];
    createHook({
      init: (_id, type, _trigger, resource) => this.note(type, resource),
      before: () => {
        const origin = board.stage === STAGE.setup ? undefined : this.origins.get(executionAsyncResource());
        interrupted.push(origin === undefined ? null : board.read());
        if (origin !== undefined) board.show({ ...origin, stage: STAGE.later });
      },
      after: () => {
        const earlier = interrupted.pop();
        if (earlier) board.show(earlier);
      },
    }).enable();
    process.on('uncaughtException', (error) => this.keep(error, executionAsyncResource()));
    process.on('unhandledRejection', (error, promise) => this.keep(error, promise));
  }

  /** Lets what is due run, giving timers up to `patienceMs`, and returns the owner's first uncaught error. */
  async settle(owner: number, patienceMs: number): Promise<Stray | undefined> {
    await nextTurn();
    if (this.sawTimer) await sleep(1);
    for (let waited = 0; this.sawTimer && waited < patienceMs && !this.found.has(owner); waited += 10) await sleep(10);
    this.sawTimer = false;
    const stray = this.found.get(owner);
    this.found.delete(owner);
    return stray;
  }

  private note(type: string, resource: object): void {
    const origin = this.board.sighting();
    // While a module loads, snaplab's own promises are mixed with the user's, but it sets no timers.
    if (origin === null || (origin.stage === STAGE.setup && type !== 'Timeout' && type !== 'Immediate')) return;
    this.origins.set(resource, origin);
    this.sawTimer ||= type === 'Timeout';
  }

  private keep(error: unknown, resource: object): void {
    const origin = this.origins.get(resource) ?? this.board.sighting();
    const { owner } = origin ?? this.board.read();
    if (!this.found.has(owner)) this.found.set(owner, { error, origin });
    if (this.found.size > MOST_STRAYS) this.found.delete(this.found.keys().next().value as number);
  }
}
