/** In a worker thread, stops users' code from drawing chance that no seed decides, and rules from reading the clock. */
import { realpathSync } from 'node:fs';
import { isInStack, RULES } from '../../play/fault.js';
import { ObserverFault } from '../../play/observation.js';
import { SAME_SEED, Spies, UnseededDraw, type UnseededSource } from '../../play/probe/spies.js';
import { STAGE, type WorkerStatus } from '../../play/worker-status.js';
import { type FileRef, isUnchanged, listFiles } from '../../plugins/file-refs.js';
import { isInPackage } from '../../plugins/hooks.js';
import { OUTSIDE_CHANCE, RulesError } from '../../rules/errors.js';
import type { TaskMessage } from './tasks.js';

/** The frames of the spies themselves, and that of their caller. */
const FRAMES_TO_CALLER = 5;
const known = new Set<string>();
/** The files that users wrote, which are not those of packages. */
const paths = { rules: new Set<string>(), others: new Set<string>() };
let isSpying = false;

function isCalledFrom(files: Set<string>): boolean {
  const { stack = '' } = new Error();
  const frames = stack.split('\n', 2 + FRAMES_TO_CALLER).join();
  return [...files].some((path) => isInStack(frames, path));
}

function refuse(source: UnseededSource, status: WorkerStatus): void {
  const call = status.activeCall();
  const isPlaying =
    call !== null && call.entrant !== RULES && (call.stage === STAGE.play || call.stage === STAGE.observer);
  // A strategy may read the clock often, and taking a stack is slow.
  if (!isPlaying && isCalledFrom(paths.rules)) throw new RulesError(OUTSIDE_CHANCE[source], undefined, true);
  // Between games, a package may draw for ends of its own, such as naming things.
  if (source === 'the clock' || !(isPlaying || isCalledFrom(paths.others))) return;
  if (call?.entrant !== 0) throw new UnseededDraw(source);
  throw new ObserverFault(`uses ${source}, ${SAME_SEED}; work its measures out from the game alone`);
}

function addFiles(module: FileRef | null | undefined, files: Set<string>): void {
  const key = `${module?.sha256} ${module?.path}`;
  if (!module || known.has(key) || !isUnchanged(module)) return;
  known.add(key);
  for (const path of [realpathSync(module.path), ...listFiles(module)]) if (!isInPackage(path)) files.add(path);
}

/** Call it before a task loads any of its modules. The spies stay for the life of the thread. */
export function forbidUnseededDraws(task: TaskMessage['task'], status: WorkerStatus): void {
  if (!isSpying) new Spies((source) => refuse(source, status), false);
  isSpying = true;
  if ('table' in task) {
    const { game_file, entrants, observer } = task.table;
    addFiles(game_file, paths.rules);
    for (const module of [observer, ...entrants.map((entrant) => entrant.module)]) addFiles(module, paths.others);
  } else if (task.kind === 'rules') {
    addFiles(task.module, paths.rules);
  }
}
