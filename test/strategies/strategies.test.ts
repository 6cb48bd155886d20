import fc from 'fast-check';
import { cardName } from 'snaplab/strategy';
import { describe, expect, test } from 'vitest';
import { explodingSnap } from '../../src/games/exploding-snap/index.js';
import clairvoyant from '../../strategies/clairvoyant.js';
import greedy from '../../strategies/greedy.js';
import handReader from '../../strategies/hand-reader.js';
import ismcts from '../../strategies/ismcts.js';
import learned from '../../strategies/learned.js';
import { anyTables, dawdlers, playerOf, seat } from './table.js';

function againstGreedy(strategy, params) {
  const others = [1, 2, 3].map(() => playerOf(greedy));
  return seat([playerOf(strategy, params), ...others], { cheats: strategy.cheats }).play;
}

function winRate(strategy, params, games) {
  const play = againstGreedy(strategy, params);
  let wins = 0;
  for (let index = 0; index < games; index++) wins += Number(play(index).won);
  return wins / games;
}

describe('against three greedy, who would get 25%', { tags: ['slow'] }, () => {
  test.each([
    ['hand-reader', handReader, {}, 60_000, 0.295],
    ['learned', learned, {}, 60_000, 0.3],
    ['ismcts', ismcts, { iterations: 100 }, 8000, 0.29],
    // With no rule of thumb at the root, only the search can find the better moves.
    ['ismcts by search alone', ismcts, { iterations: 200, prior: 0, opponents: 'search' }, 4000, 0.275],
    ['clairvoyant', clairvoyant, { iterations: 200 }, 4000, 0.335],
  ])('%s wins more', (_, strategy, params, games, floor) => {
    expect(winRate(strategy, params, games)).toBeGreaterThan(floor);
  });
});

test.each(['readDraws', 'readPlays', 'planHand', 'forceDraws', 'leadRounds', 'guardFaces'])(
  "hand-reader's switch %s changes its play",
  (part) => {
    const games = (params) => Array.from(Array(1000).keys(), againstGreedy(handReader, params));
    expect(games({ [part]: false })).not.toEqual(games({}));
  },
);

test.each([
  ['hand-reader', handReader, {}],
  ['learned', learned, {}],
  ['ismcts', ismcts, { iterations: 20, prior: 0, expandAfter: 1, horizon: 20 }],
  ['clairvoyant', clairvoyant, { iterations: 20, expandAfter: 1, horizon: 20, opponents: 'search' }],
])('%s plays legally under all rules, and carries nothing from one game to the next', (_, strategy, params) => {
  const check = (table) => {
    const fresh = () =>
      seat([playerOf(strategy, params, table), ...dawdlers(table.players - 1)], { ...table, cheats: strategy.cheats });
    const inOrder = [0, 1, 2].map(fresh().play);
    expect([2, 1, 0].map(fresh().play).reverse()).toEqual(inOrder);
  };
  fc.assert(fc.property(anyTables, check), { seed: 6, numRuns: 100 });
});

describe('hand-reader, once seat 2 has had to draw on a Gem', () => {
  /** What seat 1 chooses in turn 4, over several seeds. All earlier moves are forced. */
  function choices(deal, params) {
    const chosen = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const player = playerOf(handReader, params, { players: 3 });
      const choose = (view, random) => {
        const move = player.choose(view, random);
        chosen.add(cardName(move));
        return move;
      };
      seat([{ ...player, choose }, ...dawdlers(2)], {
        deal: explodingSnap.parseDeal(deal, {}),
        seed,
        maxTurns: 4,
      }).play(0);
    }
    return [...chosen].sort();
  }

  // Seat 3 leads with 7G. Seat 1 drew 12G in turn 1, and holds 7W. More Gems than Wands are unseen.
  const THREAT = '7W/3C 4C 6C/7G 9C/1G 12G 11C 8G 9G 10G 8W 9W';

  test('stays with Gems to break the round of seat 3', () => {
    expect(choices(THREAT, { planHand: false })).toEqual(['12G']);
  });

  test('goes by the count of cards with readDraws off, and by lot with forceDraws off', () => {
    expect(choices(THREAT, { planHand: false, readDraws: false })).toEqual(['7W']);
    expect(choices(THREAT, { planHand: false, forceDraws: false })).toEqual(['12G', '7W']);
  });
});
