/** Tables of the Snap family, as `../kernel-records.ts` plays them. */
import { resolveOptions } from '../../../src/base/options.js';
import { findGame } from '../../../src/games/index.js';
import { Random } from '../../../src/random/random.js';
import adult from '../../../strategies/adult.js';
import age6 from '../../../strategies/age-6.js';
import age11 from '../../../strategies/age-11.js';
import cardCounter from '../../../strategies/card-counter.js';
import exGaussian from '../../../strategies/ex-gaussian.js';
import fixed from '../../../strategies/fixed.js';
import lognormal from '../../../strategies/lognormal.js';

const STRATEGIES = Object.fromEntries(
  [adult, age6, age11, cardCounter, exGaussian, fixed, lognormal].map((strategy) => [strategy.name, strategy]),
);

/** A handicap: everybody gets one card, and each of the rest goes to a random entrant, more often an early one. */
function drawShares(seed, players, { ranks, copies, decks }) {
  const random = Random.of(seed);
  const shares = Array(players).fill(1);
  for (let left = ranks * copies * decks - players; left > 0; left--) shares[random.below(1 + random.below(players))]++;
  return shares;
}

/** `seats` holds a `[name, params]` for each entrant. `adapt` may change a contestant, which can write to the log. */
export function createTable(name, recipe, adapt = (contestant) => contestant) {
  const { seats, rules: given = {}, deal: text = null, maxTurns = 2000, rotates = false, shareSeed = null } = recipe;
  const game = findGame(name);
  const players = seats.length;
  const typed = resolveOptions(game.ruleOptions, Object.entries(given), 'rule');
  const deal = text === null ? null : game.parseDeal(text, typed);
  const rules = game.resolveRules(typed, players, deal);
  const shares = deal === null && shareSeed !== null ? drawShares(shareSeed, players, rules) : [];
  const contestants = (log) =>
    seats.map(([strategyName, values = {}], entrant) => {
      const strategy = STRATEGIES[strategyName];
      const params = resolveOptions(strategy.params, Object.entries(values), 'parameter');
      const traits = { pure: strategy.pure === true, neverCalls: strategy.neverCalls(params, rules), cheats: false };
      const player = strategy.create({ params, game: name, players, rules });
      return {
        share: shares[entrant],
        ...adapt({ player, traits, builtIn: { name: strategyName, params } }, entrant, log),
      };
    });
  return { players, rules, deal, maxTurns, contestants, seed: 'kernel', rotations: rotates ? players : 1 };
}

/** Makes a contestant a user's, and notes its whole view at each call. A pure one is also asked ahead of play. */
export function spyOn(observes) {
  return ({ player, traits }, _, log) => {
    const note = (call, view) => {
      const seats = Array.from({ length: view.players }, (_, i) => i + 1);
      const piles = seats.map((seat) => [view.isIn(seat), view.top(seat), view.faceUp(seat), view.faceDown(seat)]);
      const { seat, turn, justTurned, pilesShowing, matchRank, poolSize, poolTop } = view;
      log.push([call, seat, turn, justTurned, pilesShowing, matchRank, poolSize, poolTop, piles].join());
    };
    const spy = (method, viewAt) => ({
      [method](...args) {
        note(viewAt === 0 ? method : JSON.stringify(args[0]) + Object.isFrozen(args[0]), args[viewAt]);
        return player[method] ? player[method](...args) : Infinity;
      },
    });
    if (traits.pure) return { player, traits };
    const methods = { ...spy('reset', 0), ...spy('react', 0), ...spy('looksUntilWrongCall', 0) };
    return { player: { ...methods, ...((observes || player.observe) && spy('observe', 1)) }, traits };
  };
}
