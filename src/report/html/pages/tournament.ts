/** The page of a tournament. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { plural } from '../../../base/text.js';
import { countOf } from '../../../results/results.js';
import type { Estimate } from '../../../stats/intervals.js';
import type { Manifest } from '../../../store/manifest.js';
import { type ResultRow, readSheet } from '../../../store/result-sheet.js';
import { readSegment, scanTallies, TALLIES } from '../../../store/tally-file.js';
import type { PairFacts } from '../../../study/tournament/findings.js';
import { readTournament } from '../../../study/tournament/stored.js';
import { estimateCells, markedLabel } from '../../text/terminal.js';
import {
  capitalise,
  cappedWarnings,
  EQUILIBRIUM_NOTE,
  fewDealsWarnings,
  formatRanks,
  PAIRWISE_WARNING,
  RATINGS_NOTE,
  rankingWarnings,
  SCORE_NOTE,
  separationWarnings,
  TABLE_WIDE_NOTE,
} from '../../wording.js';
import { heatMap } from '../charts/heat-map.js';
import { type Item, intervalChart } from '../charts/intervals.js';
import type { Page, Section } from '../page.js';
import { cheatWarnings, formatRules, formatTitle, settingsSection } from './common.js';

function nameIn(row: ResultRow, label = 'label', cheats = 'cheats'): string {
  return markedLabel(row.text(label), row.flag(cheats));
}

/** The column that a pair's claims rest on. Folders from before 0.3.0 have no scores, and went by wins. */
function shareColumn(row: ResultRow): string {
  return row.has('score_share') ? 'score_share' : 'win_share';
}

function readPairFacts(row: ResultRow): PairFacts {
  return {
    label: row.text('label'),
    opponent: row.text('opponent'),
    score_share: row.number(shareColumn(row)),
    expected_share: row.number('expected_share'),
    fit_p_value: row.number('fit_p_value'),
    beats: row.flag('beats'),
  };
}

/** `isTableWide` is false for a folder of 0.1.0, which has neither possible ranks nor equilibrium shares. */
function rankingSection(ranking: readonly ResultRow[], subtitle: string, isTableWide: boolean): Section {
  const items = (estimate: (row: ResultRow) => Estimate): Item[] =>
    ranking.map((row) => ({
      keys: { rank: row.count('rank'), label: nameIn(row) },
      label: `${row.count('rank')}. ${nameIn(row)}`,
      estimate: estimate(row),
    }));
  const rating = (row: ResultRow): Estimate => row.estimate('rating');
  const winRate = (row: ResultRow): Estimate => row.rate('win_rate', 'wins');
  const isScored = ranking[0].has('score');
  const basis = isScored ? `They go by score. ${SCORE_NOTE}` : 'They leave out games that nobody won.';
  return {
    title: 'The ranking',
    text: `${RATINGS_NOTE} ${basis}${isTableWide ? ` ${TABLE_WIDE_NOTE} ${EQUILIBRIUM_NOTE}` : ''}`,
    charts: [
      intervalChart(
        { name: 'ratings', title: 'Ratings', subtitle },
        { column: 'rating', label: 'Elo points', unit: '' },
        items(rating),
      ),
      intervalChart(
        { name: 'win-rates', title: 'Win rates', subtitle },
        { column: 'win_rate', label: 'share of its games won', unit: '%' },
        items(winRate),
      ),
    ],
    table: {
      head: [
        'player',
        'rating',
        ...(isScored ? ['score'] : []),
        'win rate',
        ...(isTableWide ? ['possible ranks', 'equilibrium share'] : []),
      ],
      rows: ranking.map((row) => [
        `${row.count('rank')}. ${nameIn(row)}`,
        estimateCells(rating(row)),
        ...(isScored ? [estimateCells(row.estimate('score'), '%')] : []),
        estimateCells(winRate(row), '%'),
        ...(isTableWide
          ? [
              formatRanks(row.count('rank_low'), row.count('rank_high')),
              estimateCells(row.estimate('equilibrium_share'), '%'),
            ]
          : []),
      ]),
    },
  };
}

