/** @module-tag slow */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { assertBaseline, BaselineError, checkBaseline, recordBaseline } from '../../src/index.ts';
import { compareMeasures, measure } from '../../src/study/baseline/measures.ts';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.ts';
import { playHere } from '../support/play.ts';

const CHANGES = {
  ranks: [12],
  copies: [3],
  decks: [2],
  turnMs: [450],
  tieMs: [60],
  overturn: ['shuffled'],
  overturnWhen: ['at-once'],
  pickup: ['shuffled'],
  ties: ['random'],
  poolWin: ['pool-and-pile'],
  penalty: [0, 2],
  handSize: [6],
  afterDraw: ['play', 'until-playable'],
  faceMatch: ['suit-only'],
  mustPlay: [false],
  refillBreaksRound: [false],
  resetCardWins: [false],
  dervishWins: [false],
};

describe.each(GAMES.filter(({ strategies }) => strategies !== null))(
  '$name',
  ({ name, ruleOptions: rules, strategies }) => {
    // Wrong calls make the penalty matter, and small hands the refill.
    const table = strategies.family === 'snap' ? { params: { falseCall: 0.01 } } : { rules: { handSize: 2 } };

    test('check catches a change to each option', async () => {
      const baseline = await recordBaseline({ game: name, games: 400, ...table }, { workers: 1 });
      expect((await checkBaseline(baseline, { workers: 1 })).passed).toBe(true);
      for (const [key, value] of Object.keys(rules).flatMap((key) => CHANGES[key].map((value) => [key, value]))) {
        const { passed, cells } = await checkBaseline(baseline, { rules: { [key]: value }, workers: 1 });
        // When all turn at once, a pile turned over at the end of a turn would have been at the start of the next.
        const isSameGame = name === 'speed-snap' && key === 'overturnWhen';
        expect([passed, cells[0].difference === null], `${key}=${value}`).toEqual([isSameGame, isSameGame]);
      }
    });
  },
);

describe('the commands', () => {
  const cwd = scratch({ 'a.yaml': 'game: exploding-snap\ngames: 4k' });
  succeed(['baseline', 'a.yaml', '--out', 'base/a.json'], { cwd });
  const check = (...flags) => snaplab(['check', 'base/a.json', ...flags], { cwd });

  test('name the first game that differs, and a command that shows it', () => {
    expect(check()).toMatchObject({ status: 0, stdout: expect.stringContaining('4,000 games') });
    const change = ['--rule', 'refillBreaksRound=false'];
    const [before, after] = [[], change].map((flags, i) => {
      succeed(['run', '--game', 'exploding-snap', '--games', '4k', '--per-game', '--out', i, ...flags], { cwd });
      return readCsv(join(cwd, `${i}/games.csv`));
    });
    const first = after.find((game, i) => JSON.stringify(game) !== JSON.stringify(before[i]));
    const { status, stdout } = check(...change);
    expect(first.index).toBeGreaterThan(0);
    expect(status).toBe(1);
    expect(stdout).toContain(`Game ${first.index} is the first that differs.`);
    const replay = JSON.parse(succeed([.../To see it: snaplab (.*)/.exec(stdout)[1].split(' '), '--json']));
    expect(replay).toMatchObject({ index: first.index, turns: first.turns, winner_seat: first.winner_seat });
  });

  test('pass another seed only with --statistical, which still fails a shift', () => {
    expect(check('--seed', 2).status).toBe(1);
    expect(check('--seed', 2, '--statistical').status).toBe(0);
    expect(check('--rule', 'dervishWins=false', '--statistical')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/ending_dervish_rate 0\.2\d* -> 0 /),
    });
  });

  test('keep a different baseline unless forced, and refuse what cannot be checked', () => {
    const kept = readFileSync(join(cwd, 'base/a.json'), 'utf8');
    expect(refuse(['baseline', 'a.yaml', '--out', 'base/a.json', '--scale', 2], { cwd })).toMatch(/--force/);
    expect(refuse(['baseline', 'a.yaml', '--out', 'a.yaml'], { cwd })).toMatch(/other than a baseline/);
    expect(readFileSync(join(cwd, 'base/a.json'), 'utf8')).toBe(kept);
    expect(refuse(['check', 'base/a.json', '--rule', 'tieMs=1'], { cwd })).toMatch(/no game .* has the rule tieMs/);
    expect(refuse(['check', 'a.yaml'], { cwd })).toMatch(/a\.yaml/);
  });
});

test('past the games that are kept one by one, a range is named; and an edited module shows', async () => {
  const module = (value) => `export default { name: 'late', measures: { x: '' },
    create: () => ({ finish: ({ index }) => ({ x: index === 25_000 ? ${value} : 0 }) }) };`;
  const folder = scratch({ 'late.mjs': module(0), 'a.yaml': 'game: exploding-snap\ngames: 40k\nobserver: late.mjs' });
  const out = join(folder, 'a.json');
  await recordBaseline(join(folder, 'a.yaml'), { out });
  await assertBaseline(out);
  writeFileSync(join(folder, 'late.mjs'), module(1));
  const error = await assertBaseline(out).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BaselineError);
  expect(error.message).toContain('one of games 20000 to 29999');
});

describe('the statistical check', () => {
  const measured = async (input, games) => {
    const table = await resolveTable(input);
    return measure(table, (await playHere(table, 0, games)).tally);
  };
  const alarms = (before, after, alpha) => {
    const tests = compareMeasures(before, after);
    return tests.some(({ p_value }) => p_value * tests.length < alpha);
  };
  const alarmRate = async (pairs, alpha, [before, after], games) => {
    let count = 0;
    for (let i = 0; i < pairs; i++) {
      const sides = [await measured({ ...before, seed: `a${i}` }, games), await measured({ ...after, seed: i }, games)];
      count += alarms(...sides, alpha);
    }
    return count / pairs;
  };

  test.each([[{ rules: { ranks: 4 } }], [{ game: 'exploding-snap' }]])(
    'fails a mere change of seed no more often than its stated rate: %j',
    async (table) => {
      const rate = await alarmRate(400, 0.1, [table, table], 1000);
      expect(rate).toBeLessThanOrEqual(0.1);
      expect(rate).toBeGreaterThan(0.02);
    },
  );

  test('sees a shift of the size that the manual states', async () => {
    // Seat 1's win rate moves by 0.0139, and 5.5 * sqrt(2 * 0.44 * 0.56 / 80,000) is 0.0137.
    const before = { game: 'exploding-snap', seats: 'fixed' };
    const after = { ...before, rules: { faceMatch: 'suit-only' } };
    let seen = 0;
    for (let i = 0; i < 20; i++) {
      const tests = compareMeasures(
        await measured({ ...before, seed: `a${i}` }, 80_000),
        await measured({ ...after, seed: i }, 80_000),
      );
      seen += tests.find((one) => one.measure === 'seat_1_win_rate').p_value * 20 < 0.001;
    }
    expect(seen).toBeGreaterThanOrEqual(16);
  });
});
