/** Imports a user's observer, and checks its shape. */
import { InputError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { checkUnchanged, type FileRef } from './file-refs.js';
import { completeModuleRef, importDefault, resolveUsedFiles } from './modules.js';
import type { Observer, ObserverRef } from './observer.js';

/** The types of event of all games, since one observer may serve several. */
const EVENT_TYPES = [
  ...['deal', 'turn-end', 'cards'],
  ...['flip', 'overturn', 'race', 'take', 'to-pool', 'wrong-call', 'pay', 'out'],
  ...['play', 'draw', 'refill', 'reshuffle', 'lay', 'trick', 'move', 'gather', 'say'],
];

function checkEvents(events: unknown, path: string): void {
  const field = `"events" of the observer ${quote(path)}`;
  if (!Array.isArray(events)) throw new InputError(`${field} must be a list of types, such as ['race', 'take']`);
  for (const type of events) {
    if (EVENT_TYPES.includes(type)) continue;
    throw new InputError(`${field} has the unknown type ${quote(String(type))}; use any of ${EVENT_TYPES.join(', ')}`);
  }
}

export async function loadObserver(module: FileRef & Pick<ObserverRef, 'files'>): Promise<Observer> {
  for (const file of Object.values(module.files ?? {})) checkUnchanged(file, 'file');
  const observer = await importDefault(module, 'observer');
  const { name, measures, create } = observer;
  const declaresMeasures =
    typeof measures === 'object' && !Array.isArray(measures) && Object.keys(measures ?? {}).length > 0;
  if (typeof name !== 'string' || typeof create !== 'function' || !declaresMeasures) {
    throw new InputError(
      `the observer ${quote(module.path)} must export { name, measures: { my_measure: 'what it is' }, create() }; see docs/observers.md`,
    );
  }
  if (observer.events !== undefined) checkEvents(observer.events, module.path);
  return observer as unknown as Observer;
}

export async function describeObserver(module: FileRef, folder: string): Promise<ObserverRef> {
  const observer = await loadObserver(module);
  return {
    ...completeModuleRef(module, 'uses' in observer, 'observer'),
    name: observer.name,
    measures: Object.keys(observer.measures),
    ...('uses' in observer && {
      files: resolveUsedFiles(module, typeof observer.uses === 'function' && observer.uses(), folder),
    }),
  };
}
