/** `snaplab compare`: is strategy A better than B? */
import { InputError } from '../../base/errors.js';
import { parseNumber } from '../../base/numbers.js';
import { quote } from '../../base/text.js';
import { type Columns, columns } from '../../play/results.js';
import { type Table, unitSize } from '../../play/table.js';
import type { Estimate } from '../../stats/intervals.js';
import { type PairedScores, pairingGain, ScoreCounter, totalOf, unitsIn } from '../../stats/paired-scores.js';
import { toCsv } from '../../store/csv.js';
import type { Runner } from '../../workers/runner.js';
import { runStudy, type StudyOptions } from '../study.js';
import {
  type CandidateInput,
  candidateFlags,
  resolveCandidate,
  resolveField,
  withCandidate,
} from '../table/candidates.js';
import { resolveGames } from '../table/resolve-table.js';
import { judgeFor, type Test, type Verdict } from './judge.js';
import { pairedBlocks } from './pairing.js';

export const DEFAULT_ERROR_RATE = 0.05;
/** A smaller difference could not be found within the limit on games. */
const SMALLEST_DELTA = 1e-6;

export interface CompareOptions extends CandidateInput, StudyOptions {
  /** For each of the two. With `sprt`, the most to play. */
  readonly games?: number | string;
  /** Stop as soon as the answer is known. It is the smallest difference in win rate that matters, as a fraction. */
  readonly sprt?: number | string;
  /** The chance of calling one of two equals better. */
  readonly alpha?: number | string;
  /** With `sprt`, the chance of calling them equivalent when they differ by that much. */
  readonly beta?: number | string;
}

/** The one row of compare.csv. `games` and `games_saved` are for each of the two; `capped` counts both. */
export type Comparison = Test & {
  readonly [Key in 'game' | 'label_a' | 'label_b' | 'field']: string;
} & { readonly [Key in 'players' | 'games' | 'wins_a' | 'wins_b' | 'capped']: number } & {
  readonly [Key in 'cheats_a' | 'cheats_b' | 'cheats_field']: boolean;
} & { readonly verdict: Verdict; readonly p_value: number | null } & Columns<
    'win_rate_a' | 'win_rate_b' | 'difference' | 'games_saved'
  >;

export interface CompareResult extends Comparison {
  /** The table at which each of the two played, as its entrant 1. */
  readonly a: Table;
  readonly b: Table;
}

function parseFraction(value: number | string, flag: string, least: number, below: number): number {
  const fraction = String(value).trim().endsWith('%') ? NaN : parseNumber(value, flag);
  if (fraction >= least && fraction < below) return fraction;
  throw new InputError(
    `${flag} must be a fraction from ${least} to below ${below}, not ${quote(value)}; write 1% as 0.01`,
  );
}

function resolveTest({ sprt, alpha = DEFAULT_ERROR_RATE, beta }: CompareOptions): Test {
  if (sprt === undefined && beta !== undefined) {
    throw new InputError('--beta is an error rate of the sequential test; add --sprt DELTA, or leave it out');
  }
  const errorRate = (value: number | string, flag: string): number => parseFraction(value, flag, 1e-9, 0.5);
  return {
    sprt: sprt === undefined ? null : parseFraction(sprt, '--sprt', SMALLEST_DELTA, 1),
    alpha: errorRate(alpha, '--alpha'),
    beta: sprt === undefined ? null : errorRate(beta ?? DEFAULT_ERROR_RATE, '--beta'),
  };
}

/** The further games that each would have needed for the same precision, had they not shared their deals. */
function gamesSaved(duel: PairedScores, games: number): Estimate {
  const { value, low, high } = pairingGain(duel);
  const saved = (gain: number | null): number | null => (gain === null ? null : Math.round((gain - 1) * games) + 0);
  return { value: saved(value), low: saved(low), high: saved(high) };
}

/** Compares entrant 1 of two tables that are otherwise the same. */
export async function playComparison(
  runner: Runner,
  a: Table,
  b: Table,
  most: number,
  test: Test,
): Promise<Comparison> {
  const judge = judgeFor(test);
  const status = new ScoreCounter(unitSize(a));
  let capped = 0;
  for await (const block of pairedBlocks(runner, a, b, most)) {
    for (const score of block.scores) status.add(score.a, score.b, score.units);
    capped += block.capped;
    if (judge.add(block)) break;
  }
  const duel = status.take();
  const judgement = judge.conclude(duel);
  const games = unitsIn(duel) * duel.size;
  const field = a.entrants.slice(1);
  return {
    game: a.game,
    players: a.players,
    label_a: a.entrants[0].label,
    cheats_a: a.entrants[0].traits.cheats,
    label_b: b.entrants[0].label,
    cheats_b: b.entrants[0].traits.cheats,
    field: [...new Set(field.map(({ label }) => label))].join(' + '),
    cheats_field: field.some(({ traits }) => traits.cheats),
    games,
    wins_a: totalOf(duel, (score) => score.a),
    ...columns('win_rate_a', judgement.a),
    wins_b: totalOf(duel, (score) => score.b),
    ...columns('win_rate_b', judgement.b),
    ...columns('difference', judgement.difference),
    verdict: judgement.verdict,
    p_value: judgement.pValue,
    ...test,
    ...columns('games_saved', gamesSaved(duel, games)),
    capped,
  };
}

export async function compare(options: CompareOptions): Promise<CompareResult> {
  const table = await resolveField(options, 'compare');
  const specs = options.entrants ?? [];
  if (specs.length !== 2) {
    const fix = specs.length > 2 ? 'use "snaplab tournament" for more' : 'write --player A --player B';
    throw new InputError(`compare takes two players, not ${specs.length}; ${fix}`);
  }
  const test = resolveTest(options);
  const games = resolveGames(table, options.games);
  const a = withCandidate(table, await resolveCandidate(table, specs[0], options));
  const b = withCandidate(table, await resolveCandidate(table, specs[1], options));
  const contents = {
    kind: 'compare',
    definition: { a, b, games, ...test },
    command: [
      'compare',
      ...candidateFlags(table, [a.entrants[0], b.entrants[0]], table.entrants.slice(1)),
      ...['--games', String(games)],
      ...Object.entries(test).flatMap(([flag, value]) => (value === null ? [] : [`--${flag}`, String(value)])),
    ],
    files: ['compare.csv'],
  };
  return runStudy(options, contents, async (runner) => {
    runner.plan(2 * games);
    const row = await playComparison(runner, a, b, games, test);
    return { result: { ...row, a, b }, files: () => ({ 'compare.csv': toCsv([row]) }) };
  });
}
