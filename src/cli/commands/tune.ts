import type { Command } from 'commander';
import { grouped } from '../../base/text.js';
import { tuneText } from '../../report/text/tune.js';
import { TUNE_DEFAULTS, tune } from '../../study/tune/tune.js';
import { addCandidateFlags, addFieldFlag, type FieldFlag } from '../candidate-flags.js';
import { addJsonFlag, collect, type JsonFlag, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, FieldFlag, WorkFlags, JsonFlag {
  readonly vary?: string[];
  readonly generations?: string;
  readonly checkGames?: string;
}

export function define(command: Command): void {
  addCandidateFlags(command, {
    player: 'the strategy to tune, at its starting point, as NAME[:key=value,...]',
    games: `games for the whole search (default: ${grouped(TUNE_DEFAULTS.games)})`,
  });
  addFieldFlag(command)
    .option(
      '--vary <key=low..high>',
      'search only this parameter; repeat it (default: all that declare a range)',
      collect,
    )
    .option('--generations <n>', `rounds of the search (default: ${TUNE_DEFAULTS.generations})`)
    .option('--check-games <n>', 'fresh games on which the winner is measured (default: a quarter of --games)');
  addWorkFlags(command, { out: 'write tune.csv and run.json here', resume: true });
  addJsonFlag(command).action(async (flags: Flags) => {
    const { field, vary, generations, checkGames } = flags;
    const result = await work(flags, (options) =>
      tune({ ...tableInput(flags), ...options, field, vary, generations, checkGames }),
    );
    if (flags.json) printJson(result);
    else print(tuneText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
