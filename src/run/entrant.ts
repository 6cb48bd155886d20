/** From a player's spec to a checked entrant, and from an entrant to a live player. */
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError, messageOf, type SnaplabError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { pickName } from '../base/names.js';
import { changedValues, resolveOptions, type Values } from '../base/options.js';
import { quote } from '../base/text.js';
import type { Game } from '../games/game.js';
import type { Contestant } from '../games/seating.js';
import { builtInNames, familiesOf, loadStrategy } from '../strategy/load.js';
import { dataFileRef, type FileRef, moduleRef, tryImportsFirst } from '../strategy/modules.js';
import { formatSpec, isModulePath, parseSpec, type Spec } from '../strategy/spec.js';
import type { Strategy, Trait, Traits } from '../strategy/types.js';
import type { GuardOptions } from './limits.js';

// Loaded on demand, since a table of built-in strategies has no use for it.
const examiner = (): Promise<typeof import('./examiner.js')> => import('./examiner.js');
tryImportsFirst(async (module, what) => (await examiner()).tryImport(module, what));

/** One player at a table, with everything resolved. It is plain data, stored as it is in run.json. */
export interface Entrant {
  readonly label: string;
  readonly strategy: string;
  /** The user's file, or null for a built-in. */
  readonly module: FileRef | null;
  /** Every parameter. One that names a file holds only the file's name; `files` has its path. */
  readonly params: Values;
  /** The parameters that differ from their defaults. */
  readonly changed: readonly string[];
  readonly files: Readonly<Record<string, FileRef>>;
  readonly traits: Traits;
}

/** What a player is told about its table. */
export interface TableFacts {
  readonly game: Game;
  readonly players: number;
  readonly rules: Values;
}

/** The entrant of a game without choices. */
export function placeholderEntrant(seat: number): Entrant {
  const traits = { pure: true, neverCalls: false, cheats: false };
  return { label: `player ${seat}`, strategy: 'none', module: null, params: {}, changed: [], files: {}, traits };
}

/** Whether an entrant runs another program. */
export function runsProgram({ strategy, module }: Entrant): boolean {
  return module === null && strategy === 'exec';
}

/** Whether an entrant's play is decided by code that did not come with snaplab. */
export function isUserCode(entrant: Entrant): boolean {
  return entrant.module !== null || runsProgram(entrant);
}

/** The strategy that a spec names. Relative paths start from `folder`. */
export async function findStrategy(
  name: string,
  folder = '.',
): Promise<{ strategy: Strategy; module: FileRef | null }> {
  if (!isModulePath(name) && /[\\/.]/.test(name)) {
    throw new InputError(`the strategy file ${quote(name)} must end in .ts, .js or .mjs`);
  }
  const module = isModulePath(name) ? moduleRef(resolve(folder, name), 'strategy') : null;
  return { strategy: await loadStrategy(module ? name : pickName(name, builtInNames(), 'strategy'), module), module };
}

/** Checks a spec against its strategy and the table, down to making a player, so that no game starts with a bad one. */
export async function resolveEntrant(
  given: string | Spec,
  facts: TableFacts,
  folder = '.',
  options: GuardOptions = {},
): Promise<Entrant> {
  const spec = typeof given === 'string' ? parseSpec(given) : given;
  if (!isModulePath(spec.name)) return entrantOf(await findStrategy(spec.name, folder), spec, facts, folder);
  const module = moduleRef(resolve(folder, spec.name), 'strategy');
  return (await examiner()).examineEntrant(module, spec, facts, resolve(folder), options);
}

/** The key in an entrant's `files` of one that `uses` named. No parameter's name has a space. */
const USED = 'uses ';

function usedFiles(names: readonly string[], folder: string): [string, FileRef][] {
  const isHashable = (name: string): boolean => {
    try {
      const stats = statSync(resolve(folder, name));
      return stats.isFile() && stats.size <= LIMITS.dataBytes;
    } catch {
      return false;
    }
  };
  return names.filter(isHashable).map((name) => [USED + name, dataFileRef(resolve(folder, name), 'file')]);
}

