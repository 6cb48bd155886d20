import type { Command } from 'commander';
import { EXIT } from '../../base/errors.js';
import { grouped, plural } from '../../base/text.js';
import type { Verification } from '../../exact/verify/verify.js';
import { textTable } from '../../report/text/terminal.js';
import { type VerifyOptions, verifyFile } from '../../study/verify.js';
import { addJsonFlag, type JsonFlag, RULES_TIMEOUT_HELP } from '../flags.js';
import { print, printJson } from '../output.js';

function verificationText({ certificates, accepted, rejected, proofs, faults }: Verification): string {
  const lines = faults.map(({ line, index, claim, why }) => `line ${line} (game ${index}): ${claim} is false: ${why}`);
  if (rejected > faults.length) lines.push(`... and ${grouped(rejected - faults.length)} more`);
  if (accepted > 0) {
    const rows = proofs.map((proof) => [proof.game, proof.reason, proof.certificates]);
    lines.push(...(rejected > 0 ? [''] : []), textTable([['game', 'proof', 'accepted'], ...rows], 'llr'));
  }
  const verdict =
    rejected > 0
      ? `Rejected ${grouped(rejected)} of ${plural(certificates, 'certificate')}.`
      : `Accepted ${plural(certificates, 'certificate')}: each game is endless if its players are what they declare.`;
  return [...lines, '', verdict].join('\n');
}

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
