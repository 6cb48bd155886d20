import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateEquilibrium, findEquilibrium } from '../../src/stats/equilibrium.js';

const closeTo = (weights) => weights.map((weight) => expect.closeTo(weight, 5));

/** The payoffs of a zero-sum game, from those above the diagonal, row by row. */
function payoffsOf(players, upper) {
  const payoffs = Array.from({ length: players }, () => new Array(players).fill(0));
  let next = 0;
  for (let i = 0; i < players; i++) {
    for (let j = i + 1; j < players; j++) [payoffs[i][j], payoffs[j][i]] = [upper[next], -upper[next++]];
  }
  return payoffs;
}

// Few distinct payoffs make ties, and so games with many equilibria.
const games = fc
  .tuple(fc.integer({ min: 2, max: 6 }), fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 15, maxLength: 15 }))
  .map(([players, upper]) =>
    payoffsOf(
      players,
      upper.map((payoff) => payoff / 4),
    ),
  );

test.each([
  ['in a circle, each weight follows the margin between the other two', [0.1, -0.2, 0.5], [5 / 8, 2 / 8, 1 / 8]],
  ['a player who beats all takes all', [0.01, 0.01, 0.9], [1, 0, 0]],
  ['equals share alike', [0, 0, 0], [1 / 3, 1 / 3, 1 / 3]],
  // Any mix of the first two with at least 3/4 on the first is an equilibrium.
  ['of many equilibria, the most even is taken', [0, 0.1, -0.3], [3 / 4, 1 / 4, 0]],
])('%s', (_, upper, weights) => {
  expect(findEquilibrium(payoffsOf(3, upper))).toEqual(closeTo(weights));
});

test('no player beats the mix', () => {
  const property = fc.property(games, (payoffs) => {
    const weights = findEquilibrium(payoffs);
    for (const row of payoffs) expect(row.reduce((sum, payoff, j) => sum + payoff * weights[j], 0)).toBeLessThan(1e-6);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a clone changes no other player's weight", () => {
  const property = fc.property(games, fc.nat(), (payoffs, number) => {
    const copied = number % payoffs.length;
    // Players with the same results cannot be told apart, so one that is a clone already must share with the new one.
    fc.pre(payoffs.filter((row) => String(row) === String(payoffs[copied])).length === 1);
    const withClone = [...payoffs, payoffs[copied]].map((row) => [...row, row[copied]]);
    const joined = findEquilibrium(withClone);
    joined[copied] += joined.pop();
    expect(joined).toEqual(closeTo(findEquilibrium(payoffs)));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('the intervals hold the equilibrium of any game within the bounds', () => {
  const errors = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 15, maxLength: 15 });
  const property = fc.property(games, errors, (truth, upper) => {
    const error = payoffsOf(truth.length, upper);
    const seen = truth.map((row, i) => row.map((payoff, j) => payoff + error[i][j] / 20));
    const least = seen.map((row, i) => row.map((payoff, j) => (i === j ? 0 : payoff - 0.1)));
    const weights = findEquilibrium(truth);
    for (const [i, { low, high }] of estimateEquilibrium(seen, least).entries()) {
      expect(weights[i]).toBeGreaterThan(low - 1e-5);
      expect(weights[i]).toBeLessThan(high + 1e-5);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('with exact payoffs, an interval spans the equilibria that there are', () => {
  const spans = (upper) =>
    estimateEquilibrium(payoffsOf(3, upper), payoffsOf(3, upper)).flatMap(({ low, high }) => [low, high]);
  expect(spans([0.1, -0.2, 0.5])).toEqual(closeTo([5 / 8, 5 / 8, 2 / 8, 2 / 8, 1 / 8, 1 / 8]));
  expect(spans([0, 0.1, -0.3])).toEqual(closeTo([3 / 4, 1, 0, 1 / 4, 0, 0]));
});
