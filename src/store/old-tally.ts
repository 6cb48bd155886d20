/** The tallies of snaplab 0.1.0 and 0.2.0 have no scores. */
import { InputError } from '../base/errors.js';
import { pointsPerGame } from '../play/score.js';
import type { Table } from '../play/table.js';
import type { Tally } from '../play/tally.js';
import { summariseGame } from '../plugins/load-game.js';
import { countOf } from '../results/results.js';

/**
 * Whether a player can be out of a game that nobody wins. A rules file may drop anybody at any time. Of the built-in
 * games only races drop players, and the last one in wins.
 */
export function mayLeaveUnwonGames(table: Table): boolean {
  const { isVariant, strategies } = summariseGame(table);
  return isVariant || (strategies?.family === 'snap' && table.players > 2);
}

/**
 * If everybody shares each unwon game, an entrant scores w + u / players in a unit where it wins w games and nobody
 * wins u. The square of that needs the sum of w times u, which the counts give only in some cases.
 */
function deriveScores(table: Table, { games, units, counts }: Tally): Tally['scores'] {
  const [unit, players] = [BigInt(games / units), BigInt(table.players)];
  const sums = (key: string): bigint[] => counts[key].map(BigInt);
  const [won, wonSquares] = sums('outcome:win');
  const unwon = BigInt(games) - won;
  if (unwon > 0n && (mayLeaveUnwonGames(table) || unit > 2n)) return undefined;
  const unwonSquares = BigInt(games) * unit - 2n * unit * won + wonSquares;
  const share = BigInt(pointsPerGame(table.players)) / players;
  return table.entrants.map((_, i) => {
    const [wins, winSquares] = sums(`entrant:${i + 1}`);
    // In a unit of two games, u is 2 less the wins of both entrants.
    const winsByUnwon = unit === 2n ? 2n * wins - (wonSquares + winSquares - sums(`entrant:${2 - i}`)[1]) / 2n : 0n;
    const squares = players ** 2n * winSquares + 2n * players * winsByUnwon + unwonSquares;
    return [String(share * (players * wins + unwon)), String(share ** 2n * squares)];
  });
}

/**
 * A stored tally as this release would have made it, or null if its games must be played again for that. Where they
 * cannot be, as in a merge, it goes without scores.
 */
export function upgradeTally(table: Table, tally: Tally, canPlay: boolean): Tally | null {
  if (tally.scores !== undefined) return tally;
  const scores = deriveScores(table, tally);
  if (scores !== undefined) return { ...tally, scores };
  if (canPlay) return null;
  if (tally.turns.n === countOf(tally, 'outcome:win') + countOf(tally, 'outcome:draw')) return tally;
  throw new InputError(
    'an earlier snaplab miscounted the games of a shard, as its rules have so many endings; repeat each shard with --resume',
  );
}
