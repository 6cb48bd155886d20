/** @module-tag slow */
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compare, diff, tournament, tune } from '../../src/calls.js';
import { experiment } from '../../src/study/experiment/experiment.js';
import { merge } from '../../src/study/merge.js';
import { replay } from '../../src/study/replay/replay.js';
import { run } from '../../src/study/run.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { StrategyDirectory } from '../../src/workers/queue/strategy-directory.js';
import { scratch } from '../support/cli.js';

const bot = (head, more = '') =>
  `${head}\nexport default { name: 'bot', family: 'snap', ${more} create: () => ({ react: () => ms }) };\n`;
const READS = `import { readFileSync } from 'node:fs';
const { ms } = JSON.parse(readFileSync(new URL('./w.json', import.meta.url)));`;
const USES = "uses: () => ['w.json'],";

/** Folders v1, v2, ... with the same strategy, and each with a w.json of its own. */
function versions(count, more) {
  const files = Array.from({ length: count }, (_, i) => [
    [`v${i + 1}/bot.mjs`, bot(READS, more)],
    [`v${i + 1}/w.json`, `{"ms":${360 + 50 * i}}`],
  ]);
  return scratch(Object.fromEntries(files.flat()));
}

const play = (folder, spec, more = {}) =>
  run({ folder, entrants: [spec, 'ex-gaussian'], games: 4, workers: 1, out: join(folder, 'out'), ...more });
const extend = (folder, spec) => play(folder, spec, { games: 8, resume: true });

describe('equal text at two paths', () => {
  test('gives a row of its own to each cell of an experiment, with a folder as without', async () => {
    const folder = versions(6);
    const entrant1 = [1, 2, 3, 4, 5, 6].map((k) => join(folder, `v${k}/bot.mjs`));
    const file = { table: { game: 'easy-snap', entrants: ['ex-gaussian'], games: 1000 }, axes: { entrant1 } };
    const wins = async (out) => (await experiment(file, { workers: 1, out })).cells.map((cell) => cell.wins[0].wins);
    const saved = await wins(join(folder, 'out'));
    expect(new Set(saved).size).toBe(6);
    expect(saved).toEqual(await wins(undefined));
  });

  test('is not resumed or merged as one', async () => {
    const folder = versions(2);
    await play(folder, 'v1/bot.mjs');
    await expect(extend(folder, 'v2/bot.mjs')).rejects.toThrow('(w.json), has different contents');
    const shards = [1, 2].map((k) => join(folder, `s${k}`));
    for (const [i, out] of shards.entries()) await play(folder, `v${i + 1}/bot.mjs`, { shard: `${i + 1}/2`, out });
    await expect(merge(shards, { out: join(folder, 'merged') })).rejects.toThrow('is from another run');
  });

  test.each([
    ['cannot know where it lies', { 'v1/bot.mjs': bot('const ms = 400;') }],
    ['reads a file beside it', { 'v1/bot.mjs': bot(READS), 'v1/w.json': '{"ms":400}' }],
    ['names its files', { 'v1/bot.mjs': bot(READS, USES), 'v1/w.json': '{"ms":400}' }],
  ])('is one strategy if it %s', async (_, files) => {
    const folder = scratch(files);
    cpSync(join(folder, 'v1'), join(folder, 'moved'), { recursive: true });
    await play(folder, 'v1/bot.mjs');
    expect((await extend(folder, 'moved/bot.mjs')).summary.games).toBe(8);
  });

  test("is told apart in a worker's folder by the files that it reads", async () => {
    const find = async (more) => {
      const [here, there] = [versions(2, more), versions(2, more)];
      const table = await resolveTable({ folder: here, entrants: ['v2/bot.mjs'] });
      return (await new StrategyDirectory(there).localise(table)).entrants[0].module.path.slice(there.length);
    };
    expect(await find(USES)).toBe('/v2/bot.mjs');
    expect(await find('')).toBe('/v2/bot.mjs');
  });
});

const REQUIRE = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
const PROGRAM = `import { createInterface } from 'node:readline'; import { ms } from './h.mjs';
  for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify({ format_version: 1, ms }));`;
const HELPER = 'export const ms = 400;';

