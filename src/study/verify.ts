/** `snaplab verify`: checks certificates under the built-in games, or under a rules file that the caller names. */
import type { Game } from '../engine/game.js';
import * as exact from '../exact/verify/verify.js';
import type { FileRef } from '../plugins/file-refs.js';
import { fileOf } from '../plugins/load-game.js';
import { resolveLimits } from '../workers/limits.js';
import { askRules, openGame } from '../workers/open-game.js';
import type { OptionsOf } from './signatures.js';

/** A rules file must be named as `game`: no certificate can have one run. */
export interface VerifyOptions extends OptionsOf<'verifyFile'> {}

/** `path` is a file with one certificate to a line, or the folder of a run. */
export async function verifyFile(path: string, options: VerifyOptions = {}): Promise<exact.Verification> {
  const [game, file] = await openGiven(options);
  if (file === undefined) return exact.verifyFile(path, game);
  return askRules(file, { kind: 'verify-file', path }, options, ['verify', path, '--game', String(options.game)]);
}

/** The first false claim of a certificate, or null if all are true. Throws an `InputError` if it is no certificate. */
export async function verifyCertificate(
  value: unknown,
  options: VerifyOptions = {},
): Promise<exact.CertificateFault | null> {
  const [game, file] = await openGiven(options);
  return file === undefined ? exact.verifyCertificate(value, game) : askRules(file, { kind: 'verify', value }, options);
}

async function openGiven(options: VerifyOptions): Promise<[Game?, FileRef?]> {
  // Refuses a bad limit, even where no code needs one.
  resolveLimits(options);
  const game = options.game === undefined ? undefined : await openGame(options.game, options);
  return [game, game && fileOf(game)];
}
