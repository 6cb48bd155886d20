import { createHash } from 'node:crypto';
import { Beliefs, CARD_NAMES, cardName, DRAW, Random, World } from 'snaplab/strategy';
import { expect, test } from 'vitest';
import { explodingSnap } from '../../src/games/exploding-snap/index.js';
import { dawdler, dawdlers, handsIn, rulesWith, seat } from './table.js';

const card = (name) => CARD_NAMES.indexOf(name);
const names = (world) => handsIn(world).map((hand) => hand.map(cardName).join(' '));
const DEAL = '2G 3G 9C/4G 7W/1G 8S 6S';

/** Calls `use` at seat 1's first choice, with a world that holds the true hands. */
function atFirstChoice(use, deal = DEAL, rules = rulesWith()) {
  let used = false;
  const choose = (view) => {
    used = true;
    use(
      new World(view).arrange(view, (other) => view.peek(other)),
      view,
    );
    return view.move(0);
  };
  seat([{ choose }, dawdler], { deal: explodingSnap.parseDeal(deal, {}), rules, maxTurns: 1, cheats: true }).play(0);
  expect(used).toBe(true);
}

test('a world plays a round out by the rules, and leaves the real game and its copies alone', () => {
  atFirstChoice((world, view) => {
    const random = Random.of(1);
    const copy = new World(view).copyFrom(world);
    world.step(card('2G'), random);
    expect([world.mover, world.turn, world.view(1).leader, world.moves()]).toEqual([2, 2, 1, [card('4G')]]);
    world.step(card('4G'), random);
    world.step(card('3G'), random);
    expect([world.winner, world.moves(), names(world)]).toEqual([1, [], ['9C', '7W']]);
    expect([copy.winner, names(copy), view.handSize(1)]).toEqual([0, ['9C 2G 3G', '7W 4G'], 3]);
  });
});

test('the order of the real stock does not reach a world', () => {
  atFirstChoice((world, view) => {
    const drawn = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const copy = new World(view).copyFrom(world);
      copy.step(card('2G'), Random.of(seed));
      expect(copy.moves()).toEqual([DRAW]);
      copy.step(DRAW, Random.of(seed));
      drawn.add(names(copy)[1]);
    }
    expect([...drawn].sort()).toEqual(['6S 7W', '8S 7W']);
  }, '2G 3G/7W/1G 8S 6S');
});

test('a playout gives the winner, or 0 when its turns run out', () => {
  atFirstChoice((world) => {
    expect([world.playOut(dawdler, Random.of(1), 2), world.turn]).toEqual([0, 3]);
    expect(world.playOut(dawdler, Random.of(1))).toBe(1);
  });
});

test("a world follows the table's rule options", () => {
  atFirstChoice((world) => expect(world.moves()).toContain(DRAW), DEAL, rulesWith({ mustPlay: false }));
});

test('misuse is named', () => {
  atFirstChoice((world, view) => {
    const random = Random.of(1);
    expect(() => world.step(card('9C'), random)).toThrow(/not one of world.moves/);
    expect(() => world.view(3)).toThrow(/seats count from 1 to 2/);
    expect(() => new World(view).playOut(dawdler, random)).toThrow(/empty world/);
    expect(() => new World({ players: 3, rules: view.rules }).copyFrom(world)).toThrow(/for 3 players/);
    expect(() => new World(view).arrange(world.view(2), () => [])).toThrow(/not to move/);
    expect(() => world.arrange(view, () => [card('4G')])).toThrow(/1 cards for seat 2, who holds 2/);
    expect(() => world.arrange(view, () => [card('4G'), card('2G')])).toThrow(/no such card is unseen/);
  });
});

test('thousands of worlds each keep their position', () => {
  atFirstChoice((world, view) => {
    const play = (copy, seed) => [copy.playOut(dawdler, Random.of(seed), 4), handsIn(copy)];
    const worlds = [world];
    while (worlds.length < 2500) worlds.push(new World(view).copyFrom(worlds[worlds.length >> 1]));
    const spare = new World(view);
    const played = worlds.slice(1).map((copy, i) => play(copy, i % 7));
    const expected = Array.from({ length: 7 }, (_, seed) => play(spare.copyFrom(world), seed));
    expect(played.filter((result, i) => String(result) !== String(expected[i % 7]))).toEqual([]);
  });
});

test('a world takes beliefs of a user’s own making, and refuses cards that cannot be', () => {
  atFirstChoice((world, view) => {
    const beliefsIn = (cards) => ({ view, deal: () => ({ count: 4, cards, holder: (i) => (i < 2 ? 2 : 0) }) });
    world.sample(beliefsIn(['8S', '6S', '4G', '7W'].map(card)), Random.of(1));
    expect(names(world)[1]).toBe('6S 8S');
    expect(() => world.sample(beliefsIn([200, 1, 2, 3]), Random.of(1))).toThrow(/no such card is unseen/);
    const hugePile = new Proxy(view, {
      get: (own, key) => (key === 'pileSize' ? 500 : (own[key]?.bind?.(own) ?? own[key])),
    });
    expect(() => world.arrange(hugePile, () => [])).toThrow(/not those of one pack/);
    expect(() => new World({ players: 16, rules: view.rules })).toThrow(/a table has 2 to 15/);
  });
});

test('worlds are sampled and played with the draws of release 0.1.0', () => {
  const hash = createHash('sha256');
  const tables = [
    [3, {}],
    [12, { afterDraw: 'until-playable', faceMatch: 'suit-only', resetCardWins: false }],
    [2, { handSize: 35, mustPlay: false, dervishWins: false }],
    [15, { afterDraw: 'play', refillBreaksRound: false }],
  ];
  for (const [players, changes] of tables) {
    const rules = rulesWith(changes);
    const [beliefs, world] = [new Beliefs({ passedOver: 0.5 }), new World({ players, rules })];
    const choose = (view, random) => {
      const winner = world.sample(beliefs, random).playOut(dawdler, random, 150);
      hash.update(JSON.stringify([winner, world.turn, world.mover, world.moves(), handsIn(world), world.stock()]));
      return dawdler.choose(view, random);
    };
    const player = { reset: (view) => beliefs.reset(view), observe: (event) => beliefs.observe(event), choose };
    const { play } = seat([player, ...dawdlers(players - 1)], { rules, maxTurns: 150 });
    for (let index = 0; index < 6; index++) play(index);
  }
  expect(hash.digest('hex').slice(0, 16)).toBe('ab7eba764fb33f68');
});
