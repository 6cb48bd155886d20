import fc from 'fast-check';
import { Beliefs, createChoiceEncoder, createExplodingEncoder, Random, World } from 'snaplab/strategy';
import { expect, test } from 'vitest';
import { createGame } from '../../src/games/create-game.js';
import explodingRules from '../../src/games/exploding-snap/exploding-snap.js';
import { Seating } from '../../src/players/seating.js';
import clairvoyant from '../../strategies/clairvoyant.js';
import handReader from '../../strategies/hand-reader.js';
import ismcts from '../../strategies/ismcts.js';
import learned from '../../strategies/learned.js';
import policy from '../../strategies/policy.js';
import { drawAndDiscard } from '../rules/variants.js';
import { randomPolicy } from '../support/policies.js';
import { anyTables, dawdler, dawdlers, handsIn, playerOf, rulesWith, seat } from './table.js';

/** Deals the cards that a seat cannot see anew, in the same numbers. Returns a function that puts them back. */
function scramble({ piles }, viewer, random) {
  const hidden = piles.filter((pile) => !pile.isSeenBy(viewer));
  const before = hidden.flatMap((pile) => pile.list().map((_, i) => pile.at(i)));
  const place = (cards) => {
    for (const pile of hidden) {
      for (let i = 0; i < pile.size; i++) pile.set(i, cards.shift());
      pile.tidy();
    }
  };
  const after = [...before];
  random.shuffle(after);
  place(after);
  return () => place(before);
}

/**
 * The moves of a player in one game on the kernel. With `scrambled` it is played on the engine, where the cards that
 * the player cannot see are different ones during each of its calls. They are put back after it, so that the public
 * history stays the same.
 */
function movesOf(player, table, scrambled) {
  const moves = [];
  const random = Random.of(table.seed);
  let repeated = 0;
  const call = (view, method) => {
    if (source.isLookingAhead) return undefined;
    const putBack = scrambled ? scramble(source.state, view.seat, random) : null;
    const answer = method();
    putBack?.();
    return answer;
  };
  const wrapped = {
    reset: (view, own) => call(view, () => player.reset?.(view, own)),
    observe: (event, view) => call(view, () => player.observe?.(event, view)),
    choose(view, own) {
      // A game that reaches the cap may be played again, for a proof.
      if (source.isLookingAhead) return moves[repeated++];
      moves.push(call(view, () => player.choose(view, own)));
      return moves.at(-1);
    },
  };
  const { source, play } = seat([wrapped, ...dawdlers(table.players - 1)], { ...table, usesEngine: scrambled });
  play(table.seed % table.players);
  return moves;
}

/** A network over the observation for each size of table. */
function policiesOf(version) {
  const sizesAt = (players) => [createExplodingEncoder(players, version).size, 4, 75];
  return Array.from(
    { length: 16 },
    (_, players) => players > 1 && randomPolicy('exploding-snap', version, sizesAt(players)),
  );
}

test.each([
  ['hand-reader', handReader, {}],
  ['learned', learned, {}],
  ['a policy over observation 1', policy, { file: 'net.json' }, policiesOf(1)],
  ['a policy over observation 2', policy, { file: 'net.json' }, policiesOf(2)],
  ['ismcts', ismcts, { iterations: 30, prior: 0, expandAfter: 2, horizon: 20, opponents: 'search' }],
])('%s moves the same whatever the cards that it cannot see', { tags: ['slow'] }, (_, strategy, params, data = []) => {
  let moves = 0;
  const check = (table) => {
    const plain = movesOf(playerOf(strategy, params, table, data[table.players]), table, false);
    expect(movesOf(playerOf(strategy, params, table, data[table.players]), table, true)).toEqual(plain);
    moves += plain.length;
  };
  fc.assert(fc.property(anyTables, check), { seed: 4, numRuns: 300 });
  expect(moves).toBeGreaterThan(300);
});