test.each([
  ['a template literal', 'bot.mjs', bot('const { ms } = await import(`./h.mjs`);'), 'h.mjs', HELPER],
  ['a computed name', 'bot.mjs', bot("const { ms } = await import('./h' + '.mjs'.trim());"), 'h.mjs', HELPER],
  ['createRequire', 'bot.mjs', bot(`${REQUIRE} const { ms } = require('./w');`), 'w.json', '{"ms":400}'],
  [
    'a require during play',
    'bot.js',
    "module.exports = { name: 'bot', family: 'snap', create: () => ({ react: () => require('./w').ms }) };",
    'w.json',
    '{"ms":400}',
  ],
  ['a package', 'bot.mjs', bot("import { ms } from 'h';"), 'node_modules/h/index.js', 'exports.ms = 400;'],
  ['an alias in tsconfig.json', 'bot.ts', bot("import { ms } from '@/h';"), 'lib/h.ts', HELPER],
  ['"uses"', 'bot.mjs', bot(READS, USES), 'w.json', '{"ms":400}'],
])('an edit to a file that is reached by %s stops a resume', async (_, name, source, helper, text) => {
  const tsconfig = '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }';
  const folder = scratch({ [`bots/${name}`]: source, [`bots/${helper}`]: text, 'bots/tsconfig.json': tsconfig });
  // Through a link, whose own folder holds none of the files.
  symlinkSync(join(folder, 'bots', name), join(folder, name));
  await play(folder, name);
  writeFileSync(join(folder, 'bots', helper), text.replace('400', '300'));
  await expect(extend(folder, name)).rejects.toThrow('has different contents');
  writeFileSync(join(folder, 'bots', helper), text);
  expect((await extend(folder, name)).summary.games).toBe(8);
});

test('a file in "uses" lies beside the module, and a missing one is an error', async () => {
  const folder = versions(1, USES);
  const [{ files }] = (await resolveTable({ folder, entrants: ['v1/bot.mjs'] })).entrants;
  expect(files['uses w.json'].path).toBe(join(folder, 'v1/w.json'));
  writeFileSync(join(folder, 'other.mjs'), bot('const ms = 1;', "uses: () => ['gone.json'],"));
  await expect(resolveTable({ folder, entrants: ['other.mjs'] })).rejects.toThrow(
    /names "gone.json" in "uses", but there is no/,
  );
});

test('an observer names its files in the same way', async () => {
  const folder = scratch({
    'o.mjs': `${READS} export default { name: 'o', measures: { ms: '' }, ${USES} create: () => ({ finish: () => ({ ms }) }) };`,
    'w.json': '{"ms":1}',
  });
  await play(folder, 'fixed', { observer: 'o.mjs' });
  writeFileSync(join(folder, 'w.json'), '{"ms":2}');
  await expect(play(folder, 'fixed', { observer: 'o.mjs', games: 8, resume: true })).rejects.toThrow(
    '(w.json), has different',
  );
});

test("a program's imports are named with uses=", async () => {
  const folder = scratch({
    'bot.mjs': PROGRAM,
    'h.mjs': HELPER,
  });
  const spec = 'exec:cmd=node bot.mjs,uses=h.mjs';
  await play(folder, spec);
  writeFileSync(join(folder, 'h.mjs'), HELPER.replace('400', '300'));
  await expect(extend(folder, spec)).rejects.toThrow('h.mjs" has different contents');
  await expect(play(folder, 'exec:cmd=node bot.mjs,uses=gone.mjs')).rejects.toThrow('gone.mjs');
});

test('a strategy that was checked out with CRLF replays', async () => {
  const folder = scratch({ 'bot.mjs': bot("import { ms } from './h.mjs';"), 'h.mjs': `${HELPER}\n` });
  const table = await resolveTable({ folder, entrants: ['bot.mjs', 'ex-gaussian'] });
  const before = await replay(table, 1, () => {});
  for (const file of ['bot.mjs', 'h.mjs'].map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
  }
  expect(await replay(table, 1, () => {})).toEqual(before);
});

