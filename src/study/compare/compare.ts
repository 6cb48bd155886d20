/** `snaplab compare`: is strategy A better than B? */
import { InputError } from '../../base/errors.js';
import type { Table } from '../../play/table.js';
import { type Columns, columns } from '../../results/results.js';
import type { Estimate } from '../../stats/intervals.js';
import { type PairedScores, pairingGain, totalOf, unitsIn } from '../../stats/paired-scores.js';
import { toCsv } from '../../store/csv.js';
import { GAMES_FILE } from '../../store/game-log.js';
import { formatResult, RESULT_FILE } from '../../store/result-file.js';
import type { Runner } from '../../workers/runner.js';
import { type Checked, DEFAULT_ERROR_RATE, type OptionsOf, readOptions, repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { candidateOptions, resolveCandidate, resolveField, withCandidate } from '../table/candidates.js';
import { wholeUnits } from '../table/resolve-table.js';
import { type PairListener, playDuel } from './duel.js';
import type { Test, Verdict } from './judge.js';
import { openPairRows } from './pair-rows.js';

export interface CompareOptions extends OptionsOf<'compare'> {}

/**
 * The one row of compare.csv. `games` and `games_saved` are for each of the two; `capped` and `turns_max` are over both.
 * `verdict` and `p_value` are about `score_difference`; `difference` is that of the win rates.
 */
export type Comparison = Test & {
  readonly [Key in 'game' | 'label_a' | 'label_b' | 'field']: string;
} & { readonly [Key in 'players' | 'games' | 'wins_a' | 'wins_b' | 'unwon_a' | 'unwon_b' | 'capped']: number } & {
  readonly [Key in 'cheats_a' | 'cheats_b' | 'cheats_field' | 'unwon_differs']: boolean;
} & { readonly verdict: Verdict; readonly p_value: number | null; readonly turns_max: number | null } & Columns<
    | 'win_rate_a'
    | 'win_rate_b'
    | 'difference'
    | 'games_saved'
    | 'score_a'
    | 'score_b'
    | 'score_difference'
    | 'unwon_rate_a'
    | 'unwon_rate_b'
  >;

export interface CompareResult extends Comparison {
  /** The table at which each of the two played, as its entrant 1. */
  readonly a: Table;
  readonly b: Table;
}

function resolveTest({ sprt, alpha, beta }: Checked<'compare'>): Test {
  if (sprt !== undefined) return { sprt, alpha, beta: beta ?? DEFAULT_ERROR_RATE };
  if (beta === undefined) return { sprt: null, alpha, beta: null };
  throw new InputError('--beta is an error rate of the sequential test; add --sprt DELTA, or leave it out');
}

/** The further games that each would have needed for the same precision, had they not shared their deals. */
function gamesSaved(duel: PairedScores, games: number): Estimate {
  const { value, low, high } = pairingGain(duel);
  const saved = (gain: number | null): number | null => (gain === null ? null : Math.round((gain - 1) * games) + 0);
  return { value: saved(value), low: saved(low), high: saved(high) };
}

/** Compares entrant 1 of two tables that are otherwise the same. `onGames` sees every game that counts, in order. */
export async function playComparison(
  runner: Runner,
  a: Table,
  b: Table,
  most: number,
  test: Test,
  onGames?: PairListener,
): Promise<Comparison> {
  const { counts, judgements, capped, longest } = await playDuel(runner, [a, b], most, test, onGames);
  const { wins, unwon, score } = judgements;
  const games = unitsIn(counts.wins) * counts.wins.size;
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
    wins_a: totalOf(counts.wins, (unit) => unit.a),
    ...columns('win_rate_a', wins.a),
    wins_b: totalOf(counts.wins, (unit) => unit.b),
    ...columns('win_rate_b', wins.b),
    ...columns('difference', wins.difference),
    verdict: score.verdict,
    p_value: score.pValue,
    ...test,
    ...columns('games_saved', gamesSaved(counts.score, games)),
    capped,
    ...columns('score_a', score.a),
    ...columns('score_b', score.b),
    ...columns('score_difference', score.difference),
    unwon_a: totalOf(counts.unwon, (unit) => unit.a),
    ...columns('unwon_rate_a', unwon.a),
    unwon_b: totalOf(counts.unwon, (unit) => unit.b),
    ...columns('unwon_rate_b', unwon.b),
    unwon_differs: unwon.verdict === 'a-better' || unwon.verdict === 'b-better',
    turns_max: longest || null,
  };
}

export async function compare(given: CompareOptions): Promise<CompareResult> {
  const options = readOptions('compare', given);
  const table = await resolveField(options, 'compare');
  const specs = options.entrants ?? [];
  if (specs.length !== 2) {
    const fix = specs.length > 2 ? 'use "snaplab tournament" for more' : 'write --player A --player B';
    throw new InputError(`compare takes two players, not ${specs.length}; ${fix}`);
  }
  const test = resolveTest(options);
  const games = wholeUnits(table, options.games);
  const { perGame } = options;
  const a = withCandidate(table, await resolveCandidate(table, specs[0], options));
  const b = withCandidate(table, await resolveCandidate(table, specs[1], options));
  const candidates = candidateOptions(table, [a.entrants[0], b.entrants[0]]);
  const row = await runStudy(options, {
    command: repeatCommand('compare', { ...options, ...candidates, games, ...test }),
    definition: { a, b, games, ...test, ...(perGame && { per_game: true }) },
    logs: perGame ? [GAMES_FILE] : [],
    play(runner, folder) {
      runner.plan(2 * games);
      return playComparison(runner, a, b, games, test, perGame && folder ? openPairRows(folder, a) : undefined);
    },
    files: { 'compare.csv': (found) => toCsv([found]), [RESULT_FILE]: formatResult },
  });
  return { ...row, a, b };
}
