import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/base/limits.js';
import { createRecords } from '../../../src/engine/records.js';
import { beggarMyNeighbour as game } from '../../../src/games/beggar-my-neighbour/index.js';
import { Seating } from '../../../src/players/seating.js';
import { Random } from '../../../src/random/random.js';
import { expectSameOnBoth, PURE } from '../kernel-records.js';

const contestants = () => [1, 2].map(() => ({ player: {}, traits: PURE }));
/** The second is by Casella and others, 2024. */
const ENDLESS = ['J--/-J-', '---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA'];

const expectSameGames = (changes) => expectSameOnBoth(game, { players: 2, contestants, games: 1, ...changes });

function randomDeal(cards, courtShare, seed) {
  const random = Random.of(seed);
  const pack = Array.from({ length: cards }, () => (random.chance(courtShare) ? 1 + random.below(4) : 0));
  const cut = 1 + random.below(cards - 1);
  return [pack.slice(0, cut), pack.slice(cut)];
}

test.each([
  { games: 600 },
  { games: 100, rotations: 2, first: 2 ** 33 + 1 },
  { games: 200, maxTurns: 100 },
  { games: 50, maxTurns: 10 },
  { games: 10, listens: true, maxTurns: 300, rotations: 2 },
  { games: 10, listens: true, eventTypes: ['trick'] },
])('shuffled games equal the engine’s: %o', (table) => {
  expectSameGames(table);
});

test('given deals equal the engine’s, on both sides of what fits 64 bits', () => {
  const tables = fc.record({
    cards: fc.oneof(fc.integer({ min: 2, max: 14 }), fc.integer({ min: 60, max: 66 })),
    courtShare: fc.constantFrom(0, 0.15, 0.3, 0.5, 1),
    seed: fc.nat(),
    maxTurns: fc.oneof(fc.integer({ min: 1, max: 80 }), fc.constant(1500)),
  });
  const reasons = new Set();
  const check = ({ cards, courtShare, seed, maxTurns }) => {
    reasons.add(...expectSameGames({ deal: randomDeal(cards, courtShare, seed), maxTurns }));
  };
  fc.assert(fc.property(fc.noBias(tables), check), { seed: 1, numRuns: 600 });
  expect([...reasons].sort()).toEqual(['max-turns', 'out-of-cards']);
});

test('the largest pack fits', () => {
  expectSameGames({ deal: randomDeal(LIMITS.cards, 0.3, 1), maxTurns: 6000 });
  expectSameGames({ deal: [[1], Array(LIMITS.cards - 1).fill(0)], listens: true });
});

test.each(ENDLESS)('%s is proved endless when the engine proves it, and a listener hears as much', (text) => {
  const deal = game.parseDeal(text, {});
  const reasons = [1, 7, 20, 40, 400, 1030, 1500, 20_000].flatMap((maxTurns) => [
    ...expectSameGames({ deal, maxTurns }),
    ...expectSameGames({ deal, maxTurns, listens: true }),
  ]);
  expect([reasons[0], reasons.at(-1)]).toEqual(['max-turns', 'cycle']);
});

test('the deal can be changed between games, even after a listener threw', () => {
  const kernel = game.createKernel({ players: 2, rules: {}, maxTurns: 1000 }, new Seating('1', contestants(), 1), null);
  const records = createRecords(2);
  kernel.listener = { eventTypes: null, dealt() {}, event: () => expect.fail('stop'), turnEnded() {} };
  expect(() => kernel.playGames(0, 1, records, 0)).toThrow('stop');
  kernel.listener = null;
  for (const [at, deal] of ['J/-', '--/Q'].entries()) {
    kernel.deal = game.parseDeal(deal, {});
    kernel.playGames(0, 1, records, at);
  }
  expect([[...records.seat], [...records.turns]]).toEqual([
    [1, 2],
    [2, 3],
  ]);
});
