import type { Command } from 'commander';
import { runText } from '../../report/text/run.js';
import { DEFAULT_CERTIFICATES, run } from '../../study/run.js';
import { addJsonFlag, addTableFlags, type JsonFlag, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, WorkFlags, JsonFlag {
  readonly perGame?: boolean;
  readonly decisions?: boolean;
  readonly observation?: string;
  readonly certificates?: string;
}

export function define(command: Command): void {
  addTableFlags(command);
  addWorkFlags(command, { out: 'write the CSV files, certificates and run.json here', resume: true, shard: true });
  command
    .option('--per-game', 'also write games.csv, with a row for each game')
    .option('--decisions', 'also write decisions.jsonl, with a line for each choice')
    .option('--observation <n>', 'the version of its observations (default: the latest)')
    .option('--certificates <n>', `endless games to certify in endless.jsonl (default: ${DEFAULT_CERTIFICATES})`);
  addJsonFlag(command).action(async (flags: Flags) => {
    const { perGame, decisions, observation, certificates } = flags;
    const result = await work(flags, (options) =>
      run({ ...tableInput(flags), ...options, perGame, decisions, observation, certificates }),
    );
    if (flags.json) printJson(result);
    else print(runText(result.table, result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
