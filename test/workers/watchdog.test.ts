/** @module-tag slow */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { resolveLimits } from '../../src/workers/limits.js';
import { ThreadExecutor } from '../../src/workers/threads/executor.js';
import { culprit, failAndReplay, headline, rarely, replayWords } from '../support/bad-strategies.js';
import { CLI, refuse, scratch, snaplab } from '../support/cli.js';

const TABLE = ['--game', 'exploding-snap', '--players', 3, '--player', 'greedy', '--player', './c.mjs'];
const RUN = ['run', ...TABLE, '--player', 'random', '--workers', 1];
const HANG = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)';
const pause = (ms) => HANG.replace('0, 0)', `0, 0, ${ms})`);

const cellTable = (files, input) => resolveTable({ game: 'exploding-snap', folder: scratch(files), ...input });

describe('a strategy that fails in a game is named, and a replay fails in the same way', () => {
  test.each([
    ['exits', 'process.exit(0)', 'called process.exit(0)'],
    ['throws', 'throw new Error("oops")', 'threw: oops'],
    ['moves illegally', 'return view.top', 'made the illegal move'],
    ['throws from a timer', 'setTimeout(() => { throw new Error("oops"); })', 'behind that threw: oops'],
    ['rejects a promise', 'Promise.reject(new Error("oops"))', 'behind that threw: oops'],
    ['fills typed arrays', 'for (const all = []; ; ) all.push(new Uint8Array(1e7).fill(1))', 'more than 200 MB'],
    ['fills the heap', 'for (const all = []; ; ) all.push(new Array(1e5).fill(0.5))', 'more than 200 MB'],
  ])('%s', async (_, code, what) => {
    const table = await cellTable({ 'c.mjs': culprit({ choose: rarely(code) }) }, { entrants: ['greedy', './c.mjs'] });
    const { message, exitCode } = await failAndReplay(table, { memoryLimit: 200 });
    expect(message).toMatch(/^in game [1-9]\d+, the strategy "culprit" \(entrant 2, seat \d\)/);
    expect([message, exitCode]).toEqual([expect.stringContaining(what), 3]);
  });

  test('gives a time that is NaN', async () => {
    const source = `export default { name: 'nan', family: 'snap', create: () => ({ react: (_, random) => random.chance(0.001) ? NaN : 300 }) };`;
    const table = await cellTable({ 'nan.mjs': source }, { game: 'snap', entrants: ['./nan.mjs', 'ex-gaussian'] });
    expect((await failAndReplay(table)).message).toMatch(/the strategy "nan" .* gave the time NaN/);
  });

  test('loops, by the very command that is printed', () => {
    const cwd = scratch({ 'c.mjs': culprit({ choose: rarely('for (;;);') }) });
    const run = snaplab([...RUN, '--json', '--strategy-timeout', 0.5], { cwd });
    expect(run).toMatchObject({ status: 3, stdout: '' });
    expect(headline(run.stderr)).toMatch(/in game \d+, the strategy "culprit" .* gave no answer within 0.5 seconds/);
    const replay = snaplab(replayWords(run.stderr), { cwd });
    expect([replay.status, headline(replay.stderr)]).toEqual([3, headline(run.stderr)]);
    expect(replay.stdout).toMatch(/^ +3 {2}\S/m);
  });
});

