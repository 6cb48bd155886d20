import { describe, expect, test } from 'vitest';
import { Random } from '../../src/random/random.js';
import { STANDARD_CARDS } from '../../src/rules/cards.js';
import { CardPile } from '../../src/rules/state/pile.js';

const { kinds } = STANDARD_CARDS;
const host = {
  pileListener: null,
  somePileEmptied: false,
  shuffle: (_, count) => Array.from({ length: count }, (_, i) => count - 1 - i),
};
const listCodes = (pile) => pile.cards().map(({ code }) => code);

function createPile(kind, codes = []) {
  const pile = new CardPile(host, kinds, 'pile', kind, 0);
  pile.fill(codes, 0, codes.length);
  return pile;
}

const ACTIONS = {
  top: (stock) => stock.top,
  fromTop: (stock) => stock.fromTop(3),
  filter: (stock) => stock.filter(({ code }) => code % 2 === 0),
  move: (stock, other) =>
    stock.move(
      kinds.slice(0, 10).find((card) => !other.cards().includes(card)),
      other,
    ),
  'put on top': (stock, other) => other.moveTop(stock, 'top'),
  'put underneath': (stock, other) => other.moveTop(stock, 'bottom'),
  'draw all': (stock, other) => other.draw(stock, 10),
  'gather from': (stock, other) => other.gather(stock),
  'gather into': (stock, other) => stock.gather(other),
  shuffle: (stock) => stock.shuffle(),
  fill: (stock) => stock.fill([3, 1, 2], 0, 3),
};

describe.each(['face-down', 'face-up'])('a %s pile whose shuffle is put off', (kind) => {
  test.each(Object.keys(ACTIONS))('acts like one shuffled at once: %s', (action) => {
    for (let seed = 0; seed < 10; seed++) {
      const codes = Array.from({ length: 10 }, (_, i) => i);
      const late = createPile(kind);
      late.fillShuffled(Uint16Array.from([...codes, 40, 41]), codes.length, Random.of(seed));
      Random.of(seed).shuffle(codes);
      const [expected, actual] = [createPile(kind, codes.reverse()), late].map((stock) => {
        const other = createPile('face-up', [20, 21]);
        other.draw(stock, seed % 3);
        return [ACTIONS[action](stock, other), listCodes(stock), listCodes(other)];
      });
      expect(actual).toEqual(expected);
    }
  });
});
