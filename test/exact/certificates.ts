/** Certificates as a run writes them. */
import { fileURLToPath } from 'node:url';
import type { Certificate } from '../../src/engine/certificate.js';
import { certify } from '../../src/play/certify.js';
import { Match } from '../../src/play/match.js';
import { resolveTable, type TableInput } from '../../src/study/table/resolve-table.js';

export const PURE_CHOOSER = fileURLToPath(new URL('../games/pure-chooser.mjs', import.meta.url));

/** Those of the first `games` games at a table, as they read back from a file. */
export async function certificatesOf(input: TableInput, games: number): Promise<Certificate[]> {
  const match = await Match.open(await resolveTable(input));
  const certificates: Certificate[] = [];
  for (let index = 0; index < games; index++) {
    const { outcome, reason } = match.play(index);
    if (outcome === 'endless') certificates.push(JSON.parse(JSON.stringify(certify(match, index, reason))));
  }
  return certificates;
}

/** The one with the most steps, for the given reason. */
export async function certificateOf(reason: string, input: TableInput, games = 60): Promise<Certificate> {
  const steps = ({ way_in, lap }: Certificate) => way_in.length + lap.length;
  const found = (await certificatesOf(input, games)).filter((certificate) => certificate.reason === reason);
  if (found.length === 0) throw new Error(`no game is ${reason} at ${JSON.stringify(input)}`);
  return found.reduce((best, other) => (steps(other) > steps(best) ? other : best));
}
