/** What a tournament says beyond its ranking, and how often that is wrong. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../src/random/random.js';
import { tournamentDocument } from '../../src/report/documents/tournament.js';
import { plainText } from '../../src/report/terminal/render.js';
import { estimateIn } from '../../src/results/results.js';
import { readManifest } from '../../src/store/manifest.js';
import { readLineUps } from '../../src/study/stored/results.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { designFor } from '../../src/study/tournament/design.js';
import { playLineUps } from '../../src/study/tournament/play.js';
import { computeStandings } from '../../src/study/tournament/standings.js';
import { tournament } from '../../src/study/tournament/tournament.js';
import { ROOT, readCsv, scratch } from '../support/cli.js';
import { playHere, runnerHere } from '../support/play.js';

const SMALL = { game: 'easy-snap', rules: { ranks: 4 }, workers: 1 };
const named = (count, spec) => Array.from({ length: count }, (_, i) => `p${i}=${spec}`);
const unwrapped = (result) => plainText(tournamentDocument(result)).replaceAll('\n', ' ');
const differs = (pair) => pair.beats || pair.rating_difference_low > 0;

/** Duels in which i beats j in `winsOf(i, j)` of each block's 40 games. */
function standingsOf(count, winsOf, blocks = 20) {
  const entrants = Array.from({ length: count }, (_, i) => ({ label: `p${i}`, params: {}, traits: {} }));
  const duel = (players) => {
    const won = winsOf(...players);
    return { players, wins: [won, 40 - won], scores: [won, 40 - won] };
  };
  const block = () => ({ deals: 20, contests: designFor(count, 2).lineUps.map(duel) });
  return computeStandings(entrants as never, Array.from({ length: blocks }, block));
}

