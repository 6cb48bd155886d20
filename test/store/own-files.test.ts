import { appendFileSync, cpSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recordBaseline, run, search, solve } from '../../src/calls.js';
import { contentsOf, ROOT, scratch } from '../support/cli.js';

const RUN = { games: 4, workers: 1 };

test.each([
  ['summary.csv', (options) => run({ ...RUN, ...options })],
  ['wins.csv', (options) => run({ ...RUN, resume: true, ...options })],
  ['solve.csv', (options) => solve({ game: 'easy-snap', rules: { ranks: 2, copies: 2 }, ...options })],
  ['deals.csv', (options) => search({ game: 'beggar-my-neighbour', games: 10, workers: 1, ...options })],
])('an edited %s is replaced only by force', async (name, job) => {
  const out = scratch();
  await job({ out });
  await job({ out });
  const written = contentsOf(out);
  appendFileSync(join(out, name), 'my note');
  await expect(job({ out })).rejects.toThrow(`holds a ${name} that was edited`);
  expect(contentsOf(out)).toEqual({ ...written, [name]: `${written[name]}my note` });
  await job({ out, force: true });
  expect(contentsOf(out)).toEqual(written);
});

test('a run that replaces another leaves the edited files that it does not write', async () => {
  const out = scratch();
  await run({ ...RUN, out, perGame: true });
  appendFileSync(join(out, 'games.csv'), 'my note');
  await run({ ...RUN, out, force: true });
  expect(contentsOf(out)['games.csv']).toContain('my note');
});

test('a file that is saved while the games are played is kept', async () => {
  const out = scratch();
  const onProgress = () => writeFileSync(join(out, 'wins.csv'), 'mine');
  await expect(run({ ...RUN, out, onProgress })).rejects.toThrow('holds a wins.csv');
  expect(readFileSync(join(out, 'wins.csv'), 'utf8')).toBe('mine');
});

test('in a folder without hashes, a file that is newer than run.json counts as edited', async () => {
  const out = scratch();
  cpSync(join(ROOT, 'test/stored/1/snap'), out, { recursive: true });
  utimesSync(join(out, 'seats.csv'), new Date(), new Date(Date.now() + 60_000));
  const options = { rules: { ranks: 3, copies: 2 }, perGame: true, certificates: 3, games: 60, resume: true, out };
  await expect(run(options)).rejects.toThrow('holds a seats.csv that was edited');
});

test('a baseline with a note in it is not recorded again', async () => {
  const out = join(scratch(), 'base.json');
  const record = () => recordBaseline({ table: { games: 4 } }, { out, workers: 1 });
  writeFileSync(out, JSON.stringify({ note: 'mine', ...(await record()) }));
  await expect(record()).rejects.toThrow('holds an edited baseline');
});
