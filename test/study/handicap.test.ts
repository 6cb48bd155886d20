/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCsv, refuse, scratch, succeed } from '../support/cli.js';
import { refusal } from '../support/refusal.js';

const json = (args, cwd) => JSON.parse(succeed([...args, '--json'], { cwd }));

/** To within four standard errors of a rate. */
function expectRate(rate, expected, games) {
  expect(Math.abs(rate - expected)).toBeLessThan(4 * Math.sqrt((expected * (1 - expected)) / games));
}

/** The figures come from an independent model in C. */
test.each([
  [['--game', 'snap', '--player', 'ex-gaussian', '--player', 'ex-gaussian:mu=350'], 262.17, 192.9, 0.2097, 0.0577],
  [['--game', 'easy-snap'], 42.33, 31.1, 0.9125, 0],
])('a run of %j with --handicap 40,12 has the known figures', (flags, mean, sd, firstWins, endless) => {
  const games = 20_000;
  const { summary, wins } = json(['run', ...flags, '--handicap', '40,12', '--seats', 'fixed', '--games', games]);
  expect(Math.abs(summary.turns_mean - mean)).toBeLessThan((4 * sd) / Math.sqrt(games));
  expectRate(wins[0].win_rate, firstWins, games);
  if (endless > 0) expectRate(summary.endless_rate, endless, games);
});

test('a share follows its entrant, and is stored, replayed and certified', () => {
  const cwd = scratch();
  succeed(['run', '--handicap', '40,12', '--games', 200, '--per-game', '--out', 'a'], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, 'a/run.json'), 'utf8')).handicap).toEqual([40, 12]);
  const rows = readCsv(join(cwd, 'a/games.csv'));
  for (const [index, shares] of [
    [0, [40, 12]],
    [1, [12, 40]],
  ]) {
    const { entries, turns } = json(['replay', 'a', '--index', index], cwd);
    expect(entries[0].deal.split('/').map((pile) => pile.split(' ').length)).toEqual(shares);
    expect(turns ?? '').toBe(rows[index].turns);
  }
  expect(readFileSync(join(cwd, 'a/endless.jsonl'), 'utf8')).toContain('"shares":[');
  expect(succeed(['verify', 'a'], { cwd })).toContain('Accepted');
  const other = ['run', '--handicap', '30,22', '--games', 200, '--per-game', '--out', 'a'];
  expect(refuse(other, { cwd })).toContain('handicap');
});

test('an experiment sweeps it, written either way', () => {
  const cwd = scratch({ 'e.yaml': 'game: easy-snap\ngames: 2000\naxes:\n  handicap: [[12, 40], "26,26", 40/12]' });
  succeed(['experiment', 'e.yaml', '--out', 'e'], { cwd });
  const rows = readCsv(join(cwd, 'e/results.csv'));
  expect(rows.map(({ handicap }) => handicap)).toEqual(['12,40', '26,26', '40,12']);
  expect(rows.map((row) => Math.round(row.entrant_1_win_rate * 10))).toEqual([1, 5, 9]);
  succeed(['report', 'e'], { cwd });
});

test('solve agrees with a run', () => {
  const table = ['--game', 'easy-snap', '--rule', 'ranks=2', '--rule', 'ties=random', '--handicap', '6,2'];
  const racers = ['--player', 'fixed', '--seats', 'fixed', '--games', 20_000];
  expectRate(json(['run', ...table, ...racers]).wins[0].win_rate, json(['solve', ...table]).wins[0], 20_000);
});

test.each([
  [['run', '--handicap', '40,11'], "add up to the pack's 52"],
  [['run', '--handicap', '40,12', '--players', 3], '2 shares for 3 players'],
  [['run', '--handicap', '52,0'], 'each share in --handicap'],
  [['run', '--handicap', '40,12', '--deal', 'A 2/2 A'], 'leave one out'],
  [['run', '--handicap', '40,12', '--game', 'exploding-snap'], 'as Snap does'],
  [['run', '--handicap', '40,12', '--game', 'beggar-my-neighbour'], 'as Snap does'],
  [['search', '--handicap', '40,12'], 'cannot apply'],
  [['tournament', '--handicap', '40,12', '--player', 'adult', '--player', 'fixed'], 'cannot apply'],
])('%j is refused', async (args, message) => {
  expect(await refusal(args)).toContain(message);
});
