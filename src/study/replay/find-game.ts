/** Finds the table and the index of a game in the folder of a run, a comparison or a tournament. */
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { parseCount } from '../../base/numbers.js';
import { grouped, quote } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import { folderNamed, type Manifest, readManifest } from '../../store/manifest.js';
import { withFoundPaths } from '../../store/paths.js';
import type { Checked } from '../signatures.js';

/** Picks one of a folder's tables. */
type TableChoice = Pick<Checked<'replay'>, 'side' | 'lineUp'>;

interface FoundGame {
  readonly table: Table;
  readonly index: number;
  /** The run.json that the table is from, with its files found. */
  readonly manifest?: Manifest;
}

function checkChoice({ side, lineUp }: TableChoice, kind: string | null): void {
  if (side !== undefined && kind !== 'compare')
    throw new InputError('--side is for the folder of a comparison; drop it');
  if (lineUp !== undefined && kind !== 'tournament') {
    throw new InputError('--line-up is for the folder of a tournament; drop it');
  }
}

async function findInTournament(
  folder: string,
  manifest: Manifest,
  index: number | undefined,
  { lineUp }: TableChoice,
): Promise<FoundGame> {
  const { lineUps } = await (await import('../stored/results.js')).readLineUps(folder, manifest);
  if (lineUp === undefined && lineUps.length > 1) {
    throw new InputError(
      `${quote(folder)} holds a tournament of ${grouped(lineUps.length)} line-ups; pick one from its lineups.csv with --line-up N`,
    );
  }
  const { number, table, ranges } = lineUps[parseCount(lineUp ?? 1, '--line-up', 1, lineUps.length) - 1];
  if (index === undefined) return { table, index: ranges[0].from };
  if (ranges.some(({ from, to }) => index >= from && index < to)) return { table, index };
  const [{ from, to }] = ranges;
  throw new InputError(
    `line-up ${number} did not play game ${index}; take --index from ${from} to ${to - 1}, or another that lineups.csv gives it`,
  );
}

/** A sequential comparison may stop before the games that run.json allows it. */
async function countComparedGames(folder: string, manifest: Manifest): Promise<number> {
  return (await (await import('../stored/results.js')).readComparison(folder, manifest)).games;
}

export async function findGameToReplay(
  source: Table | string,
  index: number | undefined,
  choice: TableChoice,
): Promise<FoundGame> {
  if (typeof source !== 'string') {
    checkChoice(choice, null);
    return { table: source, index: index ?? 0 };
  }
  const folder = folderNamed(source);
  const manifest = withFoundPaths(readManifest(folder), folder);
  const { kind } = manifest;
  if (!['run', 'compare', 'tournament'].includes(kind)) {
    throw new InputError(
      `${quote(folder)} was written by ${quote(kind)}; name a folder from run, compare or tournament, or give one table's flags`,
    );
  }
  checkChoice(choice, kind);
  const { checkGenerator, checkTable } = await import('../../store/stored-table.js');
  const where = `the ${kind === 'compare' ? 'comparison' : kind} in ${quote(folder)}`;
  checkGenerator(manifest.generator, where);
  if (kind === 'tournament') return { ...(await findInTournament(folder, manifest, index, choice)), manifest };
  if (kind === 'compare' && choice.side === undefined) {
    throw new InputError(`${where} played each game twice; add --side a or --side b`);
  }
  const stored = choice.side === undefined ? manifest : manifest[choice.side];
  const played = kind === 'run' ? Number(manifest.games) : await countComparedGames(folder, manifest);
  const games = parseCount(played, `the number of games of ${where}`, 1, 2 * LIMITS.games);
  return {
    table: checkTable(stored, where),
    index: parseCount(index ?? 0, `--index, for ${where},`, 0, games - 1),
    manifest,
  };
}
