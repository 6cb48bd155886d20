import type { Command } from 'commander';
import { compareText } from '../../report/text/compare.js';
import { compare, DEFAULT_ERROR_RATE } from '../../study/compare/compare.js';
import { addCandidateFlags, addFieldFlag, type FieldFlag } from '../candidate-flags.js';
import { addJsonFlag, type JsonFlag, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, FieldFlag, WorkFlags, JsonFlag {
  readonly sprt?: string;
  readonly alpha?: string;
  readonly beta?: string;
  readonly perGame?: boolean;
}

export function define(command: Command): void {
  addCandidateFlags(command, {
    player: 'A, and then B, as [label=]NAME[:key=value,...]',
    games: 'games for each of the two; with --sprt, the most to play (default: 100,000)',
  });
  addFieldFlag(command)
    .option('--sprt <delta>', 'stop when the answer is known; the smallest difference that matters, such as 0.01')
    .option('--alpha <p>', `the chance of calling one of two equals better (default: ${DEFAULT_ERROR_RATE})`)
    .option('--beta <p>', `with --sprt, the chance of missing a difference of delta (default: ${DEFAULT_ERROR_RATE})`)
    .option('--per-game', 'also write games.csv, with a row for each pair of games');
  addWorkFlags(command, { out: 'write compare.csv and run.json here' });
  addJsonFlag(command).action(async (flags: Flags) => {
    const { field, sprt, alpha, beta, perGame } = flags;
    const result = await work(flags, (options) =>
      compare({ ...tableInput(flags), ...options, field, sprt, alpha, beta, perGame }),
    );
    if (flags.json) printJson(result);
    else print(compareText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
