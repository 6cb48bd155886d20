import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtInNames } from '../../src/plugins/strategy.js';
import { defineStrategy } from '../../src/strategy.js';
import { checkStrategy } from '../../src/study/check-strategy.js';
import { culprit } from '../support/bad-strategies.js';
import { ROOT, scratch } from '../support/cli.js';
import { randomPolicy } from '../support/policies.js';

const folder = scratch({
  'net.json': JSON.stringify(randomPolicy('move-features', 1, [42, 1])),
  'times.csv': 'rt_ms\n310\n380\n420\n455\n510\n640\n720\n395\n430\n505\n',
});

/** What a built-in needs in order to run, or to run quickly. */
const NEEDS = {
  empirical: { params: { file: 'times.csv' } },
  policy: { params: { file: 'net.json' } },
  ismcts: { params: { iterations: 8 } },
  'monte-carlo': { params: { samples: 1 } },
  clairvoyant: { params: { iterations: 8 } },
  exec: {
    params: { cmd: `python3 "${join(ROOT, 'examples/strategies/bot.py')}"` },
    only: ({ players, rules }) => players === 3 && (rules.mustPlay === false || rules.ranks === 3),
  },
};

test.each(builtInNames())('the built-in %s keeps the contract', async (name) => {
  const report = await checkStrategy(name, { deals: 1, folder, ...NEEDS[name] });
  expect(report.answers).toBeGreaterThan(report.tables);
});

describe('the contract test finds', () => {
  const check = (parts, options = {}) =>
    checkStrategy('./c.mjs', { folder: scratch({ 'c.mjs': culprit(parts) }), ...options });
  const object = (choose, traits = {}) =>
    defineStrategy({ name: 'mine', description: '', family: 'exploding-snap', create: () => ({ choose }), ...traits });

  test('a fault that only one rule brings out, and gives its replay command', async () => {
    await expect(
      check({ choose: 'return view.hand().find((card) => view.moves().includes(card) && view.rules.mustPlay)' }),
    ).rejects.toThrow(/illegal move undefined[\s\S]*snaplab replay .*--rule mustPlay=false/);
  });

  test('a fault in the last seat of the largest table, unless that table is left out', async () => {
    const parts = { choose: 'if (view.seat === 15) return -1', reset: 'if (view.seat === 15) throw new Error("far")' };
    await expect(check(parts)).rejects.toThrow('seat 15) threw: far');
    expect((await check(parts, { only: ({ players }) => players < 15 })).tables).toBeGreaterThan(10);
  });

  test('a hang', async () => {
    await expect(check({ choose: 'for (;;);' }, { strategyTimeout: 0.2 })).rejects.toThrow('gave no answer');
  });

  test('faults in a strategy that is given as an object, and puts Math.random back', async () => {
    const { random } = Math;
    const gambler = object((view) => view.move(Math.floor(Math.random() * view.moveCount)));
    await expect(checkStrategy(gambler)).rejects.toThrow('uses Math.random');
    await expect(checkStrategy(object((view) => view.peek(1)[0]))).rejects.toThrow('without declaring "cheats');
    await expect(checkStrategy(object((view, r) => view.move(r.below(2)), { pure: true }))).rejects.toThrow('pure');
    expect((await checkStrategy(object((view) => view.move(0), { pure: true }))).games).toBeGreaterThan(100);
    expect(Math.random).toBe(random);
  });

  test('a strategy that plays no game', async () => {
    await expect(checkStrategy(object(() => 0, { family: 'poker' }))).rejects.toThrow('never asked anything');
  });
});
