import { describe, expect, test } from 'vitest';
import { Random } from '../../src/random/random.js';
import { blockRate } from '../../src/stats/block-rate.js';
import { Cma } from '../../src/stats/cma.js';
import { rate, separatedPlayers } from '../../src/stats/luce.js';
import { estimateDifference, pairedPValue, pairingGain, ScoreCounter } from '../../src/stats/paired-scores.js';
import { judgeFor } from '../../src/study/compare/judge.js';
import { designFor } from '../../src/study/tournament/design.js';

const covers = ({ low, high }, truth) => low !== null && high !== null && low <= truth && truth <= high;
const share = (trials, happens) => Array.from({ length: trials }, (_, i) => happens(i)).filter(Boolean).length / trials;

/** Units of two games a side. In a share `tied` of games both get the same luck. */
function draw(random, units, rateA, rateB, tied) {
  const counter = new ScoreCounter(2);
  for (let unit = 0; unit < units; unit++) {
    let [a, b] = [0, 0];
    for (let game = 0; game < 2; game++) {
      const luck = random.float();
      a += Number(luck < rateA);
      b += Number((random.chance(tied) ? luck : random.float()) < rateB);
    }
    counter.add(a, b, 1);
  }
  return counter.read();
}

describe('a duel of fixed size', () => {
  test("with one game a unit, the test is McNemar's with continuity correction", () => {
    const scores = [
      { a: 1, b: 0, units: 25 },
      { a: 0, b: 1, units: 11 },
      { a: 1, b: 1, units: 64 },
    ];
    // (|25 - 11| - 1/2) / sqrt(36) = 2.25 standard deviations.
    expect(pairedPValue({ size: 1, scores })).toBeCloseTo(0.024449, 6);
  });

  test('no scatter is not certainty', () => {
    const { value, low, high } = estimateDifference({ size: 2, scores: [{ a: 1, b: 1, units: 1000 }] });
    expect(value).toBe(0);
    expect(low).toBeCloseTo(-high, 12);
    // A difference of `high` could hide in 1,000 units with a chance of 2.5% at most, and the interval is not much wider.
    expect((1 - high) ** 1000).toBeLessThan(0.025);
    expect(high).toBeLessThan(0.005);
  });

  test('all wins and all losses', () => {
    const wins = estimateDifference({ size: 2, scores: [{ a: 2, b: 0, units: 50 }] });
    expect(wins).toEqual({ value: 1, low: expect.closeTo(0.85, 1), high: 1 });
    expect(estimateDifference({ size: 2, scores: [{ a: 0, b: 2, units: 50 }] })).toEqual({
      value: -1,
      low: -1,
      high: -wins.low,
    });
  });

  test.each([
    [5, 0.5, 0],
    [200, 0.5, 0.5],
    [200, 0.02, 0.9],
  ])('equals are called unequal in one duel of twenty at most: %i units at %f', (units, winRate, tied) => {
    const random = Random.of(units);
    expect(share(3000, () => pairedPValue(draw(random, units, winRate, winRate, tied)) < 0.05)).toBeLessThan(0.055);
  });

  test('the interval covers the true difference, and is not much too wide', () => {
    const random = Random.of(1);
    const coverage = share(600, () => covers(estimateDifference(draw(random, 300, 0.5, 0.45, 0.8)), 0.05));
    expect(coverage).toBeGreaterThan(0.93);
    expect(coverage).toBeLessThan(0.98);
  });

  test('luck shared in three games of four makes pairing worth four times the games', () => {
    const gain = pairingGain(draw(Random.of(1), 50_000, 0.5, 0.5, 0.75));
    expect(covers(gain, 4)).toBe(true);
    expect(gain.high - gain.low).toBeLessThan(0.3);
  });
});

describe('the sequential test', () => {
  function decide(random, rateA, rateB, alpha = 0.05) {
    const judge = judgeFor({ sprt: 0.05, alpha, beta: 0.05 });
    let units = 10;
    while (!judge.add(draw(random, 10, rateA, rateB, 0.5))) units += 10;
    return { units, ...judge.conclude(null) };
  }
  const many = (rateA, rateB, alpha) =>
    Array.from({ length: 600 }, (_, i) => decide(Random.of(i), rateA, rateB, alpha));

  test.each([0.05, 0.2])('calls one of two equals better at most alpha = %f of the time', (alpha) => {
    const results = many(0.4, 0.4, alpha);
    const wrong = share(600, (i) => results[i].verdict !== 'equivalent');
    expect(wrong).toBeLessThan(alpha);
    expect(wrong).toBeGreaterThan(alpha / 5);
  });

  test.each([
    [0.45, 0.4, 'a-better'],
    [0.4, 0.45, 'b-better'],
  ])('finds a difference of delta, and its intervals hold after the stop: %f, %f', (rateA, rateB, verdict) => {
    const results = many(rateA, rateB);
    expect(share(600, (i) => results[i].verdict === verdict)).toBeGreaterThan(0.95);
    expect(share(600, (i) => covers(results[i].difference, rateA - rateB))).toBeGreaterThan(0.95);
    expect(share(600, (i) => covers(results[i].a, rateA))).toBeGreaterThan(0.95);
    // A test of fixed size with these error rates takes (1.96 + 1.645)^2 * 0.127 / 0.05^2 = 660 units.
    expect(results.reduce((sum, { units }) => sum + units, 0) / 600).toBeLessThan(660);
  });
});

