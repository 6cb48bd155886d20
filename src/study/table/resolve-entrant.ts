/** From the text that names a player or an observer to checked data. Users' modules are imported in a watched thread. */
import { resolve } from 'node:path';
import { InputError } from '../../base/errors.js';
import { pickName } from '../../base/names.js';
import { quote } from '../../base/text.js';
import { builtInNames, loadBuiltIn, type StrategySummary, summarise } from '../../plugins/strategy.js';
import { isModulePath, parseSpec, type Spec } from '../../plugins/spec.js';
import { type Entrant, entrantOf, type TableFacts } from '../../play/entrant.js';
import type { GuardOptions } from '../../workers/limits.js';
import type { ObserverRef } from '../../play/observation.js';
import type { ModuleRequest } from '../../workers/threads/tasks.js';

export interface LoadOptions extends GuardOptions {
  /** Where relative paths start. The default is the working folder. */
  readonly folder?: string;
}

async function inspect<Answer>(name: string, request: ModuleRequest, options: LoadOptions): Promise<Answer> {
  // Loaded on demand, since a table of built-in strategies has no use for it.
  const { inspectModule } = await import('../../workers/preflight.js');
  return inspectModule(resolve(options.folder ?? '.', name), request, options);
}

function pickBuiltIn(name: string): string {
  if (/[\\/.]/.test(name)) throw new InputError(`the strategy file ${quote(name)} must end in .ts, .js or .mjs`);
  return pickName(name, builtInNames(), 'strategy');
}

/** What the strategy of this name or path declares. */
export async function describeStrategy(name: string, options: LoadOptions = {}): Promise<StrategySummary> {
  if (isModulePath(name)) return inspect(name, { kind: 'summary', what: 'strategy' }, options);
  return summarise(await loadBuiltIn(pickBuiltIn(name)));
}

/** Checks a spec against its strategy and the table, down to making a player, so that no game starts with a bad one. */
export async function resolveEntrant(
  given: string | Spec,
  facts: TableFacts,
  options: LoadOptions = {},
): Promise<Entrant> {
  const spec = typeof given === 'string' ? parseSpec(given) : given;
  const folder = resolve(options.folder ?? '.');
  if (!isModulePath(spec.name)) return entrantOf(await loadBuiltIn(pickBuiltIn(spec.name)), null, spec, facts, folder);
  const { game, players, rules } = facts;
  return inspect(
    spec.name,
    { kind: 'entrant', what: 'strategy', spec, game: game.name, players, rules, folder },
    options,
  );
}

export function resolveObserver(path: string, options: LoadOptions): Promise<ObserverRef> {
  return inspect(path, { kind: 'observer', what: 'observer', folder: resolve(options.folder ?? '.') }, options);
}
