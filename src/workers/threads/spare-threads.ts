/**
 * Threads that are started before anyone asks for them. Starting one and giving it a TypeScript loader takes a third of
 * a second, so a run's first thread does that while another is still checking the user's module.
 */
import { type ThreadExit, WatchedThread } from './watched-thread.js';

/** Each spare thread, with the limit on memory that it was started with. */
const spares = new Map<WatchedThread, number>();

function stop(thread: WatchedThread): void {
  spares.delete(thread);
  thread.stop(false);
}

/** Starts a thread that is ready to import files like the one at `path`. It runs none of the user's code. */
export function startSpareThread(megabytes: number, path: string): void {
  const thread: WatchedThread = new WatchedThread(megabytes, () => stop(thread));
  thread.prepareToImport(path);
  spares.set(thread, megabytes);
}

export function stopSpareThreads(): void {
  for (const thread of spares.keys()) stop(thread);
}

/** The oldest spare thread with this limit, or else a new one. */
export function takeThread(megabytes: number, onExit: (exit: ThreadExit) => void): WatchedThread {
  const spare = [...spares.keys()].find((thread) => spares.get(thread) === megabytes);
  if (spare === undefined) return new WatchedThread(megabytes, onExit);
  spares.delete(spare);
  spare.onExit = onExit;
  return spare;
}
