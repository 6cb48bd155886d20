import { describe, expect, test } from 'vitest';
import { InputError, InterruptedError } from '../../src/base/errors.js';
import { countOrders, forEachOrder } from '../../src/exact/solve/deals.js';
import { type SmallTable, type SolveOptions, solverFor } from '../../src/exact/solve/solve.js';
import { NO_CALL, type Random, type SnapView } from '../../src/strategy.js';
import { cellTable, seat } from '../games/harness.js';
import { smallTable } from './small.js';

const solveTable = async (table: SmallTable, options?: SolveOptions) => (await solverFor(table, options)).solve();

describe('values from independent solvers', { tags: ['slow'] }, () => {
  test.each([
    ['snap', 2, 2, [1, 1], 0, 0.583333333, 0, [0.166666667, 0.25], 3.8],
    ['snap', 3, 2, [1, 1], 0, 0.541666667, 0, [0.225, 0.233333333], 11.9406061],
    ['snap', 2, 4, [0.7, 0.3], 0.1, 0.069642, 0.000363561, [0.776596186, 0.153398252], 17.3188724],
    ['snap', 3, 4, [1, 1], 0, 0.096512369, 0, [0.442332597, 0.461155034], 41.8539449],
    ['snap', 3, 4, [1, 1], 0.1, 0.095788947, 0.002016107, [0.439694132, 0.462500814], 37.5900498],
    ['snap', 6, 2, [1, 1], 0, 0.642655279, 0, [0.17710282, 0.180241901], 33.8797031],
    ['snap', 3, 2, [0.5, 0.3, 0.2], 0.1, 0.71173636, 0.0002, [0.15260254, 0.084816072, 0.050645028], 8.4046333],
    ['speed-snap', 2, 2, [1, 1], 0, 0.833333333, 0, [0.083333333, 0.083333333], 2],
    ['speed-snap', 3, 4, [1, 1], 0, 0.339870715, 0, [0.330064643, 0.330064643], 18.7704257],
    ['speed-snap', 3, 2, [1, 1, 1], 0.1, 0.821626321, 0, [0.059457893, 0.059457893, 0.059457893], 4.0374299],
    ['easy-snap', 2, 2, [1, 1], 0, 0, 0, [0.333333333, 0.666666667], 3.1666667],
    ['easy-snap', 3, 4, [1, 1], 0, 0, 0, [0.457227754, 0.542772246], 15.9309198],
    ['easy-snap', 3, 2, [1, 1, 1], 0.1, 0, 0, [0.14895, 0.1812, 0.66985], 5.3786],
  ])('%s, %i x %i, race %j, tie %d', async (game, ranks, copies, race, tie, endless, draw, wins, turns) => {
    const solution = await solveTable(await smallTable(game, race.length, { ranks, copies }), { race, tie });
    expect(solution).toMatchObject({
      endless: expect.closeTo(endless, 9),
      draw: expect.closeTo(draw, 9),
      wins: wins.map((win) => expect.closeTo(win, 9)),
      turns_mean: expect.closeTo(turns, 7),
    });
  });
});

describe('one deal, worked out by hand', () => {
  test('a single race decides it', async () => {
    const solution = await solveTable(await smallTable('snap', 'A/A'), { race: [3, 1], tie: 0.2 });
    expect(solution).toMatchObject({
      endless: 0,
      draw: 0.2,
      wins: [0.6, 0.2],
      turns_mean: 2,
      deals: 1,
    });
  });

  test('no game finishes, so there is no mean length', async () => {
    const solution = await solveTable(await smallTable('speed-snap', 'A 2/2 A'));
    expect(solution).toMatchObject({ endless: 1, wins: [0, 0], turns_mean: null, closed_classes: 1 });
  });

  test('a shuffle gets it out of that loop', async () => {
    const table = await smallTable('speed-snap', 'A 2/2 A', { overturn: 'shuffled' });
    expect(await solveTable(table, { race: [1, 0] })).toMatchObject({ endless: 0, wins: [1, 0] });
  });

  test('a dead loop with a lap of billions of turns is not played', async () => {
    const piles = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29].map((size, i) =>
      Array(size)
        .fill(i === 0 ? 'A' : i + 1)
        .join(' '),
    );
    expect(await solveTable(await smallTable('snap', piles.join('/')))).toMatchObject({ endless: 1, states: 1 });
  });
});

