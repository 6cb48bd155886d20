import { join } from 'node:path';
import { expect, test } from 'vitest';
import halfTime from '../../examples/observers/half-time.ts';
import { experiment, merge, run } from '../../src/index.ts';
import { contentsOf, ROOT, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.ts';

const HALF_TIME = join(ROOT, 'examples/observers/half-time.ts');
const observerOf = (finish, observe = '') => `export default { name: 'mine', measures: { x: '', y: '' },
  create() { let seen = 0; return { observe(event) { ${observe} }, finish: (result) => (${finish}) }; } };`;

test('an observer changes no other file, and its own is the same for any workers, shards or extension', {
  tags: ['slow'],
}, async () => {
  const folder = scratch();
  const play = async (name, options) => {
    await run({ games: 600, perGame: true, observer: HALF_TIME, out: join(folder, name), ...options });
    return contentsOf(join(folder, name));
  };
  const whole = await play('one', { workers: 1 });
  expect(await play('five', { workers: 5 })).toEqual(whole);
  await play('extended', { games: 202 });
  expect(await play('extended', { resume: true })).toEqual(whole);
  for (const shard of [1, 2]) await play(`s${shard}`, { shard: `${shard}/2` });
  await merge([join(folder, 's1'), join(folder, 's2')], { out: join(folder, 'merged') });
  expect(contentsOf(join(folder, 'merged'))).toEqual(whole);

  const { 'run.json': _manifest, 'tallies.jsonl': _tallies, ...plain } = await play('plain', { observer: undefined });
  expect(Object.keys(plain)).toHaveLength(7);
  expect(whole).toMatchObject(plain);
  expect(whole['measures.csv']).toMatch(
    /^measure,games,mean,mean_low,mean_high,interval_warning\r\nhalf_time_leader_loses,\d+,0\.\d+,/,
  );
});

test.each(['snap', 'speed-snap', 'easy-snap', 'exploding-snap', 'beggar-my-neighbour'])(
  'in %s, what it counts gets the estimates and intervals of the built-in measures',
  async (game) => {
    const finish = '{ x: result.turns === null ? null : -seen, y: result.winnerSeat === 1 }';
    const folder = scratch({ 'o.mjs': observerOf(finish, "if (event.type === 'turn-end') seen++;") });
    const { summary, seats, measures } = await run({ game, games: 400, observer: 'o.mjs', folder });
    const [x, y] = measures;
    expect([x.games, y.games]).toEqual([summary.wins + summary.draws, 400]);
    expect(-x.mean).toBeCloseTo(summary.turns_mean, 8);
    expect(-x.mean_low).toBeCloseTo(summary.turns_mean_high, 6);
    expect(y.mean_low).toBeCloseTo(seats[0].win_rate_low, 8);
  },
);

test('half-time takes the leader after half of the turns, and leaves out games without one', () => {
  const measure = (holdings, winnerSeat) => {
    const game = halfTime.create();
    for (const [turn, cards] of holdings.entries()) game.observe({ type: turn ? 'turn-end' : 'deal', turn, cards });
    return game.finish({ turns: holdings.length - 1, winnerSeat });
  };
  const comeback = [
    [2, 2],
    [1, 3],
    [3, 1],
    [2, 2],
    [0, 4],
  ];
  expect(measure(comeback, 2)).toEqual({ half_time_leader_loses: true, lead_changes: 2 });
  expect(
    measure(
      [
        [2, 2],
        [3, 1],
        [4, 0],
      ],
      1,
    ),
  ).toEqual({ half_time_leader_loses: false, lead_changes: 0 });
  expect(
    measure(
      [
        [2, 2],
        [2, 2],
        [4, 0],
      ],
      1,
    ).half_time_leader_loses,
  ).toBeNull();
  expect(measure(comeback, null)).toEqual({});
});

test('an experiment has measures for each cell, and can play until one is precise', async () => {
  const out = join(scratch(), 'out');
  const precision = { measure: 'half_time_leader_loses', within: 0.02 };
  await experiment({ observer: HALF_TIME, precision, game: 'easy-snap', axes: { players: [2, 3] } }, { out });
  const rows = readCsv(join(out, 'measures.csv')).filter(({ measure }) => measure === precision.measure);
  expect(rows.map(({ players }) => players)).toEqual([2, 3]);
  for (const { mean, mean_high } of rows) expect(mean_high - mean).toBeLessThan(0.02);
});

test.each([
  ['{ x: result.index === 7 ? NaN : 1 }', /in game 7, the observer "mine" gave NaN for "x"/],
  ['{ z: 1 }', /in game 0, the observer "mine" gave the measure "z"/],
  ['result.reason.nothing.here', /in game 0, the observer "mine" threw/],
])('an observer that answers %s stops the run, and so does its replay', (finish, message) => {
  const cwd = scratch({ 'o.mjs': observerOf(finish) });
  const { status, stderr } = snaplab(['run', '--games', 100, '--observer', 'o.mjs'], { cwd });
  expect([status, stderr]).toEqual([3, expect.stringMatching(message)]);
  const again = snaplab(/To see it again: snaplab (.*)/.exec(stderr)[1].split(' '));
  expect([again.status, again.stderr]).toEqual([3, expect.stringMatching(message)]);
});

test('a file that is no observer is refused, and a measure that never had a value is empty', { tags: ['slow'] }, () => {
  const cwd = scratch({ 'bad.mjs': 'export default { name: "x" };', 'o.mjs': observerOf('{ x: 1 }') });
  expect(refuse(['run', '--observer', 'bad.mjs'], { cwd })).toMatch(/must export \{ name, measures/);
  succeed(['run', '--games', 10, '--observer', 'o.mjs', '--out', 'out'], { cwd });
  expect(readCsv(join(cwd, 'out/measures.csv'))[1]).toEqual({
    measure: 'y',
    games: 0,
    mean: '',
    mean_low: '',
    mean_high: '',
    interval_warning: '',
  });
});
