/** From a strategy that this thread holds, and the parameters of a spec, to a checked entrant. */

import { basename, resolve } from 'node:path';
import { InputError } from '../base/errors.js';
import { changedValues, resolveOptions, type Values } from '../base/options.js';
import { quote } from '../base/text.js';
import { whyCannotPlay } from '../games/strategy-fit.js';
import type { Strategy, Trait } from '../players/strategy.js';
import { notingReads } from '../plugins/data-reads.js';
import { createFileRef, type FileRef } from '../plugins/file-refs.js';
import { completeModuleRef, resolveUsedFiles } from '../plugins/modules.js';
import { findProgramFiles } from '../plugins/program-files.js';
import { formatSpec, type Spec } from '../plugins/spec.js';
import { closeContestant, instantiateStrategy, settingUp } from './contestant.js';
import { type Entrant, type TableFacts, USED } from './entrant.js';

/** `module` is the user's file that the strategy came from, as bundled. */
export async function createEntrant(
  strategy: Strategy,
  module: FileRef | null,
  spec: Spec,
  facts: TableFacts,
  folder: string,
): Promise<Entrant> {
  const { game, rules } = facts;
  const unfit = whyCannotPlay(strategy, game);
  if (unfit !== null) throw new InputError(`the strategy ${quote(strategy.name)} ${unfit}`);
  const declared = strategy.params ?? {};
  const params = { ...resolveOptions(declared, spec.params, `${strategy.name} parameter`) };
  const changed = changedValues(declared, params).map(([key]) => key);
  const files: Record<string, FileRef> = {};
  for (const key of Object.keys(declared).filter((name) => declared[name].type === 'file' && params[name] !== '')) {
    files[key] = createFileRef(resolve(folder, String(params[key])), `${strategy.name} ${key}`);
    params[key] = basename(files[key].path);
  }
  const used = await settingUp(strategy, () => strategy.uses?.(params) ?? []);
  const usedFiles = module ? resolveUsedFiles(module, used, folder) : findProgramFiles(used, folder);
  for (const [name, file] of Object.entries(usedFiles)) files[USED + name] = file;
  const holds = (trait?: Trait<Values>): boolean =>
    (typeof trait === 'function' ? trait(params, rules) : trait) === true;
  const entrant: Entrant = {
    label: spec.label ?? formatSpec({ name: strategy.name, params: changed.map((key) => [key, params[key]]) }),
    strategy: strategy.name,
    ...(module === null && { version: strategy.version ?? 1 }),
    module,
    params,
    changed,
    files,
    traits: await settingUp(strategy, () => ({
      pure: holds(strategy.pure),
      neverCalls: holds(strategy.neverCalls),
      cheats: strategy.cheats === true,
    })),
  };
  const setUp = async (): Promise<void> => closeContestant(await instantiateStrategy(strategy, entrant, facts));
  await (module ? notingReads(module, setUp, Object.values(files)) : setUp());
  // Last, because `load` and `create` may import or read more.
  return { ...entrant, module: module && completeModuleRef(module, 'strategy') };
}
