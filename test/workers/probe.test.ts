import { describe, expect, test } from 'vitest';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { checkDeterminism } from '../../src/workers/check-determinism.js';
import { culprit } from '../support/bad-strategies.js';
import { scratch, snaplab } from '../support/cli.js';

const pick = (number) => `return view.move(Math.floor(${number}) % view.moveCount)`;

async function vet(source, { files = {}, file = 'c.mjs', game = 'exploding-snap' } = {}) {
  const folder = scratch({ [file]: source, ...files });
  const warnings = [];
  const others = game === 'snap' ? 'fixed:ms=100' : 'greedy';
  const table = await resolveTable({ game, entrants: [others, `./${file}`], folder });
  await checkDeterminism(table, { onWarning: (warning) => warnings.push(warning) });
  return warnings;
}

describe('the probe stops', () => {
  test.each([
    ['Math.random', { choose: pick('Math.random() * 60') }, 'uses Math.random'],
    [
      'Math.random kept from import',
      { top: 'const { random: r } = Math;', choose: pick('r() * 60') },
      'uses Math.random',
    ],
    ['a rare use of Math.random', { choose: 'if (Math.random() < 1e-6) return view.move(0)' }, 'uses Math.random'],
    [
      'Math.random that does not reach the play',
      { choose: 'if (Math.random() < 0.01) console.log(1)' },
      'uses Math.random',
    ],
    ['crypto', { top: 'import { randomInt } from "node:crypto";', choose: pick('randomInt(60)') }, 'uses crypto'],
    ['web crypto', { choose: pick('crypto.getRandomValues(new Uint8Array(1))[0]') }, 'uses crypto'],
    ['the date', { choose: pick('new Date().getTime()') }, 'reads the clock'],
    [
      'a budget in time',
      { choose: `let n = 0; for (const end = performance.now() + 0.2; performance.now() < end; ) n++; ${pick('n')}` },
      'reads the clock',
    ],
    ['state in the player', { create: 'let n = 0;', choose: pick('n++') }, 'carries state'],
    ['state in the module', { top: 'let games = 0;', reset: 'games++', choose: pick('games') }, 'carries state'],
    [
      'a cache of random answers',
      { top: 'const seen = {};', choose: pick('seen[view.top] ??= random.below(60)') },
      'carries state',
    ],
    [
      'a pure player that remembers',
      { fields: 'pure: true,', create: 'let n;', reset: 'n = 0', choose: pick('n++') },
      'declares that it is pure',
    ],
  ])('%s', async (_, parts, message) => {
    const found = { exitCode: 3, entrant: 2, message: expect.stringContaining(message) };
    await expect(vet(culprit(parts))).rejects.toMatchObject(found);
  });

  test.each([
    ['memo.mjs', 'export const seen = {};'],
    ['memo.cjs', 'exports.seen = {};'],
  ])('state that settles down, in the imported file %s', async (file, text) => {
    const source = culprit({
      top: `import { seen } from './${file}';`,
      choose: pick('seen[view.top] ??= random.below(60)'),
    });
    await expect(vet(source, { files: { [file]: text } })).rejects.toThrow('carries state');
  });

  test('a seed from Math.random at import, even one that only a late turn uses', async () => {
    const source = culprit({ top: 'const s = Math.random() * 1e9;', choose: `if (view.turn > 9000) ${pick('s')}` });
    await expect(vet(source)).rejects.toThrow(/cannot load the strategy .* uses Math.random/);
  });

  test('a player that "never calls" and calls, though it never wins a race', async () => {
    const source = `export default { name: 'shy', family: 'snap', neverCalls: true, create: () => ({ react: () => 900 }) };`;
    await expect(vet(source, { game: 'snap' })).rejects.toThrow(
      'declares that it never calls, but called after 900 ms',
    );
  });

  test('a run, with exit code 3 and no result', { tags: ['slow'] }, () => {
    const cwd = scratch({ 'c.mjs': culprit({ choose: pick('Math.random() * 60') }) });
    const run = snaplab(['run', '--game', 'exploding-snap', '--player', './c.mjs'], { cwd });
    expect(run).toMatchObject({ status: 3, stdout: '', stderr: expect.stringContaining('uses Math.random') });
  });
});

describe('the probe lets pass', () => {
  test.each([
    ['a memo cache', { top: 'const memo = {};', choose: pick('memo[view.top] ??= view.top * 7') }],
    [
      'timing for a log line',
      { choose: 'const t = Date.now(); console.log(new Date(), performance.now(), Date.now() - t)' },
    ],
    ['memory that reset clears', { create: 'let n;', reset: 'n = 0', choose: pick('n++') }],
    [
      'a pure player that notes its seat',
      { fields: 'pure: true,', create: 'let s;', reset: 's = view.seat', choose: pick('s') },
    ],
    ['a throw, which the run will meet in its own order', { choose: 'throw new Error("oops")' }],
  ])('%s', async (_, parts) => {
    expect(await vet(culprit(parts))).toEqual([]);
  });
});

test('a failed probe is reported for each table in its own terms', async () => {
  const folder = scratch({ 'bad.mjs': culprit({ choose: pick('Math.random() * 60') }), 'good.mjs': culprit({}) });
  const options = {};
  const entrantAtFault = async (entrants) =>
    checkDeterminism(await resolveTable({ game: 'exploding-snap', entrants, folder }), options).catch(
      (error) => error.entrant,
    );
  const tables = [
    ['./good.mjs', './bad.mjs'],
    ['./bad.mjs', 'random'],
    ['./good.mjs', 'random'],
  ];
  expect(await Promise.all(tables.map(entrantAtFault))).toEqual([2, 1, undefined]);
});
