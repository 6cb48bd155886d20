/** @module-tag slow */
import { expect, test } from 'vitest';
import { solverFor } from '../../src/exact/solve/solve.js';
import { findGame } from '../../src/games/index.js';
import { cellTable } from '../games/harness.js';
import { copyOf, openTable } from './variants.js';

/** Set EXAMPLE_GAMES for a closer comparison than the suite makes. */
const GAMES = Number(process.env.EXAMPLE_GAMES ?? 2000);
const racer = ['ex-gaussian'];
const quick = ['ex-gaussian', { mu: 350 }];

/** The share of each outcome, by seat for a win, and the mean and SD of the finished games' lengths. */
function simulate(table, games) {
  const shares = {};
  let [finished, sum, squares] = [0, 0, 0];
  for (let index = 0; index < games; index++) {
    const { outcome, winner, turns } = table.play(index);
    shares[winner || outcome] = (shares[winner || outcome] ?? 0) + 1 / games;
    if (outcome === 'win' || outcome === 'draw')
      [finished, sum, squares] = [finished + 1, sum + turns, squares + turns ** 2];
  }
  return { shares, finished, mean: sum / finished, sd: Math.sqrt(squares / finished - (sum / finished) ** 2) };
}

/** To within four standard errors. `theirGames` is the sample behind the expected figures. */
function expectFigures({ shares, finished, mean, sd }, expectedMean, expectedShares, theirGames) {
  expect(Math.abs(mean - expectedMean)).toBeLessThan(4 * sd * Math.sqrt(1 / finished + 1 / theirGames));
  for (const key of new Set([...Object.keys(shares), ...Object.keys(expectedShares)])) {
    const share = expectedShares[key] ?? 0;
    const error = Math.sqrt(share * (1 - share) * (1 / GAMES + 1 / theirGames));
    expect(Math.abs((shares[key] ?? 0) - share), key).toBeLessThanOrEqual(4 * error);
  }
}

/** The figures come from an independent model in C, of at least 300,000 games a row. */
test.each([
  ['sandwich-snap', [racer, racer], [], 122.77, { 1: 0.4908, 2: 0.5092 }],
  ['sandwich-snap', Array(4).fill(racer), [], 666.26, { 1: 0.2451, 2: 0.2482, 3: 0.2514, 4: 0.2552 }],
  ['slapjack', [racer, racer], [], 104.82, { 1: 0.4938, 2: 0.5062 }],
  ['egyptian-ratscrew', [racer, racer], [], 363.88, { 1: 0.4973, 2: 0.5027 }],
  ['egyptian-ratscrew', Array(3).fill(racer), [], 458.27, { 1: 0.3426, 2: 0.3267, 3: 0.3307 }],
  ['egyptian-ratscrew', [quick, racer], [], 303.28, { 1: 0.8316, 2: 0.1684 }],
  ['exploding-reverse', Array(4).fill(['random']), [], 14.2, { 1: 0.4161, 2: 0.2157, 3: 0.1914, 4: 0.1769 }],
  ['snap', [racer, quick], [40, 12], 262.17, { 1: 0.2097, 2: 0.7323, endless: 0.0577, draw: 0.0003 }],
  ['easy-snap', [racer, racer], [40, 12], 42.33, { 1: 0.9125, 2: 0.0875 }],
])('%s with %j and shares %j has the known figures', async (name, seats, shares, mean, expected) => {
  const table = await openTable(shares.length > 0 ? findGame(name) : copyOf(name), { seats }, { shares });
  expectFigures(simulate(table, GAMES), mean, expected, 300_000);
});

test.each([
  ['sandwich-snap', 2, { ranks: 3, copies: 3 }],
  ['sandwich-snap', 3, { ranks: 2, copies: 3, pickup: 'shuffled' }],
  ['slapjack', 'J 2 3 J/4 J 2', {}],
  ['slapjack', '2 J 3/J 4/A J', {}],
  ['egyptian-ratscrew', 2, { ranks: 3, copies: 3 }],
  ['egyptian-ratscrew', 'J 2 Q/2 K/3 2', {}],
  ['snap', 2, { ranks: 4, copies: 2 }],
])('solve agrees with simulation for a file of %s at %j, %j', async (name, size, given) => {
  const rules = { ...given, decks: 1, ties: 'random', turnMs: 1e6 };
  const deal = typeof size === 'string' ? size : null;
  const small = { ...(await cellTable(copyOf(name), size, rules)), deal };
  const { wins, draw, endless, turns_mean } = await (await solverFor(small)).solve();
  const table = await openTable(copyOf(name), { seats: Array(small.players).fill(racer), rules, deal });
  const expected = { ...Object.fromEntries(wins.map((share, i) => [i + 1, share])), draw, endless };
  expectFigures(simulate(table, GAMES), turns_mean, expected, Infinity);
});
