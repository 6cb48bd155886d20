/** The strategy reads a file as `fit` does. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fitFile } from '../../src/fit/fit-file.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { ROOT, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.js';
import { reactions, TWELVE, write, zOfShare } from './support.js';

const paused = write(
  'paused.csv',
  `kind,hand,rt\n${TWELVE.map((ms) => `go,left,${ms}\nwait,left,${9 * ms}`).join('\n')}`,
);
const late = write('late.csv', `rt\n${TWELVE.join('\n')}\nNA\nNA\nNA\nNA\n`);
const repeated = write('repeated.csv', 'word,rt,\nred,400,420\nblue,500,480\n');
const seat = (spec) => resolveTable({ entrants: [spec] });

test.each([
  ['unlike groups', paused, '', {}, { pool: true }],
  ['unlike groups, in a named column', paused, ',column=rt', { column: 'rt' }, { pool: true }],
  ['unlike groups, in chosen rows', paused, ',where=hand=left', { where: ['hand=left'] }, { where: ['kind=go'] }],
  ['many trials without a time', late, '', {}, { blanks: 'miss' }],
  ['times in a column without a name', repeated, '', {}, { column: ['2', '3'] }],
])('%s are refused by both, until the answer is given', async (_, file, params, choices, answer) => {
  const cause = (error) => error.message.split(';')[0];
  const refusal = await fitFile(file, choices).catch(cause);
  expect(refusal).toContain('ambiguous');
  expect(await seat(`empirical:file=${file}${params}`).catch(cause)).toBe(refusal);
  await seat((await fitFile(file, { ...answer, models: ['empirical'] })).spec);
});

test('with blanks=miss it misses as often as the trials did', async () => {
  const drawn = await reactions('empirical', { file: late, blanks: 'miss' }, 4000);
  expect(zOfShare(drawn.filter((ms) => ms === Infinity).length, 4000, 1 / 4)).toBeLessThan(3.5);
});

test('a run gives the notes on its file once, however many threads read it', () => {
  const rows = [...TWELVE, ...TWELVE].map((ms) => `1,${ms}\n2,${ms + 200}`);
  const player = `empirical:file=${write('two.csv', `who,rt\n${rows.join('\n')}`)}`;
  const { status, stderr } = snaplab(['run', '--games', '5k', '--workers', 2, '--player', player]);
  expect([status, stderr.match(/unlike groups/g)]).toEqual([0, ['unlike groups']]);
});

test('a run that 0.2.0 played from unlike groups replays as it was played', { tags: ['slow'] }, () => {
  const cwd = scratch();
  cpSync(join(ROOT, 'test/stored/0.2.0'), cwd, { recursive: true });
  expect(refuse(['run', '--player', 'empirical:file=pooled.csv'], { cwd })).toContain('pool=true');
  const won = readCsv(join(cwd, 'empirical/games.csv')).filter(({ outcome }) => outcome === 'win');
  expect(won).toHaveLength(7);
  for (const game of won) {
    expect(JSON.parse(succeed(['replay', 'empirical', '--index', game.index, '--json'], { cwd }))).toMatchObject(game);
  }
});
