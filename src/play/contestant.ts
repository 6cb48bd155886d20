/** Makes an entrant's live player in this thread. */

import { LRUCache } from 'lru-cache';
import { InputError, messageOf, type SnaplabError } from '../base/errors.js';
import { similarName } from '../base/names.js';
import type { Values } from '../base/options.js';
import { resolveOptions } from '../base/options.js';
import { listOf, quote } from '../base/text.js';
import { DEFAULT_REFLEXES } from '../games/snap-family/adapter.js';
import { needsChoiceView } from '../games/strategy-fit.js';
import { joinPlayers } from '../players/join.js';
import { type Contestant, CURRENT_CALL_WORDS } from '../players/seating.js';
import type { Strategy } from '../players/strategy.js';
import { checkUnchanged } from '../plugins/file-refs.js';
import { familiesOf, loadBuiltIn, loadStrategy } from '../plugins/strategy.js';
import { type Entrant, isUserCode, runsProgram, type TableFacts, USED } from './entrant.js';
import type { Table } from './table.js';

/** Keeps a thread's watchdog told whose code is running. */
export interface Watch {
  /** Where the seating shows its progress. */
  readonly currentCall: Int32Array;
  /** Whether the watchdog has ended a program that gave no answer. */
  readonly gaveUp: boolean;
  /** `entrant` counts from 1, with 0 for the observer, or is `RULES`. */
  setUp<Result>(entrant: number, step: () => Promise<Result>, isBuiltIn?: boolean): Promise<Result>;
  close(contestants: readonly Contestant[]): void;
}

/** For a thread that has no watchdog. */
export function unwatched(): Watch {
  return {
    currentCall: new Int32Array(CURRENT_CALL_WORDS),
    gaveUp: false,
    setUp: (_entrant, step) => step(),
    close: (contestants) => contestants.forEach(closeContestant),
  };
}

/** What each strategy's `load` gave, for the latest few sets of parameters. */
const loaded = new WeakMap<Strategy, LRUCache<string, Promise<unknown>>>();

function loadData(strategy: Strategy, entrant: Entrant, params: Values, isNew: boolean): Promise<unknown> | undefined {
  if (strategy.load === undefined) return undefined;
  const known = loaded.get(strategy) ?? new LRUCache({ max: 32 });
  const key = JSON.stringify([entrant.params, entrant.files, isNew]);
  const data = known.get(key) ?? settingUp(strategy, () => strategy.load?.(params, { isNew }));
  loaded.set(strategy, known.set(key, data));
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
  const contestant = await instantiateStrategy(strategy, entrant, facts, false, copy);
  return isUserCode(entrant) || entrant.partner
    ? contestant
    : { ...contestant, builtIn: { name: entrant.strategy, params: entrant.params } };
}

/** As `createContestant`, for entrant `at` of a table, from 0. */
export function seatEntrant(table: Table, at: number, facts: TableFacts, watch: Watch, copy = 0): Promise<Contestant> {
  const entrant = table.entrants[at];
  return watch.setUp(at + 1, () => createContestant(entrant, facts, copy), !isUserCode(entrant));
}

/** As `createContestant`, for a strategy that this thread already holds. */
export async function instantiateStrategy(
  strategy: Strategy,
  entrant: Entrant,
  facts: TableFacts,
  isNew = true,
  copy = 0,
): Promise<Contestant> {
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
  const family = entrant.is_reflexes ? 'snap' : game.strategies?.family;
  const data = await loadData(strategy, entrant, params, isNew);
  // Wrapped, so that a promise from an async `create` is seen for what it is and not awaited.
  const [player]: unknown[] = await settingUp(strategy, () => [
    strategy.create({
      params,
      data,
      game: game.name,
      family,
      isVariant: game.isVariant,
      players,
      rules: { ...rules },
      files,
    }),
  ]);
  const methods = family !== 'snap' ? ['choose'] : ['react', 'guess'];
  if (!methods.some((method) => typeof (player as Record<string, unknown> | null)?.[method] === 'function')) {
    throw new InputError(
      `the strategy ${quote(strategy.name)} must return, from "create", an object with a ${listOf(methods.map(quote), 'or')} method`,
    );
  }
  refuseMisspeltMethod(strategy, player as object);
  // Its partner makes the choices, so if it only guesses, the default reflexes are a third part.
  const usesDefaultReflexes = entrant.is_reflexes === true && !('react' in (player as object));
  const own = {
    player: usesDefaultReflexes
      ? joinPlayers(player as object, await createDefaultReflexes(facts))
      : (player as object),
    usesDefaultReflexes,
    traits: entrant.traits,
    needsChoiceView: !entrant.is_reflexes && needsChoiceView(strategy, game),
    mayImagine: familiesOf(strategy).includes('choices') && strategy.imagines !== false,
  };
  if (entrant.partner === undefined) return own;
  const partner = await createContestant(entrant.partner, facts, copy);
  const [decider, reflexes] = entrant.is_reflexes ? [partner, own] : [own, partner];
  return { ...own, player: joinPlayers(decider.player, reflexes.player), mayImagine: decider.mayImagine };
}

async function createDefaultReflexes({ game, players, rules }: TableFacts): Promise<object> {
  const strategy = await loadBuiltIn(DEFAULT_REFLEXES);
  const params = resolveOptions(strategy.params ?? {}, [], 'parameter');
  return strategy.create({ params, data: undefined, game: game.name, players, rules });
}

/** A player that has no `looksUntilWrongCall` never calls wrongly, so a slip in that name would go unnoticed. */
function refuseMisspeltMethod(strategy: Strategy, player: object): void {
  const meant = 'looksUntilWrongCall';
  if (meant in player) return;
  const names = [player, Object.getPrototypeOf(player) ?? {}].flatMap(Object.getOwnPropertyNames);
  const slip = names.find((name) => name.length > meant.length - 4 && similarName(name, [meant]) !== undefined);
  if (slip === undefined) return;
  throw new InputError(
    `the player of ${quote(strategy.name)} has ${quote(slip)}, which is never called; name it ${meant}`,
  );
}

/** Lets a player release what it holds. */
export function closeContestant({ player }: Contestant): void {
  (player as { close?(): void }).close?.();
}

/** Does a step of a strategy's own set-up, and blames the strategy for what that throws. */
export async function settingUp<Result>(strategy: Strategy, step: () => Result): Promise<Awaited<Result>> {
  try {
    return await step();
  } catch (error) {
    // By shape, since a strategy may have been given another copy of the class.
    if (typeof (error as SnaplabError | null)?.exitCode === 'number') throw error;
    throw new InputError(`the strategy ${quote(strategy.name)} cannot be set up: ${messageOf(error)}`);
  }
}
