/** What `snaplab list` prints. */
import { describeRange, type Options } from '../../base/options.js';
import { listOf } from '../../base/text.js';
import type { Catalogue } from '../../study/catalogue.js';
import { type Block, type Document, grid, pairs } from '../document.js';
import { markedLabel } from '../figures.js';

type GameEntry = Catalogue['games'][number];
type StrategyEntry = Catalogue['strategies'][number];

function describePlayers({ players: { min, max } }: GameEntry): string {
  return `${min === max ? min : `${min} to ${max}`} players`;
}

function nameOf({ name, cheats }: StrategyEntry): string {
  return markedLabel(name, cheats);
}

function optionTable(options: Options): Block {
  return pairs(
    Object.entries(options).map(([key, option]) => [
      `  ${key}=${option.default ?? '(required)'}`,
      `${option.help} [${describeRange(option)}]`,
    ]),
  );
}

function gameSection(game: GameEntry): Block {
  const strategy = game.default_strategy === null ? '' : `; default strategy ${game.default_strategy}`;
  return [`${game.name} (${describePlayers(game)}${strategy})`, `  ${game.description}`, optionTable(game.rules)];
}

function strategySection(strategy: StrategyEntry): Block {
  const games = strategy.games.join(', ') || 'for rules files only';
  return [`${nameOf(strategy)} (${games})`, `  ${strategy.description}`, optionTable(strategy.params)];
}

/** Every game and strategy of a catalogue, in full. */
export function listDocument({ games, strategies }: Catalogue): Document {
  return {
    body: [
      games.length > 0 && 'GAMES (--game NAME), with their rule options (--rule KEY=VALUE) and defaults',
      ...games.map(gameSection),
      strategies.length > 0 && 'STRATEGIES (--player NAME:key=value,...), with their parameters and defaults',
      ...strategies.map(strategySection),
    ],
  };
}

/** One game, with only the names of its strategies. */
export function gameDocument({ games: [game], strategies }: Catalogue): Document {
  const usage = 'These are its rule options, with their defaults. Set one with --rule KEY=VALUE.';
  const players = `Its strategies (--player NAME): ${strategies.map(nameOf).join(', ')}`;
  return { body: [gameSection(game), Object.keys(game.rules).length > 0 && usage, strategies.length > 0 && players] };
}

export function strategyDocument({ strategies: [strategy] }: Catalogue): Document {
  const usage = 'These are its parameters, with their defaults. Set them with --player NAME:key=value,key=value.';
  return { body: [strategySection(strategy), Object.keys(strategy.params).length > 0 && usage] };
}

/** The names of the owners that have the same thing, with that thing. */
function groupAlike<Owner extends { name: string }, Thing>(
  owners: readonly Owner[],
  thingOf: (owner: Owner) => Thing,
): [names: string, thing: Thing][] {
  const texts = owners.map((owner) => JSON.stringify(thingOf(owner)));
  return [...new Set(texts)].map((text) => {
    const alike = owners.filter((_, i) => texts[i] === text);
    return [listOf(alike.map(({ name }) => name)), thingOf(alike[0])];
  });
}

/** One option, with the games and strategies that have it. Those that declare it alike share a paragraph. */
export function optionDocument({ games, strategies }: Catalogue): Document {
  const rules = groupAlike(games, (game) => optionTable(game.rules));
  const params = groupAlike(strategies, (strategy) => optionTable(strategy.params));
  return {
    body: [
      ...rules.map(([names, table]) => [`A rule option (--rule KEY=VALUE) of ${names}:`, table]),
      ...params.map(([names, table]) => [`A parameter (--player NAME:key=value) of ${names}:`, table]),
    ],
  };
}

/** The names of everything, on about one screen. */
export function overviewDocument({ games, strategies }: Catalogue): Document {
  const players = groupAlike(games, ({ name }) => strategies.filter(({ games }) => games.includes(name)).map(nameOf));
  return {
    body: [
      [
        'Games (--game NAME), and their rule options (--rule KEY=VALUE):',
        grid(games, [
          ['', ({ name }) => `  ${name}`],
          ['', describePlayers],
          ['', ({ rules }) => Object.keys(rules).join(', ') || 'no options'],
        ]),
      ],
      players.map(
        ([names, own]) => own.length > 0 && [`Strategies (--player NAME) for ${names}:`, `  ${own.join(', ')}`],
      ),
      '"snaplab list NAME" explains a game, an option, a strategy or a file of your own. "snaplab list --all" explains them all.',
    ],
  };
}
