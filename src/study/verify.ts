/** `snaplab verify`: checks certificates under the built-in games, or under a rules file that the caller names. */
import { shellCommand } from '../base/text.js';
import type { Game } from '../engine/game.js';
import { createGuard, type Guard } from '../engine/guard.js';
import * as exact from '../exact/verify/verify.js';
import { RulesError } from '../rules/errors.js';
import { type LoadOptions, resolveLimits } from '../workers/limits.js';
import { openGame } from '../workers/open-game.js';

export interface VerifyOptions extends LoadOptions {
  /** The game that the certificates are about. A rules file must be named here: no certificate can have one run. */
  readonly game?: string;
}

async function openGiven(options: VerifyOptions): Promise<[Game?, Guard?]> {
  const { seconds } = resolveLimits(options);
  if (options.game === undefined) return [];
  const game = await openGame(options.game, options);
  return [game, createGuard(game, seconds)];
}

/** `path` is a file with one certificate to a line, or the folder of a run. */
export async function verifyFile(path: string, options: VerifyOptions = {}): Promise<exact.Verification> {
  try {
    return await exact.verifyFile(path, ...(await openGiven(options)));
  } catch (error) {
    const { game = '', strategyTimeout: seconds } = options;
    const words = [
      'snaplab',
      'verify',
      path,
      '--game',
      game,
      ...(seconds ? ['--strategy-timeout', String(seconds)] : []),
    ];
    if (error instanceof RulesError) error.details.push(`To see it again: ${shellCommand(words)}`);
    throw error;
  }
}

/** The first false claim of a certificate, or null if all are true. Throws an `InputError` if it is no certificate. */
export async function verifyCertificate(
  value: unknown,
  options: VerifyOptions = {},
): Promise<exact.CertificateFault | null> {
  return exact.verifyCertificate(value, ...(await openGiven(options)));
}
