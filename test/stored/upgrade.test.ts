/** @module-tag slow */
/** Work that 0.1.0 began is finished, extended and merged by this release, and none of its games is played again. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findGame } from '../../src/games/index.js';
import { experiment } from '../../src/study/experiment/experiment.js';
import { merge } from '../../src/study/merge.js';
import { replay } from '../../src/study/replay/replay.js';
import { run } from '../../src/study/run.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { tournament } from '../../src/study/tournament/tournament.js';
import { contentsOf, ROOT, scratch } from '../support/cli.js';

function copyStored() {
  const folder = scratch();
  cpSync(join(ROOT, 'test/stored/1'), folder, { recursive: true });
  return folder;
}

const MODULE = { entrants: ['./bots/bot.mjs', 'ex-gaussian'], perGame: true, certificates: 1 };
const SNAP = { rules: { ranks: 3, copies: 2 }, perGame: true, certificates: 3 };
const RANKED = { game: 'easy-snap', entrants: ['./bots/bot.mjs', 'fixed', 'adult'] };
const grid = (options) => experiment(join(options.folder, 'experiment.yaml'), { ...options, folder: undefined });

test.each([
  ['snap', 20, (options) => run({ ...SNAP, games: 60, ...options })],
  ['module', 40, (options) => run({ ...MODULE, games: 60, ...options })],
  ['module-unfinished', 2, (options) => run({ ...MODULE, games: 2000, ...options })],
  ['tournament', 12, (options) => tournament({ ...RANKED, games: 24, ...options })],
])('%s goes on from its %i games to the bytes of an unbroken run', async (name, games, job) => {
  const folder = copyStored();
  let recalled = 0;
  await job({ folder, workers: 1, out: join(folder, name), resume: true, onProgress: (now) => ({ recalled } = now) });
  await job({ folder, workers: 1, out: join(folder, 'unbroken') });
  expect(recalled).toBe(games);
  expect(contentsOf(join(folder, name))).toEqual(contentsOf(join(folder, 'unbroken')));
});

/** An experiment's command names its file, so 0.1.0's can be repeated from anywhere. */
test('an unfinished experiment goes on', async () => {
  const folder = copyStored();
  let recalled = 0;
  const out = join(folder, 'experiment-unfinished');
  await grid({ folder, workers: 1, out, resume: true, onProgress: (now) => ({ recalled } = now) });
  await grid({ folder, workers: 1, out: join(folder, 'unbroken') });
  expect(recalled).toBe(2);
  expect(contentsOf(out)).toEqual(contentsOf(join(folder, 'unbroken')));
});

test.each([
  ['module', (options) => run({ ...MODULE, games: 40, ...options })],
  ['experiment', grid],
])("0.1.0's shard of the %s merges with this release's", async (name, job) => {
  const folder = copyStored();
  const at = (...names) => join(folder, ...names);
  // Paths are stored from the working folder.
  process.chdir(folder);
  onTestFinished(() => process.chdir(ROOT));
  await job({ folder, workers: 1, shard: '2/2', out: at('second') });
  await job({ folder, workers: 1, out: at('unbroken') });
  await merge([at(`${name}-shard-1`), at('second')], { out: at('merged') });
  expect(contentsOf(at('merged'))).toEqual(contentsOf(at('unbroken')));
});

test('an edit to a file that 0.1.0 hashed is still noticed', async () => {
  const folder = copyStored();
  writeFileSync(join(folder, 'bots/speed.mjs'), 'export const ms = 300;');
  const extended = run({ ...MODULE, games: 60, folder, out: join(folder, 'module'), resume: true });
  await expect(extended).rejects.toThrow('has different contents');
});

/** Changes a game as a later release might. Only this thread sees it. */
function pretend(game, changes) {
  const before = Object.fromEntries(Object.keys(changes).map((key) => [key, game[key]]));
  Object.assign(game, changes);
  onTestFinished(() => void Object.assign(game, before));
}

test('a new rule stops nothing at its default, and is a change at any other value', async () => {
  const snap = findGame('snap');
  pretend(snap, { ruleOptions: { jokers: { type: 'boolean', default: false, help: '' }, ...snap.ruleOptions } });
  const again = (rules) =>
    run({ ...SNAP, rules: { ...SNAP.rules, ...rules }, games: 20, out: join(copyStored(), 'snap'), resume: true });
  expect((await again({})).summary.games).toBe(20);
  await expect(again({ jokers: true })).rejects.toThrow('jokers was none and is now true');
});

test('a game that now plays differently is not extended', async () => {
  pretend(findGame('snap'), { version: 2 });
  const extended = run({ ...SNAP, games: 60, out: join(copyStored(), 'snap'), resume: true });
  await expect(extended).rejects.toThrow('game_version was 1 and is now 2');
});

test('nor is a strategy that does, and neither is replayed', async () => {
  const out = join(scratch(), 'out');
  await run({ games: 2, workers: 1, out });
  writeFileSync(
    join(out, 'run.json'),
    readFileSync(join(out, 'run.json'), 'utf8').replace('"version": 1', '"version": 7'),
  );
  await expect(run({ games: 4, out, resume: true })).rejects.toThrow('entrant 1 version was 7 and is now 1');
  const table = await resolveTable();
  const entrants = table.entrants.map((entrant) => ({ ...entrant, version: 7 }));
  await expect(replay({ ...table, entrants }, 0, () => {})).rejects.toThrow(
    '"ex-gaussian" was played in its version 7',
  );
  await expect(replay({ ...table, game_version: 7 }, 0, () => {})).rejects.toThrow('snap was played in its version 7');
});
