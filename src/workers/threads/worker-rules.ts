/** Loads the rules file of a task in a worker thread, and stops its code from drawing on chance or the clock. */
import { realpathSync } from 'node:fs';
import { isInStack, RULES } from '../../play/fault.js';
import { Spies, type UnseededSource } from '../../play/probe/spies.js';
import { STAGE, type WorkerStatus } from '../../play/worker-status.js';
import { type FileRef, isUnchanged, listFiles } from '../../plugins/file-refs.js';
import { isInPackage } from '../../plugins/hooks.js';
import { loadVariant } from '../../plugins/load-game.js';
import { OUTSIDE_CHANCE, RulesError } from '../../rules/errors.js';
import type { Game } from '../../rules/game.js';
import { settingUp } from './worker-players.js';

/** The frames of a spy itself, and that of its caller. */
const FRAMES_TO_CALLER = 4;
const hashes = new Set<string>();
const paths = new Set<string>();
let isSpying = false;

function refuseInRules(source: UnseededSource, status: WorkerStatus): void {
  const call = status.activeCall();
  // A strategy may use these often, and taking a stack is slow.
  if (call !== null && call.stage !== STAGE.setup && call.entrant !== RULES) return;
  const { stack = '' } = new Error();
  const frames = stack.split('\n', 2 + FRAMES_TO_CALLER).join();
  if ([...paths].some((path) => isInStack(frames, path))) throw new RulesError(OUTSIDE_CHANCE[source], undefined, true);
}

export function loadWatchedRules(file: FileRef, status: WorkerStatus, name?: string): Promise<Game> {
  // The spies stay for the life of the thread.
  if (!isSpying) new Spies((source) => refuseInRules(source, status), false);
  isSpying = true;
  const key = `${file.sha256} ${file.path}`;
  if (!hashes.has(key) && isUnchanged(file)) {
    hashes.add(key);
    for (const path of [realpathSync(file.path), ...listFiles(file)]) if (!isInPackage(path)) paths.add(path);
  }
  return settingUp(status, RULES, () => loadVariant(file, name));
}
