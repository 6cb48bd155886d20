/** Checks certificates of endless games: one, or a file of them. */

import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../base/errors.js';
import { foldName } from '../../base/names.js';
import { printable, quote } from '../../base/text.js';
import type { Certificate } from '../../engine/certificate.js';
import { type Guard, searchForHiddenFault, UNGUARDED } from '../../engine/check-rules.js';
import type { Game } from '../../engine/game.js';
import { GAMES } from '../../games/index.js';
import { checkBuiltIns } from './assumptions.js';
import { checkCertificate } from './check.js';
import { FalseClaim, TooLong } from './claim.js';
import { parseCertificate, readCertificates } from './read.js';

const FILE_IN_RUN = 'endless.jsonl';
/** A file may hold any number of false certificates, and memory must not grow with it. */
const FAULTS_KEPT = 100;

export interface CertificateFault {
  /** The field of the certificate that is false. */
  readonly claim: string;
  readonly why: string;
}

export interface Verification {
  readonly file: string;
  readonly certificates: number;
  readonly accepted: number;
  readonly rejected: number;
  /** The accepted certificates, by game and proof. */
  readonly proofs: readonly { readonly game: string; readonly reason: string; readonly certificates: number }[];
  /** The first false claim of each of the first 100 rejected certificates. */
  readonly faults: readonly (CertificateFault & { readonly line: number; readonly index: number })[];
}

/** A certificate only names its game. Rules that are not built in come from the caller, never from the file. */
function pickGame({ game: name }: Certificate, where: string, given: Game | undefined): Game {
  const game = (given ? [given] : GAMES).find((one) => foldName(one.name) === foldName(name));
  if (game !== undefined) return game;
  throw new InputError(
    given
      ? `${where} is about the game ${quote(name)}, not ${quote(given.name)}; change --game`
      : `${where} is about the unknown game ${quote(name)}; give its rules file with --game, or try a newer snaplab`,
  );
}

/** The tables at which each rules file has been probed. */
const probed = new WeakMap<Game, Set<string>>();

/** A position that comes back proves nothing if the rules remember more than it holds. */
function checkRulesOnce(game: Game, { players, rules, position }: Certificate, guard: Guard): void {
  const [tables, key] = [probed.get(game) ?? new Set<string>(), JSON.stringify([players, rules])];
  if (!tables.has(key)) searchForHiddenFault(game, players, rules, { long: { position } }, guard);
  probed.set(game, tables.add(key));
}

async function findFault(
  certificate: Certificate,
  game: Game,
  where: string,
  guard: Guard,
): Promise<CertificateFault | null> {
  try {
    guard(() => checkCertificate(certificate, game));
    if (game.isVariant) checkRulesOnce(game, certificate, guard);
    await checkBuiltIns(certificate, game);
    return null;
  } catch (error) {
    if (error instanceof FalseClaim) return { claim: error.claim, why: printable(error.message) };
    if (error instanceof TooLong)
      throw new InputError(`${where} cannot be checked: ${error.message}; remove that line`);
    throw error;
  }
}

/** The first false claim of a certificate, or null if all are true. Throws an `InputError` if it is no certificate. */
export async function verifyCertificate(
  value: unknown,
  game?: Game,
  guard = UNGUARDED,
): Promise<CertificateFault | null> {
  const certificate = parseCertificate(value, 'the value');
  return findFault(certificate, pickGame(certificate, 'the certificate', game), 'the certificate', guard);
}

/** `path` is a file with one certificate to a line, or the folder of a run. A variant's game must be `given`. */
export async function verifyFile(path: string, given?: Game, guard = UNGUARDED): Promise<Verification> {
  const isFolder = (await stat(path).catch(() => null))?.isDirectory();
  const file = isFolder ? join(path, FILE_IN_RUN) : path;
  const proofs: { game: string; reason: string; certificates: number }[] = [];
  const faults: Verification['faults'][number][] = [];
  let [certificates, rejected] = [0, 0];
  for await (const { line, where, certificate } of readCertificates(file)) {
    certificates++;
    const { reason, index } = certificate;
    const rules = pickGame(certificate, where, given);
    const fault = await findFault(certificate, rules, where, guard);
    if (fault) {
      if (rejected++ < FAULTS_KEPT) faults.push({ line, index, ...fault });
      continue;
    }
    const game = rules.name;
    const known = proofs.find((proof) => proof.game === game && proof.reason === reason);
    if (known) known.certificates++;
    else proofs.push({ game, reason, certificates: 1 });
  }
  if (certificates === 0) {
    throw new InputError(
      `${quote(file)} is empty, so there is nothing to verify; a run with no endless game writes no certificate`,
    );
  }
  proofs.sort((a, b) => b.certificates - a.certificates);
  return { file, certificates, accepted: certificates - rejected, rejected, proofs, faults };
}
