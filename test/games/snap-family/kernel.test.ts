import { describe, expect, test } from 'vitest';
import { findGame } from '../../../src/games/index.js';
import { readCurrentCall, StrategyViolation } from '../../../src/players/seating.js';
import { open } from '../kernel-records.js';
import { createTable } from './kernel-harness.js';
import { expectSameAtRandomTables, expectSameGames } from './kernel-tables.js';

const GAMES = ['snap', 'speed-snap', 'easy-snap'];
const snap = findGame('snap');
const racer = ['ex-gaussian'];
const twice = (seat) => [seat, seat];
const slowAfterTurning = twice(['fixed', { ownCard: 200 }]);

test.each(GAMES)('the kernel plays %s as the engine does', (game) => expectSameAtRandomTables(game, 20, 1, 3));

test('the kernel reaches every ending as the engine does', () => {
  const shuffledAtOnce = { overturn: 'shuffled', overturnWhen: 'at-once' };
  const recipes = {
    'last-player': { deal: 'A/A', seats: [['fixed'], ['fixed', { ms: 300 }]] },
    'max-turns': { maxTurns: 5, seats: twice(racer) },
    cycle: { deal: 'A A/A A', seats: slowAfterTurning },
    'nobody-left': { deal: 'A/A', rules: { tieMs: 1000 }, seats: twice(racer) },
    'closed-class': { deal: 'A A/A A', rules: { pickup: 'shuffled' }, seats: slowAfterTurning },
    'no-match': { deal: 'A 2/3 4', seats: twice(racer) },
    'dead-loop': { deal: 'A 2 3 4/3 4 A 2', seats: twice(racer) },
    'no-caller': { deal: 'A 2/A 2', seats: twice(['ex-gaussian', { miss: 1 }]) },
    'never-together': { deal: 'A/A/2 3', rules: shuffledAtOnce, seats: [racer, racer, racer] },
  };
  expect(Object.keys(recipes)).toEqual(snap.endings.map(({ reason }) => reason));
  for (const [reason, recipe] of Object.entries(recipes)) {
    // With a low cap, the proofs for pure players are found only by looking ahead.
    for (const maxTurns of [50, 700]) expect(expectSameGames('snap', { maxTurns, ...recipe }, 1)[0]).toBe(reason);
  }
});

test('a game that the engine has to settle counts each wait for a wrong call once', () => {
  const callsOnce = ({ player }) => {
    const gaps = [];
    const own = { reset: () => gaps.push(2, Infinity), looksUntilWrongCall: () => gaps.shift() };
    return { player: { ...own, react: (view) => player.react(view) }, traits: { pure: true } };
  };
  const { play, seating } = open(
    'kernel',
    snap,
    createTable('snap', { maxTurns: 20, seats: slowAfterTurning }, callsOnce),
  );
  expect(play(0)[0]).toMatch(/^max-turns/);
  expect([...seating.waits]).toEqual([1, 2, 1, 2]);
});

test('a game with a wrong caller is capped, even if a match is always on show', () => {
  const silent = ['ex-gaussian', { miss: 1 }];
  const seats = [['ex-gaussian', { miss: 1, falseCall: 0.01 }], silent, silent];
  for (const overturn of ['in-order', 'shuffled']) {
    const recipe = { seats, deal: '2 A 2 4/3/3', rules: { overturn }, maxTurns: 37 };
    expect(expectSameGames('snap', recipe, 1)[0]).toBe('max-turns');
  }
});

test.each(['ex-gaussian', 'adult', 'age-6', 'age-11'])('the kernel plays %s itself, as its module would', (name) => {
  const effects = { miss: 0.1, falseCall: 0.01, ownCard: -30, perPile: 20, fatigue: 90, fatigueTurns: 50 };
  const seats = [[name], [name, { ...effects, ...(name === 'ex-gaussian' ? { tau: 70 } : { judge: 25 }) }], racer];
  const recipe = { seats, rotates: true };
  const neverAsked = (contestant) => {
    contestant.player.react = () => expect.unreachable();
    return contestant;
  };
  const asModules = open('engine', snap, createTable('snap', recipe)).play(0, 15);
  expect(open('kernel', snap, createTable('snap', recipe, neverAsked)).play(0, 15)).toEqual(asModules);
});

test.each(GAMES)('in %s a share of the pack follows its entrant round the table', (game) => {
  const dealsWith = (shares) => {
    const deals = [];
    const table = createTable(game, { seats: [racer, racer, racer], rotates: true }, (contestant, i) => ({
      ...contestant,
      share: shares[i],
    }));
    const { source, play } = open('kernel', findGame(game), table);
    source.listener = { eventTypes: new Set(), dealt: (deal) => deals.push(deal) };
    play(0, 3);
    return deals;
  };
  const deals = dealsWith([1, 40, 11]);
  expect(deals.map((deal) => deal.map((pile) => pile.length).join())).toEqual(['1,40,11', '11,1,40', '40,11,1']);
  expect(deals.map((deal) => deal.flat())).toEqual(dealsWith([]).map((deal) => deal.flat()));
});

describe('a player that breaks the rules', () => {
  const fail = () => {
    throw new RangeError('oops');
  };
  const react = () => 300;
  test.each([
    ['oops', { react: fail }],
    ['oops', { react, reset: fail }],
    ['oops', { react, observe: fail }],
    ['gave the time NaN', { react: () => NaN }],
    ['gave the time "1"', { react: () => '1' }],
    ['returned 0.5 from looksUntilWrongCall', { react, looksUntilWrongCall: () => 0.5 }],
    ['asked its view about seat 3', { react: (view) => view.top(3) }],
    ['declares that it never calls', { react }, { neverCalls: true }],
    ['pure, but drew a random number', { react: (_, random) => random.float() }, { pure: true }],
    ['pure, but read the turn number', { react: (view) => view.turn }, { pure: true }],
  ])('is named, and leaves the kernel fit to play: %s', (message, player, traits) => {
    const recipe = { seats: twice(racer) };
    const table = createTable('snap', recipe, (contestant, i) =>
      i === 1 ? { player, traits: { ...contestant.traits, ...traits } } : contestant,
    );
    const kernel = open('kernel', snap, table);
    const play = () => kernel.play(2 ** 32 + 7);
    expect(play).toThrow(message);
    expect(play).toThrow(message === 'oops' ? RangeError : StrategyViolation);
    expect(readCurrentCall(kernel.seating.currentCall)).toEqual({ index: 2 ** 32 + 7, seat: 2 });
    expectSameGames('snap', recipe, 1);
  });
});
