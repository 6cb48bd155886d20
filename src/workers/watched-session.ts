/** An environment whose field plays in a watched thread. */
import { EXIT, SnaplabError } from '../base/errors.js';
import type { Session, SessionSettings } from '../learn/session.js';
import { isFailure, unwrap } from '../play/batch.js';
import { describeFault } from '../play/fault.js';
import type { Table } from '../play/table.js';
import type { Limits } from './limits.js';
import { ThreadExecutor } from './threads/executor.js';

export function openWatchedSession(table: Table, settings: SessionSettings, limits: Limits): Session {
  const threads = new ThreadExecutor(1, limits);
  return {
    isWatched: true,
    async respond(request) {
      const { result } = await threads.run<object>(
        { kind: 'environment', table, from: 0, settings, request },
        { isStateful: true },
      );
      if (!isFailure(result) || !('fault' in result)) return unwrap(table, result);
      // No replay command is offered: it could not repeat the learner's moves.
      throw new SnaplabError(describeFault(table, result.fault), EXIT.failed, [...result.fault.details]);
    },
    close: () => threads.close(),
  };
}
