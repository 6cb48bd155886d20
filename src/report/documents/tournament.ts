/** A tournament's ranking. */

import { listOf, plural, quote } from '../../base/text.js';
import { estimateIn } from '../../results/results.js';
import type { StoredTournament } from '../../study/stored/results.js';
import { findCircle, findWorstFit } from '../../study/tournament/findings.js';
import type { PairRow, RankingRow } from '../../study/tournament/standings.js';
import { type Block, charts, type Document, detail, grid, heading } from '../document.js';
import { figureIn, formatPValue, markedLabel, scoreDiffers } from '../figures.js';
import {
  cappedWarnings,
  describeTable,
  formatCaption,
  IF_CAPPED_ARE_UNWON,
  SCORE_NOTE,
  settings,
  tableWarnings,
  winRate,
} from '../wording.js';

const MAX_NAMED = 10;
/** With fewer deals than this, a tournament says more about those deals than about its players. */
const MIN_DEALS = 100;

const labelOf = ({ label, cheats }: { label: string; cheats: boolean }): string => markedLabel(label, cheats);
/** Releases before 0.3.0 went by wins, and 0.1.0 made no claims that hold for the whole table. */
const hasScores = ({ ranking }: StoredTournament): boolean => ranking[0].score !== null;
const isTableWide = ({ ranking }: StoredTournament): boolean => ranking[0].equilibrium_share !== null;

function answer({ ranking, capped }: StoredTournament): string {
  const proviso = capped > 0 ? IF_CAPPED_ARE_UNWON : '';
  const names = ranking.filter(({ rank_low }) => rank_low === 1).map(labelOf);
  if (names.length === 1) return `${names[0]} ranks first of these ${ranking.length} players${proviso}.`;
  const choice = names.length > MAX_NAMED ? `any of ${names.length} players` : listOf(names, 'or');
  return `These games do not show who ranks first: it could be ${choice}${proviso}.`;
}

function theRanking(result: StoredTournament): Block[] {
  const { table, games, ranking, unwon } = result;
  const subtitle = formatCaption(table, games);
  const items = (name: 'rating' | 'win_rate') =>
    ranking.map((row) => ({
      keys: { rank: row.rank, label: labelOf(row) },
      label: `${row.rank}. ${labelOf(row)}`,
      estimate: estimateIn(row, name),
    }));
  const ranks = ({ rank_low, rank_high }: RankingRow): string => [...new Set([rank_low, rank_high])].join(' to ');
  const isByScore = ranking.some(({ score, win_rate }) => scoreDiffers(score, win_rate));
  const basis = hasScores(result)
    ? ` They go by score, since ${unwon > 0 ? `nobody won ${plural(unwon, 'game')}` : 'several can win'}. ${SCORE_NOTE}`
    : ' They leave out games that nobody won.';
  return [
    heading('The ranking'),
    charts((draw) => [
      draw.intervalChart(
        { name: 'ratings', title: 'Ratings', subtitle },
        { column: 'rating', label: 'Elo points', unit: '' },
        items('rating'),
      ),
      draw.intervalChart(
        { name: 'win-rates', title: 'Win rates', subtitle },
        { ...winRate(), label: 'share of its games won' },
        items('win_rate'),
      ),
    ]),
    grid(ranking, [
      ['rank', (row) => row.rank],
      ['player', labelOf],
      ['rating', (row) => figureIn(row, 'rating')],
      isTableWide(result) && ['possible ranks', ranks],
    ]),
    grid(ranking, [
      ['player', labelOf],
      ['games', (row) => row.games],
      isByScore && ['score', (row) => figureIn(row, 'score', '%')],
      ['win rate', (row) => figureIn(row, 'win_rate', '%'), isByScore && 'detail'],
      isTableWide(result) && ['equilibrium share', (row) => figureIn(row, 'equilibrium_share', '%')],
    ]),
    [
      `Ratings are Elo points: at one table, a lead of 100 means 1.78 wins for each win of the other.${unwon > 0 || isByScore ? basis : ''}`,
      isTableWide(result) && [
        'With 95% confidence, the possible ranks and the intervals of pairs and of equilibrium shares are all right together. Each other interval has that confidence on its own.',
        'The equilibrium shares give a mix of the players that no single player beats head to head (Nash averaging).',
      ],
    ],
  ];
}

