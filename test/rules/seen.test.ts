import fc from 'fast-check';
import { defineGame, defineRules, RANKS_ONLY, rankedPack } from 'snaplab/rules';
import { expect, test } from 'vitest';
import { forEachOrder } from '../../src/exact/solve/deals.js';
import { createVariant } from '../../src/games/index.js';
import { Random } from '../../src/random/random.js';
import { seatKey } from '../../src/rules/state/position.js';
import { RandomResponder } from '../../src/rules/state/random-responder.js';
import { listSeen } from '../../src/rules/state/seen.js';
import { IMPURE, openTable } from './variants.js';

/** Its turn is `act`, which is handed the piles. */
function createGame(act) {
  const game = defineGame({
    family: 'choices',
    players: { min: 2, max: 2, default: 2 },
    cards: RANKS_ONLY,
    pack: () => rankedPack(3, 2),
    each: { hand: 'hand' },
    shared: { stock: 'face-down', spare: 'face-down', pile: 'face-up' },
    deal: { to: 'hand', cards: 2, rest: 'stock' },
    moves: ['odd', 'even'],
    endings: { guess: 'win' },
  });
  const turn = (table) => {
    const [mine, theirs] = table.players.map(({ hand }) => hand);
    act({ mine, theirs, stock: table.stock, spare: table.spare, pile: table.pile }, table);
  };
  return createVariant('memory', defineRules(game, { turn }));
}

const card = (rank) => RANKS_ONLY.kinds[rank];
const showTwo = ({ stock, pile }) => [stock.moveTop(pile), stock.moveTop(pile)];
const giveThree = ({ stock, pile, theirs }) => [stock.moveTop(pile), pile.moveTop(theirs)];

test.each([
  ['a card that is taken in the open', giveThree, 'hand', [3, null, null]],
  ['a card that it handed over', ({ mine, theirs }) => mine.move(card(1), theirs), 'hand', [1, null, null]],
  ['a pile that is turned over', (p) => [showTwo(p), p.spare.gather(p.pile)], 'spare', [3, 2]],
  [
    'those cards once drawn',
    (p) => [showTwo(p), p.spare.gather(p.pile), p.theirs.draw(p.spare)],
    'hand',
    [3, null, null],
  ],
  ['none after a shuffle', (p) => [showTwo(p), p.spare.gather(p.pile, true)], 'spare', [null, null]],
  ['none after a card has left unseen', (p) => [giveThree(p), p.theirs.move(card(2), p.spare)], 'hand', [null, null]],
  ['one after another has been played', (p) => [giveThree(p), p.theirs.move(card(2), p.pile)], 'hand', [3, null]],
  ['none after its like has been played', (p) => [giveThree(p), p.theirs.move(card(3), p.pile)], 'hand', [null, null]],
])('a seat remembers %s', async (_, act, pile, expected) => {
  let seen = null;
  const game = createGame((piles, table) => {
    act(piles);
    table.choose(table.mover, [], ['odd', 'even']);
    table.end('guess', table.mover);
  });
  const choose = (view) => {
    seen = view.seen(pile, pile === 'hand' ? 2 : 0);
    return view.move(0);
  };
  const seats = Array(2).fill({ player: { choose }, traits: IMPURE });
  (await openTable(game, { seats, deal: 'A A/2 3/3 2' }, { maxTurns: 1 })).play(0);
  expect(seen).toEqual(expected);
});

const PILES = fc.constantFrom('mine', 'theirs', 'theirs', 'stock', 'spare', 'pile');
const ACTS = {
  lowest: (from, to) => from.move(from.cards().sort((a, b) => a.rank - b.rank)[0], to),
  highest: (from, to) => from.move(from.cards().sort((a, b) => b.rank - a.rank)[0], to),
  top: (from, to) => from.kind === 'hand' || from.moveTop(to),
  draw: (from, to) => to.draw(from, from.kind === 'hand' ? from.size : 2),
  gather: (from, to) => to.gather(from),
  mix: (from, to) => to.gather(from, to.kind !== 'hand'),
};

test('games in which a seat has been shown the same leave it knowing the same', () => {
  let remembered = 0;
  let act = () => {};
  const state = createGame((piles) => act(piles)).createState(2, {});
  state.tracksSeen = true;
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTS)), PILES, PILES), {
    minLength: 8,
    maxLength: 14,
  });
  const property = fc.property(steps, (plan) => {
    const known = new Map();
    forEachOrder(state.pack, false, (order) => {
      state.responder = new RandomResponder(Random.of(1));
      state.dealer.dealInOrder(order);
      state.start();
      let shown = seatKey(state, 1);
      for (const [name, from, to] of plan) {
        act = (piles) => from === to || piles[from].isEmpty || ACTS[name](piles[from], piles[to]);
        state.playTurn();
        shown += seatKey(state, 1);
        const seen = state.piles.map((pile) => (pile.isSeenBy(1) ? [] : listSeen(1, pile)));
        const text = JSON.stringify(seen);
        if ((known.get(shown) ?? text) !== text)
          throw new Error(`after ${name} it knows ${known.get(shown)} or ${text}`);
        known.set(shown, text);
        remembered += seen.flat().filter(Boolean).length;
      }
    });
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(remembered).toBeGreaterThan(50_000);
});

test.each([
  [true, 1],
  [false, 0.5],
])('with recall %s, samples put a card that was taken in the open back in that hand', async (recall, share) => {
  const game = createGame(({ stock, spare, pile, theirs }, table) => {
    spare.gather(theirs);
    stock.moveTop(pile);
    pile.moveTop(theirs);
    const guess = table.choose(table.mover, [], ['odd', 'even']);
    table.end('guess', (guess === 'odd') === (theirs.top.rank % 2 === 1) ? table.mover : table.mover.left);
  });
  let score = 0;
  const choose = (view, random) => {
    for (let i = 0; i < 1000; i++) {
      const sample = view.sample(random, { recall });
      sample.playOut(view.actions.indexOf('odd'), random);
      score += sample.score(1);
    }
    return view.move(0);
  };
  (await openTable(game, { seats: Array(2).fill({ player: { choose }, traits: IMPURE }), deal: 'A A/2 3/3 2' })).play(
    0,
  );
  expect(score / 1000).toBeCloseTo(share, 1);
});

test('a pure player may not ask what it has seen', async () => {
  const game = createGame((_, table) => table.choose(table.mover, [], ['odd', 'even']));
  const seat = { player: { choose: (view) => view.seen('stock') }, traits: { ...IMPURE, pure: true } };
  const table = await openTable(game, { seats: [seat, seat] });
  expect(() => table.play(0)).toThrow(/declares that it is pure, but asked which cards it has seen/);
});
