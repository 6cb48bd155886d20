import type { Command } from 'commander';
import { grouped } from '../../base/text.js';
import { searchText } from '../../report/text/search.js';
import { SEARCH_DEFAULTS, search } from '../../study/search/search.js';
import { addJsonFlag, addTableFlags, type JsonFlag, REFUSED, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, WorkFlags, JsonFlag {
  readonly goal?: string;
  readonly top?: string;
}

export function define(command: Command): void {
  addTableFlags(command, {
    player: 'the player of the next seat; repeat it (default in the Snap family: "fixed" ones, seat 1 the fastest)',
    games: `the budget: games to play in all (default: ${grouped(SEARCH_DEFAULTS.games)})`,
    deal: 'start from this deal, and keep its cards and the sizes of its piles',
    seats: false,
    handicap: REFUSED,
    observer: false,
  })
    .option('--goal <goal>', 'longest: the longest games that finish (default); endless: games proved never to end')
    .option('--top <n>', `deals to report; --goal endless stops when it has them (default: ${SEARCH_DEFAULTS.top})`);
  addWorkFlags(command, { out: 'write deals.csv and run.json here', queue: false });
  addJsonFlag(command).action(async (flags: Flags) => {
    const { goal, top } = flags;
    const result = await work(flags, (options) => search({ ...tableInput(flags), ...options, goal, top }));
    if (flags.json) printJson(result);
    else print(searchText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
