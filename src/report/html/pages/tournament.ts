/** The page of a tournament. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { checkShape } from '../../../base/stored.js';
import { plural, quote } from '../../../base/text.js';
import { countOf } from '../../../play/results.js';
import type { Table } from '../../../play/table.js';
import type { Estimate } from '../../../stats/intervals.js';
import { MANIFEST, type Manifest } from '../../../store/manifest.js';
import { checkTable, tableSchema } from '../../../store/stored-table.js';
import { readSegment, scanTallies, TALLIES } from '../../../store/tally-file.js';
import { estimateCells, markedLabel } from '../../text/terminal.js';
import { capitalise, cappedWarnings, RATINGS_NOTE, separationWarnings } from '../../wording.js';
import { heatMap } from '../charts/heat-map.js';
import { type Item, intervalChart } from '../charts/intervals.js';
import type { Page, Section } from '../page.js';
import { type ResultRow, readSheet } from '../read/sheet.js';
import { cheatWarnings, dealWarnings, formatRules, formatTitle, settingsSection } from './common.js';

/** A tournament's entrants are all its candidates, however many seats there are. */
function readCandidates(manifest: Manifest, where: string): Table {
  const { players, entrants } = checkShape(tableSchema, manifest, where);
  const seated = new Array(checkShape(z.int().min(2).max(100), players, where)).fill(entrants[0]);
  return { ...checkTable({ ...manifest, entrants: seated }, where), entrants };
}

function nameIn(row: ResultRow, label = 'label', cheats = 'cheats'): string {
  return markedLabel(row.text(label), row.flag(cheats));
}

function rankingSection(ranking: readonly ResultRow[], subtitle: string): Section {
  const items = (estimate: (row: ResultRow) => Estimate): Item[] =>
    ranking.map((row) => ({ label: `${row.count('rank')}. ${nameIn(row)}`, estimate: estimate(row) }));
  const rating = (row: ResultRow): Estimate => row.estimate('rating');
  const winRate = (row: ResultRow): Estimate => row.rate('win_rate', 'wins');
  return {
    title: 'The ranking',
    text: `${RATINGS_NOTE} They leave out games that nobody won.`,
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
        estimateCells(rating(row)),
        estimateCells(winRate(row), '%'),
      ]),
    },
  };
}

async function pairSection(path: string, ranking: readonly ResultRow[], caption: string): Promise<Section> {
  const names = ranking.map((row) => nameIn(row));
  const placeOf = (row: ResultRow, label: string, cheats: string): number => {
    const place = names.indexOf(nameIn(row, label, cheats));
    if (place < 0) throw row.fault(label, 'is not in ranking.csv');
    return place;
  };
  const pairs = (await readSheet(path, ['label', 'opponent', 'win_share']))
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
      estimateCells(row.estimate('win_share'), '%'),
      estimateCells(row.estimate('rating_difference')),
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

/** No CSV file of a tournament counts its capped games, but the tallies do. */
async function capWarnings(path: string, hasDropped: boolean): Promise<string[]> {
  const { places, damaged } = existsSync(path) ? await scanTallies(path) : { places: [], damaged: 1 };
  if (damaged > 0) return [`${TALLIES} is missing or damaged, so this page cannot tell whether games were capped.`];
  let capped = 0;
  for (const place of places) capped += countOf((await readSegment(path, place)).tally, 'outcome:capped');
  return cappedWarnings(capped).map((warning) =>
    hasDropped ? `${warning} The count may include games played before a player was dropped.` : warning,
  );
}

export async function tournamentPage(folder: string, manifest: Manifest): Promise<Page> {
  const file = (name: string): string => join(folder, name);
  const table = readCandidates(manifest, quote(file(MANIFEST)));
  const dropped = (await readSheet(file('dropped.csv'), ['label', 'reason'])).rows;
  const ranking = (await readSheet(file('ranking.csv'), ['rank', 'label', 'rating']))
    .exactly(table.entrants.length - dropped.length)
    .toSorted((a, b) => a.count('rank') - b.count('rank'));
  const caption = `${formatTitle(table)}, ${formatRules(table)}${table.deal === null ? '' : ', one fixed deal'}.`;
  return {
    title: `A tournament of ${ranking.length}`,
    subtitle: `${formatTitle(table)}, ${formatRules(table)}, seats rotated, seed ${table.seed}`,
    warnings: [
      ...cheatWarnings(table.entrants),
      ...(await capWarnings(file(TALLIES), dropped.length > 0)),
      ...dealWarnings(table),
      ...separationWarnings(ranking.filter((row) => row.flag('separated')).map((row) => nameIn(row))).map(capitalise),
      ...dropped.map((row) => `Dropped: ${nameIn(row)}, which ${row.text('reason')}`),
    ],
    headlines: ranking
      .slice(0, 3)
      .map((row) => ({ label: `${row.count('rank')}. ${nameIn(row)}`, figure: estimateCells(row.estimate('rating')) })),
    sections: [
      rankingSection(ranking, `${caption} Bars are 95% intervals.`),
      await pairSection(file('pairs.csv'), ranking, caption),
      settingsSection(table.rules, table.entrants),
    ],
  };
}
