/** From a strategy and its parameters to a checked entrant, and from an entrant to a live player. */

import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError, messageOf, type SnaplabError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { changedValues, resolveOptions, type Values } from '../base/options.js';
import { quote } from '../base/text.js';
import type { Game } from '../games/game.js';
import type { Contestant } from '../games/seating.js';
import { checkUnchanged, createFileRef, type FileRef } from '../plugins/file-refs.js';
import { familiesOf, loadStrategy } from '../plugins/strategy.js';
import { completeModuleRef, resolveUsedFiles } from '../plugins/modules.js';
import { formatSpec, type Spec } from '../plugins/spec.js';
import type { Strategy, Trait, Traits } from '../rules/strategy.js';

/** One player at a table, with everything resolved. It is plain data, stored as it is in run.json. */
export interface Entrant {
  readonly label: string;
  readonly strategy: string;
  /** The version of a built-in's behaviour. */
  readonly version?: number;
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

/** The key in an entrant's `files` of one that `uses` named. No parameter's name has a space. */
export const USED = 'uses ';

/**
 * The words of a command that name files. The program may import others from beside them, so their paths matter,
 * unless the user has named the rest.
 */
function findProgramFiles(words: readonly string[], params: Values, folder: string): Record<string, FileRef> {
  const isHashable = (name: string): boolean => {
    try {
      const stats = statSync(resolve(folder, name));
      return stats.isFile() && stats.size <= LIMITS.dataBytes;
    } catch {
      return false;
    }
  };
  const place = params.uses ? {} : { path_matters: true as const };
  return Object.fromEntries(
    words.filter(isHashable).map((name) => [name, { ...createFileRef(resolve(folder, name), 'file'), ...place }]),
  );
}

/** Checks a strategy that this thread holds. `module` is the user's file that it came from, as scanned. */
export async function entrantOf(
  strategy: Strategy,
  module: FileRef | null,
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
    files[key] = createFileRef(resolve(folder, String(params[key])), `${strategy.name} ${key}`);
    params[key] = basename(files[key].path);
  }
  const used = await settingUp(strategy, () => strategy.uses?.(params) ?? []);
  const usedFiles = module ? resolveUsedFiles(module, used, folder) : findProgramFiles(used, params, folder);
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
  dismiss(await contestantOf(strategy, entrant, facts));
  // Last, because `load` and `create` may import more.
  return { ...entrant, module: module && completeModuleRef(module, 'uses' in strategy, 'strategy') };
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

/** Refuses to play stored games with a game or a built-in strategy that has changed since. */
export function checkVersion(what: string, stored = 1, current = 1): void {
  if (stored === current) return;
  throw new InputError(
    `${what} was played in its version ${stored}, and this snaplab has version ${current}, which plays differently; use the snaplab that run.json names`,
  );
}

/** Makes an entrant's player in this thread. `copy` picks an instance of a user's module. */
export async function createContestant(entrant: Entrant, facts: TableFacts, copy = 0): Promise<Contestant> {
  if (facts.game.strategies === null) return { player: {}, traits: entrant.traits };
  const strategy = await loadStrategy(entrant.strategy, entrant.module, copy);
  if (entrant.module === null) checkVersion(`the strategy ${quote(strategy.name)}`, entrant.version, strategy.version);
  const contestant = await contestantOf(strategy, entrant, facts);
  return isUserCode(entrant)
    ? contestant
    : { ...contestant, builtIn: { name: entrant.strategy, params: entrant.params } };
}

/** As `createContestant`, for a strategy that this thread already holds. */
export async function contestantOf(strategy: Strategy, entrant: Entrant, facts: TableFacts): Promise<Contestant> {
  const { game, players, rules } = facts;
  // A stored entrant lacks the parameters that were added since.
  const defaults = Object.entries(strategy.params ?? {}).map(([key, option]) => [key, option.default]);
  const params = { ...Object.fromEntries(defaults), ...entrant.params };
  const files: Record<string, string> = {};
  for (const [key, file] of Object.entries(entrant.files)) {
    // A program may write to a file that its command names.
    if (!runsProgram(entrant)) checkUnchanged(file, 'file');
    if (key.startsWith(USED)) files[key.slice(USED.length)] = file.path;
    else params[key] = file.path;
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
