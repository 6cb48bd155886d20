/** From a tournament's games to its two tables. Each list is one CSV file, and its keys are the columns. */

import type { Entrant } from '../../play/entrant.js';
import { formatParams } from '../../plugins/spec.js';
import { type Columns, columns } from '../../results/results.js';
import { type BlockCount, blockRate } from '../../stats/block-rate.js';
import { tCriticalValue, tPValue } from '../../stats/distributions.js';
import { estimateEquilibrium } from '../../stats/equilibrium.js';
import type { Estimate } from '../../stats/intervals.js';
import {
  type Contest,
  type ContestBlock,
  pooled,
  type Ratings,
  rate,
  separatedPlayers,
  sumFor,
} from '../../stats/luce.js';
import { sumOf } from '../../stats/sums.js';
import { findCircle, TABLE_ERROR_RATE } from './findings.js';
import type { ScoredContest } from './play.js';

/** On Elo's scale, a lead of 400 points means ten wins for each of the other's. */
const POINTS_PER_LOG_ODDS = 400 / Math.LN10;

export interface RankingRow extends Columns<'rating' | 'win_rate' | 'score' | 'equilibrium_share'> {
  /** Equal ratings share a rank. */
  readonly rank: number;
  readonly label: string;
  readonly strategy: string;
  /** The games in which it had a seat. */
  readonly games: number;
  readonly wins: number;
  /** The games do not bound its distance from the rest, so one end of its interval means little. */
  readonly separated: boolean;
  readonly params: string;
  readonly cheats: boolean;
  /** The seats at each table. */
  readonly players: number;
  /** The best and worst rank that the pairs' intervals allow. */
  readonly rank_low: number;
  readonly rank_high: number;
}

/**
 * Over the games in which both had a seat. `win_share` is wins / (wins + opponent_wins), and `score_share` is the same
 * for scores, on which the ratings and every claim rest.
 * The intervals are simultaneous: with 95% confidence, those of all pairs hold together.
 */
export interface PairRow extends Columns<'win_share' | 'score_share' | 'rating_difference'> {
  readonly label: string;
  readonly opponent: string;
  readonly games: number;
  readonly wins: number;
  readonly opponent_wins: number;
  readonly cheats: boolean;
  readonly opponent_cheats: boolean;
  /** Whether `score_share` is shown to be above a half. */
  readonly beats: boolean;
  /** Whether the pair is a link of the tournament's `circle`. */
  readonly in_circle: boolean;
  /** The `score_share` that the ratings predict, and the p-value of the gap, adjusted for the number of pairs. */
  readonly expected_share: number | null;
  readonly fit_p_value: number | null;
}

export interface Standings {
  readonly ranking: readonly RankingRow[];
  readonly pairs: readonly PairRow[];
  /** The p-value of "one rating a player fits the results". Null with two players. */
  readonly fit_p_value: number | null;
  /** Labels, of which each is shown to beat the next, and the last the first. Empty if there is no such circle. */
  readonly circle: readonly string[];
}

/** Rounded far below any interval's width, so that equal records get equal ratings whatever the arithmetic left over. */
function inPoints({ value, low, high }: Estimate): Estimate {
  const points = (x: number | null): number | null => x && Math.round(x * POINTS_PER_LOG_ODDS * 1e6) / 1e6 + 0;
  return { value: points(value), low: points(low), high: points(high) };
}

/** A player's games at some of the tables, block by block. */
type Seatings = readonly (readonly ScoredContest[])[];
type Measure = 'wins' | 'scores';

/** For each player, the part of `seatings` in which it has a seat. */
function splitByPlayer(seatings: Seatings, players: number): Seatings[] {
  const parts = Array.from({ length: players }, () => seatings.map((): ScoredContest[] => []));
  for (const [block, contests] of seatings.entries()) {
    for (const contest of contests) for (const player of new Set(contest.players)) parts[player][block].push(contest);
  }
  return parts;
}

function sumIn(contests: readonly ScoredContest[], player: number, measure: Measure): number {
  return sumOf(contests.map((contest) => sumFor(contest, player, contest[measure])));
}

/** The ratings take a share of a game as that part of a win, as Elo's take a draw for half of one. */
function byScore(contests: readonly ScoredContest[]): Contest[] {
  return contests.map(({ players, scores }) => ({ players, wins: scores }));
}

function total(counts: readonly BlockCount[], field: 'hits' | 'trials'): number {
  return sumOf(counts.map((count) => count[field]));
}

/** A tournament's blocks, as the rows ask about them. */
class Outcomes {
  readonly seats: number;
  /** By player. */
  readonly seatings: readonly Seatings[];
  /** Where several can win, one player might do so twice in a game, so each seat that it holds counts as a game. */
  private readonly countsSeats: boolean;

  constructor(
    readonly blocks: readonly ContestBlock<ScoredContest>[],
    readonly entrants: readonly Entrant[],
  ) {
    const all = blocks.map(({ contests }) => contests);
    this.seats = all[0][0].players.length;
    this.countsSeats = all.flat().some(({ hasSeveralWinners }) => hasSeveralWinners);
    this.seatings = splitByPlayer(all, entrants.length);
  }

  /** The player's wins or score among these games. */
  amongGames(seatings: Seatings, player: number, measure: Measure): BlockCount[] {
    return seatings.map((contests, at) => {
      const { deals } = this.blocks[at];
      const held = contests.flatMap(({ players }) => players.filter((one) => one === player)).length;
      const games = deals * this.seats * (this.countsSeats ? held : contests.length);
      return { deals, hits: sumIn(contests, player, measure), trials: games };
    });
  }

