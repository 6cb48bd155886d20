/**
 * A thread takes a tenth of a second to start, and twice as long again to get a TypeScript loader. So the first threads
 * are started as soon as it is plain that they will be needed, while the main thread goes on with its own work.
 */
import { type RunnerOptions, resolveLimits, resolveRunLimits } from './limits.js';
import { keepSpareThreads } from './threads/spare-threads.js';

const MIN_MEGABYTES_FOR_TWO_THREADS = 1000;

/** For a command that plays games, before it is loaded. */
export function startFirstThread(): void {
  keepSpareThreads(1, resolveRunLimits({}).megabytes);
}

/** One thread to check the user's module at `path`, and one for the run that follows. */
export function startThreadsForModule(path: string, options: RunnerOptions): void {
  // The second counts against the first one's limit on memory, so a tight limit leaves no room for it.
  const hasRoom = resolveLimits(options).megabytes >= MIN_MEGABYTES_FOR_TWO_THREADS;
  keepSpareThreads(hasRoom && options.queue === undefined ? 2 : 1, resolveRunLimits(options).megabytes, path);
}
