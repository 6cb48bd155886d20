/** Plays one table twice, with the kernel and with the engine, and notes all that anybody is told or shown. */
import { resolveOptions } from '../../../src/base/options.js';
import { createRecords } from '../../../src/engine/records.js';
import { findGame } from '../../../src/games/index.js';
import { Seating } from '../../../src/players/seating.js';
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

/** `seats` holds a `[name, params]` for each entrant. `adapt` may change a contestant before it is seated. */
export function createTable(name, recipe, adapt = (contestant) => contestant) {
  const { seats, rules: given = {}, deal: text = null, maxTurns = 2000, rotates = false, shareSeed = null } = recipe;
  const game = findGame(name);
  const players = seats.length;
  const typed = resolveOptions(game.ruleOptions, Object.entries(given), 'rule');
  const deal = text === null ? null : game.parseDeal(text, typed);
  const rules = game.resolveRules(typed, players, deal);
  const shares = deal === null && shareSeed !== null ? drawShares(shareSeed, players, rules) : [];
  const contestants = seats.map(([strategyName, values = {}], entrant) => {
    const strategy = STRATEGIES[strategyName];
    const params = resolveOptions(strategy.params, Object.entries(values), 'parameter');
    const traits = { pure: strategy.pure === true, neverCalls: strategy.neverCalls(params, rules), cheats: false };
    const player = strategy.create({ params, game: name, players, rules });
    return { share: shares[entrant], ...adapt({ player, traits, builtIn: { name: strategyName, params } }, entrant) };
  });
  const seating = new Seating('kernel', contestants, rotates ? players : 1);
  return { game, deal, seating, setup: { players, rules, maxTurns } };
}

export function playWithKernel({ game, deal, seating, setup }, first, games, createListener) {
  const kernel = game.createKernel(setup, seating, deal);
  const records = createRecords(games);
  const { ending, seat } = records;
  kernel.listener = createListener?.(kernel) ?? null;
  kernel.playGames(first, games, records, 0);
  return Array.from(ending, (_, i) => [game.endings[ending[i]].reason, seat[i], records.turns[i], records.seatsOut[i]]);
}

export function playWithEngine({ game, deal, seating, setup }, first, games, createListener) {
  const engine = game.createEngine(setup, seating);
  engine.deal = deal;
  engine.watcher = createListener?.(engine) ?? null;
  return Array.from({ length: games }, (_, i) => {
    seating.begin(first + i);
    const { outcome, reason } = game.endings[engine.play()];
    seating.checkPurity();
    return [reason, engine.winner, outcome === 'endless' ? 0 : engine.turns, engine.seatsOut];
  });
}

/** Notes in `log` the deal, and the events of the given types, or of all types if that is null. */
export function listenInto(log, types) {
  const wants = (type) => types === null || types.includes(type);
  return (source) => ({
    eventTypes: types && new Set(types),
    dealt: (deal) => log.push(JSON.stringify(deal)),
    event: (event) => wants(event.type) && log.push(JSON.stringify(event)),
    turnEnded: (turn) => wants('turn-end') && log.push(`${turn}: ${source.cardsHeld()}`),
    step() {},
  });
}

/** Makes a contestant a user's, and notes in `log` its whole view at each call. A pure one is also asked ahead of play. */
export function spyInto(log, observes) {
  return ({ player, traits }) => {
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
