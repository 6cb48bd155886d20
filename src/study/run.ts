/** `snaplab run`: many games at one table. */

import { InputError } from '../base/errors.js';
import { listOf, quote } from '../base/text.js';
import { DECISIONS_FORMAT_VERSION } from '../play/decisions.js';
import { gameRowsHeader } from '../play/game-rows.js';
import { optionsOf, type Table } from '../play/table.js';
import { getGame, summariseGame } from '../plugins/load-game.js';
import { computeResults, type Results } from '../results/results.js';
import { toCsv } from '../store/csv.js';
import { CERTIFICATES_FILE, DECISIONS_FILE, GAMES_FILE, GameLog } from '../store/game-log.js';
import { type OptionsOf, readOptions, repeatCommand } from './signatures.js';
import { runStudy, type StudyOptions } from './study.js';
import { resolveTable, wholeUnits } from './table/resolve-table.js';

export interface RunOptions extends OptionsOf<'run'> {}

export interface RunResult extends Results {
  readonly table: Table;
}

/** The version of the observations to write, or undefined for no decisions.jsonl. */
function resolveDecisions(table: Table, { decisions, observation }: RunOptions): number | undefined {
  if (!decisions) {
    if (observation === undefined) return undefined;
    throw new InputError('--observation is for decisions.jsonl; add --decisions');
  }
  const { learning, strategies, isVariant } = getGame(table);
  const versions = learning?.observations;
  if (versions === undefined || (strategies?.family === 'snap' && !table.entrants.some(({ guesses }) => guesses))) {
    const cure = versions ? 'seat a player that guesses, such as anticipator' : 'use a game with choices';
    throw new InputError(`at this table of ${table.game} nobody chooses a move; drop --decisions, or ${cure}`);
  }
  const version =
    observation === undefined ? versions.at(isVariant ? 0 : -1) : versions.find((one) => one === Number(observation));
  if (version !== undefined) return version;
  throw new InputError(`${table.game} has no --observation ${quote(observation)}; it has ${listOf(versions)}`);
}

export async function run(given: RunOptions = {}): Promise<RunResult> {
  const options = readOptions('run', given);
  const { perGame = false, certificates } = options;
  const table = await resolveTable(options);
  const games = wholeUnits(table, options.games);
  const decisions = resolveDecisions(table, options);
  if (given.certificates !== undefined && certificates > 0 && options.out === undefined) {
    options.onWarning?.('certificates are written only to a folder; add --out DIR');
  }
  const command = repeatCommand('run', { ...options, ...optionsOf(table), games, observation: decisions });
  return playRun({ table, games, perGame, certificates, decisions }, command, options);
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

export function playRun(plan: RunPlan, command: readonly string[], options: StudyOptions): Promise<RunResult> {
  const { table, games, perGame, certificates, decisions } = plan;
  return runStudy(options, {
    command,
    definition: {
      ...table,
      games,
      per_game: perGame,
      certificates,
      ...(decisions && { decisions: { format_version: DECISIONS_FORMAT_VERSION, observation_version: decisions } }),
    },
    logs: [...(perGame ? [GAMES_FILE] : []), ...(decisions ? [DECISIONS_FILE] : []), CERTIFICATES_FILE],
    async play(runner, folder) {
      const rowsHeader = perGame ? gameRowsHeader(summariseGame(table)) : null;
      const log = folder && new GameLog(folder, { rowsHeader, decisions, certificates });
      runner.plan(games);
      return { table, ...computeResults(table, await runner.tally(table, 0, games, log)) };
    },
    files: {
      'summary.csv': ({ summary }) => toCsv([summary]),
      'wins.csv': ({ wins }) => toCsv(wins),
      'seats.csv': ({ seats }) => toCsv(seats),
      'endings.csv': ({ endings }) => toCsv(endings),
      'lengths.csv': ({ lengths }) => toCsv(lengths, ['turns', 'turns_to', 'games']),
      ...(table.observer && { 'measures.csv': ({ measures }: Results) => toCsv(measures) }),
    },
  });
}
