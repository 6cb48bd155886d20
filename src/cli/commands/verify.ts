import type { Command } from 'commander';
import { EXIT } from '../../base/errors.js';
import { verificationText } from '../../report/text/verify.js';
import { type VerifyOptions, verifyFile } from '../../study/verify.js';
import { addJsonFlag, type JsonFlag, RULES_TIMEOUT_HELP } from '../flags.js';
import { print, printJson } from '../output.js';

export function define(command: Command): void {
  command.argument('<file>', 'an endless.jsonl, or the folder that "run --out" wrote it in');
  command.option('--game <file>', 'the rules file that the games were played under');
  command.option('--strategy-timeout <seconds>', RULES_TIMEOUT_HELP);
  addJsonFlag(command).action(async (path: string, flags: JsonFlag & VerifyOptions) => {
    const verification = await verifyFile(path, flags);
    if (verification.rejected > 0) process.exitCode = EXIT.no;
    if (flags.json) printJson(verification);
    else print(verificationText(verification));
  });
}
