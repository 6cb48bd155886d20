import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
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
      `or take them all with --pool`,
  );
  const { times, notes } = await parseTimes(text, { where: ['Zone Type=key press'] });
  expect([times.length, mean(times), notes]).toEqual([12, expect.closeTo(445.917, 3), []]);
});

describe.each([
  ['words', ['go', 'wait']],
  ['numbers', [1, 2]],
])('groups that are coded by %s', (_, [go, wait]) => {
  const withRest = (slow) =>
    table(
      ['part', 'hand', 'rt'],
      [...TWELVE, ...TWELVE, ...TWELVE].flatMap((ms) => [
        [go, 'left', ms],
        [wait, 'left', slow(ms)],
      ]),
    );

  test.each([{}, { column: 'rt' }, { where: ['hand=left'] }, { where: [`part=${go}`, `part=${wait}`] }])(
    'are not pooled by %j',
    async (choices) => {
      await expect(
        parseTimes(
          withRest((ms) => 7 * ms),
          choices,
        ),
      ).rejects.toThrow(`add --where part=${go} (36 values`);
    },
  );

  test('are chosen or pooled when asked', async () => {
    const text = withRest((ms) => 7 * ms);
    expect((await parseTimes(text, { where: [`part=${go}`] })).times).toHaveLength(36);
    expect(await parseTimes(text, { pool: true })).toMatchObject({ times: { length: 72 }, notes: [] });
  });

  test('get a note if they overlap', async () => {
    expect((await parseTimes(withRest((ms) => ms + 150))).notes).toEqual([expect.stringContaining('Column "part"')]);
  });
});

test('a column that counts the same times in frames holds no groups', async () => {
  const times = (await reactions('ex-gaussian', {}, 600)).map((ms) => Math.round(ms / 20));
  const rows = Array.from(times, (frames) => [frames, 20 * frames]);
  expect(await parseTimes(table(['frames', 'rt'], rows))).toMatchObject({ times: { length: 600 }, notes: [] });
});

const screens = [{ rt: 2500 }, { rt: 6100 }, { rt: null, task: 'cross' }, ...TWELVE.map((rt) => ({ rt, task: 'go' }))];
test.each([
  ['JSON', JSON.stringify(screens)],
  ['CSV', stringify(screens, { header: true, quoted: true, columns: ['rt', 'task'] })],
])('a few instruction screens in %s are found, though they have no label', async (_name, text) => {
  await expect(parseTimes(text)).rejects.toThrow('add --where task=go (12 values, median 424 ms) or --where task= (2');
  expect((await parseTimes(text, { where: ['task=go'] })).times).toHaveLength(12);
  expect((await parseTimes(text, { where: ['task='] })).times).toEqual(Float64Array.of(2500, 6100));
  expect(await parseTimes(text, { pool: true, blanks: 'skip' })).toMatchObject({ times: { length: 14 } });
});

const fewTrials = [
  { rt: 2500, trial_type: 'html-keyboard-response' },
  { rt: null, task: 'fixation', trial_type: 'html-keyboard-response' },
  { rt: 400, task: 'go', trial_type: 'image-keyboard-response' },
  { rt: 450, task: 'go', trial_type: 'image-keyboard-response' },
];
test.each([
  ['JSON', JSON.stringify(fewTrials)],
  ['CSV', stringify(fewTrials, { header: true, quoted: true, columns: ['rt', 'task', 'trial_type'] })],
])('the screens of a jsPsych file in %s are never pooled unasked, however few its trials', async (_name, text) => {
  await expect(parseTimes(text)).rejects.toThrow('jsPsych times instructions too; add --where task=go (2 values');
  await expect(parseTimes(text, { column: 'rt' })).rejects.toThrow('kinds of screen');
  expect(await parseTimes(text, { where: ['task=go'] })).toMatchObject({ times: Float64Array.of(400, 450), notes: [] });
});

test('a jsPsych file whose screens have no labels gets a note', async () => {
  const rows = [3000, ...TWELVE].map((ms) => ['html-keyboard-response', ms]);
  expect((await parseTimes(table(['trial_type', 'rt'], rows))).notes).toEqual([
    expect.stringContaining('jsPsych times instruction screens too'),
  ]);
  const bids = rows.map(([, ms], i) => [i % 2 ? 'go' : 'stop', ms]);
  expect((await parseTimes(table(['trial_type', 'rt'], bids))).notes).toEqual([]);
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
    const rows = Array.from(times, (ms) => [
      ...[2, 4, 30].map((labels) => `x${random.below(labels)}`),
      random.below(3),
      ms,
    ]);
    const isQuiet = await parseTimes(table(['hand', 'colour', 'word', 'block', 'rt'], rows)).then(
      ({ notes }) => notes.length === 0,
      () => false,
    );
    if (!isQuiet) flagged++;
  }
  expect(flagged).toBeLessThanOrEqual(6);
});

describe('rows that are not what they seem', () => {
  const times = Array.from({ length: 40 }, (_, i) => 400 + ((i * 37) % 101));
  const sum = times.reduce((total, time) => total + time);
  const rows = (label, shift = 0) => times.map((time) => `${label},${time + shift}\n`).join('');
  const numbered = times.map((time, i) => `${i + 1},${time}\n`).join('');
  const mean = (sum / times.length).toFixed(1);

  test.each([
    ['A', 'a', 200, [], '"A" and "a" in column "g" count as one label'],
    ['A', 'a', 200, ['g=A'], 'count as one label'],
    ['1.1', '1.10', 0, ['g=1.10'], '"1.1" and "1.10" in column "g" count as one number'],
    ['01', '1', 0, ['g=01'], 'count as one number'],
    ['20240101120000123', '20240101120000124', 0, ['g=20240101120000123'], 'count as one number'],
  ])('labels %s and %s, %i ms apart, are not pooled unasked under %j', async (one, other, shift, where, message) => {
    const text = `g,rt\n${rows(one)}${rows(other, shift)}`;
    await expect(parseTimes(text, { where })).rejects.toThrow(message);
    expect((await parseTimes(text, { where, pool: true })).times).toHaveLength(80);
  });

  test('two spellings of a label with like times are one group', async () => {
    expect((await parseTimes(`g,rt\n${rows('Ann')}${rows('ann')}`, { where: ['g=ann'] })).times).toHaveLength(80);
  });

  test.each([
    ['row 42 holds the mean', `stim,rt\n${rows('red')}Mean,${mean}\nSD,30\nN,40\n`],
    ['row 42 holds the count', `trial,rt\n${numbered}N,40\nMean,${mean}\n`],
    ['row 42 holds the sum', `trial,rt\n${numbered},${sum}\n`],
    ['row 43 holds the mean', `trial,rt\n${numbered},\n,${mean}\n,30.2\n`],
    ['row 43 holds the sum', `rt\n${times.join('\n')}\n\n${sum}\n`],
    ['how often each time came', 'rt,count\n400,3\n425,9\n450,14\n475,6\n'],
  ])('%s', async (message, text) => {
    await expect(parseTimes(text)).rejects.toThrow(message);
  });

  test('a last trial that equals the mean is a trial', async () => {
    expect((await parseTimes(`trial,rt\n${numbered}41,${Math.round(sum / 40)}\n`)).times).toHaveLength(41);
  });
});
