import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Match } from '../../src/play/match.js';
import { compareDocument } from '../../src/report/documents/compare.js';
import { plainText } from '../../src/report/terminal/render.js';
import { compare, playComparison } from '../../src/study/compare/compare.js';
import { run } from '../../src/study/run.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { withRunner } from '../../src/workers/runner.js';
import { contentsOf, readCsv, scratch, snaplab, succeed } from '../support/cli.js';
import { refusal } from '../support/refusal.js';
import { SMALL, STRATEGIES } from '../support/strategies.js';

const cwd = scratch(STRATEGIES);
const json = (...args) => JSON.parse(succeed([...args, '--json'], { cwd }));
const pair = (a, b) => ['compare', '--player', a, '--player', b];

test('each side wins the games that `run` gives it against the field', { tags: ['slow'] }, () => {
  const table = ['--game', 'exploding-snap', '--games', 4000];
  const result = json(...pair('greedy', 'random'), ...table, '--field', 'greedy');
  const alone = json('run', ...table, '--players', 4, '--player', 'random', '--player', 'greedy');
  expect(result).toMatchObject({ players: 4, games: 4000, wins_b: alone.wins[0].wins, verdict: 'a-better' });
  expect(result.win_rate_b_low).toBeCloseTo(alone.wins[0].win_rate_low, 12);
  expect(result.difference).toBeCloseTo((result.wins_a - result.wins_b) / 4000, 12);
  expect(result.games_saved_low).toBeGreaterThan(4000);
});

test('it stops at the same game for any number of workers, and run.json repeats it', { tags: ['slow'] }, () => {
  const args = [...pair('ex-gaussian:mu=397', 'ex-gaussian'), ...SMALL, '--sprt', 0.01];
  succeed([...args, '--workers', 1, '--out', 'one'], { cwd });
  const files = contentsOf(join(cwd, 'one'));
  succeed([...JSON.parse(files['run.json']).command, '--workers', 3, '--out', 'three'], { cwd });
  expect(contentsOf(join(cwd, 'three'))).toEqual(files);
  const [row] = readCsv(join(cwd, 'one/compare.csv'));
  expect(row).toMatchObject({ verdict: 'a-better', label_b: 'ex-gaussian', cheats_a: 'false' });
  expect(row.games).toBeLessThan(100_000);
});

test.each([
  ['fixed:ms=10', 'fixed:ms=1400', 'a-better', 100],
  ['fixed:ms=1400', 'fixed:ms=10', 'b-better', 100],
  ['fixed:ms=10', 'fixed:ms=20', 'equivalent', 1000],
])('%s against %s is soon %s', async (a, b, verdict, most) => {
  const result = await compare({ entrants: [a, b], sprt: 0.01, workers: 1 });
  expect(result.verdict).toBe(verdict);
  expect(result.games).toBeLessThan(most);
  expect(result.difference_high).toBeGreaterThan(result.difference_low);
});

test('at --games it says undecided, and exits 0', { tags: ['slow'] }, () => {
  const text = succeed([...pair('./twin.mjs', 'ex-gaussian'), '--sprt', 0.001, '--games', 200], { cwd });
  expect(text).toMatch(/^Verdict: undecided[\s\S]*200 games each/);
});

test('a failure after the stop does not matter, and one before it does', { tags: ['slow'] }, () => {
  const args = [...pair('./thrower.mjs:rate=0.0002', 'fixed:ms=1400'), '--workers', 2];
  expect(json(...args, '--sprt', 0.01).verdict).toBe('a-better');
  expect(snaplab(args, { cwd })).toMatchObject({ status: 3, stderr: expect.stringContaining('boom') });
});

test('of two equals with different draws, one is called better at most 5% of the time', {
  tags: ['slow'],
}, async () => {
  const input = { game: 'easy-snap', rules: { ranks: 2 }, folder: cwd };
  const a = await resolveTable({ ...input, entrants: ['./twin.mjs', 'ex-gaussian'] });
  const b = await resolveTable({ ...input, entrants: ['ex-gaussian'] });
  const seeds = Array.from({ length: 150 }, (_, i) => String(i));
  await withRunner({ workers: 1 }, async (runner) => {
    for (const [games, sprt, beta] of [
      [400, null, null],
      [100_000, 0.1, 0.05],
    ]) {
      const rows = await runner.map(seeds, (seed) =>
        playComparison(runner, { ...a, seed }, { ...b, seed }, games, { sprt, alpha: 0.05, beta }),
      );
      expect(rows.some((row) => row.difference !== 0)).toBe(true);
      // 7.5 are expected at exactly 5%, and more than 13 have a chance of 2%.
      expect(rows.filter(({ verdict }) => verdict.endsWith('better')).length).toBeLessThanOrEqual(13);
    }
  });
});

