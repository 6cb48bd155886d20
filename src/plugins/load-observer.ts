/** Imports a user's observer, and checks its shape. */
import { InputError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { checkUnchanged, type FileRef } from './file-refs.js';
import { CHECKED_COPY, completeModuleRef, importDefault, resolveUsedFiles } from './modules.js';
import { declaredRange, type Observer, type ObserverRef } from './observer.js';

/** Completes the sentence "the measure ...", or gives null. */
function findDeclarationFault(declared: unknown): string | null {
  if (typeof declared !== 'object' || declared === null) return null;
  const { help: _help, rate, range, ...others } = declared as Record<string, unknown>;
  const [stranger] = Object.keys(others);
  if (stranger !== undefined) return `has the unknown key ${quote(stranger)}; the keys are help, rate and range`;
  if (rate !== undefined && typeof rate !== 'boolean') return 'has a rate that is not true or false; write rate: true';
  if (range === undefined) return null;
  if (rate) return 'is both a rate and in a range; keep one';
  const isRange = Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) && range[0] < range[1];
  return isRange ? null : 'has a range that is not two finite, rising numbers; write it as range: [0, 52]';
}

/** The types of event of all games, since one observer may serve several. */
const EVENT_TYPES = [
  ...['deal', 'turn-end', 'cards'],
  ...['flip', 'overturn', 'race', 'take', 'to-pool', 'wrong-call', 'blind-call', 'pay', 'out'],
  ...['play', 'draw', 'refill', 'reshuffle', 'lay', 'trick', 'move', 'gather', 'say'],
  ...['show', 'chance', 'counter', 'redeal', 'back'],
];

function checkEvents(events: unknown, path: string): void {
  const field = `"events" of the observer ${quote(path)}`;
  if (!Array.isArray(events)) throw new InputError(`${field} must be a list of types, such as ['race', 'take']`);
  for (const type of events) {
    if (EVENT_TYPES.includes(type)) continue;
    throw new InputError(`${field} has the unknown type ${quote(String(type))}; use any of ${EVENT_TYPES.join(', ')}`);
  }
}

export async function loadObserver(module: FileRef & Pick<ObserverRef, 'files'>, copy = 0): Promise<Observer> {
  for (const file of Object.values(module.files ?? {})) checkUnchanged(file, 'file');
  const observer = await importDefault(module, 'observer', copy);
  const { name, measures, create } = observer;
  const declaresMeasures =
    typeof measures === 'object' && !Array.isArray(measures) && Object.keys(measures ?? {}).length > 0;
  if (typeof name !== 'string' || typeof create !== 'function' || !declaresMeasures) {
    throw new InputError(
      `the observer ${quote(module.path)} must export { name, measures: { my_measure: 'what it is' }, create() }; see docs/experiments.md`,
    );
  }
  for (const [measure, declared] of Object.entries(measures as object)) {
    const fault = findDeclarationFault(declared);
    if (fault) throw new InputError(`in the observer ${quote(module.path)}, the measure ${quote(measure)} ${fault}`);
  }
  if (observer.events !== undefined) checkEvents(observer.events, module.path);
  return observer as unknown as Observer;
}

export async function describeObserver(module: FileRef, folder: string): Promise<ObserverRef> {
  const observer = await loadObserver(module, CHECKED_COPY);
  const ranges = Object.values(observer.measures).map(declaredRange);
  return {
    ...completeModuleRef(module, 'observer'),
    name: observer.name,
    measures: Object.keys(observer.measures),
    ...(ranges.some(Boolean) && { ranges }),
    ...('uses' in observer && {
      files: resolveUsedFiles(module, typeof observer.uses === 'function' && observer.uses(), folder),
    }),
  };
}
