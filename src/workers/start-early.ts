import { resolveRunLimits } from './limits.js';
import { startSpareThread } from './threads/start-thread.js';

/** For a command that plays games, before it is loaded. */
export function startFirstThread(): void {
  startSpareThread(resolveRunLimits({}).megabytes);
}
