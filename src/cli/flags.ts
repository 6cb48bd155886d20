/** The flags that mean the same in every command that takes them. */
import { type Command, Option } from 'commander';
import { GAMES } from '../games/index.js';
import type { TableInput } from '../study/table/resolve-table.js';

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

const TABLE_FLAGS = {
  game: [
    '--game <name>',
    `${GAMES.map(({ name }) => name).join(', ')}, or a rules file such as ./my-snap.ts (default: ${GAMES[0].name})`,
  ],
  player: ['--player <spec>', 'an entrant, as [label=]NAME[:key=value,...]; repeat it'],
  players: ['--players <n>', 'table size; the last --player fills the seats left'],
  rule: ['--rule <key=value>', 'a rule option from "snaplab list"; repeat it'],
  games: ['--games <n>', 'games to play, such as 1M or 100k (default: 100,000)'],
  seed: ['--seed <text>', 'any text (default: 1)'],
  seats: ['--seats <how>', 'rotate: each deal in every rotation of the entrants (default); fixed: entrant k in seat k'],
  maxTurns: ['--max-turns <n>', 'stop a game as capped after this many turns (default: 1,000,000)'],
  deal: ['--deal <cards>', 'play this deal, such as "A 2 3/3 2 A", in place of shuffled ones'],
  handicap: ['--handicap <shares>', 'deal the entrants unequal shares of the pack, such as 40,12'],
  observer: ['--observer <file>', 'a module that takes measures of its own from each game'],
} as const;

export type TableFlag = keyof typeof TABLE_FLAGS;
export type TableFlags = { readonly [Flag in TableFlag]?: Flag extends 'player' | 'rule' ? string[] : string };

/** In place of the help of a flag that the command takes only to say why it cannot apply. */
export const REFUSED = 'refused';

/** Adds the table flags. `changes` gives a flag other help, or leaves it out with false. */
export function addTableFlags(command: Command, changes: { [Flag in TableFlag]?: string | false } = {}): Command {
  for (const [name, [flag, usualHelp]] of Object.entries(TABLE_FLAGS)) {
    const help = changes[name as TableFlag] ?? usualHelp;
    if (help === false) continue;
    if (name === 'player' || name === 'rule') command.option(flag, help, collect);
    else command.addOption(new Option(flag, help).hideHelp(help === REFUSED));
  }
  return command;
}

export function tableInput(flags: TableFlags): TableInput & { readonly games?: string } {
  const { game, player, players, rule, games, seed, seats, maxTurns, deal, handicap, observer } = flags;
  return { game, entrants: player, players, rules: rule, games, seed, seats, maxTurns, deal, handicap, observer };
}

/** The help of `--strategy-timeout` in a command that plays no strategy. */
export const RULES_TIMEOUT_HELP = 'stop when a rules file takes longer over one step of the work (default: 30)';

export interface JsonFlag {
  readonly json?: boolean;
}

export function addJsonFlag(command: Command): Command {
  return command.option('--json', 'print one JSON document in place of the text');
}
