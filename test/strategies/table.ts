/** Tables of Exploding Snap for tests: any rules, the full pack or a few cards. */
import fc from 'fast-check';
import { cardOf, DERVISH, Random } from 'snaplab/strategy';
import { resolveOptions } from '../../src/base/options.js';
import { createRecords } from '../../src/engine/records.js';
import { explodingSnap } from '../../src/games/exploding-snap/index.js';
import { EXPLODING_RULES } from '../../src/games/exploding-snap/rules.js';
import { Seating } from '../../src/players/seating.js';

export const rulesWith = (changes = {}) => resolveOptions(EXPLODING_RULES, Object.entries(changes), 'rule');

export function playerOf(strategy, params = {}, { players = 4, rules = rulesWith() } = {}, data = undefined) {
  const resolved = resolveOptions(strategy.params ?? {}, Object.entries(params), 'parameter');
  return strategy.create({ params: resolved, data, game: 'exploding-snap', family: 'exploding-snap', players, rules });
}

/** Seats `players`, rotating them from game to game. Only the first may cheat. `source` is what plays the games. */
export function seat(
  players,
  { rules = rulesWith(), deal = null, seed = 1, maxTurns = 10_000, cheats = false, usesEngine = false } = {},
) {
  const contestants = players.map((player, i) => ({
    player,
    traits: { pure: false, neverCalls: false, cheats: cheats && i === 0 },
  }));
  const seating = new Seating(String(seed), contestants, players.length);
  const setup = { players: players.length, rules, maxTurns };
  const source = usesEngine
    ? explodingSnap.createEngine(setup, seating)
    : explodingSnap.createKernel(setup, seating, null);
  const records = createRecords(1);
  source.deal = deal;
  const play = (index) => {
    source.playGames(index, 1, records, 0);
    return { won: records.seat[0] === (index % players.length) + 1, turns: records.turns[0] };
  };
  return { source, play };
}

/** Puts off winning where it can, so that games last through refills and reshuffles. */
export const dawdler = {
  choose(view, random) {
    const slow = view.moves().filter((move) => !view.wins(move));
    const moves = slow.length > 0 ? slow : view.moves();
    return moves[random.below(moves.length)];
  },
};

export const dawdlers = (count) => Array.from({ length: count }, () => dawdler);

const rulesUpTo = (largestHand) =>
  fc
    .record({
      handSize: fc.integer({ min: 1, max: largestHand }),
      afterDraw: fc.constantFrom(...EXPLODING_RULES.afterDraw.values),
      faceMatch: fc.constantFrom(...EXPLODING_RULES.faceMatch.values),
      mustPlay: fc.boolean(),
      refillBreaksRound: fc.boolean(),
      resetCardWins: fc.boolean(),
      dervishWins: fc.boolean(),
    })
    .map(rulesWith);

/** Few ranks, so that cards match across suits too. */
const FEW_CARDS = [0, 1, 2, 3].flatMap((suit) => [2, 5, 15, 17].map((rank) => cardOf(suit, rank)));

function smallDeal(players, seed) {
  const random = Random.of(seed);
  const suited = [...FEW_CARDS];
  random.shuffle(suited);
  const cards = [...Array(random.below(5)).fill(DERVISH), ...suited].slice(0, 7 + random.below(4));
  random.shuffle(cards);
  const first = cards.pop();
  return [...Array.from({ length: players }, () => cards.splice(0, random.below(3))), [first, ...cards]];
}

const seeds = fc.noBias(fc.nat());

export const smallTables = fc
  .record({ players: fc.integer({ min: 2, max: 4 }), rules: rulesUpTo(3), seed: seeds })
  .map((table) => ({ ...table, deal: smallDeal(table.players, table.seed), maxTurns: 60 }));

export const fullTables = fc.constantFrom(2, 3, 4, 8, 12, 15).chain((players) =>
  fc.record({
    players: fc.constant(players),
    rules: rulesUpTo(Math.min(Math.floor(75 / players), 20)),
    seed: seeds,
    deal: fc.constant(null),
    maxTurns: fc.constant(120),
  }),
);

export const anyTables = fc.oneof(smallTables, fullTables);

export const handsIn = (world) => Array.from({ length: world.view().players }, (_, i) => world.view(i + 1).hand());

export const sorted = (cards) => [...cards].sort((a, b) => a - b);
