/** A watched thread in which users' modules are loaded and probed before a run, so that they cannot hang this one. */
import { EXIT, InputError, SnaplabError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { scanModule } from '../plugins/scan-module.js';
import { isFailure, ownerOf } from './threads/executor.js';
import { type GuardOptions, resolveLimits } from './limits.js';
import type { ModuleRequest } from './threads/tasks.js';
import { Watchdog } from './threads/watchdog.js';

/** The thread stays this long after its last use, since a study resolves and probes many tables in a row. */
const LINGER_MS = 1500;

let current: Watchdog | null = null;
let users = 0;
let closing: NodeJS.Timeout | undefined;

export async function withExaminer<Result>(work: (watchdog: Watchdog) => Promise<Result>): Promise<Result> {
  clearTimeout(closing);
  current ??= new Watchdog(1);
  users++;
  try {
    return await work(current);
  } finally {
    if (--users === 0) {
      closing = setTimeout(() => {
        current?.close();
        current = null;
      }, LINGER_MS).unref();
    }
  }
}

/** Imports the module at `path` in the watched thread, and returns the answer to `request`. */
export async function inspectModule<Answer>(
  path: string,
  request: ModuleRequest,
  options: GuardOptions,
  isRetry = false,
): Promise<Answer> {
  const limits = resolveLimits(options);
  const task = { ...request, module: await scanModule(path, request.what) };
  const envelope = { task, owner: ownerOf(task), hasUserCode: true };
  const outcome = await withExaminer((watchdog) => watchdog.run({ envelope, limits }));
  if ('death' in outcome) {
    // What an earlier module left in the thread may be the cause, and a new thread has none of that.
    if (outcome.death.culprit === null && !isRetry) return inspectModule(path, request, options, true);
    throw new SnaplabError(`the ${task.what} ${quote(path)} was being loaded and ${outcome.death.what}`, EXIT.failed);
  }
  const { answer } = outcome;
  if (!isFailure(answer) || !('error' in answer)) return answer as Answer;
  const { message, exitCode, details } = answer.error;
  throw exitCode === EXIT.badInput ? new InputError(message) : new SnaplabError(message, exitCode, details);
}
