/** Everything that can be chosen, as data: what `snaplab list` prints and the option reference is made from. */

import type { Options } from '../base/options.js';
import { GAMES } from '../games/index.js';
import { whyCannotPlay } from '../games/strategy-fit.js';
import { builtInNames, loadBuiltIn } from '../plugins/strategy.js';
import type { Game } from '../rules/game.js';
import { openGame } from '../workers/open-game.js';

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
    games: games.map(({ name, description, players, strategies, rules }) => ({
      name,
      description,
      players,
      default_strategy: strategies?.default ?? null,
      rules,
    })),
    strategies: strategies.filter((strategy) => strategy.games.length > 0),
  };
}