/** As `resolveEntrant`, for a strategy that this thread already holds. */
export async function entrantOf(
  { strategy, module }: { strategy: Strategy; module: FileRef | null },
  spec: Spec,
  facts: TableFacts,
  folder: string,
): Promise<Entrant> {
  const { game, rules } = facts;
  if (!familiesOf(strategy).includes(game.strategies?.family ?? '')) {
    throw new InputError(
      `the strategy ${quote(strategy.name)} plays ${familiesOf(strategy).join(' and ')}, not ${game.name}; change --game, or pick one from "snaplab list"`,
    );
  }
  const declared = strategy.params ?? {};
  const params = { ...resolveOptions(declared, spec.params, `${strategy.name} parameter`) };
  const changed = changedValues(declared, params).map(([key]) => key);
  const files: Record<string, FileRef> = {};
  for (const key of Object.keys(declared).filter((name) => declared[name].type === 'file' && params[name] !== '')) {
    files[key] = dataFileRef(resolve(folder, String(params[key])), `${strategy.name} ${key}`);
    params[key] = basename(files[key].path);
  }
  const used = await settingUp(strategy, () => strategy.uses?.(params) ?? []);
  Object.assign(files, Object.fromEntries(usedFiles(used, folder)));
  const holds = (trait?: Trait<Values>): boolean =>
    (typeof trait === 'function' ? trait(params, rules) : trait) === true;
  const entrant: Entrant = {
    label: spec.label ?? formatSpec({ name: strategy.name, params: changed.map((key) => [key, params[key]]) }),
    strategy: strategy.name,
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
  dismiss(await contestantOf(strategy, entrant, facts));
  return entrant;
}

/** The spec that resolves to this entrant again. */
export function specOf(entrant: Entrant): Spec {
  const { label, strategy, module, params, changed, files } = entrant;
  const isOwnLabel = label !== formatSpec({ name: strategy, params: changed.map((key) => [key, params[key]]) });
  return {
    ...(isOwnLabel && { label }),
    name: module?.path ?? strategy,
    params: changed.map((key) => [key, files[key]?.path ?? params[key]]),
  };
}

/** What each strategy's `load` gave, for the latest few sets of parameters. */
const loaded = new WeakMap<Strategy, Map<string, Promise<unknown>>>();
const MOST_LOADED = 32;

function loadData(strategy: Strategy, entrant: Entrant, params: Values): Promise<unknown> | undefined {
  if (strategy.load === undefined) return undefined;
  const known = loaded.get(strategy) ?? new Map<string, Promise<unknown>>();
  loaded.set(strategy, known);
  const key = JSON.stringify([entrant.params, entrant.files]);
  const data = known.get(key) ?? settingUp(strategy, () => strategy.load?.(params));
  known.delete(key);
  known.set(key, data);
  if (known.size > MOST_LOADED) known.delete(known.keys().next().value as string);
  return data;
}

/** Makes an entrant's player in this thread. `copy` picks an instance of a user's module. */
export async function createContestant(entrant: Entrant, facts: TableFacts, copy = 0): Promise<Contestant> {
  if (facts.game.strategies === null) return { player: {}, traits: entrant.traits };
  const contestant = await contestantOf(await loadStrategy(entrant.strategy, entrant.module, copy), entrant, facts);
  return isUserCode(entrant)
    ? contestant
    : { ...contestant, builtIn: { name: entrant.strategy, params: entrant.params } };
}

/** As `createContestant`, for a strategy that this thread already holds. */
export async function contestantOf(strategy: Strategy, entrant: Entrant, facts: TableFacts): Promise<Contestant> {
  const { game, players, rules } = facts;
  const params = { ...entrant.params };
  const files: Record<string, string> = {};
  for (const [key, { path, sha256 }] of Object.entries(entrant.files)) {
    if (key.startsWith(USED)) {
      files[key.slice(USED.length)] = path;
    } else if (dataFileRef(path, `${strategy.name} ${key}`).sha256 === sha256) {
      params[key] = path;
    } else {
      throw new InputError(`the file ${quote(path)} has changed since the run began; restore it, or start a new run`);
    }
  }
  const data = await loadData(strategy, entrant, params);
  // Wrapped, so that a promise from an async `create` is seen for what it is and not awaited.
  const [player]: unknown[] = await settingUp(strategy, () => [
    strategy.create({ params, data, game: game.name, players, rules: { ...rules }, files }),
  ]);
  const method = game.strategies?.method ?? '';
  if (typeof (player as Record<string, unknown> | null)?.[method] !== 'function') {
    throw new InputError(
      `the strategy ${quote(strategy.name)} must return, from "create", an object with a "${method}" method`,
    );
  }
  return { player: player as object, traits: entrant.traits };
}

/** Lets a player release what it holds. */
export function dismiss({ player }: Contestant): void {
  (player as { close?(): void }).close?.();
}

async function settingUp<Result>(strategy: Strategy, step: () => Result): Promise<Awaited<Result>> {
  try {
    return await step();
  } catch (error) {
    // By shape, since a strategy may have been given another copy of the class.
    if (typeof (error as SnaplabError | null)?.exitCode === 'number') throw error;
    throw new InputError(`the strategy ${quote(strategy.name)} cannot be set up: ${messageOf(error)}`);
  }
}