  /** The player's wins or score among those of the two. */
  amongTwo(seatings: Seatings, player: number, other: number, measure: Measure): BlockCount[] {
    return seatings.map((contests, at) => {
      const hits = sumIn(contests, player, measure);
      return { deals: this.blocks[at].deals, hits, trials: hits + sumIn(contests, other, measure) };
    });
  }
}

/** By player and opponent, with null where those are the same. Bonferroni's correction makes the claims hold together. */
function computePairs(outcomes: Outcomes, ratings: Ratings): (PairRow | null)[][] {
  const { blocks, entrants, seats } = outcomes;
  const pairs = (entrants.length * (entrants.length - 1)) / 2;
  // Each pair makes two claims, by share and by rating. With two players those are one, and the ratings always fit.
  const t = pairs === 1 ? undefined : tCriticalValue(TABLE_ERROR_RATE / (2 * pairs), blocks.length - 1);
  const createRow = (player: number, other: number, shared: Seatings): PairRow => {
    const counts = outcomes.amongTwo(shared, player, other, 'wins');
    const share = blockRate(outcomes.amongTwo(shared, player, other, 'scores'), seats, t);
    const fit = ratings.fit(player, other, shared.map(byScore));
    return {
      label: entrants[player].label,
      opponent: entrants[other].label,
      games: total(outcomes.amongGames(shared, player, 'wins'), 'trials'),
      wins: total(counts, 'hits'),
      opponent_wins: total(counts, 'trials') - total(counts, 'hits'),
      ...columns('win_share', blockRate(counts, seats, t)),
      ...columns('rating_difference', inPoints(ratings.lead(player, other, t))),
      cheats: entrants[player].traits.cheats,
      opponent_cheats: entrants[other].traits.cheats,
      beats: (share.low ?? 0) > 0.5,
      in_circle: false,
      expected_share: fit && roundNoise(fit.expected),
      fit_p_value:
        fit && pairs > 1 ? roundNoise(Math.min(1, pairs * tPValue(fit.studentised, blocks.length - 1))) : null,
      ...columns('score_share', share),
    };
  };
  return outcomes.seatings.map((own, player) =>
    splitByPlayer(own, entrants.length).map((shared, other) =>
      other === player ? null : createRow(player, other, shared),
    ),
  );
}

/** The payoff is the margin, one's share less the other's. Unlike log-odds, it is finite for a clean sweep. */
function estimateShares(grid: readonly (readonly (PairRow | null)[])[]): Estimate[] {
  const margins = (share: (pair: PairRow) => number): number[][] =>
    grid.map((row) => row.map((pair) => (pair ? 2 * share(pair) - 1 : 0)));
  return estimateEquilibrium(
    // Rounded, so that copies of one strategy are seen to be alike.
    margins((pair) => Math.round(1e12 * (pair.score_share ?? 0.5)) / 1e12),
    margins((pair) => pair.score_share_low ?? 0),
  );
}

/** Drops the digits that depend on the order of the arithmetic. */
function roundNoise(value: number): number {
  return Number(value.toPrecision(6));
}

export function computeStandings(
  entrants: readonly Entrant[],
  blocks: readonly ContestBlock<ScoredContest>[],
): Standings {
  const outcomes = new Outcomes(blocks, entrants);
  const players = [...entrants.keys()];
  const scored = blocks.map(({ deals, contests }) => ({ deals, contests: byScore(contests) }));
  const ratings = rate(scored, entrants.length);
  const separated = separatedPlayers(pooled(scored), entrants.length);
  const strengths = players.map((player) => inPoints(ratings.strength(player)));
  const ranks = strengths.map((own) => 1 + strengths.filter(({ value }) => Number(value) > Number(own.value)).length);
  const order = players.toSorted((a, b) => ranks[a] - ranks[b]);
  const grid = computePairs(outcomes, ratings);
  const pairs = order.flatMap((player) => order.flatMap((other) => grid[player][other] ?? []));
  const shares = estimateShares(grid);
  const ranking = order.map((player): RankingRow => {
    const { label, strategy, params, traits } = entrants[player];
    const among = (measure: Measure): BlockCount[] => outcomes.amongGames(outcomes.seatings[player], player, measure);
    const counts = among('wins');
    const own = grid[player].filter((pair) => pair !== null);
    return {
      rank: ranks[player],
      label,
      strategy,
      ...columns('rating', strengths[player]),
      games: total(counts, 'trials'),
      wins: total(counts, 'hits'),
      ...columns('win_rate', blockRate(counts, outcomes.seats)),
      separated: separated[player],
      params: formatParams(Object.entries(params)),
      cheats: traits.cheats,
      players: outcomes.seats,
      rank_low: 1 + own.filter((pair) => Number(pair.rating_difference_high) < 0).length,
      rank_high: entrants.length - own.filter((pair) => Number(pair.rating_difference_low) > 0).length,
      ...columns('equilibrium_share', shares[player]),
      ...columns('score', blockRate(among('scores'), outcomes.seats)),
    };
  });
  const circle = findCircle(pairs);
  const fits = pairs.flatMap(({ fit_p_value }) => fit_p_value ?? []);
  return {
    ranking,
    pairs: pairs.map((pair) => ({ ...pair, in_circle: circle.includes(pair) })),
    fit_p_value: fits.length === 0 ? null : fits.reduce((least, p) => Math.min(least, p)),
    circle: circle.map(({ label }) => label),
  };
}
