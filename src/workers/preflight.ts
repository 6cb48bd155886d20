/** Users' modules are loaded and questioned in a watched thread, so that they cannot hang or end this one. */
import { resolve } from 'node:path';
import { bundleModule } from '../plugins/bundle.js';
import { isModulePath } from '../plugins/spec.js';
import { loadBuiltIn, pickBuiltIn, type StrategySummary, summarise } from '../plugins/strategy.js';
import type { GuardOptions, LoadOptions } from './limits.js';
import { borrowThread } from './threads/executor.js';
import type { AnswerTo, Request } from './threads/tasks.js';

/** Imports the module at `path`, and returns the answer to `request`. */
export async function inspectModule<Asked extends Request & { what: string }>(
  path: string,
  request: Asked,
  options: GuardOptions,
): Promise<AnswerTo<Asked['kind']>> {
  const { ref: module } = await bundleModule(path, request.what);
  return borrowThread(options, (thread) => thread.ask({ ...request, module }));
}

/** What the strategy of this name or path declares. Relative paths start from `folder`. */
export async function describeStrategy(name: string, options: LoadOptions = {}): Promise<StrategySummary> {
  if (!isModulePath(name)) return summarise(await loadBuiltIn(pickBuiltIn(name)));
  return inspectModule(resolve(options.folder ?? '.', name), { kind: 'summary', what: 'strategy' }, options);
}