describe('with nothing declared', () => {
  const LATE = `import { readFileSync } from 'node:fs';
    const read = () => JSON.parse(readFileSync(new URL('./w.json', import.meta.url))).ms;`;
  const PLAYED_ON = 'the first games go differently';
  const inPackage = () =>
    scratch({
      'bot.mjs': bot("import { ms } from 'h';", "params: { x: { type: 'number', default: 1, min: 0, max: 2 } },"),
      'node_modules/h/index.js': "exports.ms = require('./inner.js').ms;",
      'node_modules/h/inner.js': 'exports.ms = 200;',
    });
  const editPackage = (folder) => writeFileSync(join(folder, 'node_modules/h/inner.js'), 'exports.ms = 900;');

  test.each([
    ['when it is imported', bot(READS)],
    [
      'in load',
      `${LATE} export default { name: 'b', family: 'snap', load: read, create: () => ({ react: () => 400 }) };`,
    ],
  ])('an edit that alters no game is noticed in a file that a module reads %s', async (_, source) => {
    const folder = scratch({ 'bot.mjs': source, 'w.json': '{"ms":400}' });
    await play(folder, 'bot.mjs');
    writeFileSync(join(folder, 'w.json'), '{"ms":400,"rarely":1}');
    await expect(extend(folder, 'bot.mjs')).rejects.toThrow('(w.json), has different contents');
    await expect(play(folder, 'bot.mjs')).rejects.toThrow('--force');
  });

  test('and in a script that a program imports', async () => {
    const folder = scratch({ 'bot.mjs': PROGRAM, 'h.mjs': HELPER, 'unrelated.mjs': '' });
    await play(folder, 'exec:cmd=node bot.mjs');
    writeFileSync(join(folder, 'unrelated.mjs'), '1');
    await extend(folder, 'exec:cmd=node bot.mjs');
    writeFileSync(join(folder, 'h.mjs'), `${HELPER} export const rarely = 1;`);
    await expect(extend(folder, 'exec:cmd=node bot.mjs')).rejects.toThrow('(h.mjs), has different contents');
  });

  test("an edit to a package's inner file stops a resume, a merge and a replay, until --force", async () => {
    const folder = inPackage();
    const [out, ...shards] = ['out', 's1', 's2'].map((name) => join(folder, name));
    await play(folder, 'bot.mjs');
    await play(folder, 'bot.mjs', { shard: '1/2', out: shards[0] });
    editPackage(folder);
    await play(folder, 'bot.mjs', { shard: '2/2', out: shards[1] });
    await expect(extend(folder, 'bot.mjs')).rejects.toThrow(PLAYED_ON);
    await expect(merge(shards, { out: join(folder, 'merged') })).rejects.toThrow(PLAYED_ON);
    await expect(replay(out, 0, () => {})).rejects.toThrow(PLAYED_ON);
    const { wins } = await play(folder, 'bot.mjs', { games: 8, resume: true, force: true });
    expect(wins[0].wins).toBe(0);
  });

  test.each([
    ['compare', { entrants: ['fixed', 'bot.mjs'] }],
    ['diff', { entrants: ['bot.mjs', 'fixed'], change: { tieMs: 0 } }],
    ['tournament', { entrants: ['fixed', 'adult', 'bot.mjs'] }],
    ['tune', { entrants: ['bot.mjs'], vary: ['x=0..2'], generations: 2, checkGames: 4 }],
    ['experiment', { table: { game: 'easy-snap', entrants: ['fixed'], games: 8 } }],
  ])('and a second %s in the same folder', async (name, given) => {
    const folder = inPackage();
    const options = { workers: 1, out: join(folder, 'out') };
    const study = () =>
      name === 'experiment'
        ? experiment({ ...given, axes: { entrant1: ['adult', join(folder, 'bot.mjs')] } }, options)
        : { compare, diff, tournament, tune }[name]({ ...given, ...options, folder, game: 'easy-snap', games: 24 });
    await study();
    editPackage(folder);
    await expect(study()).rejects.toThrow(PLAYED_ON);
  });

  test('copies of a module that differ only in what they read during play have tallies of their own', async () => {
    const source = `${LATE} export default { name: 'b', family: 'snap', create: () => ({ react: read }) };`;
    const speeds = [200, 200, 200, 200, 900];
    const folder = scratch(
      Object.fromEntries(
        speeds.flatMap((ms, k) => [
          [`${k}/b.mjs`, source],
          [`${k}/w.json`, `{"ms":${ms}}`],
        ]),
      ),
    );
    const entrant1 = speeds.map((_, k) => join(folder, `${k}/b.mjs`));
    const file = { table: { game: 'easy-snap', entrants: ['fixed'], games: 4 }, axes: { entrant1 } };
    const { cells } = await experiment(file, { workers: 1, out: join(folder, 'out') });
    expect(cells.map(({ wins }) => wins[0].wins)).toEqual([4, 4, 4, 4, 0]);
  });
});