test('players who beat each other in a circle are named, and the ratings are said not to fit', {
  tags: ['slow'],
}, async () => {
  const folder = scratch({ 'times.csv': '200\n500\n500\n' });
  const entrants = ['a=fixed:ms=400', 'b=ex-gaussian:mu=300,sigma=0,tau=0,miss=0.4', 'c=empirical:file=times.csv'];
  const result = await tournament({ game: 'easy-snap', entrants, folder, games: 6000, workers: 1 });
  expect(result.circle).toEqual(['a', 'c', 'b']);
  expect(result.fit_p_value).toBeLessThan(1e-6);
  expect(unwrapped(result)).toMatch(/in a circle: "a" beats "c" .*"c" beats "b" .*"b" beats "a" \(6\d.*does not fit/);
  for (const row of result.ranking) {
    expect(row.players).toBe(2);
    expect(row.equilibrium_share_low).toBeGreaterThan(0.15);
  }
});

test('a player who goes out, and leaves the others to an endless game, has lost that game', async () => {
  const entrants = ['rash=ex-gaussian:mu=300,falseCall=0.402', ...named(2, 'ex-gaussian')];
  const result = await tournament({ game: 'speed-snap', players: 3, entrants, games: 60_000, workers: 1 });
  const [first, , rash] = result.ranking;
  expect(rash).toMatchObject({ label: 'rash', rank_low: 3, equilibrium_share_high: 0 });
  expect(rash.win_rate_low).toBeGreaterThan(first.win_rate_high);
  expect(result.ranking.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(1, 9);
  expect(result.pairs.filter(({ beats }) => beats).map(({ opponent }) => opponent)).toEqual(['rash', 'rash']);
  expect(unwrapped(result)).toContain('They go by score');
});

test('a cap that cuts off ordinary games is named as the thing to raise', async () => {
  const result = await tournament({ ...SMALL, entrants: named(2, 'ex-gaussian'), games: 400, maxTurns: 20 });
  expect(unwrapped(result)).toMatch(/capped at 20 turns.*Raise --max-turns/);
});

test('few deals get a warning, and a plain ranking gets none', async () => {
  const entrants = ['ex-gaussian:mu=390', 'ex-gaussian', 'ex-gaussian:mu=410'];
  expect(unwrapped(await tournament({ ...SMALL, entrants, games: 60 }))).toMatch(/only 10 distinct deals.*--games 600/);
  expect(unwrapped(await tournament({ ...SMALL, entrants, games: 600 }))).not.toContain('Warning');
});

test("on exact results, a clone changes no other entrant's equilibrium share", () => {
  const wins = [
    [20, 24, 10, 30],
    [16, 20, 26, 30],
    [30, 14, 20, 30],
    [10, 10, 10, 20],
  ];
  const shares = (originals) =>
    standingsOf(originals.length, (i, j) => wins[originals[i]][originals[j]], 2)
      .ranking.toSorted((a, b) => a.label.localeCompare(b.label))
      .map((row) => row.equilibrium_share);
  expect(shares([0, 1, 2, 3])).toEqual([0.3, 0.5, 0.2, 0]);
  expect(shares([0, 1, 2, 3, 1])).toEqual([0.3, 0.25, 0.2, 0, 0.25]);
});

/** Each player's equilibrium share in many tournaments, in which i beats j with `chances[i][j - i - 1]`. */
function sharesInTournaments(chances, tournaments) {
  const random = Random.of(1);
  const winsOf = (i, j) => Array.from({ length: 40 }).filter(() => random.chance(chances[i][j - i - 1])).length;
  return Array.from({ length: tournaments }, () =>
    standingsOf(chances.length + 1, winsOf)
      .ranking.toSorted((a, b) => a.label.localeCompare(b.label))
      .map((row) => estimateIn(row, 'equilibrium_share')),
  );
}

test.each([
  // The field, its chances, its true shares, and the most that the intervals may span on average.
  ['four equals', [[0.5, 0.5, 0.5], [0.5, 0.5], [0.5]], [1 / 4, 1 / 4, 1 / 4, 1 / 4], [1, 1, 1, 1]],
  ['a narrow leader', [[0.51, 0.51, 0.51], [0.5, 0.5], [0.5]], [1, 0, 0, 0], [1, 1, 1, 1]],
  ['a clear leader', [[0.62, 0.62, 0.62], [0.5, 0.5], [0.5]], [1, 0, 0, 0], [0, 0, 0, 0]],
  ['two equals above two others', [[0.5, 0.65, 0.7], [0.65, 0.7], [0.55]], [1 / 2, 1 / 2, 0, 0], [1, 1, 0, 0]],
  ['a circle above a fourth', [[0.7, 0.2, 0.7], [0.8, 0.7], [0.7]], [3 / 8, 3 / 8, 2 / 8, 0], [0.3, 0.3, 0.3, 0]],
])('the intervals of equilibrium shares cover the truth for %s', (_, chances, truth, widths) => {
  const all = sharesInTournaments(chances, 60);
  for (const [player, share] of truth.entries()) {
    const own = all.map((shares) => shares[player]);
    expect(own.filter(({ low, high }) => low <= share && share <= high).length).toBeGreaterThanOrEqual(57);
    expect(own.reduce((sum, { low, high }) => sum + high - low, 0) / 60).toBeLessThanOrEqual(widths[player]);
  }
});

test('among eight equals with independent games, false claims are rare', { tags: ['slow'] }, () => {
  const random = Random.of(1);
  const tosses = () => Array.from({ length: 40 }).filter(() => random.chance(0.5)).length;
  const all = Array.from({ length: 400 }, () => standingsOf(8, tosses));
  expect(all.filter(({ pairs }) => pairs.some(differs)).length / 400).toBeLessThanOrEqual(0.05);
  expect(all.filter(({ fit_p_value }) => fit_p_value < 0.05).length / 400).toBeLessThanOrEqual(0.06);
});

test('among eight equals at real tables, few tournaments call any pair different', { tags: ['slow'] }, async () => {
  const table = await resolveTable({ ...SMALL, workers: undefined });
  const entrants = Array.from({ length: 8 }, (_, i) => ({ ...table.entrants[0], label: `p${i}` }));
  let wrong = 0;
  for (let seed = 0; seed < 40; seed++) {
    const { blocks } = await playLineUps(runnerHere(), { ...table, entrants, seed: String(seed) }, 56 * 100);
    wrong += Number(computeStandings(entrants, blocks).pairs.some(differs));
  }
  expect(wrong).toBeLessThanOrEqual(2);
});

test('in a sampled design, equals beside one quick player get equal win rates', { tags: ['slow'] }, async () => {
  const entrants = ['quick=ex-gaussian:mu=250', ...named(15, 'ex-gaussian')];
  const { complete, ranking } = await tournament({ ...SMALL, players: 3, entrants, games: 100_000 });
  const [quick, ...equals] = ranking;
  const mean = equals.reduce((sum, row) => sum + row.win_rate, 0) / 15;
  expect([complete, quick.label, quick.rank_high]).toEqual([false, 'quick', 1]);
  expect(equals.filter((row) => row.win_rate_low > mean || row.win_rate_high < mean).length).toBeLessThanOrEqual(2);
  for (const row of equals) expect([row.rank_low, row.rank_high]).toEqual([2, 16]);
});

test('a folder gives back the table and the games of each row of lineups.csv', async () => {
  const out = join(scratch(), 'out');
  await tournament({ ...SMALL, players: 3, entrants: named(9, 'ex-gaussian'), games: 1, out });
  const rows = readCsv(join(out, 'lineups.csv'));
  const { lineUps, complete } = await readLineUps(out, readManifest(out));
  expect([complete, lineUps.length]).toEqual([false, rows.length]);
  for (const row of [rows[0], rows.at(-1)]) {
    const { table, ranges } = lineUps[row.line_up - 1];
    expect(table.entrants.map(({ label }) => label)).toEqual([row.entrant_1, row.entrant_2, row.entrant_3]);
    let wins = 0;
    for (const { from, to } of ranges) wins += (await playHere(table, from, to)).tally.counts['entrant:2'][0];
    expect(wins).toBe(row.wins_2);
  }
});

test("0.1.0's folder gives back its line-ups too", async () => {
  const folder = join(ROOT, 'test/stored/1/tournament');
  expect((await readLineUps(folder, readManifest(folder))).lineUps).toHaveLength(3);
});
