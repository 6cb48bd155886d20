import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tournament } from '../../src/calls.js';
import { contentsOf, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.js';
import { refusal } from '../support/refusal.js';
import { SMALL, STRATEGIES } from '../support/strategies.js';

const cwd = scratch(STRATEGIES);
const among = (...specs) => ['tournament', ...SMALL, ...specs.flatMap((spec) => ['--player', spec])];
const json = (...args) => JSON.parse(succeed([...args, '--json'], { cwd }));
const THREE = ['slow=ex-gaussian:mu=450', 'ex-gaussian', 'quick=ex-gaussian:mu=350'];

test('neither the order of the players nor the number of workers changes a byte', { tags: ['slow'] }, () => {
  succeed([...among(...THREE), '--games', 6000, '--workers', 1, '--out', 'a'], { cwd });
  succeed([...among(...THREE.toReversed()), '--games', 6000, '--workers', 3, '--out', 'b'], { cwd });
  expect(contentsOf(join(cwd, 'b'))).toEqual(contentsOf(join(cwd, 'a')));
  const ranking = readCsv(join(cwd, 'a/ranking.csv'));
  const pairs = readCsv(join(cwd, 'a/pairs.csv'));
  expect(ranking.map(({ rank, label, games }) => [rank, label, games])).toEqual([
    [1, 'quick', 4000],
    [2, 'ex-gaussian', 4000],
    [3, 'slow', 4000],
  ]);
  expect(ranking[0].rating_low).toBeGreaterThan(ranking[1].rating_high);
  expect(pairs).toHaveLength(6);
  expect(pairs[0].wins + pairs[1].wins).toBe(ranking[0].wins);
  expect(pairs[0].rating_difference).toBeCloseTo(ranking[0].rating - ranking[1].rating, 4);
});

test('fewer players than seats', async () => {
  const { ranking, line_ups } = await tournament({
    game: 'exploding-snap',
    entrants: ['random', 'greedy'],
    games: 8000,
  });
  expect(line_ups).toBe(2);
  expect(ranking[0]).toMatchObject({ label: 'greedy', games: 8000, wins: 8000 - ranking[1].wins });
  expect(ranking[0].rating_low).toBeGreaterThan(0);
});

test('copies of one strategy share a rank, and a player who never wins is flagged', async () => {
  const { ranking } = await tournament({ deal: 'A/A', games: 600, entrants: ['a=fixed', 'b=fixed', 'c=fixed:ms=900'] });
  expect(ranking.map(({ rank }) => rank)).toEqual([1, 1, 3]);
  expect(ranking[2]).toMatchObject({ wins: 0, separated: true });
  expect(ranking[2].rating_high).toBeLessThan(ranking[0].rating_low);
});

test('--keep-going drops a strategy that fails, and ranks the rest as if it had never entered', {
  tags: ['slow'],
}, () => {
  const args = [...among(...THREE, './thrower.mjs'), '--games', 3000];
  expect(snaplab(args, { cwd })).toMatchObject({ status: 3, stderr: expect.stringContaining('--keep-going') });
  const { status, stdout, stderr } = snaplab([...args, '--keep-going', '--json'], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('dropped "thrower"') });
  const { ranking, pairs } = json(...among(...THREE), '--games', 3000);
  expect(JSON.parse(stdout)).toMatchObject({ ranking, pairs, dropped: [{ label: 'thrower', reason: 'threw: boom' }] });
});

test('a tournament that a stall stopped goes on with --resume --keep-going', { tags: ['slow'] }, () => {
  const args = [...among(...THREE, './staller.mjs'), '--games', 600, '--strategy-timeout', 0.5, '--out', 'stalled'];
  expect(snaplab(args, { cwd }).status).toBe(3);
  succeed([...args, '--resume', '--keep-going'], { cwd });
  expect(readCsv(join(cwd, 'stalled/ranking.csv'))).toHaveLength(3);
  expect(readCsv(join(cwd, 'stalled/dropped.csv'))).toMatchObject([{ label: 'staller' }]);
});

test('--resume with more games gives the bytes of the longer tournament', { tags: ['slow'] }, () => {
  succeed([...among(...THREE), '--games', 60, '--out', 'grown'], { cwd });
  succeed([...among(...THREE), '--games', 1000, '--out', 'grown', '--resume'], { cwd });
  succeed([...among(...THREE), '--games', 1000, '--out', 'whole'], { cwd });
  expect(contentsOf(join(cwd, 'grown'))).toEqual(contentsOf(join(cwd, 'whole')));
  expect(refuse([...among(...THREE), '--games', 1000, '--seed', 2, '--out', 'grown', '--resume'], { cwd })).toContain(
    'seed',
  );
});

test('--keep-going fails when nobody is left to rank against', () => {
  const result = snaplab([...among('fixed', './thrower.mjs'), '--keep-going'], { cwd });
  expect(result).toMatchObject({ status: 3, stderr: expect.stringContaining('only one player is left') });
});

test.each([
  [among('fixed'), 'two or more players'],
  [among('fixed', 'FIXED'), 'two players are called "fixed"'],
])('refuses %j', async (args, message) => {
  expect(await refusal(args)).toContain(message);
});

test('more than 200 players are refused before any is loaded', async () => {
  const specs = Array.from({ length: 201 }, (_, i) => `./absent-${i}.mjs`);
  expect(await refusal(among(...specs))).toContain('at most 200 players, not 201');
});
