import fc from 'fast-check';
import { DRAW, World } from 'snaplab/strategy';
import { describe, expect, test } from 'vitest';
import { createRecords } from '../../../src/engine/records.js';
import { explodingSnap as game } from '../../../src/games/exploding-snap/index.js';
import { readCurrentCall, Seating } from '../../../src/players/seating.js';
import greedy from '../../../strategies/greedy.js';
import random from '../../../strategies/random.js';
import { anyTables, dawdler, fullTables, playerOf, rulesWith, smallTables } from '../../strategies/table.js';
import { expectSameOnBoth, IMPURE, open, PURE } from '../kernel-records.js';

const builtIn = (strategy) => ({
  player: playerOf(strategy),
  traits: IMPURE,
  builtIn: { name: strategy.name, params: {} },
});

function describeView(view) {
  const { seat, turn, top, leader, stockSize, pileSize, moveCount, dervishes, players } = view;
  const suits = [0, 1, 2, 3].map((suit) => view.suitBits(suit));
  const sizes = Array.from({ length: players }, (_, i) => view.handSize(i + 1));
  const pile = Array.from({ length: pileSize }, (_, i) => view.pileCard(i));
  const moves = view.moves().map((move, i) => [move, view.move(i), view.wins(move)]);
  const lists = [view.hand(), suits, sizes, pile, moves];
  return JSON.stringify([seat, turn, top, leader, stockSize, moveCount, dervishes, lists]);
}

const CONTESTANTS = {
  random: () => builtIn(random),
  greedy: () => builtIn(greedy),
  dawdler: () => ({ player: dawdler, traits: IMPURE }),
  pure: () => ({
    player: { choose: (view) => view.moves().find((move) => !view.wins(move)) ?? view.move(0) },
    traits: PURE,
  }),
  /** Writes down all that it is shown. */
  recorder: (log) => ({
    traits: IMPURE,
    player: {
      reset: (view, own) => log.push(describeView(view), String(view.pack), own.int32()),
      observe: (event, view) => log.push(JSON.stringify(event), Object.isFrozen(event), describeView(view)),
      choose(view, own) {
        log.push(describeView(view));
        return dawdler.choose(view, own);
      },
    },
  }),
};

const seated = (names, players) => (log) =>
  Array.from({ length: players }, (_, i) => CONTESTANTS[names[i % names.length]](log));

const expectSameGames = (table) => expectSameOnBoth(game, table);

/** Compares games at random tables, seated with some of `names`. Returns the reasons that came up. */
function compare(tables, names, numRuns, changes) {
  const reasons = new Set();
  const extras = fc.record({
    field: fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }),
    rotates: fc.boolean(),
    first: fc.constantFrom(0, 5, 2 ** 32 + 1),
  });
  const check = (table, { field, rotates, first }) => {
    const seats = { contestants: seated(field, table.players), rotations: rotates ? table.players : 1 };
    for (const reason of expectSameGames({ ...table, ...seats, first, ...changes(table) })) reasons.add(reason);
  };
  fc.assert(fc.property(tables, extras, check), { seed: 1, numRuns, endOnFailure: true });
  return [...reasons].sort();
}

describe('the kernel plays the engine’s games', () => {
  test('with its own random and greedy in place of their modules', () => {
    const reasons = compare(anyTables, ['random', 'greedy'], 200, () => ({ games: 6, maxTurns: 400 }));
    expect(reasons).toEqual(['cycle', 'dervish', 'max-turns', 'round']);
  });

  test('in long games with the whole pack', () => {
    const reasons = compare(fullTables, ['random', 'greedy'], 40, () => ({ games: 5, maxTurns: 3000 }));
    expect(reasons).toEqual(['dervish', 'max-turns', 'round']);
  });

  test('at the default table', () => {
    expectSameGames({ players: 4, rules: rulesWith(), contestants: seated(['random'], 4), games: 1000 });
  });

  test('when the same deal numbers come again with another seed or another number of cards', () => {
    for (const [seed, players] of [
      [1, 4],
      [2, 4],
      [2, 5],
    ]) {
      expectSameGames({ players, seed, rules: rulesWith(), contestants: seated(['random'], players), games: 3 });
    }
  });

  test('with the same views, events and streams for players and listeners', { tags: ['slow'] }, () => {
    const changes = ({ seed }) => ({
      games: 2,
      listens: seed % 2 === 0,
      eventTypes: seed % 4 === 0 ? ['draw', 'reshuffle'] : null,
    });
    expect(compare(anyTables, ['recorder', 'random', 'dawdler'], 100, changes)).toContain('max-turns');
  });

  test('with the same proofs of cycles, before the cap and at it', { tags: ['slow'] }, () => {
    const changes = ({ seed }) => ({
      games: 1,
      maxTurns: [1 + (seed % 23), 205, 500][seed % 3],
      listens: seed % 5 === 0,
    });
    expect(compare(smallTables, ['pure', 'pure', 'pure', 'greedy'], 800, changes)).toContain('cycle');
  });
});

