import type { Command } from 'commander';
import { printable } from '../../base/text.js';
import { report } from '../../calls.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson, say } from '../output.js';

export function define(command: Command): void {
  command
    .argument('<dir>', 'a folder that run, compare, tournament or experiment wrote with --out')
    .option('--force', 'replace a report.html or a plot that was edited');
  addJsonFlag(command).action(async (folder: string, flags: JsonFlag & { force?: boolean }) => {
    const result = await report(folder, { force: flags.force });
    if (flags.json) return printJson(result);
    for (const warning of result.warnings) say(warning);
    print([result.report, ...result.plots, ...result.points].map(printable).join('\n'));
  });
}
