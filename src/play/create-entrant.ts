/** From a strategy that this thread holds, and the parameters of a spec, to a checked entrant. */

import { basename, resolve } from 'node:path';
import { InputError } from '../base/errors.js';
import { changedValues, resolveOptions, type Values } from '../base/options.js';
import { quote } from '../base/text.js';
import type { Game } from '../engine/game.js';
import { canChoose, canRace, gameHasRaces, whyCannotPlay } from '../games/strategy-fit.js';
import type { Contestant } from '../players/seating.js';
import { guesses } from '../players/seating.js';
import type { Strategy, Trait } from '../players/strategy.js';
import { notingReads } from '../plugins/data-reads.js';
import { createFileRef, type FileRef } from '../plugins/file-refs.js';
import { completeModuleRef, resolveUsedFiles } from '../plugins/modules.js';
import { findProgramFiles } from '../plugins/program-files.js';
import type { Spec } from '../plugins/spec.js';
import { loadBuiltIn } from '../plugins/strategy.js';
import { closeContestant, instantiateStrategy, settingUp } from './contestant.js';
import { describeEntrant, type Entrant, type TableFacts, USED } from './entrant.js';

/** What is asked of a strategy that is named second: what the first cannot do. */
export type Role = 'reflexes' | 'chooser';

/** The role that is left for the partner of `entrant`. */
export function roleOfPartner({ is_reflexes }: Entrant): Role {
  return is_reflexes ? 'chooser' : 'reflexes';
}

export function withPartner(entrant: Entrant, partner: Entrant, label: string | undefined, isNamed: boolean): Entrant {
  const [decider, reflexes] = entrant.is_reflexes ? [partner, entrant] : [entrant, partner];
  const guesser = [decider, reflexes].find(({ guesses }) => guesses);
  const joined = { ...entrant, partner: { ...partner, is_named: isNamed } };
  const traits = {
    pure: decider.traits.pure && reflexes.traits.pure,
    neverCalls: reflexes.traits.neverCalls && (guesser?.traits.neverCalls ?? true),
    ...(guesser?.traits.guessesRight && { guessesRight: true }),
    cheats: decider.traits.cheats || reflexes.traits.cheats,
  };
  return { ...joined, label: label ?? describeEntrant(joined), traits, ...(guesser && { guesses: true }) };
}

function checkRole(strategy: Strategy, game: Game, role: Role | undefined): void {
  const fits = role === undefined || (role === 'reflexes' ? canRace : canChoose)(strategy, game);
  const unfit = fits ? whyCannotPlay(strategy, game) : `cannot ${role === 'reflexes' ? 'race' : 'choose'}; ${JOIN}`;
  if (unfit !== null) throw new InputError(`the strategy ${quote(strategy.name)} ${unfit}`);
}

const JOIN = '"+" joins a strategy that chooses or guesses to one that races, as in greedy+adult';

/**
 * `module` is the user's file that the strategy came from, as bundled. If the spec names no partner and the seat needs
 * one, it gets the game's default.
 */
export async function createEntrant(
  strategy: Strategy,
  module: FileRef | null,
  spec: Spec,
  facts: TableFacts,
  folder: string,
  role?: Role,
): Promise<Entrant> {
  const { game, rules } = facts;
  checkRole(strategy, game, role);
  const isReflexes = role === 'reflexes' || (game.strategies?.reflexes !== undefined && !canChoose(strategy, game));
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
    label: spec.label ?? describeEntrant({ strategy: strategy.name, params, changed }),
    strategy: strategy.name,
    ...(module === null && { version: strategy.version ?? 1 }),
    module,
    params,
    changed,
    files,
    traits: await settingUp(strategy, () => ({
      pure: holds(strategy.pure),
      neverCalls: holds(strategy.neverCalls),
      ...(holds(strategy.guessesRight) && { guessesRight: true }),
      cheats: strategy.cheats === true,
    })),
    ...(isReflexes && { is_reflexes: true }),
  };
  const setUp = async (): Promise<Contestant> => {
    const contestant = await instantiateStrategy(strategy, entrant, facts);
    closeContestant(contestant);
    return contestant;
  };
  const contestant = await (module ? notingReads(module, setUp, Object.values(files)) : setUp());
  const own: Entrant = {
    ...entrant,
    // Last, because `load` and `create` may import or read more.
    module: module && completeModuleRef(module, 'strategy'),
    ...(contestant.usesDefaultReflexes && { traits: { ...entrant.traits, pure: false, neverCalls: false } }),
    ...(gameHasRaces(game) && guesses(contestant) && { guesses: true }),
  };
  const { default: chooser = '', reflexes } = game.strategies ?? {};
  if (spec.partner !== undefined && reflexes === undefined && !own.guesses) {
    throw new InputError(`in ${game.name}, ${quote(strategy.name)} needs no second strategy; ${JOIN}`);
  }
  const isWhole = !gameHasRaces(game) || (!isReflexes && 'react' in contestant.player);
  if (isWhole || role !== undefined || spec.partner !== undefined) return own;
  const name = isReflexes ? chooser : (reflexes ?? chooser);
  const partner = await createEntrant(
    await loadBuiltIn(name),
    null,
    { name, params: [] },
    facts,
    folder,
    roleOfPartner(own),
  );
  return withPartner(own, partner, spec.label, false);
}
