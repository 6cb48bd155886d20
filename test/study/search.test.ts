/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rewinder } from '../../src/games/beggar-my-neighbour/rewind.js';
import { Match } from '../../src/play/match.js';
import { Random } from '../../src/random/random.js';
import { writePosition } from '../../src/rules/state/position.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { CLI, contentsOf, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.js';
import { STRATEGIES } from '../support/strategies.js';

const cwd = scratch(STRATEGIES);
const json = (...args) => JSON.parse(succeed([...args, '--json'], { cwd }));
const BEGGAR = ['--game', 'beggar-my-neighbour'];

/** Runs a printed command as a user would paste it. */
function paste(command) {
  const script = `snaplab() { "$NODE" "$CLI" "$@"; }; ${command}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return spawnSync('sh', ['-c', script], { encoding: 'utf8', env, maxBuffer: 2 ** 28 });
}

test.each([
  ['beggar-my-neighbour', false],
  ['snap', false],
  ['speed-snap', false],
  ['easy-snap', false],
  ['exploding-snap', true],
])('the printed command replays the best game of %s', (game, needsSeed) => {
  const { deals, games } = json('search', '--game', game, '--games', 3000, '--seed', 'x');
  expect(games).toBe(3000);
  expect(deals.map(({ turns }) => turns)).toEqual([...new Set(deals.map(({ turns }) => turns))].sort((a, b) => b - a));
  expect(deals[0].needs_seed).toBe(needsSeed);
  expect(JSON.parse(paste(`${deals[0].replay} --json`).stdout).turns).toBe(deals[0].turns);
});

test('any number of workers gives the same bytes, and it beats shuffling by far at Snap', () => {
  succeed(['search', '--games', '70k', '--workers', 1, '--out', 'one'], { cwd });
  const files = contentsOf(join(cwd, 'one'));
  succeed([...JSON.parse(files['run.json']).command, '--workers', 3, '--out', 'three'], { cwd });
  expect(contentsOf(join(cwd, 'three'))).toEqual(files);
  const shuffled = json('run', '--player', 'fixed:ms=300', '--player', 'fixed:ms=350', '--games', '70k');
  expect(readCsv(join(cwd, 'one/deals.csv'))[0].turns).toBeGreaterThan(2 * shuffled.summary.turns_max);
});

test('--goal endless stops at --top deals, each of which `run` proves endless', () => {
  const { deals, games } = json('search', '--goal', 'endless', '--top', 2);
  expect(games).toBeLessThan(10_000);
  expect(deals).toHaveLength(2);
  for (const { deal } of deals) {
    const run = json(
      'run',
      '--player',
      'fixed:ms=300',
      '--player',
      'fixed:ms=350',
      '--seats',
      'fixed',
      '--deal',
      deal,
      '--games',
      1,
    );
    expect(run.summary.endless).toBe(1);
  }
});

test('--deal is the starting point, and gives the pack', () => {
  const record = '---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---';
  expect(json('search', ...BEGGAR, '--deal', record, '--games', 500).deals[0]).toMatchObject({
    turns: 8344,
    tricks: 1164,
  });
  expect(succeed(['search', ...BEGGAR, '--deal', '--/-', '--goal', 'endless', '--games', 50])).toContain('None of the');
});

test('capped games are counted, and not reported as long ones', () => {
  const { capped, deals } = json('search', ...BEGGAR, '--max-turns', 300, '--games', 2000);
  expect(capped).toBeGreaterThan(100);
  expect(deals[0].turns).toBeLessThanOrEqual(300);
});

test('a rewound deal has the same cards, and a longer game that ends the same way', async () => {
  const match = await Match.open(await resolveTable({ game: 'beggar-my-neighbour' }));
  const play = (deal) => {
    match.engine.deal = deal;
    match.play(0);
    return { turns: match.engine.turns, end: writePosition(match.engine.state).hands.join('') };
  };
  const random = Random.of(1);
  const pack = Array.from({ length: 52 }, (_, i) => (i < 16 ? (i % 4) + 1 : 0));
  const gains = Array.from({ length: 100 }, () => {
    random.shuffle(pack);
    const deal = [pack.slice(0, 26), pack.slice(26)];
    const relative = rewinder.longerRelative(deal);
    if (relative === null) return 0;
    expect(relative.map((hand) => hand.length)).toEqual([26, 26]);
    expect(relative.flat().sort()).toEqual(pack.toSorted());
    const [before, after] = [play(deal), play(relative)];
    expect(after.end).toBe(before.end);
    expect(after.turns).toBeGreaterThan(before.turns);
    return after.turns - before.turns;
  });
  expect(gains.reduce((sum, gain) => sum + gain) / gains.length).toBeGreaterThan(100);
});

test('a strategy that throws is named, with a command that shows it again', () => {
  const { status, stderr } = snaplab(['search', '--player', './thrower.mjs:rate=0.02', '--player', 'fixed'], { cwd });
  expect({ status, stderr }).toEqual({ status: 3, stderr: expect.stringMatching(/"thrower".*boom/) });
  expect(paste(/To see it again: (.*)/.exec(stderr)[1]).stderr).toContain('boom');
});

test('a strategy that never answers is stopped', () => {
  const args = ['search', '--player', './staller.mjs', '--player', 'fixed', '--strategy-timeout', 0.5, '--workers', 1];
  expect(snaplab(args, { cwd })).toMatchObject({ status: 3, stderr: expect.stringMatching(/"staller".*no answer/) });
});

test('refuses an unknown goal', () => {
  expect(refuse(['search', '--goal', 'long'])).toContain('did you mean "longest"');
});
