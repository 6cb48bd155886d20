import type { Command } from 'commander';
import { describeRange, type Options } from '../../base/options.js';
import { markedLabel, textTable } from '../../report/text/terminal.js';
import { type Catalogue, catalogue } from '../../study/catalogue.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';

function section(heading: string, description: string, options: Options): string {
  const rows = Object.entries(options).map(([key, option]) => [
    `  ${key}=${option.default ?? '(required)'}`,
    `${option.help} [${describeRange(option)}]`,
  ]);
  return [heading, `  ${description}`, ...(rows.length > 0 ? [textTable(rows, 'll')] : [])].join('\n');
}

function listText({ games, strategies }: Catalogue): string {
  return [
    'GAMES (--game NAME), with their rule options (--rule KEY=VALUE) and defaults',
    ...games.map(({ name, description, players: { min, max }, default_strategy, rules }) => {
      const strategy = default_strategy === null ? '' : `; default strategy ${default_strategy}`;
      return section(`${name} (${min === max ? min : `${min} to ${max}`} players${strategy})`, description, rules);
    }),
    'STRATEGIES (--player NAME:key=value,...), with their parameters and defaults',
    ...strategies.map(({ name, description, games, cheats, params }) =>
      section(`${markedLabel(name, cheats)} (${games.join(', ')})`, description, params),
    ),
  ].join('\n\n');
}

export function define(command: Command): void {
  command.option('--game <name>', 'show only this game and its strategies');
  addJsonFlag(command).action(async (flags: JsonFlag & { game?: string }) => {
    const found = await catalogue(flags.game);
    if (flags.json) printJson(found);
    else print(listText(found));
  });
}