describe('an executor', () => {
  const batch = (table, from, to) => ({ table, from, to, wants: {} });

  async function withExecutor(options, work) {
    const executor = new ThreadExecutor(2, resolveLimits(options, 2));
    await work(executor).finally(() => executor.close());
  }

  test('survives a hang, drops the later batches of that table, and plays others as usual', async () => {
    const bad = await cellTable({ 'c.mjs': culprit({ reset: HANG }) }, { entrants: ['random', './c.mjs'] });
    const good = await resolveTable({ game: 'exploding-snap' });
    await withExecutor({ strategyTimeout: 0.3 }, async (executor) => {
      const before = await executor.play(batch(good, 0, 400));
      const failures = await Promise.all([0, 2, 4, 6, 8].map((from) => executor.play(batch(bad, from, from + 2))));
      expect(failures[0].fault).toMatchObject({ index: 0, seat: 2, timeout: 0.3 });
      expect(failures[4].fault.index).toBeLessThan(8);
      expect((await executor.play(batch(good, 0, 400))).tally).toEqual(before.tally);
    });
  });

  test('blames a slow leak on the strategy that leaks, not on one that only makes garbage', async () => {
    const files = {
      'messy.mjs': culprit({ choose: 'globalThis.last = new Array(2000).fill(0.5)' }),
      'leaky.mjs': culprit({ top: 'const kept = [];', choose: 'kept.push(new Array(2000).fill(0.5))' }),
    };
    const table = await cellTable(files, { entrants: ['./messy.mjs', './leaky.mjs'], seats: 'fixed' });
    await withExecutor({ memoryLimit: 200 }, async (executor) => {
      const { fault } = await executor.play(batch(table, 0, 1e6));
      expect(fault).toMatchObject({ seat: 2, what: expect.stringContaining('more than 200 MB') });
    });
  });

  test('blames an observer that hangs', async () => {
    const source = `export default { name: 'o', measures: { m: '' }, create: () => ({ finish({ index }) { if (index === 5) ${HANG}; return {}; } }) };`;
    const table = await cellTable({ 'o.mjs': source }, { observer: 'o.mjs' });
    await withExecutor({ strategyTimeout: 0.3 }, async (executor) => {
      expect((await executor.play(batch(table, 0, 8))).fault).toMatchObject({ index: 5, seat: 0 });
    });
  });

  test('lets one game last longer than the timeout while each answer is in time', async () => {
    const source = `export default { name: 'slow', family: 'snap', create: () => ({ react() { ${pause(20)}; return Infinity; } }) };`;
    const input = { game: 'snap', entrants: ['./s.mjs'], rules: { ranks: 1 }, seats: 'fixed', maxTurns: 40 };
    const table = await cellTable({ 's.mjs': source }, input);
    await withExecutor({ strategyTimeout: 1 }, async (executor) => {
      expect((await executor.play(batch(table, 0, 1))).milliseconds).toBeGreaterThan(1000);
    });
  });

  test('closes without waiting for a batch that hangs', async () => {
    const table = await cellTable({ 'c.mjs': culprit({ reset: HANG }) }, { entrants: ['./c.mjs'] });
    const executor = new ThreadExecutor(1, resolveLimits({ strategyTimeout: 1e6 }, 1));
    const abandoned = expect(executor.play(batch(table, 0, 2))).rejects.toThrow('interrupted');
    await sleep(500);
    await executor.close();
    await abandoned;
  });
});

describe('a module that fails while it loads', () => {
  const resolve = (parts) =>
    resolveTable({ game: 'exploding-snap', entrants: ['./c.mjs'], folder: scratch({ 'c.mjs': culprit(parts) }) });

  test.each([
    ['at import', { top: 'process.exit(0);' }],
    ['in load', { fields: 'load() { process.exit(0); },' }],
    ['in create', { create: 'process.exit(0);' }],
  ])('by an exit %s', async (_, parts) => {
    const message = expect.stringMatching(/c\.mjs" was being loaded and called process\.exit\(0\)/);
    await expect(resolve(parts)).rejects.toMatchObject({ exitCode: 3, message });
  });

  test('by a promise that never settles', () => {
    const cwd = scratch({ 'c.mjs': culprit({ fields: 'load: () => new Promise(() => {}),' }) });
    const { status, stderr } = snaplab(['replay', ...TABLE, '--strategy-timeout', 1], { cwd });
    expect([status, stderr]).toEqual([3, expect.stringContaining('did not finish within 5 seconds')]);
  });
});

/** Starts a run, and waits until its strategy prints "here". */
async function startRun(parts, flags) {
  const child = spawn(process.execPath, [CLI, ...RUN, ...flags].map(String), {
    cwd: scratch({ 'c.mjs': culprit(parts) }),
  });
  const exited = once(child, 'exit');
  await Promise.race([once(child.stderr, 'data'), exited]);
  return { child, exited };
}

test('time in which the process was suspended is not held against a strategy', async () => {
  const parts = {
    top: 'let first = true;',
    reset: `if (first) { console.log('here'); for (let i = 0; i < 4; i++) ${pause(100)}; } first = false;`,
  };
  const { child, exited } = await startRun(parts, ['--games', 30, '--strategy-timeout', 1.5]);
  await sleep(100);
  child.kill('SIGSTOP');
  await sleep(2000);
  child.kill('SIGCONT');
  expect(await exited).toEqual([0, null]);
});

test('Ctrl-C ends a run whose strategy hangs', async () => {
  const { child, exited } = await startRun(
    { top: 'import { writeSync } from "node:fs";', choose: `writeSync(2, 'here'); ${HANG}` },
    ['--strategy-timeout', 1e6],
  );
  child.kill('SIGINT');
  expect(await exited).toEqual([130, null]);
});

test("a strategy's output goes to stderr, and only so much of it", () => {
  const parts = {
    top: 'console.log("loaded");',
    choose: 'console.log(view.hand()); process.stdout.write("x".repeat(1000))',
  };
  const { status, stdout, stderr } = snaplab([...RUN, '--games', 3000, '--json'], {
    cwd: scratch({ 'c.mjs': culprit(parts) }),
  });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).table.players).toBe(3);
  expect(stderr).toMatch(/^loaded\n[\s\S]*is dropped/);
  expect(stderr.length).toBeLessThan(101_000);
});

test('bad limits are refused', () => {
  for (const value of ['soon', '0']) expect(refuse(['run', `--strategy-timeout=${value}`])).toContain('in seconds');
  expect(refuse(['run'], { env: { ...process.env, SNAPLAB_MEMORY_MB: 'lots' } })).toContain('SNAPLAB_MEMORY_MB');
});
