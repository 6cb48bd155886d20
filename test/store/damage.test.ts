/** @module-tag slow */
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { EMPTY_TALLY, mergeTallies } from '../../src/play/tally.js';
import { formatSegment, readSegment, scanTallies, TALLIES_HEADER } from '../../src/store/tally-file.js';
import { merge } from '../../src/study/merge.js';
import { run } from '../../src/study/run.js';
import { scratch } from '../support/cli.js';
import { byteDamage, isClear, valueDamage } from '../support/damage.js';
import { tallyOfWins } from '../support/play.js';
import { fingerprint, stoppedAfter } from '../support/processes.js';

const RUN = { games: 200, perGame: true, certificates: 3, workers: 1 };
const root = scratch();
const at = (...names) => join(root, ...names);

beforeAll(async () => {
  await run({ ...RUN, out: at('whole') });
  await run({ ...RUN, games: 100, out: at('short') });
  for (const k of [1, 2]) await run({ ...RUN, shard: `${k}/2`, out: at(`s${k}`) });
  await run({ ...RUN, shard: '1/1', out: at('only') });
  await expect(run({ ...RUN, out: at('stopped'), ...stoppedAfter(1) })).rejects.toThrow('interrupted');
});

function damagedCopy(folder, file, damage) {
  for (const name of ['copy', 'out']) rmSync(at(name), { recursive: true, force: true });
  cpSync(at(folder), at('copy'), { recursive: true });
  writeFileSync(at('copy', file), damage(readFileSync(at('copy', file))));
  return at('copy');
}

/** What has become of the damaged folders of one test. */
const seen = new Set();
beforeEach(() => seen.clear());

/** The work must give a clear error, or the right files. Only run.json's `command` may carry the damage. */
async function clearOrRight(work, out) {
  const error = await work.then(() => null).catch((thrown) => thrown);
  seen.add(error === null ? 'right' : 'refused');
  if (error !== null) expect(isClear(error), error.stack).toBe(true);
  else expect({ ...fingerprint(out), 'run.json': '' }).toEqual({ ...fingerprint(at('whole')), 'run.json': '' });
}

const asJson = valueDamage.map((damage) => (bytes) => JSON.stringify(damage(JSON.parse(bytes))));
const inFiles = (...files) =>
  fc
    .constantFrom(...files)
    .chain((file) => fc.tuple(fc.constant(file), file.endsWith('.json') ? fc.oneof(asJson, byteDamage) : byteDamage));

test('a damaged shard gives a clear error or the right files', async () => {
  const files = inFiles('run.json', 'tallies.jsonl', 'shard-games.csv', 'shard-endless.jsonl');
  const check = ([file, damage]) =>
    clearOrRight(merge([at('s1'), damagedCopy('s2', file, damage)], { out: at('out') }), at('out'));
  await fc.assert(fc.asyncProperty(files, check), { seed: 1, numRuns: 100 });
  expect(seen).toEqual(new Set(['right', 'refused']));
});

test('so does a damaged run.json with no other shard to compare it with', async () => {
  const check = ([file, damage]) =>
    clearOrRight(merge([damagedCopy('only', file, damage)], { out: at('out') }), at('out'));
  await fc.assert(fc.asyncProperty(inFiles('run.json'), check), { seed: 2, numRuns: 150 });
  expect(seen).toEqual(new Set(['right', 'refused']));
});

test.each([
  ['short', ['run.json', 'tallies.jsonl', 'games.csv', 'endless.jsonl']],
  ['stopped', ['plan.json', 'progress.jsonl', 'games.csv'].map((name) => `unfinished.snaplab/saved/${name}`)],
])('so does resuming a damaged folder: %s', async (folder, files) => {
  const check = ([file, damage]) =>
    clearOrRight(run({ ...RUN, out: damagedCopy(folder, file, damage), resume: true }), at('copy'));
  await fc.assert(fc.asyncProperty(inFiles(...files), check), { seed: 3, numRuns: 15 });
  expect(seen).toEqual(new Set(['right', 'refused']));
});

function segmentOf(turns, from = 0) {
  const tally = tallyOfWins(
    turns.map((length) => ({ seat: 1, turns: length })),
    1,
    true,
  );
  return { table: 'ab'.repeat(16), from, to: from + turns.length, tally, marks: {} };
}

test('a damaged file of tallies yields only true lines, and loses only those that were hit', async () => {
  const segments = [0, 1, 2, 3, 4].map((i) => segmentOf([5, 70_000 + i, 5, 1e9], 4 * i));
  const bytes = Buffer.from(TALLIES_HEADER + segments.map(formatSegment).join(''));
  const path = at('tallies.jsonl');
  const check = async (damage) => {
    const damaged = damage(bytes);
    writeFileSync(path, damaged);
    let places = [];
    try {
      ({ places } = await scanTallies(path));
    } catch (error) {
      expect(isClear(error) && !String(damaged).startsWith(TALLIES_HEADER)).toBe(true);
      return;
    }
    const read = await Promise.all(places.map((place) => readSegment(path, place)));
    expect(segments).toEqual(expect.arrayContaining(read));
    expect(read).toEqual(expect.arrayContaining(segments.filter((one) => damaged.includes(`\n${formatSegment(one)}`))));
  };
  await fc.assert(fc.asyncProperty(byteDamage, check), { seed: 4, numRuns: 500 });
});

test('tallies read the same with CRLF and a byte-order mark, and a newer version is refused', async () => {
  const windows = (bytes) => `\ufeff${String(bytes).replaceAll('\n', '\r\n')}`;
  await merge([at('s1'), damagedCopy('s2', 'tallies.jsonl', windows)], { out: at('out') });
  expect(fingerprint(at('out'))).toEqual(fingerprint(at('whole')));
  const newer = damagedCopy('s2', 'tallies.jsonl', (bytes) => String(bytes).replace('version":1', 'version":2'));
  await expect(merge([at('s1'), newer], { out: at('out') })).rejects.toThrow('upgrade snaplab');
});

test('sums stay exact through the file at the limits: 10^12 games of 10^9 turns less one', async () => {
  const turns = 999_999_999;
  let { tally } = segmentOf([turns]);
  for (let power = 0; power < 12; power++) tally = Array(10).fill(tally).reduce(mergeTallies, EMPTY_TALLY);
  writeFileSync(at('huge.jsonl'), TALLIES_HEADER + formatSegment({ ...segmentOf([]), to: 1e12, tally }));
  const read = (await readSegment(at('huge.jsonl'), (await scanTallies(at('huge.jsonl'))).places[0])).tally;
  const games = 10n ** 12n;
  expect([read.games, read.counts['seat:1'], read.lengths[1]]).toEqual([1e12, [1e12, 1e12], 1e12]);
  expect([read.turns.x, read.turnSquares]).toEqual([games * BigInt(turns), games * BigInt(turns) ** 2n].map(String));
});
