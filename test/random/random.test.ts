import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { expect, test } from 'vitest';
import { seedKey } from '../../src/random/keys.js';
import { Random, shuffleTop } from '../../src/random/random.js';

/** Pearson's test that `draw` gives each of `cells` values equally often, at the 0.01% level on either side. */
function expectUniform(cells, draws, draw) {
  const counts = new Float64Array(cells);
  for (let i = 0; i < draws; i++) counts[draw(i)]++;
  const statistic = counts.reduce((sum, count) => sum + (count - draws / cells) ** 2 / (draws / cells), 0);
  const z = (statistic - (cells - 1)) / Math.sqrt(2 * (cells - 1));
  expect(Math.abs(z)).toBeLessThan(4);
}

test('normal and exponential draws follow their distributions', () => {
  const random = Random.of(1);
  expectUniform(1000, 1e6, () => Math.floor(1000 * normalCdf(random.normal(), 0, 1)));
  expectUniform(1000, 2e6, () => Math.floor(1000 * Math.exp(-random.exponential())));
});

test.each([
  ['normal above 3.8', 7.2348e-5, (random) => random.normal() > 3.8],
  ['normal below -3.8', 7.2348e-5, (random) => random.normal() < -3.8],
  ['exponential above 9', Math.exp(-9), (random) => random.exponential() > 9],
  ['geometric at 0', 0.3, (random) => random.geometric(0.3) === 0],
  ['geometric at 3', 0.3 * 0.7 ** 3, (random) => random.geometric(0.3) === 3],
])('the chance of %s is right', (_name, chance, happens) => {
  const random = Random.of(2);
  const draws = Math.round(600 / chance) + 100_000;
  let count = 0;
  for (let i = 0; i < draws; i++) if (happens(random)) count++;
  expect(Math.abs(count - draws * chance)).toBeLessThan(4 * Math.sqrt(draws * chance));
});

test('a gap is endless when the chance is 0, and nil when it is 1', () => {
  expect([Random.of(1).geometric(0), Random.of(1).geometric(1)]).toEqual([Infinity, 0]);
});

test.each([
  ['two streams of one game', (i) => [i, 2], (i) => [i, 3]],
  ['one stream of neighbouring games', (i) => [2 * i, 0], (i) => [2 * i + 1, 0]],
  ['games 2^32 apart', (i) => [i, 0], (i) => [i + 2 ** 32, 0]],
])('the first draws of %s are independent', (_name, first, second) => {
  const [key, a, b] = [seedKey('1'), new Random(), new Random()];
  expectUniform(4096, 500_000, (i) => {
    a.rekey(key, ...first(i));
    b.rekey(key, ...second(i));
    return a.below(8) * 512 + a.below(8) * 64 + b.below(8) * 8 + b.below(8);
  });
});

test('the first four draws of a new stream are independent, in their low bits too', () => {
  const [key, random] = [seedKey('1'), new Random()];
  for (const shift of [0, 14, 29]) {
    expectUniform(4096, 500_000, (i) => {
      random.rekey(key, i, 0);
      return [0, 1, 2, 3].reduce((cell) => cell * 8 + ((random.int32() >>> shift) & 7), 0);
    });
  }
});

test.each([
  [5, 3, 60],
  [5, 5, 120],
  [4, 4, 24],
])('the top of a pack of %i, shuffled for %i cards, is a fair draw', (size, count, draws) => {
  const random = Random.of(3);
  const seen = new Map();
  expectUniform(draws, 300_000, () => {
    const cards = Uint8Array.from({ length: size }, (_, i) => i);
    shuffleTop(random, cards, size, count);
    const top = cards.subarray(-count).join('');
    if (!seen.has(top)) seen.set(top, seen.size);
    return seen.get(top);
  });
  expect(seen.size).toBe(draws);
});

test.each([1, 2])('card %i from the top is fair even in a pack whose size 16 bits divide badly', (depth) => {
  const random = Random.of(3);
  const cards = Uint16Array.from({ length: 1000 }, (_, i) => i);
  expectUniform(1000, 1e7, () => {
    shuffleTop(random, cards, 1000, 2);
    const [second, first] = [cards[998], cards[999]];
    for (const card of [first, second, 998, 999]) cards[card] = card;
    return depth === 1 ? first : second;
  });
});

test('a small bound gives what the product of floats would', { tags: ['slow'] }, () => {
  const [ours, bits] = [Random.of(5), Random.of(5)];
  for (let count = 1; count < 70_000; count++) {
    expect(ours.below(count)).toBe(Math.floor(((bits.int32() >>> 0) * count) / 2 ** 32));
  }
});

test('a shuffle makes every order equally likely, and stays in its range', () => {
  const random = Random.of(4);
  const orders = new Map();
  expectUniform(120, 120_000, () => {
    const items = [9, 0, 1, 2, 3, 4, 9];
    random.shuffle(items, 1, 6);
    const order = items.join('');
    if (!orders.has(order)) orders.set(order, orders.size);
    return orders.get(order);
  });
  expect([...orders.keys()].filter((order) => /^9[0-4]{5}9$/.test(order))).toHaveLength(120);
});
