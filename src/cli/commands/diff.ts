import type { Command } from 'commander';
import { diffText } from '../../report/text/diff.js';
import { diff } from '../../study/diff/diff.js';
import { addJsonFlag, addTableFlags, collect, type JsonFlag, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, WorkFlags, JsonFlag {
  readonly change?: string[];
  readonly against?: string;
}

export function define(command: Command): void {
  command.option('--change <key=value>', 'the rule to change; repeat it', collect);
  command.option(
    '--against <game>',
    'another game, such as ./my-snap.ts; the change is from a built-in to a file, or else from --game to this',
  );
  addTableFlags(command, { games: 'games to play under each set of rules (default: 100,000)' });
  addWorkFlags(command, { out: 'write diff.csv and run.json here' });
  addJsonFlag(command).action(async (flags: Flags) => {
    const result = await work(flags, (options) =>
      diff({ ...tableInput(flags), ...options, change: flags.change, against: flags.against }),
    );
    if (flags.json) printJson(result);
    else print(diffText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
