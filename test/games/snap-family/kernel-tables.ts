/** Holds the kernel equal to the engine over random tables: every option, table size, handicap and kind of player. */
import fc from 'fast-check';
import { findGame } from '../../../src/games/index.js';
import { expectSameOnBoth } from '../kernel-records.js';
import { createTable, spyOn } from './kernel-harness.js';

const oneOf = fc.constantFrom;
const playing = (names, params) => fc.tuple(oneOf(...names), fc.record(params));
const racer = playing(['ex-gaussian'], { mu: oneOf(400, 300, 0) });
const affected = playing(['ex-gaussian', 'adult', 'age-6', 'age-11', 'lognormal', 'card-counter'], {
  miss: oneOf(0, 0.3),
  ownCard: oneOf(0, 100, -450),
  perPile: oneOf(0, 40),
  fatigue: oneOf(0, 150),
});
const careless = playing(['ex-gaussian'], { miss: oneOf(0, 0.3, 1), falseCall: oneOf(0, 0.01, 0.2, 1) });
const pure = playing(['fixed'], { ms: oneOf(400, 410, 300, 1400), ownCard: oneOf(0, 200, 200, -150) });
const silent = fc.oneof(playing(['fixed'], { ms: oneOf(2000) }), playing(['ex-gaussian'], { miss: oneOf(1) }));
const KINDS = [racer, racer, pure, pure, affected, fc.oneof(racer, careless), silent, fc.oneof(careless, pure, silent)];

const EVENT_TYPES = ['flip', 'overturn', 'race', 'take', 'to-pool', 'wrong-call', 'pay', 'out', 'turn-end'];

function recipesFor(game) {
  const choices = Object.entries(game.ruleOptions).filter(([, { type }]) => type === 'choice');
  const rules = fc.record({
    ...Object.fromEntries(choices.map(([key, { values }]) => [key, oneOf(values[0], ...values)])),
    decks: oneOf(1),
    turnMs: oneOf(1500, 1500, 480),
    tieMs: oneOf(20, 0, 100),
    penalty: oneOf(1, 0, 2, 7),
  });
  const pack = (ranks, copies) => fc.record({ ranks, copies });
  const upTo = (max) => fc.integer({ min: 1, max });
  const packs = fc.oneof(
    { weight: 5, arbitrary: pack(upTo(6), upTo(4)) },
    { weight: 3, arbitrary: pack(oneOf(7, 13), oneOf(2, 4, 8)) },
    { weight: 1, arbitrary: pack(oneOf(33, 80, 257, 341), upTo(3)) },
  );
  const pile = fc.array(oneOf('A', '2', '3', '32', '33', '256', '257'), { minLength: 1, maxLength: 6 });
  const sizes = fc.oneof(oneOf(2, 2, 3), oneOf(2, 3, 4), fc.integer({ min: 2, max: 16 }));
  return fc.tuple(sizes, oneOf(...KINDS), rules, packs, fc.nat(3)).chain(([players, kind, rules, pack, source]) => {
    const forEachSeat = (arbitrary) => fc.array(arbitrary, { minLength: players, maxLength: players });
    const deals = forEachSeat(pile).map((piles) => piles.map((cards) => cards.join(' ')).join('/'));
    const ranks = source === 0 ? 257 : Math.max(pack.ranks, Math.ceil(players / pack.copies));
    return fc.record({
      seats: forEachSeat(kind),
      rules: fc.constant({ ...rules, ranks, copies: source === 0 ? 1 : pack.copies }),
      deal: source === 0 ? deals : fc.constant(null),
      maxTurns: oneOf(1, 37, 300, 1100),
      rotates: fc.boolean(),
      shareSeed: fc.option(fc.nat(), { freq: 2 }),
      first: oneOf(0, 5, 2 ** 32 - 2),
      types: fc.option(fc.subarray(EVENT_TYPES, { maxLength: 3 }), { freq: 2 }),
      spiesObserve: fc.boolean(),
    });
  });
}

/** Compares results, then what a listener hears, then what users' players see. Returns the reasons of the endings. */
export function expectSameGames(name, recipe, games) {
  const { first = 0, types = null, spiesObserve = false } = recipe;
  const [game, table] = [findGame(name), createTable(name, recipe)];
  return [
    ...expectSameOnBoth(game, { ...table, first, games }),
    ...expectSameOnBoth(game, { ...table, first, games: 1, listens: true, eventTypes: types }),
    ...expectSameOnBoth(game, { ...createTable(name, recipe, spyOn(spiesObserve)), first: first + 1, games: 1 }),
  ];
}

export function expectSameAtRandomTables(name, numRuns, seed, games) {
  const isSame = fc.property(recipesFor(findGame(name)), (recipe) => void expectSameGames(name, recipe, games));
  fc.assert(isSame, { numRuns, seed, endOnFailure: true });
}
