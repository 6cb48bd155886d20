/** @module-tag slow */
import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseShard, shardRange } from '../../src/store/shard.js';
import { experiment } from '../../src/study/experiment/experiment.js';
import { merge } from '../../src/study/merge.js';
import { run } from '../../src/study/run.js';
import { refuse, scratch, succeed } from '../support/cli.js';
import { fingerprint, OBSERVER, stoppedAfter } from '../support/processes.js';

const RUN = { games: 1000, players: 3, perGame: true, certificates: 60, workers: 1 };

async function shardsOf(job, count) {
  const root = scratch();
  const folders = Array.from({ length: count }, (_, i) => join(root, `s${i + 1}`));
  for (const [i, out] of folders.entries()) await job({ out, shard: `${i + 1}/${count}` });
  return folders;
}

async function wholeOf(job) {
  const out = scratch();
  await job({ out });
  return out;
}

test('merged shards are the bytes of the unsharded run, with no need of its modules, and can be extended', async () => {
  const folder = scratch({ 'turns.mjs': OBSERVER });
  const job = (options) => run({ ...RUN, observer: 'turns.mjs', folder, ...options });
  const [whole, longer] = [await wholeOf(job), await wholeOf((options) => job({ ...options, games: 1500 }))];
  const shards = await shardsOf(job, 2);
  expect(readFileSync(join(whole, 'endless.jsonl'), 'utf8').split('\n')).toHaveLength(61);
  rmSync(join(folder, 'turns.mjs'));
  const out = scratch();
  expect(JSON.parse(succeed(['merge', ...shards.toReversed(), '--out', out, '--json'])).summary.games).toBe(1002);
  expect(fingerprint(out)).toEqual(fingerprint(whole));
  writeFileSync(join(folder, 'turns.mjs'), OBSERVER);
  await job({ out, games: 1500, resume: true });
  expect(fingerprint(out)).toEqual(fingerprint(longer));
});

test('merged shards are the bytes of the unsharded experiment', async () => {
  const file = { games: 300, axes: { game: ['snap', 'exploding-snap', 'beggar-my-neighbour'], seed: ['a', 'b'] } };
  const job = (options) => experiment(file, { workers: 1, ...options });
  const out = scratch();
  await merge(await shardsOf(job, 3), { out });
  expect(fingerprint(out)).toEqual(fingerprint(await wholeOf(job)));
  const precise = { precision: { measure: 'turns_mean', within: 10 } };
  await expect(experiment(precise, { out: scratch(), shard: '1/2' })).rejects.toThrow('precision');
});

test('shards of other releases merge, under the name of the latest', async () => {
  const job = (options) => run({ ...RUN, games: 100, ...options });
  const [shards, whole, out] = [await shardsOf(job, 2), await wholeOf(job), scratch()];
  const backdate = (folder) => {
    const path = join(folder, 'run.json');
    writeFileSync(path, readFileSync(path, 'utf8').replace(/(?<="snaplab_version": ")[^"]+/, '0.0.1'));
  };
  backdate(shards[0]);
  const mixed = scratch();
  await merge(shards, { out: mixed });
  expect(fingerprint(mixed)).toEqual(fingerprint(whole));
  [shards[1], whole].forEach(backdate);
  await merge(shards, { out });
  expect(fingerprint(out)).toEqual(fingerprint(whole));
});

test('a shard resumes, and does not pass for a whole run', async () => {
  const [, second] = await shardsOf((options) => run({ ...RUN, ...options }), 2);
  const out = scratch();
  await expect(run({ ...RUN, out, shard: '2/2', ...stoppedAfter(10) })).rejects.toThrow('interrupted');
  await expect(merge([out], { out: scratch() })).rejects.toThrow('is unfinished');
  await run({ ...RUN, out, shard: '2/2', resume: true });
  expect(fingerprint(out)).toEqual(fingerprint(second));
  expect(Object.keys(fingerprint(out)).sort()).toEqual([
    'run.json',
    'shard-endless.jsonl',
    'shard-games.csv',
    'tallies.jsonl',
  ]);
  expect(refuse(['replay', out, '--index', 0])).toContain('holds only shard 2/2');
});

test('merge names what is missing, doubled, foreign or damaged, and writes nothing', async () => {
  const job = (options) => run({ ...RUN, games: 100, ...options });
  const [a, b, c] = await shardsOf(job, 3);
  const [otherSeed, otherCount, copy, cut, torn] = Array.from({ length: 5 }, () => scratch());
  await job({ out: otherSeed, shard: '2/3', seed: 9 });
  await job({ out: otherCount, shard: '2/4' });
  for (const folder of [copy, cut, torn]) cpSync(b, folder, { recursive: true });
  truncateSync(join(cut, 'shard-games.csv'), 200);
  truncateSync(join(torn, 'tallies.jsonl'), 200);
  const out = join(scratch(), 'out');
  for (const [folders, words] of [
    [[a, c], 'shard 2/3 is missing'],
    [[b], 'shards 1/3 and 3/3 are missing'],
    [[a, b, copy, c], `shard 2/3 is doubled, in "${b}" and "${copy}"`],
    [
      [otherSeed, a, c],
      `"${otherSeed}" is from another run than "${a}" (seed was "1" and is now "9"); shard 2/3 is missing`,
    ],
    [[a, b, c, otherCount], 'one of 4 shards, not of 3'],
    [[a, cut, c], `${cut}/shard-games.csv" has changed`],
    [[a, torn, c], `${torn}/tallies.jsonl" is damaged`],
    [[await wholeOf(job)], 'a whole run, not a shard'],
  ]) {
    await expect(merge(folders, { out })).rejects.toThrow(words);
    expect(fingerprint(out)).toBeNull();
  }
  await expect(merge([a, b, c], { out: a, force: true })).rejects.toThrow('is one of the shards');
});

test('shares cover every game once, in whole deals, up to the limit on games', () => {
  const units = fc.integer({ min: 100_000, max: 125_000_000_000 });
  const shards = fc
    .integer({ min: 2, max: 100_000 })
    .chain((count) => fc.tuple(fc.integer({ min: 2, max: count }), fc.constant(count)));
  const covers = (deals, [index, count]) => {
    const share = (k) => shardRange({ index: k, count }, { seats: 'rotate', players: 8 }, 0, deals * 8);
    const [from, to] = share(index);
    expect([share(1)[0], share(index - 1)[1], share(count)[1], from % 8]).toEqual([0, from, deals * 8, 0]);
    expect(Math.abs((to - from) / 8 - deals / count)).toBeLessThan(1);
  };
  fc.assert(fc.property(units, shards, covers), { seed: 1 });
});

test('bad shards are refused', async () => {
  for (const text of ['0/4', '5/4', '1', '1/0', '-1/2', '1.5/2', '1/2/3', '', '1/100001']) {
    expect(() => parseShard(text)).toThrow('--shard must be K/N');
  }
  await expect(run({ shard: '1/2' })).rejects.toThrow('add --out');
  await expect(run({ games: 4, shard: '1/3', out: scratch() })).rejects.toThrow('cannot be split into 3 shards');
});
