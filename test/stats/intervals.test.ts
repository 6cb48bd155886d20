import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findGame } from '../../src/games/index.js';
import { resolveTable } from '../../src/index.js';
import { countMoments, mergeTallies } from '../../src/play/tally.js';
import { Random } from '../../src/random/random.js';
import { computeResults, estimateIn } from '../../src/results/results.js';
import { estimateMean, estimateRate, t95, wilson } from '../../src/stats/intervals.js';
import { binRange, HistogramBuilder, mergeHistograms, quantileOf, unpackHistogram } from '../../src/stats/lengths.js';
import { ExactSum, MomentsBuilder } from '../../src/stats/sums.js';
import { playHere, tallyOfWins } from '../support/play.js';

const SAMPLES = 600;

/** Many small runs of one table, each from a seed of its own. */
async function smallRuns(input, games) {
  const runs = [];
  const table = await resolveTable(input);
  for (let i = 0; i < SAMPLES; i++) {
    const seeded = { ...table, seed: `coverage ${i}` };
    runs.push(computeResults(seeded, (await playHere(seeded, 0, games)).tally));
  }
  return runs;
}

function coverage(runs, pick, name, truth) {
  // An open end would cover anything.
  const covers = ({ low, high }) => low !== null && high !== null && low <= truth && truth <= high;
  return runs.filter((results) => covers(estimateIn(pick(results), name))).length / runs.length;
}

/** Three standard errors either side of 95%. */
function expectHonest(share) {
  expect(share).toBeGreaterThan(0.923);
  expect(share).toBeLessThan(0.977);
}

describe.each(['fixed', 'rotate'])('with seats %s', (seats) => {
  test('about 95% of intervals cover the exact values of a small pack', { tags: ['slow'] }, async () => {
    const runs = await smallRuns({ rules: { ranks: 3, copies: 4, ties: 'random', turnMs: 1e6 }, seats }, 600);
    expectHonest(coverage(runs, ({ summary }) => summary, 'endless_rate', 0.096512369));
    expectHonest(coverage(runs, ({ summary }) => summary, 'turns_mean', 41.8539449));
    expectHonest(coverage(runs, (results) => results.seats[0], 'win_rate', 0.442332597));
    const entrantRate = seats === 'fixed' ? 0.442332597 : (0.442332597 + 0.461155034) / 2;
    expectHonest(coverage(runs, ({ wins }) => wins[0], 'win_rate', entrantRate));
  });

  test('intervals of the spread and the quantiles cover what a large run finds', { tags: ['slow'] }, async () => {
    const input = { game: 'easy-snap', seats };
    const table = await resolveTable(input);
    const { summary: truth } = computeResults(table, (await playHere(table, 0, 600_000)).tally);
    const runs = await smallRuns(input, 800);
    for (const name of ['turns_sd', 'turns_median', 'turns_p90', 'turns_p99']) {
      expect(
        coverage(runs, ({ summary }) => summary, name, truth[name]),
        name,
      ).toBeGreaterThan(0.92);
    }
  });
});

test('games that a shared deal makes identical count once', async () => {
  // Equal fixed players always tie, so who sits where changes nothing.
  const table = await resolveTable({ entrants: ['fixed'] });
  const fixed = { ...table, seats: 'fixed' };
  const rotated = computeResults(table, (await playHere(table, 0, 2000)).tally).summary;
  const single = computeResults(fixed, (await playHere(fixed, 0, 1000)).tally).summary;
  expect(rotated.endless_rate).toBeGreaterThan(0.05);
  for (const column of ['endless_rate_low', 'endless_rate_high', 'turns_mean_low', 'turns_mean_high']) {
    expect(rotated[column]).toBeCloseTo(single[column], 9);
  }
});

describe('rates at the extremes', () => {
  const rateOfUnits = (size, counts) => {
    const moments = new MomentsBuilder();
    for (const count of counts) moments.addUnit(size, count);
    return estimateRate(moments.build());
  };

  test('0 and 1 get a real interval, from the number of units', () => {
    expect(rateOfUnits(4, Array(100).fill(0))).toEqual({ value: 0, low: 0, high: expect.closeTo(0.036993, 6) });
    expect(rateOfUnits(1, Array(100).fill(1))).toEqual({ value: 1, low: expect.closeTo(0.963007, 6), high: 1 });
  });

  test('units that are all alike still leave room for one that is not', () => {
    const { low, high } = rateOfUnits(2, Array(100).fill(1));
    expect(high - 0.5).toBeGreaterThan(0.015);
    expect(0.5 - low).toBeLessThan(0.025);
  });

  test('independent games get the Wilson interval', () => {
    const rate = rateOfUnits(1, [...Array(81).fill(1), ...Array(182).fill(0)]);
    // Newcombe (1998), Statistics in Medicine 17, table I.
    expect(rate).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
    expect(rate.low).toBeCloseTo(wilson(81 / 263, 263).low, 12);
  });

  test('the upper end of the endless rate counts capped games', async () => {
    const table = await resolveTable({ game: 'easy-snap', maxTurns: 60 });
    const { summary } = computeResults(table, (await playHere(table, 0, 2000)).tally);
    expect(summary).toMatchObject({ endless: 0, endless_rate: 0, endless_rate_low: 0, turns_max: 60 });
    expect(summary.endless_rate_high).toBeGreaterThan(summary.capped / 2000);
  });
});

test('a mean of one unit has no interval, and of none no value', () => {
  const moments = new MomentsBuilder();
  expect(estimateMean(moments.build())).toEqual({ value: null, low: null, high: null });
  moments.addUnit(2, 9);
  expect(estimateMean(moments.build())).toEqual({ value: 4.5, low: null, high: null });
});

