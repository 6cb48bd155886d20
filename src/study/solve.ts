/** `snaplab solve`: exact probabilities for a small pack. */

import { InputError } from '../base/errors.js';
import { findName } from '../base/names.js';
import { type Solution, type Solver, solverFor } from '../exact/solve/solve.js';
import { optionsOf, type Table } from '../play/table.js';
import { getGame } from '../plugins/load-game.js';
import { toCsv } from '../store/csv.js';
import { askRules } from '../workers/open-game.js';
import { type Checked, type OptionsOf, readOptions, repeatCommand } from './signatures.js';
import { runStudy } from './study.js';
import { resolveTable } from './table/resolve-table.js';

export interface SolveOptions extends OptionsOf<'solve'> {}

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

/** A rules file is solved in a watched thread. */
async function openSolver(table: Table, options: Checked<'solve'>, command: string[]): Promise<Solver> {
  const { game_file: file, players, rules, deal, handicap } = table;
  const small = { players, rules, deal, handicap };
  if (file === undefined) return solverFor({ ...small, game: getGame(table) }, options);
  const { race, tie, maxStates } = options;
  const ask = (isDue: boolean) =>
    askRules(file, { kind: 'solve', small, options: { race, tie, maxStates }, isDue }, options, command);
  return { ...(await ask(false)), solve: async () => (await ask(true)).solution as Solution };
}

async function solveTable(table: Table, options: Checked<'solve'>): Promise<SolveResult> {
  const { game, game_file, players, rules, deal, handicap } = table;
  const command = repeatCommand('solve', { ...options, ...optionsOf(table) });
  const solver = await openSolver(table, options, command);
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
  const solution = await runStudy(options, {
    command,
    definition,
    play: () => solver.solve(),
    files: { 'solve.csv': solveCsv },
  });
  return { ...definition, ...solution };
}

/** The solver's players have no times and never call wrongly. A rules file may use `penalty` for something else. */
function refuseIdleRules({ game_file }: Table, { rules = [] }: Checked<'solve'>): void {
  const cures: Record<string, string> = {
    tieMs: 'give the chance of a tie with --tie',
    turnMs: 'nobody misses a match here; to let players do so, use "snaplab run"',
    ...(game_file === undefined && { penalty: 'nobody calls wrongly here; to let players do so, use "snaplab run"' }),
  };
  for (const [typed] of rules) {
    const key = findName(typed, Object.keys(cures));
    if (key !== undefined)
      throw new InputError(`the rule ${key} has no effect on solve, so leave it out; ${cures[key]}`);
  }
}

/** Without `players` or `deal`, the table has a seat for each number in `race`. */
export async function solve(given: SolveOptions = {}): Promise<SolveResult> {
  const options = readOptions('solve', given);
  const implied = options.deal === undefined && (options.race?.length ?? 0) > 1 ? options.race?.length : undefined;
  const table = await resolveTable({ ...options, players: options.players ?? implied });
  if (getGame(table).strategies !== null) refuseIdleRules(table, options);
  return solveTable(table, options);
}
