/** `snaplab run`: many games at one table. */

import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { parseCount } from '../base/numbers.js';
import { DECISIONS_FORMAT_VERSION } from '../play/decisions.js';
import { gameRowsHeader } from '../play/game-rows.js';
import { type Table, tableFlags } from '../play/table.js';
import { summariseGame } from '../plugins/load-game.js';
import { computeResults, type Results } from '../results/results.js';
import { CERTIFICATES_FILE, DECISIONS_FILE, GAMES_FILE, GameLog } from '../store/game-log.js';
import { type DecisionOptions, resolveDecisions } from './run-decisions.js';
import { runFileNames, runFiles } from './run-files.js';
import { runStudy, type StudyOptions } from './study.js';
import { resolveGames, resolveTable, type TableInput } from './table/resolve-table.js';

export const DEFAULT_CERTIFICATES = 100;

export interface RunOptions extends TableInput, StudyOptions, DecisionOptions {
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
  return playRun({ table, games, perGame, certificates, decisions: resolveDecisions(table, options) }, options);
}

/** A run with everything resolved. */
export interface RunPlan {
  readonly table: Table;
  readonly games: number;
  readonly perGame: boolean;
  readonly certificates: number;
  /** The version of the observations in decisions.jsonl, if that is written. */
  readonly decisions?: number;
}

export function playRun(plan: RunPlan, options: StudyOptions): Promise<RunResult> {
  const { table, games, perGame, certificates, decisions } = plan;
  const contents = {
    kind: 'run',
    definition: {
      ...table,
      games,
      per_game: perGame,
      certificates,
      ...(decisions && { decisions: { format_version: DECISIONS_FORMAT_VERSION, observation_version: decisions } }),
    },
    command: [
      ...['run', ...tableFlags(table), '--games', String(games)],
      ...(perGame ? ['--per-game'] : []),
      ...(decisions ? ['--decisions', '--observation', String(decisions)] : []),
      ...(certificates === DEFAULT_CERTIFICATES ? [] : ['--certificates', String(certificates)]),
    ],
    files: [
      ...runFileNames(table),
      ...(perGame ? [GAMES_FILE] : []),
      ...(decisions ? [DECISIONS_FILE] : []),
      CERTIFICATES_FILE,
    ],
  };
  return runStudy(options, contents, async (runner, folder) => {
    const log =
      folder &&
      new GameLog(folder, {
        rowsHeader: perGame ? gameRowsHeader(summariseGame(table)) : null,
        decisions,
        certificates,
      });
    runner.plan(games);
    const results = computeResults(table, await runner.tally(table, 0, games, log));
    return { result: { table, ...results }, files: () => runFiles(results) };
  });
}
