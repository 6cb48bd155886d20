import fc from 'fast-check';
import { CARD_NAMES, createChoiceEncoder, createExplodingEncoder, DERVISH, rankOf, suitOf } from 'snaplab/strategy';
import { expect, test } from 'vitest';
import { createGame } from '../../src/games/create-game.ts';
import explodingRules from '../../src/games/exploding-snap/exploding-snap.ts';
import { Seating } from '../../src/players/seating.ts';
import { anyTables, dawdler, dawdlers, rulesWith, seat } from '../strategies/table.ts';

const partsOf = ({ layout }, row) =>
  Object.fromEntries(layout.map(({ name, start, size }) => [name, [...row.subarray(start, start + size)]]));

const toDeal = (text) => text.split('/').map((pile) => pile.split(' ').map((name) => CARD_NAMES.indexOf(name)));

/** Calls `look` with the parts of the first player's observation after each event. */
function watchHistory(table, look) {
  const encoder = createExplodingEncoder(table.players, 2);
  const observe = (event, view) => {
    encoder.observe(event, view);
    look(partsOf(encoder, encoder.encode(view)), view, encoder);
  };
  const watcher = { ...dawdler, reset: (view) => encoder.reset(view), observe };
  seat([watcher, ...dawdlers(table.players - 1)], { ...table, cheats: true }).play(table.seed % table.players);
}

test('version 2 shows a forced draw and a passed win, seat by seat', () => {
  const seen = [];
  const deal = toDeal('LadyW 1C/3S 8G/4W 7C 8C/6W 10S 11S');
  watchHistory({ players: 3, seed: 0, deal, maxTurns: 3 }, (parts) => seen.push(parts));
  expect(seen[2]).toMatchObject({
    not_suit: [0, 2, 0, 0, 0, 0, 0, 0],
    not_rank: Array.from({ length: 36 }, (_, i) => (i === 14 ? 2 : 0)),
    not_dervish: [2, 0],
    passed_win: [0, 2],
    played_on: [0, 0, 0, 0, 0, 1, 0, 0],
  });
});

test('version 2 starts with version 1, stays in its bounds, and never rules out a card that is held', {
  tags: ['slow'],
}, () => {
  let [claims, reshuffled] = [0, 0];
  const look = (parts, view, { layout }) => {
    const first = createExplodingEncoder(view.players, 1);
    const wrong = layout.filter(({ name, high }) => Math.max(...parts[name]) > high).map(({ name }) => name);
    if (!Object.values(parts).flat().join().startsWith(first.encode(view).join())) wrong.push('version 1');
    reshuffled += Math.max(...parts.reshuffled);
    for (let other = 0; other < view.players - 1; other++) {
      const hand = view.peek(((view.seat + other) % view.players) + 1);
      const claim = (count, isOfKind) => {
        claims += count;
        if (count > hand.filter((card) => !isOfKind(card)).length) wrong.push(`turn ${view.turn}`);
      };
      for (let suit = 0; suit < 4; suit++) claim(parts.not_suit[4 * other + suit], (card) => suitOf(card) === suit);
      for (let i = 0; i < 18; i++) claim(parts.not_rank[18 * other + i], (card) => rankOf(card) === i + 1);
      claim(parts.not_dervish[other], (card) => card === DERVISH);
    }
    expect(wrong).toEqual([]);
  };
  fc.assert(
    fc.property(anyTables, (table) => watchHistory(table, look)),
    { seed: 7, numRuns: 50 },
  );
  expect(Math.min(claims, reshuffled)).toBeGreaterThan(100);
});

test('an unknown version is refused', () => {
  expect(() => createExplodingEncoder(4, 3)).toThrow('no observation version "3"; it has 1 and 2');
});

test('the encoder for any rules file shows what a seat sees, from its own place, and no hidden card', () => {
  const game = createGame('copy', { ...explodingRules, family: 'choices' });
  const seenBySeat2 = (deal) => {
    let parts = null;
    const choose = (view) => {
      const encoder = createChoiceEncoder(view);
      if (view.seat === 2) parts = partsOf(encoder, encoder.encode(view));
      return view.move(0);
    };
    const contestant = { player: { choose }, traits: {} };
    const seating = new Seating('1', [contestant, contestant, contestant], 1);
    const engine = game.createEngine({ players: 3, rules: rulesWith(), maxTurns: 2 }, seating);
    engine.deal = toDeal(deal);
    engine.playGame(0);
    return parts;
  };
  const counts = (text) => CARD_NAMES.map((name) => text.split(' ').filter((card) => card === name).length);
  const parts = seenBySeat2('1W 9G/2W D D/4W 7C 8C 9C/6W 10S 11S');
  expect(parts).toEqual({
    ...{ mover: [1, 0, 0], is_in: [1, 1, 1], 'shared.leader': [0, 0, 1], 'shared.stock.size': [2] },
    ...{ 'shared.pile.size': [2], 'shared.pile.cards': counts('1W 6W'), 'shared.pile.top': counts('1W') },
    ...{ 'each.hand.size': [3, 4, 1], 'each.hand.cards': counts('2W D D') },
  });
  expect(seenBySeat2('1W 3C/2W D D/D 1G 2G 3G/6W 5S 4S')).toEqual(parts);
});
