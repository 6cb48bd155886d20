import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveOptions } from '../../src/base/options.js';
import { findGame } from '../../src/games/index.js';
import { Seating } from '../../src/players/seating.js';
import { PileMemory } from '../../strategies/lib/pile-memory.js';
import { mean, playerOf, write, zOfShare } from './support.js';

const file = write('times.csv', 'rt\n380\n450\n520\n650\n');
const NO_TRAITS = { pure: false, neverCalls: false, cheats: false };
const STEADY = { sigma: 0, tau: 0 };

/** A real engine. An entrant is [strategy, parameters], or a player. `play` returns a game's winner and events. */
async function tableOf(entrants, { game: name = 'snap', rules: given = {}, deal, maxTurns = 2000, watch = true } = {}) {
  const game = findGame(name);
  const players = entrants.length;
  const rules = game.resolveRules(resolveOptions(game.ruleOptions, Object.entries(given), 'rule'), players, null);
  const contestants = [];
  for (const entrant of entrants) {
    const player = Array.isArray(entrant) ? await playerOf(entrant[0], entrant[1], rules) : entrant;
    contestants.push({ player, traits: NO_TRAITS });
  }
  const seating = new Seating('1', contestants, 1);
  const engine = game.createEngine({ players, rules, maxTurns }, seating);
  if (deal) engine.deal = game.parseDeal(deal, rules);
  return (index) => {
    const events = [];
    if (watch) engine.listener = { event: (event) => events.push(event) };
    engine.playGame(index);
    return {
      winner: engine.state.winner,
      turns: engine.turns,
      events,
      races: events.filter(({ type }) => type === 'race'),
    };
  };
}

function games(play, count) {
  return Array.from({ length: count }, (_, index) => play(index));
}

/** Seat 1's share of the games that somebody won. */
async function shareOfWins(entrants, count, options = {}) {
  const won = games(await tableOf(entrants, { ...options, watch: false }), count).filter(({ winner }) => winner > 0);
  return mean(won.map(({ winner }) => Number(winner === 1)));
}

describe.each([
  ['ex-gaussian', {}],
  ['lognormal', {}],
  ['mixture', { early: 0 }],
  ['shifted-wald', {}],
  ['diffusion', { threshold: 3, drift: 12 }],
  ['empirical', { file }],
  ['card-counter', {}],
  ['age-11', {}],
])('effects on %s', (name, base) => {
  /** Seat 1 never wins a race, so the same game is played with any effect, and its times can be compared. */
  async function racesWith(effects) {
    const seen = [];
    const sharp = {
      react(view) {
        seen.push({ turn: view.turn, piles: view.pilesShowing });
        return 0;
      },
    };
    const silent = { react: () => Infinity };
    const options = { rules: { turnMs: 1e6, tieMs: 0 }, maxTurns: 80 };
    const { races, events } = (await tableOf([[name, { ...base, ...effects }], sharp, silent, silent], options))(0);
    const turners = new Map(events.filter(({ type }) => type === 'flip').map(({ turn, seat }) => [turn, seat]));
    return races.map(({ calls }, i) => ({ ...seen[i], ms: calls[0], own: turners.get(seen[i].turn) === 1 }));
  }

  test.each([
    [{ ownCard: 70 }, ({ own }) => (own ? 70 : 0)],
    [{ perPile: 25 }, ({ piles }) => 25 * (piles - 2)],
    [{ fatigue: 80, fatigueTurns: 30 }, ({ turn }) => 80 - 80 / 2 ** (turn / 30)],
  ])('%j adds what it says', async (effects, added) => {
    const plain = await racesWith({});
    expect(new Set(plain.map(added)).size).toBeGreaterThan(1);
    expect((await racesWith(effects)).map(({ ms }) => ms)).toEqual(
      plain.map((race) => expect.closeTo(race.ms + added(race), 6)),
    );
  });

  test('miss is the share of races without a call', async () => {
    const play = await tableOf([[name, { ...base, miss: 0.3 }], ['ex-gaussian']], { rules: { turnMs: 1e6 } });
    const races = games(play, 40).flatMap((game) => game.races);
    expect(zOfShare(races.filter(({ calls }) => calls[0] === null).length, races.length, 0.3)).toBeLessThan(4);
  });

  test('wrong calls come at their rate', async () => {
    const [params, rate] =
      name === 'diffusion' ? [{ drift: 4, threshold: 0.5 }, 1 / (1 + Math.exp(4))] : [{ falseCall: 0.02 }, 0.02];
    const played = games(await tableOf([[name, { ...base, ...params }], ['ex-gaussian']]), 100);
    const looks = played.reduce(
      (sum, { turns, races }) => sum + turns - new Set(races.map(({ turn }) => turn)).size,
      0,
    );
    const wrong = played.flatMap(({ events }) => events.filter(({ type }) => type === 'wrong-call'));
    expect(zOfShare(wrong.length, looks, rate)).toBeLessThan(4);
  });
});

