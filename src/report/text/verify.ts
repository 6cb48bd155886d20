/** What `snaplab verify` prints. */
import { grouped, plural, printable } from '../../base/text.js';
import type { Verification } from '../../exact/verify/verify.js';
import { COMMON_MEANINGS } from '../../games/create-game.js';
import { GAMES } from '../../games/index.js';
import { explainReasons } from '../wording.js';
import { textTable } from './table.js';

export function verificationText({ certificates, accepted, rejected, proofs, faults }: Verification): string {
  const verdict =
    rejected > 0
      ? `Rejected ${grouped(rejected)} of ${plural(certificates, 'certificate')}.`
      : `Accepted ${plural(certificates, 'certificate')}: each game is endless if its players are what they declare.`;
  const lines = faults.map(({ line, index, claim, why }) =>
    printable(`line ${line} (game ${index}): ${claim} is false: ${why}`),
  );
  if (rejected > faults.length) lines.push(`... and ${grouped(rejected - faults.length)} more`);
  const rows = proofs.map((proof) => [proof.game, proof.reason, proof.certificates]);
  const meanings = proofs.flatMap(({ game, reason }) =>
    explainReasons(GAMES.find(({ name }) => name === game)?.meanings ?? COMMON_MEANINGS, [reason]),
  );
  return [
    verdict,
    lines.join('\n'),
    accepted > 0 && textTable([['game', 'proof', 'accepted'], ...rows], 'llr'),
    [...new Set(meanings)].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
