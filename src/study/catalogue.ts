/** Everything that can be chosen, as data: what `snaplab list` prints and the option reference is made from. */

import { InputError } from '../base/errors.js';
import { readText } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { findName, foldName, pickName } from '../base/names.js';
import type { Options } from '../base/options.js';
import type { Game } from '../engine/game.js';
import { GAMES } from '../games/index.js';
import { whyCannotPlay } from '../games/strategy-fit.js';
import type { Family } from '../players/strategy.js';
import { builtInNames, loadBuiltIn } from '../plugins/strategy.js';
import { isGamePath, openGame } from '../workers/open-game.js';
import { describeStrategy } from '../workers/preflight.js';

export interface Catalogue {
  readonly games: readonly {
    readonly name: string;
    readonly description: string;
    readonly players: Game['players'];
    readonly default_strategy: string | null;
    readonly rules: Options;
  }[];
  readonly strategies: readonly {
    readonly name: string;
    readonly description: string;
    readonly games: readonly string[];
    readonly cheats: boolean;
    readonly params: Options;
  }[];
}

/** All games and built-in strategies, or those of one game. */
export async function catalogue(game?: string): Promise<Catalogue> {
  const games = game === undefined ? GAMES : [await openGame(game)];
  const strategies = (await Promise.all(builtInNames().map(loadBuiltIn))).map((strategy) => ({
    name: strategy.name,
    description: strategy.description,
    games: games.filter((one) => whyCannotPlay(strategy, one) === null).map(({ name }) => name),
    cheats: strategy.cheats === true,
    params: strategy.params ?? {},
  }));
  return {
    games: games.map(({ name, description, players, strategies, ruleOptions }) => ({
      name,
      description,
      players,
      default_strategy: strategies?.default ?? null,
      rules: ruleOptions,
    })),
    strategies: strategies.filter((strategy) => strategy.games.length > 0),
  };
}

/** The part of the catalogue that a name stands for. For an option, each owner is listed with that option alone. */
export interface CatalogueEntry extends Catalogue {
  readonly kind: 'game' | 'strategy' | 'option';
}

async function lookUpStrategyFile(path: string, games: readonly Game[]): Promise<CatalogueEntry> {
  const { name, description, cheats, params, families } = await describeStrategy(path);
  const played = games.filter((game) => whyCannotPlay({ family: families as Family[] }, game) === null);
  const strategy = { name, description, games: played.map((game) => game.name), cheats, params };
  return { kind: 'strategy', games: [], strategies: [strategy] };
}

async function lookUpFile(path: string, game: string | undefined): Promise<CatalogueEntry> {
  const source = readText(path, 'file', LIMITS.dataBytes);
  const games = game === undefined ? GAMES : [await openGame(game)];
  const asRules = async (): Promise<CatalogueEntry> => ({ kind: 'game', ...(await catalogue(path)) });
  const asStrategy = (): Promise<CatalogueEntry> => lookUpStrategyFile(path, games);
  // Its text suggests which it is, and so which error to give if it is neither.
  const [likely, other] = source.includes('defineRules') ? [asRules, asStrategy] : [asStrategy, asRules];
  return likely().catch((error) => {
    if (!(error instanceof InputError)) throw error;
    return other().catch(() => Promise.reject(error));
  });
}

/** A game, strategy, rule option, parameter or user's file. With `game`, only that game and its strategies count. */
export async function lookUp(typed: string, game?: string): Promise<CatalogueEntry> {
  if (isGamePath(typed)) return lookUpFile(typed, game);
  const { games, strategies } = await catalogue(game);
  const owners = [...games, ...strategies].map(({ name }) => name);
  const keys = [...games.map(({ rules }) => rules), ...strategies.map(({ params }) => params)].flatMap(Object.keys);
  const name = findName(typed, owners) ?? pickName(typed, [...new Set([...owners, ...keys])], 'name');
  if (games.some((one) => one.name === name)) return { kind: 'game', ...(await catalogue(game ?? name)) };
  if (owners.includes(name))
    return { kind: 'strategy', games: [], strategies: strategies.filter((one) => one.name === name) };
  const only = (options: Options): Options =>
    Object.fromEntries(Object.entries(options).filter(([key]) => foldName(key) === foldName(name)));
  const hasAny = (options: Options): boolean => Object.keys(options).length > 0;
  return {
    kind: 'option',
    games: games.map((one) => ({ ...one, rules: only(one.rules) })).filter(({ rules }) => hasAny(rules)),
    strategies: strategies.map((one) => ({ ...one, params: only(one.params) })).filter(({ params }) => hasAny(params)),
  };
}
