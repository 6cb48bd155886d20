/** `snaplab run`: many games at one table. */

import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { parseCount } from '../base/numbers.js';
import { gameRowsHeader } from '../play/game-rows.js';
import { computeResults, type Results } from '../play/results.js';
import { type Table, tableFlags } from '../play/table.js';
import { summariseGame } from '../plugins/load-game.js';
import { CERTIFICATES_FILE, GAMES_FILE, GameLog } from '../store/game-log.js';
import { runFileNames, runFiles } from './run-files.js';
import { runStudy, type StudyOptions } from './study.js';
import { resolveGames, resolveTable, type TableInput } from './table/resolve-table.js';

export const DEFAULT_CERTIFICATES = 100;

export interface RunOptions extends TableInput, StudyOptions {
  /** Rounded up to whole rotations. */
  readonly games?: number | string;
  /** Also write games.csv. */
  readonly perGame?: boolean;
  /** How many endless games get a certificate in endless.jsonl. */
  readonly certificates?: number | string;
}

export interface RunResult extends Results {
  readonly table: Table;
}

export async function run(options: RunOptions = {}): Promise<RunResult> {
  const table = await resolveTable(options);
  const games = resolveGames(table, options.games);
  const certificates = parseCount(options.certificates ?? DEFAULT_CERTIFICATES, '--certificates', 0, LIMITS.games);
  const perGame = options.perGame === true;
  if (perGame && options.out === undefined)
    throw new InputError('--per-game writes games.csv, so it needs a folder; add --out DIR');
  if (options.certificates !== undefined && certificates > 0 && options.out === undefined) {
    options.onWarning?.('certificates are written only to a folder; add --out DIR');
  }
  return playRun({ table, games, perGame, certificates }, options);
}

/** A run with everything resolved. */
export interface RunPlan {
  readonly table: Table;
  readonly games: number;
  readonly perGame: boolean;
  readonly certificates: number;
}

export function playRun({ table, games, perGame, certificates }: RunPlan, options: StudyOptions): Promise<RunResult> {
  const contents = {
    kind: 'run',
    definition: { ...table, games, per_game: perGame, certificates },
    command: [
      ...['run', ...tableFlags(table), '--games', String(games)],
      ...(perGame ? ['--per-game'] : []),
      ...(certificates === DEFAULT_CERTIFICATES ? [] : ['--certificates', String(certificates)]),
    ],
    files: [...runFileNames(table), ...(perGame ? [GAMES_FILE] : []), CERTIFICATES_FILE],
  };
  return runStudy(options, contents, async (runner, folder) => {
    const log =
      folder &&
      new GameLog(folder, { rowsHeader: perGame ? gameRowsHeader(summariseGame(table)) : null, certificates });
    runner.plan(games);
    const results = computeResults(table, await runner.tally(table, 0, games, log));
    return { result: { table, ...results }, files: () => runFiles(results) };
  });
}