test('the best diffusion threshold is neither hasty nor cautious', async () => {
  const shares = [];
  for (const threshold of [0.1, 0.4, 1.2])
    shares.push(
      await shareOfWins(
        [
          ['diffusion', { threshold }],
          ['diffusion', { threshold: 0.8 }],
        ],
        500,
      ),
    );
  const [hasty, middling, cautious] = shares;
  expect(middling).toBeGreaterThan(0.85);
  expect(Math.max(hasty, cautious)).toBeLessThan(0.3);
});

describe('card-counter', () => {
  const slow = ['fixed', { ms: 900 }];

  test.each([
    ['a new card', 'snap', 'A 2/3 2', [400]],
    ['a card that comes round again', 'snap', 'A 2 3/3 A', [200]],
    ['a new card turned together with a known one', 'speed-snap', 'A 2 3/3 A', [400]],
    ['two known cards turned together', 'speed-snap', 'A 2 3/4 A', [200]],
    ['a new card, then one from the pile it won', 'easy-snap', 'A 5/A 2 A 7', [400, 200]],
  ])('calls on %s', async (_name, game, deal, expected) => {
    const play = await tableOf([['card-counter', STEADY], slow], { game, deal });
    // The second game would be foreseen from its first card if the first were remembered.
    for (const { races } of games(play, 2))
      expect(races.slice(0, expected.length).map(({ calls }) => calls[0])).toEqual(expected);
  });

  test('is never early when it memorises nothing', async () => {
    const play = await tableOf([['card-counter', { ...STEADY, recall: 0 }], slow]);
    expect(new Set(games(play, 10).flatMap(({ races }) => races.map(({ calls }) => calls[0])))).toEqual(new Set([400]));
  });

  test('wins by memory, and shuffling takes that away', async () => {
    const entrants = [['card-counter'], ['ex-gaussian']];
    expect(await shareOfWins(entrants, 400)).toBeGreaterThan(0.9);
    const shuffled = await shareOfWins(entrants, 400, { rules: { overturn: 'shuffled', pickup: 'shuffled' } });
    expect(Math.abs(shuffled - 0.5)).toBeLessThan(0.1);
  });

  test('never predicts a wrong card, and without shuffles is surprised by each card once at most', async () => {
    const order = fc.constantFrom('in-order', 'shuffled');
    const shared = {
      ranks: fc.integer({ min: 3, max: 8 }),
      pickup: order,
      penalty: fc.nat(3),
      tieMs: fc.constantFrom(0, 60),
      ties: fc.constantFrom('pool', 'random'),
    };
    const piles = {
      overturn: order,
      overturnWhen: fc.constantFrom('next-turn', 'at-once'),
      poolWin: fc.constantFrom('pool', 'pool-and-pile'),
    };
    const table = fc.oneof(
      fc.record({ game: fc.constantFrom('snap', 'speed-snap'), rules: fc.record({ ...shared, ...piles }) }),
      fc.record({ game: fc.constant('easy-snap'), rules: fc.record(shared) }),
    );
    const total = { right: 0, wrong: 0 };
    const types = new Set();
    await fc.assert(
      fc.asyncProperty(table, fc.integer({ min: 1, max: 4 }), async ({ game, rules }, rivals) => {
        let memory = null;
        let surprises = 0;
        const spy = {
          reset(view) {
            memory = new PileMemory(view);
            surprises = 0;
          },
          observe(event, view) {
            types.add(event.type);
            if (event.type === 'flip' && memory.next(event.seat) === 0) surprises++;
            else if (event.type === 'flip') total[memory.next(event.seat) === event.rank ? 'right' : 'wrong']++;
            memory.follow(event, view);
          },
          react: (_view, random) => 400 + 150 * random.float(),
        };
        const others = new Array(rivals).fill(['ex-gaussian', { falseCall: 0.03, miss: 0.2 }]);
        const play = await tableOf([spy, ...others], {
          game,
          rules: { ...rules, decks: 1 },
          maxTurns: 300,
          watch: false,
        });
        for (let index = 0; index < 4; index++) {
          play(index);
          expect(total.wrong).toBe(0);
          if (rules.pickup !== 'shuffled' && rules.overturn !== 'shuffled')
            expect(surprises).toBeLessThanOrEqual(4 * rules.ranks);
        }
      }),
      { seed: 1, numRuns: 400 },
    );
    expect(total.right).toBeGreaterThan(20_000);
    expect([...types]).toEqual(expect.arrayContaining(['overturn', 'take', 'to-pool', 'pay', 'out']));
  });
});
