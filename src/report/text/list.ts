/** What `snaplab list` prints. */
import { describeRange, type Options } from '../../base/options.js';
import { listOf, printable } from '../../base/text.js';
import type { Catalogue } from '../../study/catalogue.js';
import { textTable } from './table.js';
import { markedLabel } from './terminal.js';

type GameEntry = Catalogue['games'][number];
type StrategyEntry = Catalogue['strategies'][number];

function describePlayers({ players: { min, max } }: GameEntry): string {
  return `${min === max ? min : `${min} to ${max}`} players`;
}

function nameOf({ name, cheats }: StrategyEntry): string {
  return printable(markedLabel(name, cheats));
}

function optionTable(options: Options): string[] {
  const rows = Object.entries(options).map(([key, option]) => [
    `  ${key}=${option.default ?? '(required)'}`,
    `${option.help} [${describeRange(option)}]`,
  ]);
  return rows.length > 0 ? [textTable(rows, 'll')] : [];
}

function gameSection(game: GameEntry): string {
  const strategy = game.default_strategy === null ? '' : `; default strategy ${game.default_strategy}`;
  const heading = `${printable(game.name)} (${describePlayers(game)}${strategy})`;
  return [heading, `  ${game.description}`, ...optionTable(game.rules)].join('\n');
}

function strategySection(strategy: StrategyEntry): string {
  const heading = `${nameOf(strategy)} (${printable(strategy.games.join(', ')) || 'for rules files only'})`;
  return [heading, `  ${printable(strategy.description)}`, ...optionTable(strategy.params)].join('\n');
}

/** Every game and strategy of a catalogue, in full. */
export function listText({ games, strategies }: Catalogue): string {
  return [
    ...(games.length > 0 ? ['GAMES (--game NAME), with their rule options (--rule KEY=VALUE) and defaults'] : []),
    ...games.map(gameSection),
    ...(strategies.length > 0 ? ['STRATEGIES (--player NAME:key=value,...), with their parameters and defaults'] : []),
    ...strategies.map(strategySection),
  ].join('\n\n');
}

/** One game, with only the names of its strategies. */
export function gameText({ games: [game], strategies }: Catalogue): string {
  return [
    gameSection(game),
    ...(Object.keys(game.rules).length > 0
      ? ['These are its rule options, with their defaults. Set one with --rule KEY=VALUE.']
      : []),
    ...(strategies.length > 0 ? [`Its strategies (--player NAME): ${strategies.map(nameOf).join(', ')}`] : []),
  ].join('\n\n');
}

export function strategyText({ strategies: [strategy] }: Catalogue): string {
  const hasParams = Object.keys(strategy.params).length > 0;
  const usage = 'These are its parameters, with their defaults. Set them with --player NAME:key=value,key=value.';
  return [strategySection(strategy), ...(hasParams ? [usage] : [])].join('\n\n');
}

/** One option, with the games and strategies that have it. Those that declare it alike share a paragraph. */
export function optionText({ games, strategies }: Catalogue): string {
  const sections = (owners: readonly (readonly [string, Options])[], heading: (names: string) => string): string[] => {
    const tables = owners.map(([, options]) => optionTable(options).join());
    return [...new Set(tables)].map((table) => {
      const names = owners.filter((_, i) => tables[i] === table).map(([name]) => printable(name));
      return `${heading(listOf(names))}\n${table}`;
    });
  };
  return [
    ...sections(
      games.map(({ name, rules }) => [name, rules]),
      (names) => `A rule option (--rule KEY=VALUE) of ${names}:`,
    ),
    ...sections(
      strategies.map(({ name, params }) => [name, params]),
      (names) => `A parameter (--player NAME:key=value) of ${names}:`,
    ),
  ].join('\n\n');
}

/** The names of everything, on about one screen. */
export function overviewText({ games, strategies }: Catalogue): string {
  const gameRows = games.map((game) => [
    `  ${game.name}`,
    describePlayers(game),
    Object.keys(game.rules).join(', ') || 'no options',
  ]);
  const playersOf = ({ name }: GameEntry): string =>
    strategies
      .filter((strategy) => strategy.games.includes(name))
      .map(nameOf)
      .join(', ');
  const strategyLines = [...new Set(games.map(playersOf))]
    .filter(Boolean)
    .flatMap((players) => [
      `Strategies (--player NAME) for ${listOf(games.filter((game) => playersOf(game) === players).map(({ name }) => name))}:`,
      `  ${players}`,
    ]);
  return [
    `Games (--game NAME), and their rule options (--rule KEY=VALUE):\n${textTable(gameRows, 'lll')}`,
    strategyLines.join('\n'),
    '"snaplab list NAME" explains a game, an option, a strategy or a file of your own. "snaplab list --all" explains them all.',
  ].join('\n\n');
}
