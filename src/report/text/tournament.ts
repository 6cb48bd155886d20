/** A tournament's ranking for the terminal. */

import { listOf, plural, printable } from '../../base/text.js';
import { estimateIn } from '../../results/results.js';
import type { RankingRow } from '../../study/tournament/standings.js';
import type { TournamentResult } from '../../study/tournament/tournament.js';
import {
  asWarnings,
  cappedWarnings,
  EQUILIBRIUM_NOTE,
  fewDealsWarnings,
  formatRanks,
  IF_CAPPED_ARE_UNWON,
  RATINGS_NOTE,
  rankingWarnings,
  SCORE_NOTE,
  separationWarnings,
  TABLE_WIDE_NOTE,
} from '../wording.js';
import { describeTable } from './run.js';
import { textTable } from './table.js';
import { estimateCells, estimateText, markedLabel } from './terminal.js';

const MAX_NAMED = 10;

/** Two tables, since one would not fit a terminal. */
function rankingTables({ ranking, unwon }: TournamentResult): string[] {
  const name = ({ label, cheats }: RankingRow): string => markedLabel(label, cheats);
  const ratings = ranking.map((row) => [
    row.rank,
    name(row),
    ...estimateCells(estimateIn(row, 'rating')),
    formatRanks(row.rank_low, row.rank_high),
  ]);
  const shares = ranking.map((row) => [
    name(row),
    row.games,
    estimateText(estimateIn(row, 'score'), '%'),
    estimateText(estimateIn(row, 'equilibrium_share'), '%'),
  ]);
  return [
    textTable([['rank', 'player', 'rating', '95% interval', 'possible ranks'], ...ratings], 'rlrll'),
    textTable([['player', 'games', unwon > 0 ? 'score' : 'win rate', 'equilibrium share'], ...shares], 'lrll'),
  ];
}

function separationWarning({ ranking, games, unwon }: TournamentResult): string[] {
  if (unwon === games)
    return ['Warning: nobody won a game, so the ratings say only who was still in when each one stopped.'];
  return asWarnings(separationWarnings(ranking.filter((row) => row.separated).map((row) => row.label)));
}

function answer({ ranking, capped }: TournamentResult): string {
  const proviso = capped > 0 ? IF_CAPPED_ARE_UNWON : '';
  const names = ranking
    .filter(({ rank_low }) => rank_low === 1)
    .map((row) => printable(markedLabel(row.label, row.cheats)));
  if (names.length === 1) return `${names[0]} ranks first of these ${ranking.length} players${proviso}.`;
  const choice = names.length > MAX_NAMED ? `any of ${names.length} players` : listOf(names, 'or');
  return `These games do not show who ranks first: it could be ${choice}${proviso}.`;
}

export function tournamentText(result: TournamentResult): string {
  const { table, games, line_ups, complete, deals, unwon, dropped } = result;
  const design = `${plural(line_ups, 'line-up')} (${complete ? 'all there are' : 'a random sample'})`;
  const played = `${plural(games, 'game')}: ${design} on ${plural(deals, 'deal')}, seats rotated`;
  const byScore = unwon > 0 ? ` They go by score, since nobody won ${plural(unwon, 'game')}. ${SCORE_NOTE}` : '';
  return [
    answer(result),
    `${describeTable(table)}\n${played}`,
    ...rankingTables(result),
    [RATINGS_NOTE + byScore, TABLE_WIDE_NOTE, EQUILIBRIUM_NOTE].join('\n'),
    ...dropped.map((row) => printable(`Dropped: ${markedLabel(row.label, row.cheats)}, which ${row.reason}`)),
    ...asWarnings([...rankingWarnings(result.pairs), ...fewDealsWarnings(table, deals, games)]),
    ...separationWarning(result),
    ...asWarnings(cappedWarnings(result.capped, table.max_turns, result.turns_max)),
  ].join('\n\n');
}
