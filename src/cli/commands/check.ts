import type { Command } from 'commander';
import { EXIT } from '../../base/errors.js';
import { checkText } from '../../report/text/check.js';
import { checkBaseline, DEFAULT_ALPHA } from '../../study/baseline/check.js';
import { addJsonFlag, collect, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends WorkFlags, JsonFlag {
  readonly statistical?: boolean;
  readonly alpha?: string;
  readonly rule?: string[];
  readonly seed?: string;
}

export function define(command: Command): void {
  command
    .argument('<base.json>', 'a file that "snaplab baseline" wrote')
    .option('--statistical', 'pass a change that only alters the random draws')
    .option('--alpha <rate>', `its false-alarm rate over all measures together (default: ${DEFAULT_ALPHA})`)
    .option('--rule <key=value>', 'try a rule, in every cell whose game has it; repeat it', collect)
    .option('--seed <text>', 'try other random draws');
  addJsonFlag(addWorkFlags(command)).action(async (file: string, flags: Flags) => {
    const { statistical, alpha, rule: rules, seed } = flags;
    const result = await work(flags, (options) => checkBaseline(file, { ...options, statistical, alpha, rules, seed }));
    if (flags.json) printJson(result);
    else print(checkText(result));
    if (!result.passed) process.exitCode = EXIT.no;
  });
}
