import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, tune } from '../../src/index.ts';
import { readCsv, refuse, scratch, succeed } from '../support/cli.ts';

const FAMILY = { game: 'easy-snap', entrants: ['age-11'], field: ['adult'], target: 'even', games: 200_000 };

test.each([
  ['field.judge=0..600', 0.012],
  // Shares are whole cards, and each is worth about four points.
  ['handicap', 0.03],
])('%s is tuned to a game that is even on another seed', async (vary, within) => {
  const { table, in_range } = await tune({ ...FAMILY, vary });
  const entrants = table.entrants.map(({ label }) => label);
  const { wins } = await run({ game: 'easy-snap', entrants, handicap: table.handicap, seed: 'other' });
  expect(in_range).toBe(true);
  expect(Math.abs(wins[0].score - 0.5)).toBeLessThan(within);
});

test('the last line is flags with which run gives the result that was checked', () => {
  const cwd = scratch();
  const words = 'tune --game easy-snap --target minutes_mean=3 --vary rules.turnMs=1000..4000 --games 200k --out out';
  const text = succeed(words.split(' '), { cwd });
  const [row] = readCsv(join(cwd, 'out/target.csv'));
  const flags = text.trim().split('\n').at(-1).split(' ');
  const { summary } = JSON.parse(succeed(['run', ...flags, '--games', row.check_games, '--json'], { cwd }));
  expect(text).toMatch(/^Use rules.turnMs=25\d\d\./);
  expect(summary.minutes_mean).toBeCloseTo(row.found, 9);
});

test('a target out of reach is said to be so, with the nearest value', async () => {
  const result = await tune({ ...FAMILY, vary: 'field.judge=0..40', games: 20_000 });
  expect(result).toMatchObject({ reached: false, in_range: false, value: 40 });
});

test.each([
  ['--target even', /give one --vary/],
  ['--target fair --vary handicap', /"even" or MEASURE=VALUE/],
  ['--target win_rate=40 --vary handicap', /without a %/],
  ['--target minutes_median=8 --vary rules.handSize --game exploding-snap', /no minutes; aim at turns_median/],
  ['--target even --vary rules.ties', /not a number/],
  ['--target even --vary handicap --handicap 30,22', /leave out --handicap/],
  ['--target even --vary handicap --generations 5', /leave out --generations/],
  ['--target even --vary handicap --game exploding-snap', /handicap/],
])('tune %s is refused', (words, message) => {
  expect(refuse(['tune', ...words.split(' ')])).toMatch(message);
});
