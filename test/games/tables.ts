/** Random tables for property tests: every rule option, every table size, and players of every temper. */
import fc from 'fast-check';
import type { Game } from '../../src/engine/game.js';
import { CARD_NAMES } from '../../src/games/exploding-snap/cards.js';
import exGaussian from '../../strategies/ex-gaussian.js';
import fixed from '../../strategies/fixed.js';
import greedy from '../../strategies/greedy.js';
import random from '../../strategies/random.js';
import pureChooser from './pure-chooser.mjs';

export const STRATEGIES: Record<string, object> = {
  'ex-gaussian': exGaussian,
  fixed,
  greedy,
  random,
  'pure-chooser': pureChooser,
};

export interface Recipe {
  readonly rules: Record<string, unknown>;
  /** A deal, or null for a shuffled one. */
  readonly deal: string | null;
  /** By seat: a key of `STRATEGIES`, and its parameters. */
  readonly seats: readonly (readonly [string, Record<string, unknown>])[];
}

const oneOf = fc.constantFrom;
const playing = (name: string, params: Record<string, fc.Arbitrary<unknown>> = {}) =>
  fc.tuple(fc.constant(name), fc.record(params));
const racer = playing('ex-gaussian', { mu: oneOf(400, 300), miss: oneOf(0, 0, 0.3), ownCard: oneOf(0, 100) });
const careless = playing('ex-gaussian', { miss: oneOf(0, 0.3, 1), falseCall: oneOf(0, 0.01, 0.2, 1) });
const pure = playing('fixed', { ms: oneOf(400, 410, 300, 1400), ownCard: oneOf(0, 200, 200, -150) });
const silent = fc.oneof(playing('fixed', { ms: oneOf(2000) }), playing('ex-gaussian', { miss: oneOf(1) }));
const SNAP_SEATS = [
  racer,
  racer,
  pure,
  pure,
  fc.oneof(racer, careless),
  silent,
  fc.oneof(racer, careless, pure, silent),
];
const pureMover = playing('pure-chooser', { last: fc.boolean() });
const EXPLODING_SEATS = [pureMover, fc.oneof(playing('random'), playing('greedy'), pureMover)];

function choicesOf(game: Game): Record<string, fc.Arbitrary<unknown>> {
  return Object.fromEntries(
    Object.entries(game.ruleOptions).flatMap(([key, option]): [string, fc.Arbitrary<unknown>][] => {
      if (option.type === 'choice') return [[key, oneOf(...option.values)]];
      return option.type === 'boolean' ? [[key, fc.boolean()]] : [];
    }),
  );
}

function seatsOf(game: Game, kinds: fc.Arbitrary<Recipe['seats'][number]>[]) {
  const players = fc.oneof(oneOf(2, 2, 3), oneOf(2, 3, 4), fc.integer(game.players));
  return fc
    .tuple(players, fc.nat(kinds.length - 1))
    .chain(([count, kind]) => fc.array(kinds[kind], { minLength: count, maxLength: count }));
}

function snapRecipes(game: Game): fc.Arbitrary<Recipe> {
  const pack = (ranks: [number, number], copies: [number, number]) =>
    fc.record({
      ranks: fc.integer({ min: ranks[0], max: ranks[1] }),
      copies: fc.integer({ min: copies[0], max: copies[1] }),
    });
  const packs = fc.oneof(
    { weight: 6, arbitrary: pack([1, 6], [1, 4]) },
    { weight: 2, arbitrary: pack([7, 13], [2, 4]) },
    { weight: 1, arbitrary: pack([31, 80], [1, 3]) },
  );
  const rules = fc.record({
    ...choicesOf(game),
    decks: oneOf('auto', 1, 2),
    turnMs: oneOf(1500, 1500, 480),
    tieMs: oneOf(20, 0, 100),
    penalty: oneOf(1, 0, 2, 7),
  });
  const pile = fc.array(oneOf('A', '2', '3', '4', 'K', '33', '65'), { minLength: 1, maxLength: 6 });
  return fc
    .tuple(seatsOf(game, SNAP_SEATS), rules, packs, fc.nat(3))
    .chain(([seats, rules, { ranks, copies }, source]) => {
      const piles = fc.array(pile, { minLength: seats.length, maxLength: seats.length });
      const deals =
        source === 0 ? piles.map((all) => all.map((cards) => cards.join(' ')).join('/')) : fc.constant(null);
      const enough = Math.max(ranks, Math.ceil(seats.length / copies));
      return deals.map((deal) => ({ seats, deal, rules: { ...rules, ranks: deal ? 65 : enough, copies } }));
    });
}

function explodingRecipes(game: Game): fc.Arbitrary<Recipe> {
  const pack = [...CARD_NAMES, 'D', 'D', 'D'];
  return seatsOf(game, EXPLODING_SEATS).chain((seats) => {
    const cards = fc.shuffledSubarray(pack, { minLength: seats.length + 1, maxLength: 3 * seats.length + 4 });
    const deal = cards.map((all) =>
      Array.from({ length: seats.length + 1 }, (_, pile) =>
        all.filter((_, i) => i % (seats.length + 1) === pile).join(' '),
      ).join('/'),
    );
    const handSize = fc.oneof(oneOf(1, 2, 5), fc.integer({ min: 1, max: Math.floor(75 / seats.length) }));
    return fc.record({
      seats: fc.constant(seats),
      deal: fc.oneof(deal, fc.constant(null)),
      rules: fc.record({ ...choicesOf(game), handSize }),
    });
  });
}

function beggarRecipes(): fc.Arbitrary<Recipe> {
  const hand = fc.string({ unit: oneOf(...'-----JJQKA'), minLength: 1, maxLength: 10 });
  const deal = fc.tuple(hand, hand).map((hands) => hands.join('/'));
  return fc.record({ seats: fc.constant([]), rules: fc.constant({}), deal: fc.option(deal, { freq: 10 }) });
}

export function recipesFor(game: Game): fc.Arbitrary<Recipe> {
  if (game.strategies === null) return beggarRecipes();
  return game.strategies.family === 'snap' ? snapRecipes(game) : explodingRecipes(game);
}
