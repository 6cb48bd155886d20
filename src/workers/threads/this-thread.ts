/** Inside a worker thread: runs users' code so that the watchdog can tell whose it is, and denies it unseeded chance. */

import { workerData } from 'node:worker_threads';
import { SPY_FRAMES, type UnseededSource } from '../../base/spies.js';
import { isCalledByUser } from '../../base/stack.js';
import { closeContestant, type Watch } from '../../play/contestant.js';
import { ObserverFault, RULES, SAME_SEED, UnseededDraw } from '../../play/fault.js';
import { refuseOutsideChance } from '../../rules/errors.js';
import { STAGE, WorkerStatus } from './status.js';
import { silently } from './worker-output.js';

export const status = new WorkerStatus(workerData);

export const watch: Watch = {
  currentCall: status.currentCall,

  get gaveUp() {
    return status.gaveUp;
  },

  async setUp(entrant, step, isBuiltIn) {
    status.enter(STAGE.setup, entrant);
    try {
      // A built-in strategy gave its warnings when the main thread checked it, and every thread would repeat them.
      return await (isBuiltIn ? silently(step) : step());
    } finally {
      status.enter(STAGE.play);
    }
  },

  /** Their games are over, so what one throws or does not finish now can spoil no result. */
  close(contestants) {
    const earlier = status.read();
    status.show({ ...earlier, stage: STAGE.later, owner: 0 });
    for (const contestant of contestants) {
      try {
        closeContestant(contestant);
      } catch {
        // The others must still be closed.
      }
    }
    status.show(earlier);
  },
};

/** Makes a call that reaches a rules file outside a table's games. The watchdog times each one. */
export function callRules<Result>(call: () => Result): Result {
  status.enter(STAGE.rules, RULES);
  try {
    return call();
  } finally {
    status.enter(STAGE.play);
  }
}

/** Nobody may draw chance that no seed decides, and rules may not read the clock either. */
export function refuseUnseeded(source: UnseededSource): void {
  const { entrant, stage } = status.activeCall() ?? {};
  if (source === 'the clock' && entrant !== RULES) return;
  // Outside a player's or an observer's turn, snaplab or a package may draw for ends of its own, such as naming things.
  const isPlaying = stage === STAGE.play && entrant !== RULES;
  if (!isPlaying && !isCalledByUser(refuseUnseeded, SPY_FRAMES)) return;
  if (entrant === RULES) refuseOutsideChance(source);
  if (entrant !== 0) throw new UnseededDraw(source);
  throw new ObserverFault(`uses ${source}, ${SAME_SEED}; work its measures out from the game alone`);
}
