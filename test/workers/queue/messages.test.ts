import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { Match } from '../../../src/play/match.js';
import { playBatch } from '../../../src/play/play-batch.js';
import { resolveTable } from '../../../src/study/table/resolve-table.js';
import { parseAddress } from '../../../src/workers/queue/address.js';
import { formatJob, formatReply, readJob, readReply } from '../../../src/workers/queue/messages.js';
import { StrategyDirectory } from '../../../src/workers/queue/strategy-directory.js';
import { scratch } from '../../support/cli.js';
import { byteDamage, isClear, valueDamage } from '../../support/damage.js';
import { OBSERVER } from '../../support/processes.js';

const batch = { table: await resolveTable(), from: 10, to: 30, wants: { rows: true, records: true, certificates: 2 } };
const job = { batch, strategyTimeout: 5 };
const reply = { number: 7, worker: 'w', answer: playBatch(await Match.open(batch.table), batch) };

/** What has become of the damaged messages of one test. */
const seen = new Set();
beforeEach(() => seen.clear());

async function clearOr(read, check) {
  let value = null;
  try {
    value = await read();
  } catch (error) {
    expect(isClear(error), error.stack).toBe(true);
    seen.add('refused');
    return;
  }
  await check(value);
  seen.add('read');
}

test('jobs and replies come back as they were sent', () => {
  expect(readJob(JSON.parse(JSON.stringify(formatJob({ coordinator: 'a', number: 1 }, job))))).toEqual(job);
  const read = readReply(formatReply(reply));
  expect({ ...read.answer, rows: new Uint8Array(read.answer.rows) }).toEqual(reply.answer);
});

test('a damaged job is refused clearly, or is one that can be played', async () => {
  const directory = new StrategyDirectory(undefined);
  const sent = formatJob({ coordinator: 'a', number: 1 }, job);
  const check = (damage) =>
    clearOr(
      async () => {
        const table = await directory.localise(readJob(damage(sent)).batch.table);
        return { table, match: await Match.open(table) };
      },
      ({ table, match }) => {
        const result = playBatch(match, { table, from: 0, to: 2, wants: {} });
        // Only play can show that a trait is false.
        const claims = table.entrants.some(({ traits }) => traits.pure || traits.neverCalls);
        if (claims && 'fault' in result) expect(result.fault.what).toMatch(/^declares that it/);
        else expect(result).toHaveProperty('tally.games', 2);
      },
    );
  await fc.assert(fc.asyncProperty(valueDamage, check), { seed: 1, numRuns: 600 });
  expect(seen).toEqual(new Set(['read', 'refused']));
});

test('a damaged reply is refused clearly, or hangs together', async () => {
  const bytes = formatReply(reply);
  const end = bytes.indexOf('\n');
  const inHead = valueDamage.map(
    (damage) => () =>
      Buffer.concat([Buffer.from(JSON.stringify(damage(JSON.parse(bytes.subarray(0, end))))), bytes.subarray(end)]),
  );
  const check = (damage) =>
    clearOr(
      () => readReply(damage(bytes)),
      ({ answer }) =>
        expect([answer.tally.games, answer.records.turns.length, answer.records.seat.length]).toEqual([20, 20, 20]),
    );
  await fc.assert(fc.asyncProperty(fc.oneof(byteDamage, inHead), check), { seed: 2, numRuns: 600 });
  expect(seen).toEqual(new Set(['read', 'refused']));
});

test('a worker follows a link within its folder, but not out of it', async () => {
  const outside = scratch({ 'turns.mjs': OBSERVER });
  const table = await resolveTable({ observer: 'turns.mjs', folder: outside });
  const folder = scratch({ '.data/turns.mjs': OBSERVER });
  symlinkSync(join(outside, 'turns.mjs'), join(folder, 'turns.mjs'));
  symlinkSync(outside, join(folder, 'elsewhere'));
  await expect(new StrategyDirectory(folder).localise(table)).rejects.toThrow('it has no observer "turns.mjs"');
  await expect(new StrategyDirectory(undefined).localise(table)).rejects.toThrow('start it with --strategies');
  symlinkSync('.data/turns.mjs', join(folder, 'linked.mjs'));
  expect((await new StrategyDirectory(folder).localise(table)).observer.path).toMatch(/linked.mjs$/);
});

test('a URL is taken apart, and nothing that is shown of it holds the password', () => {
  expect(parseAddress('rediss://ann:p%40ss@[::1]:7000/2')).toEqual({
    ...{ host: '::1', port: 7000, db: 2, isTls: true, username: 'ann', password: 'p@ss' },
    ...{ shown: 'rediss://[::1]:7000/2', withoutPassword: 'rediss://ann:@[::1]:7000/2' },
  });
  expect(parseAddress('rediss://ann:@[::1]:7000/2').username).toBe('ann');
  expect(parseAddress('redis://word@box')).toMatchObject({
    port: 6379,
    password: 'word',
    withoutPassword: 'redis://box',
  });
  const signs = fc.string({ unit: fc.constantFrom(...'/?#@:%1a []\\'), maxLength: 3 });
  const check = (before, after) => {
    let shown = '';
    try {
      const address = parseAddress(`redis://ann:${before}SECRET${after}@box:1`);
      shown = address.shown + address.withoutPassword;
    } catch (error) {
      expect(isClear(error)).toBe(true);
      shown = error.message;
    }
    expect(shown).not.toMatch(/secret/i);
  };
  fc.assert(fc.property(signs, signs, check), { seed: 3, numRuns: 2000 });
});
