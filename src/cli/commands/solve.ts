import type { Command } from 'commander';
import { grouped } from '../../base/text.js';
import { STATES } from '../../exact/solve/solve.js';
import { solveText } from '../../report/text/solve.js';
import { solve } from '../../study/solve.js';
import {
  addJsonFlag,
  addTableFlags,
  type JsonFlag,
  RULES_TIMEOUT_HELP,
  type TableFlags,
  tableInput,
} from '../flags.js';
import { print, printJson, say } from '../output.js';
import { type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, WorkFlags, JsonFlag {
  readonly race?: string;
  readonly tie?: string;
  readonly maxStates?: string;
}

export function define(command: Command): void {
  addTableFlags(command, {
    game: 'a game of the Snap family, or its rules file (default: snap)',
    players: 'table size (default: the numbers in --race, or 2)',
    deal: 'solve this deal, such as "A 2 3/3 2 A", in place of all deals of the pack',
    handicap: 'deal the seats unequal shares of the pack, such as 8,4',
    player: false,
    games: false,
    seed: false,
    seats: false,
    maxTurns: false,
    observer: false,
  });
  command
    .option('--race <chances>', "each seat's chance of winning a race, such as 0.7,0.3 (default: equal)")
    .option('--tie <chance>', 'the chance that a race is tied (default: 0)')
    .option(
      '--max-states <n>',
      `refuse a larger chain; a million take about 150 MB (default: ${grouped(STATES.default)})`,
    )
    .option('--strategy-timeout <seconds>', RULES_TIMEOUT_HELP)
    .option('--out <dir>', 'write solve.csv and run.json here')
    .option('--force', 'replace a different run in that folder');
  addJsonFlag(command).action(async (flags: Flags) => {
    const { tie, maxStates } = flags;
    const race = flags.race?.trim().split(/\s*[,;/:]\s*|\s+/);
    const result = await work(flags, (options) => solve({ ...tableInput(flags), ...options, race, tie, maxStates }));
    if (flags.json) printJson(result);
    else print(solveText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