function headToHead(result: StoredTournament): Block {
  const { table, games, ranking } = result;
  const [column, shared] = hasScores(result) ? (['score_share', 'score'] as const) : (['win_share', 'wins'] as const);
  const places = new Map(ranking.map(({ label }, place) => [label, place]));
  const names = ranking.map(labelOf);
  const numbered = names.map((name, place) => `${place + 1}. ${name}`);
  const pairs = result.pairs
    .map((row) => ({ row, own: Number(places.get(row.label)), other: Number(places.get(row.opponent)) }))
    .sort((a, b) => a.own - b.own || a.other - b.other);
  const once = pairs.filter(({ own, other }) => own < other);
  const leads = grid(once, [
    ['player', ({ own }) => names[own]],
    ['opponent', ({ other }) => names[other]],
    ['share', ({ row }) => figureIn(row, column, '%')],
    ['lead in rating', ({ row }) => figureIn(row, 'rating_difference')],
  ]);
  return detail(
    heading('Head to head'),
    `Of the two's ${shared} while both were at the table, the share that went to the player in the row.`,
    charts((draw) =>
      draw.heatMap(
        {
          name: 'pairs',
          title: 'Head to head',
          subtitle: `${formatCaption(table, games)} The intervals are in pairs.csv.`,
        },
        { label: 'opponent, by its number', values: names.map((_, place) => String(place + 1)) },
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
          estimate: estimateIn(row, column),
        })),
      ),
    ),
    { ...leads, long: { noun: 'pair', total: once.length } },
  );
}

/** What the pairs say against the ranking. */
function pairWarnings(pairs: readonly PairRow[]): string[] {
  const percent = (share: number | null): string => `${(100 * Number(share)).toFixed(1)}%`;
  const links = findCircle(pairs).map(
    ({ label, opponent, score_share }) => `${quote(label)} beats ${quote(opponent)} (${percent(score_share)})`,
  );
  const worst = findWorstFit(pairs);
  return [
    links.length > 0 &&
      `some players beat each other in a circle: ${listOf(links)}. No ranking can show that, so read the pairs and the equilibrium shares.`,
    worst !== undefined &&
      `one rating a player does not fit these results (${formatPValue(Number(worst.fit_p_value))}): ` +
        `${quote(worst.label)} takes ${percent(worst.score_share)} against ${quote(worst.opponent)}, where the ratings ` +
        `predict ${percent(worst.expected_share)} at the tables that they shared. The ratings hold for this field only; pairs.csv has each pair.`,
  ].filter((warning) => warning !== false);
}

/** What the games are too few, or too one-sided, to show. */
function sampleWarnings(result: StoredTournament): string[] {
  const { table, ranking, games, deals, unwon } = result;
  const separated = ranking.filter((row) => row.separated).map(({ label }) => quote(label));
  return [
    table.deal === null &&
      deals < MIN_DEALS &&
      `only ${plural(deals, 'distinct deal')} stand behind these ${plural(games, 'game')}, so the intervals are rough. For ${MIN_DEALS} deals, use --games ${(games / deals) * MIN_DEALS}.`,
    unwon === games && hasScores(result)
      ? 'nobody won a game, so the ratings say only who was still in when each one stopped.'
      : separated.length > 0 &&
        `wins between ${listOf(separated)} and others went one way only, or nowhere, so the true gaps may be any amount larger than the ratings and their intervals show.`,
  ].filter((warning) => warning !== false);
}

export function tournamentDocument(result: StoredTournament): Document {
  const { table, games, line_ups, complete, deals, ranking, dropped } = result;
  const design = `${plural(line_ups, 'line-up')} (${complete ? 'all there are' : 'a random sample'})`;
  return {
    title: `A tournament of ${ranking.length}`,
    answer: isTableWide(result) && answer(result),
    body: [
      [describeTable(table), `${plural(games, 'game')}: ${design} on ${plural(deals, 'deal')}, seats rotated`],
      ...theRanking(result),
      headToHead(result),
      settings(table),
    ],
    warnings: [
      ...tableWarnings(table),
      ...cappedWarnings(result.capped, table.max_turns, result.turns_max).map(
        (warning) => `${warning} The ranking holds only if they count as unwon.`,
      ),
      ...pairWarnings(result.pairs),
      ...sampleWarnings(result),
      ...dropped.map((row) => `dropped ${labelOf(row)}, which ${row.reason}`),
    ],
  };
}
