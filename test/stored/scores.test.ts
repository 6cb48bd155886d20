/** @module-tag slow */
/** Releases before 0.3.0 kept no scores. Their work gets the right ones, or none. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { merge, run } from '../../src/index.js';
import { contentsOf, ROOT, readCsv, scratch } from '../support/cli.js';

function copyStored() {
  const folder = scratch();
  cpSync(join(ROOT, 'test/stored/0.2.0'), folder, { recursive: true });
  return (...names) => join(folder, ...names);
}

test('a run that players went out of goes on to the bytes of an unbroken one', async () => {
  const at = copyStored();
  const job = {
    game: 'speed-snap',
    players: 3,
    rules: { ranks: 3 },
    games: 60,
    perGame: true,
    certificates: 2,
    workers: 1,
  };
  await run({ ...job, out: at('speed-snap'), resume: true });
  await run({ ...job, out: at('unbroken') });
  expect(contentsOf(at('speed-snap'))).toEqual(contentsOf(at('unbroken')));
});

test('shards of a rules file merge with empty scores, which a resume fills in', async () => {
  const at = copyStored();
  const scoresIn = (name) => readCsv(at(name, 'wins.csv')).map(({ score }) => score);
  await merge([at('rules-file-shard-1'), at('rules-file-shard-2')], { out: at('merged') });
  expect(scoresIn('merged')).toEqual(['', '']);
  const job = {
    ...{ game: './games/my-snap.ts', rules: { ranks: 3, copies: 2 }, entrants: ['./bots/bot.mjs', 'ex-gaussian'] },
    ...{ observer: './races.mjs', games: 40, perGame: true, certificates: 3, folder: at(), workers: 1 },
  };
  await run({ ...job, out: at('merged'), resume: true });
  const { wins } = await run({ ...job, out: at('unbroken') });
  expect(scoresIn('merged')).toEqual(wins.map(({ score }) => expect.closeTo(score, 10)));
});
