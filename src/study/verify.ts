/** `snaplab verify`: checks certificates under the built-in games, or under a rules file that the caller names. */
import * as exact from '../exact/verify/verify.js';
import type { Game } from '../rules/game.js';
import type { LoadOptions } from '../workers/limits.js';
import { openGame } from '../workers/open-game.js';

export interface VerifyOptions extends LoadOptions {
  /** The game that the certificates are about. A rules file must be named here: no certificate can have one run. */
  readonly game?: string;
}

async function openGiven(options: VerifyOptions): Promise<Game | undefined> {
  return options.game === undefined ? undefined : openGame(options.game, options);
}

/** `path` is a file with one certificate to a line, or the folder of a run. */
export async function verifyFile(path: string, options: VerifyOptions = {}): Promise<exact.Verification> {
  return exact.verifyFile(path, await openGiven(options));
}

/** The first false claim of a certificate, or null if all are true. Throws an `InputError` if it is no certificate. */
export async function verifyCertificate(value: unknown, options: VerifyOptions = {}): Promise<exact.CertificateFault | null> {
  return exact.verifyCertificate(value, await openGiven(options));
}
