import type { Command } from 'commander';
import { experimentText } from '../../report/text/experiment.js';
import { runText } from '../../report/text/run.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { work } from '../work.js';

interface Flags extends JsonFlag {
  readonly out: string;
  readonly force?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<dir...>', 'the folders that --shard wrote, in any order')
    .requiredOption('--out <dir>', "write the whole run's files here")
    .option('--force', 'replace a different run in that folder');
  addJsonFlag(command).action(async (folders: string[], flags: Flags) => {
    const { merge } = await import('../../study/merge.js');
    const { kind, result } = await work(flags, (options) => merge(folders, options));
    if (flags.json) printJson(result);
    else print(kind === 'run' ? runText(result.table, result) : experimentText(result));
    say(`Wrote ${flags.out}`);
  });
}
