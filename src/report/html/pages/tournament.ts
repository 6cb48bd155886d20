/** The page of a tournament. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { checkShape } from '../../../base/stored.js';
import { listOf, plural, quote } from '../../../base/text.js';
import { MANIFEST, type Manifest } from '../../../run/folder.js';
import { countOf } from '../../../play/results.js';
import { checkTable, tableSchema } from '../../../store/stored-table.js';
import type { Table } from '../../../play/table.js';
import { readSegment, scanTallies, TALLIES } from '../../../store/tally-file.js';
import type { Estimate } from '../../../stats/intervals.js';
import { markedLabel } from '../../text/terminal.js';
import { heatMap } from '../charts/heat-map.js';
import { type Item, intervalChart } from '../charts/intervals.js';
import { figureOf, type Page, type Section } from '../page.js';
import { type Row, readSheet } from '../read/sheet.js';
import { cappedWarnings, cheatWarnings, dealWarnings, rulesOf, settingsSection, titleOf } from './common.js';

/** A tournament's entrants are all its candidates, however many seats there are. */
function rosterOf(manifest: Manifest, where: string): Table {
  const { players, entrants } = checkShape(tableSchema, manifest, where);
  const seated = new Array(checkShape(z.int().min(2).max(100), players, where)).fill(entrants[0]);
  return { ...checkTable({ ...manifest, entrants: seated }, where), entrants };
}

function nameIn(row: Row, label = 'label', cheats = 'cheats'): string {
  return markedLabel(row.text(label), row.flag(cheats));
}

function rankingSection(ranking: readonly Row[], subtitle: string): Section {
  const items = (estimate: (row: Row) => Estimate): Item[] =>
    ranking.map((row) => ({ label: `${row.count('rank')}. ${nameIn(row)}`, estimate: estimate(row) }));
  const rating = (row: Row): Estimate => row.estimate('rating');
  const winRate = (row: Row): Estimate => row.rate('win_rate', 'wins');
  return {
    title: 'The ranking',
    text: 'Ratings are Elo points: at one table, a lead of 100 means 1.78 wins for each win of the other. They leave out games that nobody won.',
    charts: [
      intervalChart({ name: 'ratings', title: 'Ratings', subtitle }, { label: 'Elo points', unit: '' }, items(rating)),
      intervalChart(
        { name: 'win-rates', title: 'Win rates', subtitle },
        { label: 'share of its games won', unit: '%' },
        items(winRate),
      ),
    ],
    table: {
      head: ['player', 'rating', 'win rate'],
      rows: ranking.map((row) => [
        `${row.count('rank')}. ${nameIn(row)}`,
        figureOf(rating(row)),
        figureOf(winRate(row), '%'),
      ]),
    },
  };
}

function pairSection(path: string, ranking: readonly Row[], caption: string): Section {
  const names = ranking.map((row) => nameIn(row));
  const placeOf = (row: Row, label: string, cheats: string): number => {
    const place = names.indexOf(nameIn(row, label, cheats));
    if (place < 0) throw row.fault(label, 'is not in ranking.csv');
    return place;
  };
  const pairs = readSheet(path, ['label', 'opponent', 'win_share'])
    .exactly(names.length * (names.length - 1))
    .map((row) => ({ row, own: placeOf(row, 'label', 'cheats'), other: placeOf(row, 'opponent', 'opponent_cheats') }))
    .sort((a, b) => a.own - b.own || a.other - b.other);
  const numbered = names.map((name, i) => `${i + 1}. ${name}`);
  const chart = heatMap(
    { name: 'pairs', title: 'Head to head', subtitle: `${caption} The intervals are in pairs.csv.` },
    { label: 'opponent, by its number', values: names.map((_, i) => String(i + 1)) },
    { label: 'player', values: numbered },
    { label: "the player's share of the two's wins", unit: '%', reference: { value: 0.5, label: 'even' } },
    pairs.map(({ row, own, other }) => ({
      x: String(other + 1),
      y: numbered[own],
      value: row.estimate('win_share').value,
    })),
  );
  const rows = pairs
    .filter(({ own, other }) => own < other)
    .map(({ row, own, other }) => [
      names[own],
      names[other],
      figureOf(row.estimate('win_share'), '%'),
      figureOf(row.estimate('rating_difference')),
    ]);
  return {
    title: 'Head to head',
    text: 'Of the games that either won while both were at the table, the share that went to the player in the row.',
    charts: [chart],
    table: {
      head: ['player', 'opponent', 'share', 'lead in rating'],
      rows,
      folded: `Show ${plural(rows.length, 'pair')}`,
    },
  };
}

function separationWarnings(ranking: readonly Row[]): string[] {
  const names = ranking.filter((row) => row.flag('separated')).map((row) => nameIn(row));
  if (names.length === 0) return [];
  return [
    `Wins between ${listOf(names)} and others went one way only, or nowhere, so the true gaps may be any amount larger than the ratings show.`,
  ];
}

/** No CSV file of a tournament counts its capped games, but the tallies do. */
async function capWarnings(path: string, hasDropped: boolean): Promise<string[]> {
  const { places, damaged } = existsSync(path) ? scanTallies(path) : { places: [], damaged: 1 };
  if (damaged > 0) return [`${TALLIES} is missing or damaged, so this page cannot tell whether games were capped.`];
  let capped = 0;
  for (const place of places) capped += countOf((await readSegment(path, place)).tally, 'outcome:capped');
  return cappedWarnings(capped).map((warning) =>
    hasDropped ? `${warning} The count may include games played before a player was dropped.` : warning,
  );
}

export async function tournamentPage(folder: string, manifest: Manifest): Promise<Page> {
  const file = (name: string): string => join(folder, name);
  const table = rosterOf(manifest, quote(file(MANIFEST)));
  const dropped = readSheet(file('dropped.csv'), ['label', 'reason']).rows;
  const ranking = readSheet(file('ranking.csv'), ['rank', 'label', 'rating'])
    .exactly(table.entrants.length - dropped.length)
    .toSorted((a, b) => a.count('rank') - b.count('rank'));
  const caption = `${titleOf(table)}, ${rulesOf(table)}${table.deal === null ? '' : ', one fixed deal'}.`;
  return {
    title: `A tournament of ${ranking.length}`,
    subtitle: `${titleOf(table)}, ${rulesOf(table)}, seats rotated, seed ${table.seed}`,
    warnings: [
      ...cheatWarnings(table.entrants),
      ...(await capWarnings(file(TALLIES), dropped.length > 0)),
      ...dealWarnings(table),
      ...separationWarnings(ranking),
      ...dropped.map((row) => `Dropped: ${nameIn(row)}, which ${row.text('reason')}`),
    ],
    headlines: ranking
      .slice(0, 3)
      .map((row) => ({ label: `${row.count('rank')}. ${nameIn(row)}`, figure: figureOf(row.estimate('rating')) })),
    sections: [
      rankingSection(ranking, `${caption} Bars are 95% intervals.`),
      pairSection(file('pairs.csv'), ranking, caption),
      settingsSection(table.rules, table.entrants),
    ],
  };
}