function pairSection(pairRows: readonly ResultRow[], ranking: readonly ResultRow[], caption: string): Section {
  const names = ranking.map((row) => nameIn(row));
  const placeOf = (row: ResultRow, label: string, cheats: string): number => {
    const place = names.indexOf(nameIn(row, label, cheats));
    if (place < 0) throw row.fault(label, 'is not in ranking.csv');
    return place;
  };
  const pairs = pairRows
    .map((row) => ({ row, own: placeOf(row, 'label', 'cheats'), other: placeOf(row, 'opponent', 'opponent_cheats') }))
    .sort((a, b) => a.own - b.own || a.other - b.other);
  const column = shareColumn(pairRows[0]);
  const shared = column === 'win_share' ? 'wins' : 'score';
  const numbered = names.map((name, i) => `${i + 1}. ${name}`);
  const chart = heatMap(
    { name: 'pairs', title: 'Head to head', subtitle: `${caption} The intervals are in pairs.csv.` },
    { label: 'opponent, by its number', values: names.map((_, i) => String(i + 1)) },
    { label: 'player', values: numbered },
    {
      column,
      label: `the player's share of the two's ${shared}`,
      unit: '%',
      reference: { value: 0.5, label: 'even' },
    },
    pairs.map(({ row, own, other }) => ({
      x: String(other + 1),
      y: numbered[own],
      keys: { label: names[own], opponent: names[other] },
      estimate: row.estimate(column),
    })),
  );
  const rows = pairs
    .filter(({ own, other }) => own < other)
    .map(({ row, own, other }) => [
      names[own],
      names[other],
      estimateCells(row.estimate(column), '%'),
      estimateCells(row.estimate('rating_difference')),
    ]);
  return {
    title: 'Head to head',
    text: `Of the two's ${shared} while both were at the table, the share that went to the player in the row.`,
    charts: [chart],
    table: {
      head: ['player', 'opponent', 'share', 'lead in rating'],
      rows,
      folded: `Show ${plural(rows.length, 'pair')}`,
    },
  };
}

/** No CSV file of a tournament has its longest game, but the tallies do. */
async function capWarnings(path: string, maxTurns: number, hasDropped: boolean): Promise<string[]> {
  const { places, damaged } = existsSync(path) ? await scanTallies(path) : { places: [], damaged: 1 };
  if (damaged > 0) return [`${TALLIES} is missing or damaged, so this page cannot tell whether games were capped.`];
  let [capped, longest] = [0, 0];
  for (const place of places) {
    const { tally } = await readSegment(path, place);
    capped += countOf(tally, 'outcome:capped');
    longest = Math.max(longest, tally.longest);
  }
  const dropped = hasDropped ? ' The count may include games played before a player was dropped.' : '';
  return cappedWarnings(capped, maxTurns, longest || null).map(
    (warning) => `${warning} The ranking holds only if they count as unwon.${dropped}`,
  );
}

export async function tournamentPage(folder: string, manifest: Manifest): Promise<Page> {
  const file = (name: string): string => join(folder, name);
  const { table, dropped, lineUps, blockDeals } = await readTournament(folder, manifest);
  const ranking = (await readSheet(file('ranking.csv'), ['rank', 'label', 'rating']))
    .exactly(table.entrants.length - dropped.length)
    .toSorted((a, b) => a.count('rank') - b.count('rank'));
  const pairSheet = await readSheet(file('pairs.csv'), ['label', 'opponent', 'win_share']);
  const pairs = pairSheet.exactly(ranking.length * (ranking.length - 1));
  const isTableWide = pairSheet.has('beats');
  const deals = blockDeals.reduce((sum, size) => sum + size);
  const games = lineUps.flatMap(({ ranges }) => ranges).reduce((sum, { from, to }) => sum + to - from, 0);
  const caption = `${formatTitle(table)}, ${formatRules(table)}${table.deal === null ? '' : ', one fixed deal'}.`;
  return {
    title: `A tournament of ${ranking.length}`,
    subtitle: `${formatTitle(table)}, ${formatRules(table)}, seats rotated, seed ${table.seed}`,
    warnings: [
      ...cheatWarnings(table.entrants),
      ...(await capWarnings(file(TALLIES), table.max_turns, dropped.length > 0)),
      ...(isTableWide ? rankingWarnings(pairs.map(readPairFacts)).map(capitalise) : []),
      ...(isTableWide || ranking.length === 2 ? [] : [PAIRWISE_WARNING]),
      ...fewDealsWarnings(table, deals, games).map(capitalise),
      ...separationWarnings(ranking.filter((row) => row.flag('separated')).map((row) => nameIn(row))).map(capitalise),
      ...dropped.map((row) => `Dropped: ${nameIn(row)}, which ${row.text('reason')}`),
    ],
    headlines: ranking
      .slice(0, 3)
      .map((row) => ({ label: `${row.count('rank')}. ${nameIn(row)}`, figure: estimateCells(row.estimate('rating')) })),
    sections: [
      rankingSection(ranking, `${caption} Bars are 95% intervals.`, isTableWide),
      pairSection(pairs, ranking, caption),
      settingsSection(table.rules, table.entrants),
    ],
  };
}