describe('ratings', () => {
  /** Each deal favours one player wherever it sits, so games of one deal are far from independent. */
  function simulate(random, strengths, seats, dealsPerBlock) {
    const { lineUps } = designFor(strengths.length, seats);
    return Array.from({ length: 20 }, () => {
      const contests = lineUps.map((players) => ({ players, wins: players.map(() => 0) }));
      for (let deal = 0; deal < dealsPerBlock; deal++) {
        // The largest of strength plus Gumbel noise wins with exactly Luce's chances.
        const form = strengths.map((strength) => strength - Math.log(random.exponential()));
        for (const { players, wins } of contests) {
          const forms = players.map((player) => form[player]);
          wins[forms.indexOf(Math.max(...forms))] += seats;
        }
      }
      return { deals: dealsPerBlock, contests };
    });
  }

  test('intervals cover the truth in about 95% of tournaments whose games share deals', () => {
    const strengths = [-0.6, -0.2, 0.2, 0.6];
    const random = Random.of(1);
    const all = Array.from({ length: 300 }, () => rate(simulate(random, strengths, 3, 15), 4));
    const ofStrengths = share(1200, (i) => covers(all[i >> 2].strength(i & 3), strengths[i & 3]));
    const ofLeads = share(300, (i) => covers(all[i].lead(3, 0), 1.2));
    for (const coverage of [ofStrengths, ofLeads]) expect(Math.abs(coverage - 0.95)).toBeLessThan(0.03);
  });

  test('a rate from blocks covers the truth', () => {
    const random = Random.of(2);
    const block = () => ({ deals: 20, trials: 200, hits: 10 * 20 * share(20, () => random.chance(0.3)) });
    const coverage = share(1000, () => covers(blockRate(Array.from({ length: 20 }, block), 2), 0.3));
    expect(Math.abs(coverage - 0.95)).toBeLessThan(0.02);
  });

  test('a player who holds two seats is not rated for it', () => {
    const contests = [{ players: [0, 0, 1], wins: [3e6, 3e6, 1e6] }];
    const blocks = [1, 2].map(() => ({ deals: 1, contests }));
    expect(rate(blocks, 2).lead(0, 1).value).toBeCloseTo(Math.log(3), 5);
  });

  test('one who never wins gets a finite rating, is flagged, and does not blur the others', () => {
    const contests = [
      { players: [0, 1], wins: [600, 400] },
      { players: [0, 2], wins: [1000, 0] },
      { players: [1, 2], wins: [1000, 0] },
    ];
    const ratings = rate(new Array(20).fill({ deals: 500, contests }), 3);
    expect(ratings.strength(2).low).toBeGreaterThan(-20);
    expect(ratings.strength(2).high).toBeLessThan(-5);
    expect(ratings.lead(0, 1).value).toBeCloseTo(Math.log(1.5), 3);
    expect(ratings.strength(0).high - ratings.strength(0).low).toBeLessThan(0.02);
    expect(separatedPlayers(contests, 3)).toEqual([false, false, true]);
  });
});

test.each([
  // entrants, seats, line-ups, and by how much the meetings of two pairs may differ
  [2, 2, 1, 0],
  [2, 4, 2, 0],
  [3, 4, 9, 0],
  [6, 4, 90, 0],
  [20, 2, 190, 0],
  [8, 4, 112, 0],
  [3, 8, 120, 0],
  [20, 4, 120, 1],
])('%i entrants at tables of %i play %i balanced line-ups', (entrants, seats, count, slack) => {
  const { lineUps } = designFor(entrants, seats);
  const everybody = Array.from({ length: entrants }, (_, i) => i);
  const total = (times) => lineUps.reduce((sum, lineUp) => sum + times(lineUp), 0);
  const seatsOf = (lineUp, i) => lineUp.filter((entrant) => entrant === i).length;
  const overPairs = (times) =>
    everybody.flatMap((i) => everybody.filter((j) => j !== i).map((j) => total((lineUp) => times(lineUp, i, j))));
  expect(lineUps).toHaveLength(count);
  expect(new Set(everybody.map((i) => total((lineUp) => seatsOf(lineUp, i)))).size).toBe(1);
  for (const counts of [
    overPairs((lineUp, i, j) => seatsOf(lineUp, i) * seatsOf(lineUp, j)),
    overPairs((lineUp, i, j) => lineUp.filter((entrant, at) => entrant === i && lineUp[(at + 1) % seats] === j).length),
  ]) {
    expect(Math.min(...counts)).toBeGreaterThan(0);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(slack);
  }
});

test('CMA-ES follows a narrow slanted valley to its floor', () => {
  const cma = new Cma([0.1, 0.9, 0.5], 16, Random.of(1));
  const score = ([x, y, z]) => -(1e4 * (x - y - 0.2) ** 2 + (x + y - 1.2) ** 2 + (z - 1) ** 2);
  for (let generation = 0; generation < 80; generation++) {
    const points = cma.ask();
    cma.tell(points, points.map(score));
  }
  expect(cma.mean).toEqual([0.7, 0.5, 1].map((x) => expect.closeTo(x, 3)));
});
