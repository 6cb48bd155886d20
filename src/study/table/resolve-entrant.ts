/** From the text that names a player or an observer to checked data. Users' modules are imported in a watched thread. */

import { resolve } from 'node:path';
import type { Role } from '../../play/create-entrant.js';
import { createEntrant, roleOfPartner, withPartner } from '../../play/create-entrant.js';
import type { Entrant, TableFacts } from '../../play/entrant.js';
import { fileOf } from '../../plugins/load-game.js';
import type { ObserverRef } from '../../plugins/observer.js';
import { isModulePath, parseSpec, type Spec } from '../../plugins/spec.js';
import { loadBuiltIn, pickBuiltIn } from '../../plugins/strategy.js';
import type { LoadOptions } from '../../workers/limits.js';
import { inspectModule } from '../../workers/preflight.js';

/** Checks a spec against its strategy and the table, down to making a player, so that no game starts with a bad one. */
export async function resolveEntrant(
  given: string | Spec,
  facts: TableFacts,
  options: LoadOptions = {},
): Promise<Entrant> {
  const spec = typeof given === 'string' ? parseSpec(given) : given;
  const first = await resolvePart(spec, facts, options);
  if (spec.partner === undefined) return first;
  return withPartner(first, await resolvePart(spec.partner, facts, options, roleOfPartner(first)), spec.label, true);
}

async function resolvePart(spec: Spec, facts: TableFacts, options: LoadOptions, role?: Role): Promise<Entrant> {
  const folder = resolve(options.folder ?? '.');
  if (!isModulePath(spec.name))
    return createEntrant(await loadBuiltIn(pickBuiltIn(spec.name)), null, spec, facts, folder, role);
  const { game, players, rules } = facts;
  return inspectModule(
    resolve(folder, spec.name),
    { kind: 'entrant', what: 'strategy', spec, game: fileOf(game) ?? game.name, players, rules, folder, role },
    options,
  );
}

export function resolveObserver(path: string, options: LoadOptions): Promise<ObserverRef> {
  const folder = resolve(options.folder ?? '.');
  return inspectModule(resolve(folder, path), { kind: 'observer', what: 'observer', folder }, options);
}
