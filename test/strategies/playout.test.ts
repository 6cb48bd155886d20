import fc from 'fast-check';
import { Beliefs, Playout, Random, World } from 'snaplab/strategy';
import { expect, test } from 'vitest';
import { CALIBRATED, MoveJudge, winningMove } from '../../strategies/lib/move-judge.js';
import { anyTables, dawdler, dawdlers, rulesWith, seat } from './table.js';

const LUCK_KEY = { k0: 0x452821e6, k1: 0x38d01377, k2: 0x34e90c6c, k3: 0x3f84d5b5 };

function streamOf(luck, number) {
  const random = new Random();
  random.rekey(LUCK_KEY, luck, number);
  return random;
}

/** The policy of a `Playout`, made from the judge's own module. */
function plainPolicy(searcher, luck, weights) {
  const judge = new MoveJudge(weights, null);
  return {
    choose(view) {
      const lots = streamOf(luck, 1 + (view.turn & 127));
      if (view.seat === searcher) return judge.choose(view, lots);
      const win = winningMove(view);
      return win >= 0 ? win : view.move(lots.below(view.moveCount));
    },
  };
}

const describeView = (view) =>
  JSON.stringify([
    view.seat,
    view.turn,
    view.top,
    view.leader,
    view.stockSize,
    view.moves(),
    view.peek(1),
    view.peek(2),
  ]);

test('a playout is a world played out by the judge and by greedy, under all rules', () => {
  const winners = new Set();
  const check = (table) => {
    // Weights that differ from each other show a mix-up, and equal ones make ties.
    const weights = table.seed % 4 === 0 ? { ...CALIBRATED, keepRestart: 0, cover: 0, round: 0 } : CALIBRATED;
    const [beliefs, world, playout] = [new Beliefs(), new World(table), new Playout(table, weights)];
    const choose = (view, random) => {
      const luck = random.int32() >>> 0;
      const [policy, draws] = [plainPolicy(view.seat, luck, weights), streamOf(luck, 0)];
      playout.start(world.sample(beliefs, random), luck);
      const move = playout.suggest();
      expect(move).toBe(policy.choose(world.view()));
      playout.step(move);
      world.step(move, draws);
      const turns = [0, 1, 7, 200][luck % 4];
      const winner = playout.finish(turns);
      expect(winner).toBe(world.playOut(policy, draws, turns));
      expect(describeView(playout.view())).toBe(describeView(world.view()));
      winners.add(winner);
      return dawdler.choose(view, random);
    };
    const player = { reset: (view) => beliefs.reset(view), observe: (event) => beliefs.observe(event), choose };
    seat([player, ...dawdlers(table.players - 1)], table).play(table.seed % table.players);
  };
  fc.assert(fc.property(anyTables, check), { seed: 6, numRuns: 300 });
  expect(winners.size).toBeGreaterThan(8);
});

test('a playout needs a position', () => {
  const table = { players: 2, rules: rulesWith() };
  const playout = new Playout(table, CALIBRATED);
  expect(() => playout.finish()).toThrow(/empty world/);
  expect(() => playout.start(new World(table), 1)).toThrow(/empty world/);
  expect(() => playout.step(0)).toThrow(/not one of world.moves/);
});
