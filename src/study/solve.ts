/** `snaplab solve`: exact probabilities for a small pack. */

import { InputError } from '../base/errors.js';
import { findName } from '../base/names.js';
import { type Solution, type Solver, type SolverOptions, solverFor } from '../exact/solve/solve.js';
import { ruleEntries } from '../play/resolve-game.js';
import { changedRules, type Table } from '../play/table.js';
import { gameFlag, getGame } from '../plugins/load-game.js';
import { toCsv } from '../store/csv.js';
import type { FolderOptions } from '../store/earlier-work.js';
import { askRules } from '../workers/open-game.js';
import { runStudy } from './study.js';
import { resolveTable, type TableInput } from './table/resolve-table.js';

const FILE = 'solve.csv';

export interface SolveOptions
  extends Pick<TableInput, 'game' | 'players' | 'rules' | 'deal' | 'handicap' | 'folder' | 'strategyTimeout'>,
    SolverOptions,
    FolderOptions {}

export interface SolveResult
  extends Solution,
    Omit<Solver, 'solve'>,
    Pick<Table, 'game' | 'game_file' | 'players' | 'rules' | 'deal' | 'handicap'> {}

function solveCsv({ wins, draw, endless }: Solution): string {
  return toCsv([
    ...wins.map((probability, i) => ({ outcome: 'win', seat: i + 1, probability })),
    { outcome: 'draw', seat: null, probability: draw },
    { outcome: 'endless', seat: null, probability: endless },
  ]);
}

function commandFor(table: Table, { race, tie, maxStates }: SolveOptions): string[] {
  const flags = {
    deal: table.deal,
    handicap: table.handicap?.join(),
    race: race?.join(','),
    tie,
    'max-states': maxStates,
  };
  return [
    ...['solve', '--game', gameFlag(table), '--players', String(table.players)],
    ...changedRules(table).flatMap(([key, value]) => ['--rule', `${key}=${value}`]),
    ...Object.entries(flags).flatMap(([flag, value]) =>
      value === undefined || value === null ? [] : [`--${flag}`, String(value)],
    ),
  ];
}

/** A rules file is solved in a watched thread. */
async function openSolver(table: Table, options: SolveOptions): Promise<Solver> {
  const { game_file: file, players, rules, deal, handicap } = table;
  const small = { players, rules, deal, handicap };
  if (file === undefined) return solverFor({ ...small, game: getGame(table) }, options);
  const { race, tie, maxStates } = options;
  const ask = (isDue: boolean) =>
    askRules(
      file,
      { kind: 'solve', small, options: { race, tie, maxStates }, isDue },
      options,
      commandFor(table, options),
    );
  return { ...(await ask(false)), solve: async () => (await ask(true)).solution as Solution };
}

async function solveTable(table: Table, options: SolveOptions): Promise<SolveResult> {
  const { game, game_file, players, rules, deal, handicap } = table;
  const solver = await openSolver(table, options);
  const definition = {
    game,
    ...(game_file && { game_file }),
    players,
    rules,
    deal,
    ...(handicap && { handicap }),
    race: solver.race,
    tie: solver.tie,
  };
  const contents = { kind: 'solve', definition, command: commandFor(table, options), files: [FILE] };
  return runStudy(options, contents, async () => {
    const solution = await solver.solve();
    return { result: { ...definition, ...solution }, files: () => ({ [FILE]: solveCsv(solution) }) };
  });
}

/** The solver's players have no times and never call wrongly. A rules file may use `penalty` for something else. */
function refuseIdleRules({ game_file }: Table, { rules }: SolveOptions): void {
  const cures: Record<string, string> = {
    tieMs: 'give the chance of a tie with --tie',
    turnMs: 'nobody misses a match here; to let players do so, use "snaplab run"',
    ...(game_file === undefined && { penalty: 'nobody calls wrongly here; to let players do so, use "snaplab run"' }),
  };
  for (const [typed] of ruleEntries(rules)) {
    const key = findName(typed, Object.keys(cures));
    if (key !== undefined)
      throw new InputError(`the rule ${key} has no effect on solve, so leave it out; ${cures[key]}`);
  }
}

/** Without `players` or `deal`, the table has a seat for each number in `race`. */
export async function solve(options: SolveOptions = {}): Promise<SolveResult> {
  const implied = options.deal === undefined && (options.race?.length ?? 0) > 1 ? options.race?.length : undefined;
  const table = await resolveTable({
    game: options.game,
    folder: options.folder,
    strategyTimeout: options.strategyTimeout,
    signal: options.signal,
    players: options.players ?? implied,
    rules: options.rules,
    deal: options.deal,
    handicap: options.handicap,
  });
  refuseIdleRules(table, options);
  return solveTable(table, options);
}
