/** From a tournament's wins to its two tables. Each list is one CSV file, and its keys are the columns. */
import type { Entrant } from '../../play/entrant.js';
import { type Columns, columns } from '../../play/results.js';
import { formatParams } from '../../plugins/spec.js';
import { type BlockCount, blockRate } from '../../stats/block-rate.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Contest, type ContestBlock, pooled, rate, separatedPlayers, sumOf } from '../../stats/luce.js';

/** On Elo's scale, a lead of 400 points means ten wins for each of the other's. */
const POINTS_PER_LOG_ODDS = 400 / Math.LN10;

export interface RankingRow extends Columns<'rating' | 'win_rate'> {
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
}

/** Over the games in which both had a seat. `win_share` is wins / (wins + opponent_wins). */
export interface PairRow extends Columns<'win_share' | 'rating_difference'> {
  readonly label: string;
  readonly opponent: string;
  readonly games: number;
  readonly wins: number;
  readonly opponent_wins: number;
  readonly cheats: boolean;
  readonly opponent_cheats: boolean;
}

export interface Standings {
  readonly ranking: readonly RankingRow[];
  readonly pairs: readonly PairRow[];
}

/** Rounded far below any interval's width, so that equal records get equal ratings whatever the arithmetic left over. */
function inPoints({ value, low, high }: Estimate): Estimate {
  const points = (x: number | null): number | null => x && Math.round(x * POINTS_PER_LOG_ODDS * 1e6) / 1e6 + 0;
  return { value: points(value), low: points(low), high: points(high) };
}

function winsIn({ players, wins }: Contest, player: number): number {
  return sumOf(wins.filter((_, place) => players[place] === player));
}

export function computeStandings(entrants: readonly Entrant[], blocks: readonly ContestBlock[]): Standings {
  const all = pooled(blocks);
  const seats = all[0].players.length;
  const deals = sumOf(blocks.map((block) => block.deals));
  const ratings = rate(blocks, entrants.length);
  const separated = separatedPlayers(all, entrants.length);
  const strengths = entrants.map((_, player) => inPoints(ratings.strength(player)));
  const rankOf = (player: number): number =>
    1 + strengths.filter(({ value }) => Number(value) > Number(strengths[player].value)).length;
  const order = entrants.map((_, player) => player).sort((a, b) => rankOf(a) - rankOf(b));
  const lineUpsOf = entrants.map((_, player) =>
    all.flatMap(({ players }, at) => (players.includes(player) ? [at] : [])),
  );
  const winsAt = (contests: readonly Contest[], lineUps: readonly number[], player: number): number =>
    sumOf(lineUps.map((at) => winsIn(contests[at], player)));

  const rankingRow = (player: number): RankingRow => {
    const { label, strategy, params, traits } = entrants[player];
    const lineUps = lineUpsOf[player];
    const counts = blocks.map(({ deals, contests }) => ({
      deals,
      trials: deals * seats * lineUps.length,
      hits: winsAt(contests, lineUps, player),
    }));
    return {
      rank: rankOf(player),
      label,
      strategy,
      ...columns('rating', strengths[player]),
      games: deals * seats * lineUps.length,
      wins: winsAt(all, lineUps, player),
      ...columns('win_rate', blockRate(counts, seats)),
      separated: separated[player],
      params: formatParams(Object.entries(params)),
      cheats: traits.cheats,
    };
  };

  const pairRow = (player: number, other: number): PairRow => {
    const lineUps = lineUpsOf[player].filter((at) => all[at].players.includes(other));
    const counts = blocks.map(({ deals, contests }): BlockCount => {
      const hits = winsAt(contests, lineUps, player);
      return { deals, hits, trials: hits + winsAt(contests, lineUps, other) };
    });
    return {
      label: entrants[player].label,
      opponent: entrants[other].label,
      games: deals * seats * lineUps.length,
      wins: winsAt(all, lineUps, player),
      opponent_wins: winsAt(all, lineUps, other),
      ...columns('win_share', blockRate(counts, seats)),
      ...columns('rating_difference', inPoints(ratings.lead(player, other))),
      cheats: entrants[player].traits.cheats,
      opponent_cheats: entrants[other].traits.cheats,
    };
  };

  return {
    ranking: order.map(rankingRow),
    pairs: order.flatMap((player) => order.filter((other) => other !== player).map((other) => pairRow(player, other))),
  };
}
