/** Threads that were started before anyone asked for them. None has run any of a user's code. */
import { type StartedThread, startThread } from './start-thread.js';

/** A spare thread that nobody takes is stopped after this long. */
const UNUSED_MS = 5000;

/** Each has the environment variables that it was started with, which a caller may since have changed. */
const spares = new Map<StartedThread, string>();

function stopIfSpare(thread: StartedThread): void {
  if (spares.delete(thread)) thread.pool.destroy();
}

/** Sees to it that `count` threads are spare. With a `path`, each gets ready to import a file like that one. */
export function keepSpareThreads(count: number, megabytes: number, path?: string): void {
  while (spares.size < count) {
    const thread = startThread(megabytes);
    const stop = (): void => stopIfSpare(thread);
    spares.set(thread, JSON.stringify(process.env));
    thread.pool.on('error', stop).threads[0].once('exit', stop);
    setTimeout(stop, UNUSED_MS).unref();
  }
  if (path === undefined) return;
  // A task that is sent meanwhile waits, and meets any fault in this one again.
  for (const { pool } of spares.keys()) pool.run(path, { name: 'prepareToImport' }).catch(() => {});
}

/** The oldest spare thread that allows this much memory, or else a new one. */
export function takeThread(megabytes: number): StartedThread {
  for (const [spare, variables] of spares) if (variables !== JSON.stringify(process.env)) stopIfSpare(spare);
  const thread = [...spares.keys()].find((spare) => spare.megabytes >= megabytes) ?? startThread(megabytes);
  spares.delete(thread);
  return thread;
}
