/** After a change that is meant to alter games, remake these files with `npm run baselines`. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.js';
import { assertBaseline } from '../../src/report/assert-baseline.js';
import { readBaseline } from '../../src/study/baseline/format.js';
import { ROOT, succeed } from '../support/cli.js';

const FOLDER = join(ROOT, 'test/baselines');
const NAMES = GAMES.map(({ name }) => name);
const linesOf = (text) => text.trimEnd().split(/\r?\n/);
const read = (file) => linesOf(readFileSync(join(FOLDER, file), 'utf8'));

test('every game has an experiment, a baseline and a transcript', () => {
  expect(NAMES.length).toBeGreaterThanOrEqual(5);
  const expected = NAMES.flatMap((name) => [`${name}.yaml`, `${name}.json`, `${name}.txt`]);
  expect(readdirSync(FOLDER).filter((file) => !file.endsWith('.ts')).sort()).toEqual(expected.sort());
});

test.each(NAMES)('%s plays as its baseline says', async (name) => {
  const path = join(FOLDER, `${name}.json`);
  const { experiment, cells } = readBaseline(path);
  expect(experiment.lines).toEqual(read(`${name}.yaml`));
  expect(new Set(cells.map(({ settings }) => settings.game))).toEqual(new Set([name]));
  await assertBaseline(path, { workers: 1 });
});

test.each(NAMES)('%s replays as its transcript says', (name) => {
  const [command, ...transcript] = read(`${name}.txt`);
  expect(command).toContain(`$ snaplab replay --game ${name} `);
  expect(transcript.length).toBeGreaterThan(10);
  expect(linesOf(succeed(command.split(' ').slice(2)))).toEqual(transcript);
});