test.each([
  [1, 12.7062],
  [10, 2.22814],
  [99, 1.98422],
  [100, 1.98397],
  [2000, 1.96115],
])("Student's t with %i degrees of freedom is %f", (degrees, point) => {
  expect(t95(degrees)).toBeCloseTo(point, 4);
});

describe('exactness', () => {
  test('sums of products match BigInt', () => {
    const random = Random.of(1);
    const sum = new ExactSum();
    let truth = 0n;
    for (let i = 0; i < 20_000; i++) {
      const [a, b] = [random.int32() >> random.below(32), random.int32() >> random.below(32)];
      sum.addProduct(a, b);
      truth += BigInt(a) * BigInt(b);
    }
    expect(sum.toString()).toBe(String(truth));
  });

  test.each([
    [{ seats: 'fixed' }],
    [{ players: 3, rules: { ranks: 4 }, maxTurns: 80 }],
    [{ game: 'beggar-my-neighbour' }],
    [{ seats: 'fixed', deal: 'A 2/3 4', entrants: ['ex-gaussian:falseCall=0.00002'] }],
  ])('the tally of %j is what its games add up to, unit by unit', async (input) => {
    const table = await resolveTable(input);
    const { tally, records } = await playHere(table, 0, 600, { records: true });
    const { endings } = findGame(table.game);
    const size = table.seats === 'fixed' ? 1 : table.players;
    const games = Array.from(records.ending, (ending, i) => {
      const { outcome, reason } = endings[ending];
      const isFinished = outcome === 'win' || outcome === 'draw';
      const entrant = records.seat[i] && ((records.seat[i] - 1 - (i % size) + table.players) % table.players) + 1;
      const keys = [`ending:${reason}`, `outcome:${outcome}`, `seat:${records.seat[i]}`, `entrant:${entrant}`];
      return { keys: isFinished ? keys : [...keys, 'unfinished'], turns: isFinished ? records.turns[i] : 0 };
    });
    const sums = (value, unit = size) => {
      const units = Array.from({ length: 600 / unit }, (_, at) =>
        games.slice(at * unit, (at + 1) * unit).reduce((sum, game) => sum + value(game), 0),
      );
      return [1, 2].map((power) => units.reduce((sum, x) => sum + x ** power, 0));
    };
    for (const [key, count] of Object.entries(tally.counts)) {
      expect(count, key).toEqual(sums(({ keys }) => keys.includes(key)));
    }
    expect([tally.turns.n, tally.turns.nn]).toEqual(sums(({ turns }) => turns > 0));
    expect([tally.turns.x, tally.turns.xx].map(Number)).toEqual(sums(({ turns }) => turns));
    expect(Number(tally.turnSquares)).toBe(sums(({ turns }) => turns, 1)[1]);
    expect(tally.longest > 65_536).toBe(input.deal !== undefined);
  });

  test('a tally of more than 10^12 games of 10^9 turns is exact', async () => {
    const table = await resolveTable({ game: 'exploding-snap', players: 2 });
    let tally = tallyOfWins(
      [
        { seat: 1, turns: 999_999_999 },
        { seat: 2, turns: 1e9 },
      ],
      2,
    );
    for (let i = 0; i < 39; i++) tally = mergeTallies(tally, tally);
    expect(tally.games).toBe(2 ** 40);
    expect(tally.turnSquares).toBe(String((999_999_999n ** 2n + 10n ** 18n) << 39n));
    expect(countMoments(tally, 'entrant:1')).toMatchObject({ x: String(2 ** 40), xx: String(2 ** 41) });
    expect(computeResults(table, tally).summary).toMatchObject({
      turns_mean: 999_999_999.5,
      turns_sd: expect.closeTo(0.5, 9),
    });
  });
});

describe('the histogram of lengths', () => {
  const rangeOf = (value) => {
    const histogram = new HistogramBuilder();
    histogram.add(value);
    return binRange(histogram.take()[0]);
  };

  test('is exact up to 65,536, and then has bins that meet and are under 1.6% wide', { tags: ['slow'] }, () => {
    expect([1, 65_536, 65_537].map(rangeOf)).toEqual([
      [1, 1],
      [65_536, 65_536],
      [65_537, 66_560],
    ]);
    for (let from = 65_537; from <= 1e9; ) {
      const [first, last] = rangeOf(from);
      expect([first, rangeOf(last)[0], last / first < 1.016]).toEqual([from, from, true]);
      from = last + 1;
    }
  });

  test('of two samples merge into that of both', () => {
    const builder = new HistogramBuilder();
    const of = (values) => {
      for (const value of values) builder.add(value);
      return builder.take();
    };
    expect(unpackHistogram(mergeHistograms(of([0, 7, 7]), of([9, 0, 3])))).toEqual([
      [0, 2],
      [3, 1],
      [7, 2],
      [9, 1],
    ]);
    const sample = fc.array(fc.oneof(fc.nat(12), fc.nat(1e9)));
    const agrees = (a, b) => expect(mergeHistograms(of(a), of(b))).toEqual(of([...a, ...b]));
    fc.assert(
      fc.property(sample, sample, (a, b) => void agrees(a, b)),
      { seed: 1 },
    );
  });

  test('gives nearest-rank quantiles, and no bound that the sample cannot support', () => {
    const sample = {
      histogram: Array.from({ length: 100 }, (_, i) => [i + 1, 1]),
      size: 100,
      units: 100,
      largest: 100,
    };
    expect(quantileOf(sample, 0.5)).toEqual({ value: 50, low: 40, high: 61 });
    expect(quantileOf(sample, 0.9).value).toBe(90);
    expect(quantileOf(sample, 0.99)).toMatchObject({ value: 99, high: null });
  });
});
