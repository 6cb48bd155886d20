/** The folder 0.2.0 holds what that release wrote. It is never remade: every later snaplab must open it as it is. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, readCsv, scratch, succeed } from '../support/cli.ts';

function copyStored() {
  const cwd = scratch();
  cpSync(join(ROOT, 'test/stored/0.2.0'), cwd, { recursive: true });
  return {
    json: (words) => JSON.parse(succeed([...words.split(' '), '--json'], { cwd })),
    rows: (path) => readCsv(join(cwd, path)),
  };
}

const RULES_FILE_RUN =
  'run --game ./games/my-snap.ts --rule ranks=3 --rule copies=2 --player ./bots/bot.mjs --player ex-gaussian ' +
  '--observer ./races.mjs --per-game --certificates 3';

test('shards merge into the rows of their run', () => {
  const { json, rows } = copyStored();
  json('merge rules-file-shard-1 rules-file-shard-2 --out merged');
  for (const file of ['summary.csv', 'wins.csv', 'measures.csv', 'games.csv']) {
    expect(rows(`merged/${file}`)).toMatchObject(rows(`rules-file/${file}`));
  }
});

describe('work of 0.2.0', { tags: ['slow'] }, () => {
  test.each([
    ['rules-file', 'run'],
    ['speed-snap', 'run'],
    ['decisions', 'run'],
    ['compare', 'compare'],
    ['diff', 'diff'],
    ['tournament', 'tournament'],
    ['experiment', 'experiment'],
  ])('%s has a report', (folder, kind) => {
    expect(copyStored().json(`report ${folder}`).kind).toBe(kind);
  });

  test('certificates are accepted, and the baseline passes', () => {
    const { json } = copyStored();
    expect(json('verify rules-file --game ./games/my-snap.ts')).toMatchObject({ accepted: 3, rejected: 0 });
    expect(json('verify speed-snap')).toMatchObject({ accepted: 2, rejected: 0 });
    expect(json('check baseline.json').passed).toBe(true);
  });

  test.each([
    ['eights-policy', '--game ./games/eights.ts'],
    ['exploding-policy', '--game exploding-snap --players 2'],
  ])('%s.json plays the same games', (name, table) => {
    const { json, rows } = copyStored();
    json(`run ${table} --player policy:file=${name}.json --player random --games 20 --per-game --out again`);
    expect(rows('again/games.csv')).toMatchObject(rows(`${name}/games.csv`));
  });

  test.each([
    ['rules-file', 60],
    ['rules-file-unfinished', 2000],
  ])('%s goes on to the figures of an unbroken run', (name, games) => {
    const { json, rows } = copyStored();
    json(`${RULES_FILE_RUN} --games ${games} --out ${name} --resume`);
    json(`${RULES_FILE_RUN} --games ${games} --out unbroken`);
    for (const file of ['summary.csv', 'wins.csv', 'measures.csv', 'games.csv']) {
      expect(rows(`${name}/${file}`)).toEqual(rows(`unbroken/${file}`));
    }
  });

  test.each([
    ['tune', '--player ex-gaussian --vary mu=300..500 --games 3000 --generations 3', 'tune.csv'],
    ['tournament', '--player ex-gaussian --player fixed --player adult --games 1200', 'ranking.csv'],
  ])('an unfinished %s goes on', (command, flags, file) => {
    const { json, rows } = copyStored();
    const words = `${command} --game speed-snap --players 3 --rule ranks=3 ${flags}`;
    json(`${words} --out ${command}-unfinished --resume`);
    json(`${words} --out unbroken`);
    expect(rows(`${command}-unfinished/${file}`)).toEqual(rows(`unbroken/${file}`));
  });
});