test('the worlds sampled, and their futures, are the same whatever the cards that the seat cannot see', {
  tags: ['slow'],
}, () => {
  const worldsOf = (table, scrambled) => {
    const [beliefs, world, worlds] = [new Beliefs({ passedOver: 0.5 }), new World(table), []];
    const choose = (view, random) => {
      world.sample(beliefs, random);
      worlds.push(handsIn(world), world.stock(), world.view().peek((view.seat % view.players) + 1));
      worlds.push(world.playOut(dawdler, random, 10), handsIn(world));
      return dawdler.choose(view, random);
    };
    movesOf(
      { reset: (view) => beliefs.reset(view), observe: (event) => beliefs.observe(event), choose },
      table,
      scrambled,
    );
    return worlds;
  };
  let seen = 0;
  const check = (table) => {
    const plain = worldsOf(table, false);
    expect(worldsOf(table, true)).toEqual(plain);
    seen += plain.length;
  };
  fc.assert(fc.property(anyTables, check), { seed: 5, numRuns: 300 });
  expect(seen).toBeGreaterThan(1000);
});

test('the same test catches clairvoyant, which declares that it cheats', () => {
  const player = playerOf(clairvoyant, { iterations: 50 });
  const games = (scrambled) =>
    Array.from({ length: 40 }, (_, seed) =>
      movesOf(player, { players: 4, rules: rulesWith(), seed, cheats: true }, scrambled),
    );
  expect(games(true)).not.toEqual(games(false));
  expect([clairvoyant.cheats, ismcts.cheats, handReader.cheats]).toEqual([true, undefined, undefined]);
});

test('the view inside beliefs still refuses to peek', () => {
  const beliefs = new Beliefs();
  const reset = (view) => {
    beliefs.reset(view);
    beliefs.view.peek(2);
  };
  expect(() => seat([{ ...dawdler, reset }, dawdler]).play(0)).toThrow(/without declaring "cheats: true"/);
});

test.each([1, 2])(
  'observation version %i is the same whatever the cards that the seat cannot see',
  { tags: ['slow'] },
  (version) => {
    const observationsOf = (table, scrambled) => {
      const [encoder, rows] = [createExplodingEncoder(table.players, version), []];
      const observe = (event, view) => {
        encoder.observe(event, view);
        rows.push(encoder.encode(view).join());
      };
      movesOf({ ...dawdler, reset: (view) => encoder.reset(view), observe }, table, scrambled);
      return rows;
    };
    let seen = 0;
    const check = (table) => {
      const plain = observationsOf(table, false);
      expect(observationsOf(table, true)).toEqual(plain);
      seen += plain.length;
    };
    fc.assert(fc.property(anyTables, check), { seed: 6, numRuns: 150 });
    expect(seen).toBeGreaterThan(1000);
  },
);

test.each([
  ['a copy of Exploding Snap', { ...explodingRules, family: 'choices' }, rulesWith()],
  ['a game with counters', drawAndDiscard, {}],
])('the observation of %s is the same whatever the cards that the seat cannot see', (_, rules, options) => {
  let changes = 0;
  const choose = (view, random) => {
    const encoder = createChoiceEncoder(view);
    const before = encoder.encode(view).join();
    const hidden = engine.state.piles.filter((pile) => !pile.isSeenBy(view.seat) && !pile.isEmpty);
    const cards = hidden.map((pile) => pile.cards()[random.below(pile.size)]);
    for (const [i, pile] of hidden.entries()) pile.move(cards[i], hidden[(i + 1) % hidden.length]);
    expect(encoder.encode(view).join()).toBe(before);
    changes += hidden.length;
    return view.move(random.below(view.moveCount));
  };
  const seating = new Seating('1', Array(3).fill({ player: { choose }, traits: {} }), 1);
  const engine = createGame('copy', rules).createEngine({ players: 3, rules: options, maxTurns: 40 }, seating);
  for (let index = 0; index < 20; index++) engine.playGame(index);
  expect(changes).toBeGreaterThan(100);
});