describe('a simulation by the rules engine agrees', { tags: ['slow'] }, () => {
  const GAMES = 20_000;
  /** With this much room, all the comparisons together fail by chance for about one seed in 500. */
  const STANDARD_ERRORS = 4;

  /** Players who share one draw for each race, so that it goes exactly as `race` and `tie` say. */
  function racers(race: number[], tie: number) {
    let winner = 0;
    const react = (view: SnapView, random: Random) => {
      const seatsIn = race.map((_, i) => i + 1).filter((other) => view.isIn(other));
      if (view.seat === seatsIn[0]) {
        let left = random.float() * seatsIn.reduce((sum, other) => sum + race[other - 1], 0);
        const drawn = seatsIn.find((other) => {
          left -= race[other - 1];
          return left < 0;
        });
        winner = random.chance(tie) ? 0 : (drawn ?? 0);
      }
      return winner === 0 || winner === view.seat ? 400 : NO_CALL;
    };
    return race.map(() => ({ player: { react }, traits: { pure: false, neverCalls: false, cheats: false } }));
  }

  test.each([
    ['snap', { ranks: 2, copies: 4 }, [0.7, 0.3], 0.1],
    ['snap', { ranks: 4, copies: 2, overturn: 'shuffled', poolWin: 'pool-and-pile' }, [1, 1], 0.3],
    [
      'snap',
      { ranks: 2, copies: 3, overturn: 'shuffled', overturnWhen: 'at-once', pickup: 'shuffled' },
      [3, 2, 1],
      0.1,
    ],
    ['speed-snap', { ranks: 2, copies: 3, overturnWhen: 'at-once' }, [1, 2, 1, 1], 0.2],
    ['speed-snap', { ranks: 2, copies: 4, overturn: 'shuffled', ties: 'random' }, [1, 1], 0],
    ['easy-snap', { ranks: 2, copies: 4, pickup: 'shuffled' }, [1, 1, 2], 0.2],
  ])('%s with %j', async (game, rules, race, tie) => {
    const exact = await solveTable(await smallTable(game, race.length, rules), { race, tie });
    const { engine, play } = seat(await cellTable(game, race.length, { decks: 1, ...rules }), racers(race, tie), 1e6);
    const counts = new Map<string | number, number>();
    const lengths: number[] = [];
    for (let index = 0; index < GAMES; index++) {
      const { outcome } = play(index, null);
      const key = outcome === 'win' ? engine.state.winner : outcome;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      if (outcome !== 'endless') lengths.push(engine.turns);
    }
    const chances = [
      ['endless', exact.endless],
      ['draw', exact.draw],
      ['capped', 0],
      ...exact.wins.map((win, i) => [i + 1, win]),
    ];
    for (const [key, p] of chances as [string | number, number][]) {
      const error = Math.abs((counts.get(key) ?? 0) / GAMES - p);
      expect(error, String(key)).toBeLessThanOrEqual(STANDARD_ERRORS * Math.sqrt((p * (1 - p)) / GAMES));
    }
    const mean = lengths.reduce((sum, turns) => sum + turns, 0) / lengths.length;
    const variance = lengths.reduce((sum, turns) => sum + (turns - mean) ** 2, 0) / lengths.length;
    expect(Math.abs(mean - Number(exact.turns_mean))).toBeLessThan(
      STANDARD_ERRORS * Math.sqrt(variance / lengths.length),
    );
  });
});

describe('refusals', () => {
  test.each([
    [2, {}, {}, /too large.*2,000,000 states.*what fits/],
    [2, { ranks: 1024, copies: 1 }, {}, /too large/],
    [2, { ranks: 5, copies: 3 }, {}, /too large/],
    [2, { ranks: 2, copies: 4 }, { maxStates: 100 }, /more than 100 states/],
    [2, { ranks: 2, copies: 4, pickup: 'shuffled' }, { maxStates: 400 }, /ways from state to state/],
    [2, { ranks: 2 }, { race: [1, 1, 1] }, /3 numbers for 2 players/],
    [4, { ranks: 2 }, { race: [0, 7, 0, 3] }, /adds up to 10;/],
    [2, { ranks: 2 }, { race: [0.5, 0.6] }, /adds up to 1.1;/],
    [2, { ranks: 2 }, { race: [0, 0] }, /nobody a chance/],
    [2, { ranks: 2 }, { race: [1, -1] }, /--race must be a number from 0/],
    [2, { ranks: 2 }, { tie: 1.5 }, /--tie must be a number from 0 to 1/],
    [2, { ranks: 2, ties: 'random' }, { tie: 0.1 }, /every race has a winner/],
  ])('%i players, %j, %j', async (players, rules, options, message) => {
    const solving = solveTable(await smallTable('snap', players, rules), options);
    await expect(solving).rejects.toThrow(message);
    await expect(solving).rejects.toBeInstanceOf(InputError);
  });

  test('a game of choices', async () => {
    const table = { ...(await cellTable('exploding-snap', 2)), deal: null };
    await expect(solveTable(table)).rejects.toThrow(/in Exploding Snap players choose moves/);
  });

  test('an interruption stops it', async () => {
    const solving = solveTable(await smallTable('snap', 2, { ranks: 2 }), { signal: AbortSignal.abort() });
    await expect(solving).rejects.toBeInstanceOf(InterruptedError);
  });
});

test.each([
  ['AABB', 3],
  ['ABCABC', 15],
  ['AAAABBBBCCCC', 5775],
  ['ABCDE', 1],
  ['AAA', 1],
])('the pack %s has %i orders', (pack, count) => {
  const orders = new Set<string>();
  forEachOrder([...pack], true, (order) => orders.add(order.join('')));
  expect([orders.size, countOrders([...pack], true)]).toEqual([count, count]);
});
