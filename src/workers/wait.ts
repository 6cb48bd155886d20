/** Waits that can be cut short. */
import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for `promise`, but not beyond `milliseconds`, and says whether it settled in time. Its failure is dropped. */
export async function settlesWithin(promise: Promise<unknown>, milliseconds: number): Promise<boolean> {
  const timer = new AbortController();
  const settled = promise.then(
    () => true,
    () => true,
  );
  return Promise.race([settled, sleep(milliseconds, false, { signal: timer.signal })]).finally(() => timer.abort());
}

/** Ends waits early. Unlike a race against one long-lived promise, it keeps nothing of the waits that are over. */
export class Stopper {
  private readonly waiting = new Set<(reason: Error) => void>();
  private reason: Error | undefined;

  stop(reason: Error): void {
    this.reason ??= reason;
    for (const reject of this.waiting) reject(this.reason);
    this.waiting.clear();
  }

  /** Settles as `promise` does, unless `stop` comes first. */
  race<Value>(promise: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.reason === undefined) this.waiting.add(reject);
      else reject(this.reason);
      promise.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }
}
