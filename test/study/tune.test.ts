import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveRanges } from '../../src/study/tune/ranges.js';
import { tune } from '../../src/study/tune/tune.js';
import { contentsOf, scratch, succeed } from '../support/cli.js';
import { refusal } from '../support/refusal.js';
import { SMALL, STRATEGIES } from '../support/strategies.js';

const cwd = scratch(STRATEGIES);
const json = (...args) => JSON.parse(succeed([...args, ...SMALL, '--json'], { cwd }));
const VALLEY = ['tune', '--player', './valley.mjs'];

test('it finds the known best, and reports what `compare` gives for the spec', { tags: ['slow'] }, () => {
  const result = json(...VALLEY, '--games', '60k', '--generations', 12, '--check-games', 2000);
  expect(result.params.map(({ key, value }) => [key, value])).toEqual([
    ['x', expect.closeTo(0.7, 1)],
    ['n', 3],
  ]);
  expect(result.improved).toBe(true);
  const again = json('compare', '--player', result.spec, '--player', './valley.mjs', '--games', 2000);
  expect(result).toMatchObject(again);
});

test('on a parameter that does nothing it claims no gain', { tags: ['slow'] }, () => {
  const args = [...VALLEY, ...SMALL, '--vary', 'idle=-1..1', '--games', 2000, '--generations', 2];
  expect(succeed(args, { cwd })).toMatch(/^No gain shown[\s\S]*difference, in points +0 /);
});

test('it claims no gain from wrong calls that only abolish endless games', async () => {
  const options = { game: 'speed-snap', entrants: ['ex-gaussian'], vary: ['falseCall'], workers: 1 };
  const result = await tune({ ...options, games: 16_000, generations: 10 });
  expect(result.improved).toBe(false);
  expect(result.score_difference).toBeLessThan(0.01);
});

test('it does not learn to call wrongly so as to share the endless games of others', async () => {
  const entrants = ['ex-gaussian:miss=0.9,falseCall=0.01'];
  const options = { game: 'speed-snap', players: 3, entrants, vary: ['falseCall=0..0.5'], workers: 1 };
  const { params, improved } = await tune({ ...options, games: 14_400, generations: 6, checkGames: 3000 });
  expect(params[0].value).toBeLessThan(0.05);
  expect(improved).toBe(false);
});

test('values that the strategy refuses lose', { tags: ['slow'] }, () => {
  const { params } = json(
    'tune',
    '--player',
    './valley.mjs:limit=0.5,n=3',
    '--vary',
    'x',
    '--games',
    '20k',
    '--generations',
    8,
  );
  expect(params[0].value).toBeGreaterThan(0.35);
  expect(params[0].value).toBeLessThanOrEqual(0.5);
});

test('any number of workers gives the same bytes, and run.json repeats it', { tags: ['slow'] }, () => {
  succeed(
    ['tune', '--player', 'ex-gaussian', ...SMALL, '--games', 5000, '--generations', 4, '--workers', 1, '--out', 'one'],
    { cwd },
  );
  const files = contentsOf(join(cwd, 'one'));
  succeed([...JSON.parse(files['run.json']).command, '--workers', 3, '--out', 'three'], { cwd });
  expect(contentsOf(join(cwd, 'three'))).toEqual(files);
});

test.each([
  [['tune'], 'takes one --player'],
  [['tune', '--player', 'fixed'], 'add --vary'],
])('refuses %j', async (args, message) => {
  expect(await refusal(args)).toContain(message);
});

test.each([
  [['x=1..0'], 'must rise'],
  [['x=0...5'], 'is not a range'],
  [['x=0..6'], 'from -5 to 5'],
  [['mood'], 'not a number'],
  [['x', 'X'], 'twice'],
])('refuses --vary %j', (vary, message) => {
  const declared = { x: { type: 'number', default: 0, min: -5, max: 5 }, mood: { type: 'boolean', default: true } };
  expect(() => resolveRanges(declared, vary, 'valley')).toThrow(message);
});
