/** Rules files for the tests of the kit, and a table to play them at. */
import { defineGame, defineRules, RANKS_ONLY, rankedPack, STANDARD_CARDS } from 'snaplab/rules';
import ratscrew from '../../examples/games/egyptian-ratscrew.js';
import reverse from '../../examples/games/exploding-reverse.js';
import sandwich from '../../examples/games/sandwich-snap.js';
import slapjack from '../../examples/games/slapjack.js';
import beggar from '../../src/games/beggar-my-neighbour/beggar-my-neighbour.js';
import easySnap from '../../src/games/easy-snap/easy-snap.js';
import explodingSnap from '../../src/games/exploding-snap/exploding-snap.js';
import { createVariant } from '../../src/games/index.js';
import snap from '../../src/games/snap/snap.js';
import speedSnap from '../../src/games/speed-snap/speed-snap.js';
import { certify } from '../../src/play/certify.js';
import { Seating } from '../../src/players/seating.js';
import { cellTable, instantiateStrategy } from '../games/harness.js';
import { STRATEGIES } from '../games/tables.js';

export const BUILT_IN_RULES = {
  snap,
  'speed-snap': speedSnap,
  'easy-snap': easySnap,
  'exploding-snap': explodingSnap,
  'beggar-my-neighbour': beggar,
};

export const EXAMPLE_RULES = {
  'sandwich-snap': sandwich,
  slapjack,
  'egyptian-ratscrew': ratscrew,
  'exploding-reverse': reverse,
};

export const copyOf = (name) => createVariant(`my-${name}`, BUILT_IN_RULES[name] ?? EXAMPLE_RULES[name]);

/** It reads the hidden card before the guess, which must not let a sample know it. */
export const higherOrLower = defineRules(
  defineGame({
    family: 'choices',
    players: { min: 2, max: 2, default: 2 },
    cards: RANKS_ONLY,
    pack: () => rankedPack(9, 1),
    each: { secret: 'face-down' },
    shared: { stock: 'face-down', pile: 'face-up' },
    deal: { to: 'secret', cards: 1, rest: 'stock' },
    moves: ['higher', 'lower'],
    endings: { guess: 'win' },
  }),
  {
    start: ({ stock, pile }) => stock.moveTop(pile),
    turn(table) {
      const isHigher = table.stock.top.rank > table.pile.top.rank;
      const guess = table.choose(table.mover, [], ['higher', 'lower']);
      table.end('guess', (guess === 'higher') === isHigher ? table.mover : table.mover.left);
    },
  },
);

/** Draws, perhaps after a reshuffle, and then makes two choices, all in one turn. */
export const drawAndDiscard = defineRules(
  defineGame({
    family: 'choices',
    players: { min: 2, max: 4, default: 3 },
    cards: STANDARD_CARDS,
    pack: () => STANDARD_CARDS.kinds.filter(({ rank }) => rank <= 4),
    each: { hand: 'hand', score: 'number' },
    shared: { stock: 'face-down', pile: 'face-up' },
    deal: { to: 'hand', cards: 3, rest: 'stock' },
    moves: ['left', 'right'],
    endings: { points: 'win' },
  }),
  {
    turn(table) {
      const { mover, stock, pile } = table;
      mover.hand.draw(stock, 1, pile);
      const card = table.choose(mover, mover.hand.cards());
      if (card.suit === pile.top?.suit && ++mover.score === 4) table.end('points', mover);
      mover.hand.move(card, pile);
      table.mover = mover[table.choose(mover, [], ['left', 'right'])];
    },
  },
);

export const IMPURE = { pure: false, neverCalls: false, cheats: false };

/** Each seat is a contestant, or a strategy's name and parameters. */
export async function openTable(
  game,
  { seats, rules = {}, deal = null },
  { maxTurns = 1e6, seed = 'test', shares = [], rotations = 1 } = {},
) {
  const table = await cellTable(game, deal ?? (seats.length || 2), rules);
  const contestants = seats.map((one, i) => ({
    mayImagine: true,
    ...(Array.isArray(one) ? instantiateStrategy(table, STRATEGIES[one[0]], one[1] ?? {}) : one),
    share: shares[i],
  }));
  const seating = new Seating(seed, contestants, rotations);
  const engine = table.game.createEngine({ players: table.players, rules: table.rules, maxTurns }, seating);
  engine.deal = table.deal;
  const entrants = Array.from({ length: table.players }, (_, i) => ({
    strategy: 'test',
    traits: contestants[i]?.traits ?? { ...IMPURE, pure: true },
  }));
  const match = {
    game: { ...table.game, createKernel: undefined },
    table: { players: table.players, rules: table.rules, max_turns: maxTurns, deal, entrants },
    engine,
    kernel: engine,
    seating,
    entrantAt: (seat) => seat,
  };
  return {
    engine,
    seating,
    play(index) {
      const { outcome, reason } = table.game.endings[engine.playGame(index)];
      return outcome === 'endless'
        ? { outcome, reason }
        : { outcome, reason, turns: engine.turns, winner: engine.state.winner, count: engine.state.counted };
    },
    certify: (index, reason) => JSON.parse(JSON.stringify(certify(match, index, reason))),
  };
}
