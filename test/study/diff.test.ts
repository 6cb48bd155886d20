import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diff, run, solve } from '../../src/index.ts';
import { diffDocument } from '../../src/report/documents/diff.ts';
import { plainText } from '../../src/report/terminal/render.ts';
import { changeRows } from '../../src/study/diff/changes.ts';
import { DiffBlock, playPairs } from '../../src/study/diff/pairs.ts';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { contentsOf, readCsv, scratch, succeed } from '../support/cli.ts';
import { runnerHere } from '../support/play.ts';
import { refusal } from '../support/refusal.js';

test('diff.csv holds what two runs give, under the names of summary.csv, for any number of workers', {
  tags: ['slow'],
}, async () => {
  const cwd = scratch();
  const flags = ['diff', '--games', '10k', '--change', 'overturnWhen=at-once'];
  expect(succeed([...flags, '--out', 'a', '--workers', 1], { cwd })).toContain('on the same deals');
  succeed([...flags, '--out', 'b', '--workers', 3], { cwd });
  expect(contentsOf(join(cwd, 'b'))).toEqual(contentsOf(join(cwd, 'a')));

  const rows = readCsv(join(cwd, 'a/diff.csv'));
  expect(Object.keys(rows[0])).toEqual([
    'measure',
    'before',
    'after',
    'change',
    'change_low',
    'change_high',
    'interval_warning',
  ]);
  const listMeasures = ({ summary, seats, wins }) => ({
    ...summary,
    ...Object.fromEntries(seats.map((row) => [`seat_${row.seat}_win_rate`, row.win_rate])),
    ...Object.fromEntries(wins.map((row) => [`entrant_${row.entrant}_win_rate`, row.win_rate])),
    ...Object.fromEntries(wins.map((row) => [`entrant_${row.entrant}_score`, row.score])),
  });
  const before = listMeasures(await run({ games: '10k' }));
  const after = listMeasures(await run({ games: '10k', rules: { overturnWhen: 'at-once' } }));
  expect(rows.map(({ measure }) => measure)).toEqual(
    expect.arrayContaining([
      'endless_rate',
      'turns_mean',
      'turns_p90',
      'seat_2_win_rate',
      'entrant_2_win_rate',
      'entrant_2_score',
    ]),
  );
  for (const { measure, ...row } of rows) {
    expect(row.before, measure).toBeCloseTo(before[measure], 6);
    expect(row.after, measure).toBeCloseTo(after[measure], 6);
    expect(row.change, measure).toBeCloseTo(after[measure] - before[measure], 6);
  }
});

test('about 95% of its intervals cover the exact change', { tags: ['slow'] }, async () => {
  const rules = { ranks: 3, copies: 3, ties: 'random', turnMs: 1e6 };
  const sides = [rules, { ...rules, pickup: 'shuffled' }];
  const [was, is] = await Promise.all(sides.map(({ turnMs: _, ...others }) => solve({ rules: others })));
  const truths = {
    endless_rate: is.endless - was.endless,
    turns_mean: is.turns_mean - was.turns_mean,
    seat_1_win_rate: is.wins[0] - was.wins[0],
    // The entrants are alike.
    entrant_1_score: 0,
  };
  const covered = { endless_rate: 0, turns_mean: 0, seat_1_win_rate: 0, entrant_1_score: 0 };
  const seeds = 200;
  for (let seed = 0; seed < seeds; seed++) {
    const tables = await Promise.all(sides.map((side) => resolveTable({ rules: side, seed })));
    const blocks = await playPairs(runnerHere(), tables, 1000);
    const whole = new DiffBlock(tables);
    for (const block of blocks) whole.add(block);
    for (const { measure, change_low, change_high } of changeRows({ tables, blocks, whole })) {
      if (measure in truths)
        covered[measure] +=
          change_low !== null &&
          change_high !== null &&
          change_low <= truths[measure] &&
          truths[measure] <= change_high;
    }
  }
  for (const [measure, count] of Object.entries(covered)) {
    expect(count / seeds, measure).toBeGreaterThan(0.9);
    expect(count / seeds, measure).toBeLessThan(0.995);
  }
});

test('a rule that never comes into play changes no game, and still leaves room for one that it would', async () => {
  const { games_changed, changes } = await diff({ games: 1000, change: { penalty: 3 } });
  const { change, change_low, change_high } = changes.find(({ measure }) => measure === 'endless_rate');
  expect([games_changed, change]).toEqual([0, 0]);
  expect(change_low).toBeLessThan(-0.002);
  expect(change_high).toBeGreaterThan(0.002);
});

const opening = async (options) =>
  plainText(diffDocument(await diff({ games: 200, workers: 1, ...options }))).split('\n\n')[0];

test('a change that raises a win rate but lowers the score is said to lower it', async () => {
  const entrants = ['ex-gaussian:mu=410', 'ex-gaussian'];
  const text = await opening({ game: 'speed-snap', change: { decks: 2 }, entrants, games: 6000 });
  expect(text).toMatch(/lowers entrant 1's score from 4[345].\d% to 3[789].\d%/);
  expect(text).not.toContain('win rate');
});

test.each([
  [{ change: { penalty: 5 } }, /^These players never call wrongly, so penalty cannot/],
  [{ change: { penalty: 0, pickup: 'shuffled' }, game: 'easy-snap' }, /These players never call wrongly/],
  [{ change: { pickup: 'shuffled' }, entrants: ['ex-gaussian:miss=1'] }, /^These players never call a match/],
  [{ change: { poolWin: 'pool-and-pile' }, rules: { ties: 'random' } }, /^With ties=random no card/],
  [
    { change: { ties: 'random' }, entrants: ['fixed:ms=300', 'fixed:ms=400'] },
    /^The rule ties matters only after a tie/,
  ],
  [{ change: { overturnWhen: 'at-once' }, game: 'speed-snap' }, /^Everybody turns a card in every turn/],
  [{ change: { turnMs: 6000 }, rules: { turnMs: 3000 } }, /3000 to 6000 ms[\s\S]*raises the mean number of minutes/],
])('%j says why the rule does nothing', async (options, reason) => {
  expect(await opening(options)).toMatch(reason);
});

test("whether a user's player calls wrongly is taken from its answers", async () => {
  const player = (looks) =>
    `export default { name: 'p', description: 'p', family: 'snap',
      create: () => ({ react: (_, random) => 500 * random.float(), looksUntilWrongCall: () => ${looks} }) };`;
  const folder = scratch({ 'careful.mjs': player(Infinity), 'careless.mjs': player(50) });
  const change = { penalty: 5 };
  expect(await opening({ folder, change, entrants: ['./careful.mjs'] })).toContain('never call wrongly');
  expect(await opening({ folder, change, entrants: ['./careless.mjs'] })).not.toContain('never call wrongly');
});

test.each([
  [['--change', 'ranks=10']],
  [['--change', 'decks=2']],
  [['--game', 'exploding-snap', '--change', 'handSize=7']],
])('%j says that deals cannot be shared', (flags) => {
  expect(succeed(['diff', '--games', 200, ...flags])).toContain('Deals cannot be shared');
});

test.each([
  [[], /name the rule to change/],
  [['--change', 'tieMs=20'], /has already/],
  [['--change', 'pickup'], /--change must be KEY=VALUE/],
  [['--change', 'pikup=shuffled'], /did you mean "pickup"/],
])('%j is refused', async (flags, message) => {
  expect(await refusal(['diff', ...flags])).toMatch(message);
});
