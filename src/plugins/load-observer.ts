/** Imports a user's observer, and checks its shape. */
import { InputError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { checkUnchanged, type FileRef } from './file-refs.js';
import { completeModuleRef, importDefault, resolveUsedFiles } from './modules.js';
import type { Observer, ObserverRef } from './observer.js';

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