const openKernel = (contestants, deal = null) =>
  open('kernel', game, { players: contestants.length, rules: rulesWith(), contestants: () => contestants, deal });

describe('a player that fails', () => {
  const fail = () => expect.fail('broke');
  test.each([
    ['an illegal card', { choose: () => 71 }, /^made the illegal move AceG on 1G; .* here 2G 3G$/],
    ['a draw', { choose: () => DRAW }, /illegal move draw on 1G/],
    ['a number that wraps to a legal card', { choose: (view) => view.move(0) + 256 }, /illegal move 311 on/],
    ['a string', { choose: (view) => String(view.move(0)) }, /illegal move "55"/],
    ['a move past the list', { choose: (view) => view.move(2) }, /for move 2, but there are 2/],
    ['a peek', { choose: (view) => view.peek(1) }, /without declaring "cheats: true"/],
    ['a throw in choose', { choose: fail }, /broke/],
    ['a throw in observe', { observe: fail }, /broke/],
    ['a throw in reset', { reset: fail }, /broke/],
    ['a draw by a pure player', { choose: dawdler.choose }, /pure, but drew a random number/],
  ])('by %s is named, and the kernel plays on', (_, methods, message) => {
    const sound = { choose: (view) => view.move(0), observe() {}, reset() {} };
    const player = { ...sound, ...methods };
    const deal = game.parseDeal('9C 8C/2G 3G/1G 8S 6S 7W 4W', {});
    const { seating, play } = openKernel([builtIn(random), { player, traits: PURE }], deal);
    expect(() => play(2 ** 32 + 7)).toThrow(message);
    expect(readCurrentCall(seating.currentCall)).toEqual({ index: 2 ** 32 + 7, seat: 2 });
    Object.assign(player, sound);
    expect(play(0, 5)).toEqual(openKernel([builtIn(random), { player, traits: PURE }], deal).play(0, 5));
    expect(readCurrentCall(seating.currentCall).seat).toBe(0);
  });
});

test('the deal can be changed between games, and the kernel says whether a game drew a random number', () => {
  for (const name of ['random', 'dawdler']) {
    const { source: kernel, play } = openKernel(seated([name], 2)());
    const results = ['2G 3G/4G/1G', '2G 4W/4G/1G'].map((deal) => {
      kernel.deal = game.parseDeal(deal, {});
      return [play(0)[0], kernel.usedRandom];
    });
    expect(results).toEqual([
      ['round 1 0 3 0', true],
      ['round 1 0 3 0', false],
    ]);
  }
});

test('a game goes on unharmed when its players make thousands of worlds', () => {
  let crowds = 0;
  const crowd = (view) => crowds++ < 4 && Array.from({ length: 1500 }, () => new World(view));
  const player = {
    observe: (_, view) => crowd(view),
    choose: (view, own) => crowd(view) * 0 || dawdler.choose(view, own),
  };
  const others = seated(['random'], 3)();
  const played = openKernel([{ player, traits: IMPURE }, ...others]).play(0, 10);
  expect(played).toEqual(openKernel([CONTESTANTS.dawdler(), ...others]).play(0, 10));
});

describe('stepped games are the games of a batch', () => {
  const caller = { player: {}, traits: IMPURE };
  const firstMover = { player: { choose: (view) => view.move(0) }, traits: IMPURE };

  /** All are under way at once. Returns the reasons for which they ended. */
  function expectSameAsBatch({ players, rules, maxTurns, deal = null }, games) {
    const setup = { players, rules, maxTurns };
    const seat = (own) => new Seating('1', [own, builtIn(greedy), own, own].slice(0, players), players);
    const stepped = Array.from({ length: games }, (_, index) => {
      const one = Object.assign(game.learning.createSteppedGame(setup, seat(caller)), { deal });
      one.start(index);
      return one;
    });
    for (let open = stepped; open.length > 0; ) {
      open = open.filter((one) => one.seatToMove !== 0);
      for (const one of open) one.play(one.view(one.seatToMove).move(0));
    }
    const records = createRecords(games);
    Object.assign(game.createEngine(setup, seat(firstMover)), { deal }).playGames(0, games, records, 0);
    expect(stepped.map((one) => [one.ending, 32 - Math.clz32(one.winners)])).toEqual(
      stepped.map((_, i) => [records.ending[i], records.seat[i]]),
    );
    expect(() => stepped[0].play(DRAW)).toThrow(/game is over/);
    return stepped.map((one) => game.endings[one.ending].reason);
  }

  test('however many are under way', () => {
    expectSameAsBatch({ players: 3, rules: rulesWith(), maxTurns: 1000 }, 1500);
  });

  test('when a cycle shows only at the cap', () => {
    const check = (table) => void reasons.push(...expectSameAsBatch({ ...table, maxTurns: 30 }, 2));
    const reasons = [];
    fc.assert(fc.property(smallTables, check), { seed: 1, numRuns: 300 });
    expect(reasons).toContain('cycle');
  });
});