test('a worse player is not preferred for abolishing endless games', async () => {
  const entrants = ['ex-gaussian:mu=415,falseCall=0.001', 'ex-gaussian'];
  const result = await compare({ game: 'speed-snap', entrants, games: 4000, workers: 1 });
  expect(result).toMatchObject({ verdict: 'b-better', unwon_differs: true, score_a: expect.closeTo(0.37, 1) });
  expect(result.difference_low).toBeGreaterThan(0);
  expect(result.score_b).toBeCloseTo((result.wins_b + result.unwon_b / 2) / 4000, 12);
  expect(plainText(compareDocument(result))).toMatch(/nobody won 0.* of the games with A, and 3\d/);
  const early = await compare({ game: 'speed-snap', entrants, sprt: 0.02, workers: 1 });
  expect(early.verdict).toBe('b-better');
});

test('a player who never calls a match is not paid for the endless games of others', async () => {
  const entrants = ['ex-gaussian:miss=1,falseCall=0.5', 'ex-gaussian:mu=550'];
  const result = await compare({ game: 'speed-snap', players: 3, entrants, games: 3000, workers: 1 });
  expect(result).toMatchObject({ verdict: 'b-better', score_a: 0 });
  expect(result.unwon_a).toBeGreaterThan(result.unwon_b);
  const { wins } = await run({
    game: 'speed-snap',
    players: 3,
    entrants: [entrants[1], 'ex-gaussian'],
    games: 3000,
    workers: 1,
  });
  for (const end of ['', '_low', '_high']) expect(result[`score_b${end}`]).toBeCloseTo(wins[0][`score${end}`], 12);
});

test('a verdict that capped games could overturn says so, and no other does', async () => {
  const text = async (entrants, maxTurns) =>
    plainText(compareDocument(await compare({ entrants, maxTurns, games: 1000, workers: 1 })));
  expect(await text(['ex-gaussian:mu=350', 'ex-gaussian'], 100)).toMatch(
    /^Verdict: A .* is better .*, if capped games count as unwon/,
  );
  expect(await text(['ex-gaussian:mu=350', 'ex-gaussian'], 1000)).toMatch(
    /\(ex-gaussian\)\.\n[\s\S]*Raise --max-turns/,
  );
  expect(await text(['adult', 'ex-gaussian'], 1)).toMatch(
    /either is better\.\nThe [\d,]+ capped games could change that/,
  );
});

test('--per-game lists the games that counted, whatever the workers', async () => {
  const entrants = ['ex-gaussian:mu=380', 'ex-gaussian'];
  const play = (workers) => compare({ entrants, sprt: 0.05, perGame: true, workers, out: join(cwd, `rows${workers}`) });
  const result = await play(1);
  await play(2);
  expect(contentsOf(join(cwd, 'rows2'))).toEqual(contentsOf(join(cwd, 'rows1')));
  const rows = readCsv(join(cwd, 'rows1/games.csv'));
  expect(rows.map(({ index }) => index)).toEqual([...new Array(result.games).keys()]);
  expect(rows.filter((row) => row.result_a === 'win')).toHaveLength(result.wins_a);
  expect(rows.filter((row) => !['win', 'loss'].includes(row.result_b))).toHaveLength(result.unwon_b);
  const { index, seat, turns_a } = rows.find((row) => row.result_a === 'loss' && row.result_b === 'win');
  const match = await Match.open(result.a);
  expect(match.play(index)).toMatchObject({ turns: turns_a, winnerSeat: 3 - seat });
});

test('a cheat is marked', () => {
  const args = [...pair('clairvoyant:iterations=5', 'greedy'), '--game', 'exploding-snap', '--games', 8];
  expect(succeed(args)).toContain('clairvoyant:iterations=5 [cheats]');
});

test.each([
  [['compare', '--player', 'fixed'], 'takes two players'],
  [[...pair('fixed', 'fixed'), '--sprt', '1%'], 'write 1% as 0.01'],
  [[...pair('fixed', 'fixed'), '--sprt', '0'], '--sprt must be'],
  [[...pair('fixed', 'fixed'), '--per-game'], 'add --out'],
  [[...pair('fixed', 'fixed'), '--beta', '0.1'], 'add --sprt'],
  [[...pair('fixed', 'fixed'), '--field', 'fixed', '--field', 'fixed'], 'leaves 1 seat'],
  [[...pair('fixed', 'fixed'), '--game', 'beggar-my-neighbour'], 'no choices'],
])('refuses %j', async (args, message) => {
  expect(await refusal(args)).toContain(message);
});
