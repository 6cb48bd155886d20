// Values from two independent programs, one in C and one in C++, written from the same rules.
import { describe, expect, test } from 'vitest';
import { run } from '../../src/index.js';
import { dealsOf } from '../support/play.js';

// game, players, table, games behind the figure, endless, draws, mean turns, SD, wins by seat, wins by Dervish
const FIGURES = [
  ['snap', 2, {}, 1e6, 0.124, 0.0009, 305.43, 249.8, [0.4348, 0.4402]],
  ['snap', 3, {}, 5e5, 0.1053, 0.001, 408.25, 264.0, [0.3009, 0.2946, 0.2982]],
  ['snap', 4, {}, 2e5, 0.0027, 0, 1259.63, 730.6, [0.2469, 0.2479, 0.2513, 0.2512]],
  ['snap', 2, { rules: { overturnWhen: 'at-once' } }, 1e6, 0.1607, 0, 380.71, 315.0, [0.4171, 0.4223]],
  ['snap', 2, { rules: { overturn: 'shuffled' } }, 5e5, 0.0536, 0.001, 296.91, 239.1, [0.4705, 0.4749]],
  ['snap', 2, { entrants: ['ex-gaussian:falseCall=0.005'] }, 3e5, 0, 0.0023, 311.93, 258.1, [0.496, 0.5017]],
  [
    'snap',
    2,
    { entrants: ['ex-gaussian:mu=350', 'ex-gaussian'] },
    5e5,
    0.0974,
    0.0007,
    242.21,
    187.6,
    [0.7916, 0.1103],
  ],
  ['snap', 2, { entrants: ['fixed:ms=300', 'fixed:ms=400'] }, 1e6, 0.044, 0, 93.82, 35.6, [0.956, 0]],
  ['speed-snap', 2, {}, 1e6, 0.3659, 0.0027, 169.57, 143.9, [0.3153, 0.3161]],
  ['speed-snap', 4, {}, 2e5, 0.0222, 0.0002, 501.97, 354.9, [0.2442, 0.2445, 0.2433, 0.2457]],
  ['easy-snap', 2, {}, 1e6, 0, 0, 69.86, 29.8, [0.4594, 0.5406]],
  ['easy-snap', 4, {}, 5e5, 0, 0, 287.8, 174.0, [0.2441, 0.2464, 0.2515, 0.258]],
  ['exploding-snap', 2, {}, 2e6, 0, 0, 5.88, 5.1, [0.6991, 0.3009], 0.1075],
  ['exploding-snap', 4, {}, 2e6, 0, 0, 12.45, 13.8, [0.446, 0.2087, 0.1827, 0.1626], 0.2082],
  ['exploding-snap', 8, {}, 2e6, 0, 0, 45.23, 63.8, [0.2108, 0.1284, 0.1221, 0.117], 0.6133],
  [
    'exploding-snap',
    4,
    { rules: { faceMatch: 'suit-only' } },
    2e6,
    0,
    0,
    13.33,
    14.3,
    [0.4321, 0.2132, 0.1873, 0.1674],
    0.2424,
  ],
  ['exploding-snap', 4, { entrants: ['greedy'] }, 2e6, 0, 0, 11.46, 13.1, [0.4337, 0.2128, 0.1864, 0.167], 0.2927],
];

/** Standard errors allowed. With some 130 comparisons, a right engine would fail one seed in a hundred. */
const SIGMAS = 4;

describe('simulated figures', { tags: ['slow'] }, () => {
  test.each(FIGURES)(
    '%s, %i players, %j',
    async (game, players, table, theirs, endless, draws, mean, sd, wins, dervish) => {
      const games = theirs / 4;
      const { summary, seats, endings } = await run({
        game,
        players,
        ...table,
        games,
        seats: 'fixed',
        seed: 'figures',
      });
      const bothErrors = Math.sqrt(1 / games + 1 / theirs);
      const expectRate = (ours, figure) => {
        const rate = Math.max(ours, figure);
        expect(Math.abs(ours - figure)).toBeLessThanOrEqual(
          SIGMAS * Math.sqrt(rate * (1 - rate)) * bothErrors + 0.00005,
        );
      };
      expect(summary.capped).toBe(0);
      expectRate(summary.endless_rate, endless);
      expectRate(summary.draws / games, draws);
      for (const [seat, rate] of wins.entries()) expectRate(seats[seat].win_rate, rate);
      if (dervish) expectRate(endings.find(({ reason }) => reason === 'dervish').rate, dervish);
      expect(Math.abs(summary.turns_mean - mean)).toBeLessThan(
        (SIGMAS * sd * bothErrors) / Math.sqrt(1 - endless) + 0.005,
      );
      const sdError = ((summary.turns_sd_high - summary.turns_sd) / 1.96) * Math.sqrt(games) * bothErrors;
      expect(Math.abs(summary.turns_sd - sd)).toBeLessThan(SIGMAS * sdError + 0.05);
    },
  );

  test('a shuffled pack has no two neighbours of one rank with probability 0.0454762823', async () => {
    const deals = await dealsOf({ game: 'snap', seats: 'fixed' }, 200_000);
    const clean = deals.filter((deal) => deal.flat().every((rank, i, pack) => rank !== pack[i - 1])).length;
    expect(Math.abs(clean / deals.length - 0.0454762823)).toBeLessThan(
      SIGMAS * Math.sqrt((0.0455 * 0.9545) / deals.length),
    );
  });
});

describe('Beggar-my-neighbour', () => {
  const game = 'beggar-my-neighbour';

  // The records as matthewmayer/beggarmypython counts them, then small deals that test the ending.
  test.each([
    ['Paulhus, 1999', '------------KAQ----J------/-JQQK---K----JK--QA-A-JA--', 4791, 670],
    ['Kleber, 1999', '---JQ---K-A----A-J-K---QK-/-J-----------AJQA----K---Q', 5790, 805],
    ['Mann and Wu, 2007', 'K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--', 7157, 1007],
    ['Nessler, 2022', '---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---', 8344, 1164],
    ['two plain cards', '-/-', 2, 1],
    ['a debt turned round', '-A/----K', 7, 1],
    ['four tricks', 'J--/-JA', 12, 4],
  ])('%s', async (_name, deal, cards, tricks) => {
    const { summary } = await run({ game, deal, games: 1, workers: 1 });
    expect(summary).toMatchObject({ wins: 1, turns_mean: cards, tricks_mean: tricks });
  });

  test('random deals average 254.6 cards and 35.24 tricks', async () => {
    const games = 200_000;
    const { summary } = await run({ game, games });
    expect(Math.abs(summary.turns_mean - 254.6)).toBeLessThan((SIGMAS * 206) / Math.sqrt(games) + 0.05);
    expect(Math.abs(summary.tricks_mean - 35.24)).toBeLessThan(
      2 * (summary.tricks_mean_high - summary.tricks_mean) + 0.005,
    );
    expect(Math.abs(summary.turns_sd - 206)).toBeLessThan(3);
  });
});
