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
