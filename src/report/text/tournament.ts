/** A tournament's ranking for the terminal. */

import { plural, printable } from '../../base/text.js';
import { estimateIn } from '../../play/results.js';
import type { TournamentResult } from '../../study/tournament/tournament.js';
import { asWarnings, cappedWarnings, RATINGS_NOTE, separationWarnings } from '../wording.js';
import { describeTable } from './run.js';
import { estimateCells, estimateText, markedLabel, textTable } from './terminal.js';

function rankingTable({ ranking, pairs }: TournamentResult): string {
  const rows = ranking.map((row, i) => {
    const next = pairs.find(({ label, opponent }) => label === row.label && opponent === ranking[i + 1]?.label);
    return [
      row.rank,
      markedLabel(row.label, row.cheats),
      ...estimateCells(estimateIn(row, 'rating')),
      row.games,
      estimateText(estimateIn(row, 'win_rate'), '%'),
      next === undefined ? '' : (next.rating_difference_low ?? 0) > 0 ? 'yes' : 'not shown',
    ];
  });
  return textTable(
    [['rank', 'player', 'rating', '95% interval', 'games', 'win rate', 'above next'], ...rows],
    'rlrlrll',
  );
}

function separationWarning({ ranking, games, unwon }: TournamentResult): string[] {
  if (unwon === games) return ['Warning: nobody won a game, so the ratings say nothing.'];
  return asWarnings(separationWarnings(ranking.filter((row) => row.separated).map((row) => row.label)));
}

export function tournamentText(result: TournamentResult): string {
  const { table, games, line_ups, complete, deals, unwon, dropped } = result;
  const design = `${plural(line_ups, 'line-up')} (${complete ? 'all there are' : 'a balanced sample'})`;
  return [
    `${describeTable(table)}\n${plural(games, 'game')}: ${design} on the same ${plural(deals, 'deal')}, seats rotated`,
    rankingTable(result),
    RATINGS_NOTE + (unwon > 0 ? `\nThey leave out the ${plural(unwon, 'game')} that nobody won.` : ''),
    ...dropped.map((row) => printable(`Dropped: ${markedLabel(row.label, row.cheats)}, which ${row.reason}`)),
    ...separationWarning(result),
    ...asWarnings(cappedWarnings(result.capped, table.max_turns)),
  ].join('\n\n');
}
