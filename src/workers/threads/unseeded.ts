/** In a worker thread, stops users' code from drawing chance that no seed decides, and rules from reading the clock. */
import { isCalledByUser } from '../../base/stack.js';
import { RULES } from '../../play/fault.js';
import { ObserverFault } from '../../play/observation.js';
import { SAME_SEED, Spies, UnseededDraw, type UnseededSource } from '../../play/probe/spies.js';
import { STAGE } from '../../play/worker-status.js';
import { OUTSIDE_CHANCE, RulesError } from '../../rules/errors.js';
import { status } from './this-thread.js';

function refuse(source: UnseededSource): void {
  const call = status.activeCall();
  if (call?.entrant === RULES) {
    if (isCalledByUser(refuse, 4)) throw new RulesError(OUTSIDE_CHANCE[source], undefined, true);
    return;
  }
  const isPlaying = call?.stage === STAGE.play || call?.stage === STAGE.observer;
  // Between games, a package may draw for ends of its own, such as naming things.
  if (source === 'the clock' || !(isPlaying || isCalledByUser(refuse, 4))) return;
  if (call?.entrant !== 0) throw new UnseededDraw(source);
  throw new ObserverFault(`uses ${source}, ${SAME_SEED}; work its measures out from the game alone`);
}

/** Call it before any module is loaded. The spies stay for the life of the thread. */
export function forbidUnseededDraws(): void {
  new Spies(refuse, false);
}
