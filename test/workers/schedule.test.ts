import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { EMPTY_TALLY } from '../../src/play/tally.ts';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { Runner } from '../../src/workers/runner.ts';

/** An executor that claims `milliseconds` for each game, and holds back the batches that `isHeld` picks. */
function executorOf(capacity, milliseconds, isHeld = () => false) {
  const executor = { capacity, sent: [], held: [], playing: 0, most: 0 };
  executor.play = async (batch) => {
    const { from, to } = batch;
    executor.sent.push(batch);
    executor.most = Math.max(executor.most, ++executor.playing);
    await (isHeld(batch) ? new Promise((resolve) => executor.held.push(resolve)) : setImmediate());
    executor.playing--;
    return { from, to, tally: EMPTY_TALLY, certificates: [], milliseconds: milliseconds * (to - from) };
  };
  return executor;
}

const table = await resolveTable({ seats: 'fixed' });

test('one slow batch leaves no worker idle, and lets the others get only so far ahead', async () => {
  const executor = executorOf(2, 500, ({ from }) => from === 4);
  const order = [];
  const done = (async () => {
    for await (const { from } of new Runner(executor, {}).batches(table, 0, 100)) order.push(from);
  })();
  for (let i = 0; i < 200; i++) await setImmediate();
  expect([order.length, executor.sent.length]).toEqual([4, 5 + 32]);
  executor.held[0]();
  await done;
  expect(order).toEqual(Array.from({ length: 100 }, (_, i) => i));
  expect(executor.most).toBeLessThanOrEqual(6);
});

test('short tables are played side by side in a few batches each, and long ones two at a time', async () => {
  const play = async (tables, games) => {
    const executor = executorOf(8, 0.002);
    const runner = new Runner(executor, {});
    let [open, most] = [0, 0];
    await runner.map(Array(tables).fill(table), async (one) => {
      most = Math.max(most, ++open);
      await runner.tally(one, 0, games);
      open--;
    });
    return { most, batches: executor.sent.length / tables };
  };
  const short = await play(400, 10_000);
  expect(short.most).toBe(16);
  expect(short.batches).toBeLessThan(5);
  expect((await play(6, 5e6)).most).toBe(2);
});

test('a range that is given up sends only a bounded number of further batches', async () => {
  const executor = executorOf(2, 500, ({ from }) => from >= 4);
  const runner = new Runner(executor, {});
  const stopped = runner.tally(table, 0, 5000).catch((error) => error.exitCode);
  for (let i = 0; i < 50; i++) await setImmediate();
  runner.interrupt();
  expect(await stopped).toBe(130);
  executor.held[1]();
  for (let i = 0; i < 50; i++) await setImmediate();
  expect(executor.sent.length).toBeLessThanOrEqual(5 + 32);
});
