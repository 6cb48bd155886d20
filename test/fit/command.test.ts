import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refuse, snaplab, succeed } from '../support/cli.js';
import { mean, reactions, write } from './support.js';

const times = [...(await reactions('ex-gaussian', {}, 200))].map(Math.round);
const file = write(
  'my times, June.csv',
  `task;rt\nrest;2,5\ngo;NA\n${times.map((ms) => `go;${ms / 1000}\n`.replace('.', ',')).join('')}`,
);

test('says what it read, and ends with a spec that run takes', { tags: ['slow'] }, () => {
  const text = succeed(['fit', file, '--where', 'task=go']);
  expect(text).toMatch(
    /column +rt\nunit +s, .*\nused +200 times\nskipped +1 without a time, 1 row left out by --where/,
  );
  const player = text.trimEnd().split('\n').at(-1).split(' ');
  expect(player).toEqual(['--player', expect.stringMatching(/^[a-z-]+:/)]);
  succeed(['run', '--games', 10, '--workers', 1, ...player]);
});

test('--json ranks the fits, and its empirical spec can be played', { tags: ['slow'] }, () => {
  const result = JSON.parse(succeed(['fit', file, '--where', 'task=go', '--json']));
  expect(result).toMatchObject({ n: 200, skipped: 2, unit: 's', mean_ms: expect.closeTo(mean(times), 9) });
  const aics = result.fits.map(({ aic }) => aic);
  expect(aics).toEqual(aics.toSorted((a, b) => a - b));
  expect(result.spec).toBe(result.fits[0].spec);
  const { params, params_low, params_high } = result.fits.find(({ model }) => model === 'ex-gaussian');
  expect(params_low.tau < params.tau && params.tau < params_high.tau).toBe(true);
  succeed(['run', '--games', 10, '--workers', 1, '--player', result.empirical_spec]);
});

test('answers first, fits 80 columns, and keeps each flag on one line', () => {
  const rows = times.map((ms, i) => (i % 2 ? `the slow hand,${ms + 200}` : `the quick hand,${ms}`));
  const text = succeed(['fit', write('hands.csv', `which hand,rt\n${rows.join('\n')}`), '--model', 'lognormal']);
  expect(text).toMatch(/^The best model for these 200 times is lognormal, /);
  expect(text).toMatch(/largest misfit +p of fit\nlognormal .* \d\.\d% +(?:< )?0\.\d{3}\n/);
  for (const hand of ['slow', 'quick']) expect(text).toContain(`--where 'which hand=the ${hand} hand'`);
  expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('too few values are still described', () => {
  const few = write('few.csv', 'rt\n400\n500\n');
  const { status, stdout, stderr } = snaplab(['fit', few, '--json']);
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({ n: 2, skipped: 0, mean_ms: 450, fits: [], spec: null });
  expect(stderr).toMatch(/too few values to fit: 2.*--player empirical:file=/);
  expect(succeed(['fit', few, '--model', 'empirical'])).toContain('--player empirical:file=');
});

test('refuses an unknown model, and a file past the limit', () => {
  expect(refuse(['fit', file, '--model', 'lognorm'])).toContain('did you mean "lognormal"');
  const huge = write('huge.csv', 'rt\n');
  truncateSync(huge, 200_000_001);
  expect(refuse(['fit', huge])).toContain('200 MB');
});

test("a file's text cannot drive the terminal", () => {
  const odd = write('odd.csv', 'rt \u001b[2J,n\n400,1\n500,2\n\u001b[31m,3\n');
  expect(succeed(['fit', odd, '--model', 'empirical', '--blanks', 'skip'])).not.toContain('\u001b');
});

test('--blanks miss gives the player the misses, with their interval', () => {
  const late = write('late.csv', `rt\n${times.join('\n')}\n${'NA\n'.repeat(50)}`);
  expect(refuse(['fit', late])).toContain('50 of 250 trials have no time; add --blanks miss');
  const result = JSON.parse(succeed(['fit', late, '--blanks', 'miss', '--model', 'lognormal', '--json']));
  expect(result).toMatchObject({ n: 200, miss: 0.2, miss_low: expect.closeTo(0.155, 3) });
  expect(result.spec).toMatch(/^lognormal:.*,miss=0\.2$/);
  expect(result.empirical_spec).toMatch(/,blanks=miss$/);
});

test('each --column counts', () => {
  const wide = write('wide.csv', 'who,left,right\nann,400,500\nbo,420,640\n');
  const flags = ['--column', 'left', '--column', 'right', '--model', 'empirical', '--json'];
  const result = JSON.parse(succeed(['fit', wide, ...flags]));
  expect(result).toMatchObject({ n: 4, mean_ms: 490, spec: expect.stringMatching(/,column=left&right$/) });
});
