import { stringify } from 'csv-stringify/sync';
import { expect, test, vi } from 'vitest';
import { parseTimes } from '../../src/fit/read/times.js';
import { Random } from '../../src/random/random.js';
import { dirtyTimes, mean, reactions, TWELVE } from './support.js';

const table = (header, rows) => stringify([header, ...rows]);

test('screens that a timer ends are told from responses, and each flag is listed', async () => {
  const rows = TWELVE.flatMap((ms, i) => [
    ['cross', 300 + (i % 3)],
    ['key press', ms],
  ]);
  const text = table(['Zone Type', 'Reaction Time'], [['button', 1900], ...rows]);
  await expect(parseTimes(text)).rejects.toThrow(
    `column "Zone Type" splits the times into unlike groups; add --where 'Zone Type=cross' (12 values, median 301 ms), ` +
      `--where 'Zone Type=key press' (12 values, median 424 ms) or --where 'Zone Type=button' (1 value, median 1,900 ms), ` +
      `or take them all with --column 'Reaction Time'`,
  );
  const { times, notes } = await parseTimes(text, { where: ['Zone Type=key press'] });
  expect([times.length, mean(times), notes]).toEqual([12, expect.closeTo(445.917, 3), []]);
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  expect((await parseTimes(text, { advise: 'params' })).times).toHaveLength(25);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(`add 'where=Zone Type=cross'`));
  warn.mockRestore();
});

const screens = [{ rt: 2500 }, { rt: 6100 }, { rt: null, task: 'cross' }, ...TWELVE.map((rt) => ({ rt, task: 'go' }))];
test.each([
  ['JSON', JSON.stringify(screens)],
  ['CSV', stringify(screens, { header: true, quoted: true, columns: ['rt', 'task'] })],
])('a few instruction screens in %s are found, though they have no label', async (_name, text) => {
  await expect(parseTimes(text)).rejects.toThrow('add --where task=go (12 values, median 424 ms) or --where task= (2');
  expect((await parseTimes(text, { where: ['task=go'] })).times).toHaveLength(12);
  expect((await parseTimes(text, { where: ['task='] })).times).toEqual(Float64Array.of(2500, 6100));
  expect(await parseTimes(text, { column: 'rt' })).toMatchObject({
    times: { length: 14 },
    notes: [expect.stringContaining('Column "task" splits the times')],
  });
});

test.each([100, 12_000])('of %d times, groups that overlap are pooled with a note that counts them', async (n) => {
  const times = await reactions('ex-gaussian', {}, n);
  const rows = Array.from(times, (ms, i) => [i % 3 ? 'left' : 'right', i % 2 ? 'Ann' : 'Bo', ms + (i % 2) * 150]);
  const read = await parseTimes(table(['hand', 'who', 'rt'], rows));
  expect(read.times).toHaveLength(n);
  expect(read.notes).toEqual([expect.stringContaining(`--where who=Ann (${(n / 2).toLocaleString('en')} values`)]);
});

test('labels that mean nothing seldom get a note, even among strays', { tags: ['slow'] }, async () => {
  let flagged = 0;
  for (let seed = 0; seed < 300; seed++) {
    const random = Random.of(seed);
    const times = (await dirtyTimes(seed)).filter((_, i) => i % 5 === 0);
    const rows = Array.from(times, (ms) => [...[2, 4, 30].map((labels) => `x${random.below(labels)}`), ms]);
    const isQuiet = await parseTimes(table(['hand', 'colour', 'word', 'rt'], rows)).then(
      ({ notes }) => notes.length === 0,
      () => false,
    );
    if (!isQuiet) flagged++;
  }
  expect(flagged).toBeLessThanOrEqual(6);
});
