/** The verdict on a file of certificates. */
import { grouped, plural } from '../../base/text.js';
import type { Verification } from '../../exact/verify/verify.js';
import { COMMON_MEANINGS } from '../../games/create-game.js';
import { GAMES } from '../../games/index.js';
import { type Document, grid } from '../document.js';
import { explainReasons } from '../wording.js';

export function verificationDocument({ certificates, accepted, rejected, proofs, faults }: Verification): Document {
  const meanings = proofs.flatMap((proof) =>
    explainReasons(GAMES.find(({ name }) => name === proof.game)?.meanings ?? COMMON_MEANINGS, [proof]),
  );
  return {
    answer:
      rejected > 0
        ? `Rejected ${grouped(rejected)} of ${plural(certificates, 'certificate')}.`
        : `Accepted ${plural(certificates, 'certificate')}: each game is endless if its players are what they declare.`,
    body: [
      [
        faults.map(({ line, index, claim, why }) => `line ${line} (game ${index}): ${claim} is false: ${why}`),
        rejected > faults.length && `... and ${grouped(rejected - faults.length)} more`,
      ],
      accepted > 0 &&
        grid(proofs, [
          ['game', (proof) => proof.game],
          ['proof', (proof) => proof.reason],
          ['accepted', (proof) => proof.certificates],
        ]),
      [...new Set(meanings)],
    ],
  };
}
