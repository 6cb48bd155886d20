import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import * as library from '../src/calls.js';
import { InputError } from '../src/index.js';
import { scratch } from './support/cli.js';

const calls = { ...library };
const { catalogue, fitFile, resolveTable, run } = calls;
const circular = {};
circular.self = circular;

test.each([
  ['run', [{ rule: { overturn: 'shuffled' } }], 'no option "rule"; did you mean "rules"?'],
  ['run', [{ player: ['fixed'] }], 'did you mean "entrants"?'],
  ['run', [{ max_turns: 5 }], 'did you mean "maxTurns"?'],
  ['run', [{ 'per-game': true }], 'did you mean "perGame"?'],
  ['run', [{ timeout: 5 }], 'did you mean "strategyTimeout"?'],
  ['run', [{ shards: '1/4' }], 'did you mean "shard"?'],
  ['run', [{ rules: new Map([['tieMs', 5]]) }], 'Object.fromEntries(map)'],
  ['run', [{ entrants: [{ name: 'bot', family: 'snap', create() {} }] }], 'the path of its module'],
  ['run', [{ players: ['fixed', 'adult'] }], 'strategies go in "entrants"'],
  ['run', [{ seed: {} }], 'the option "seed" of run() cannot be {}; pass text or a number'],
  ['run', [{ seed: circular }], 'pass text or a number'],
  ['run', [{ force: 'never' }], 'pass true or false'],
  ['run', [{ signal: new AbortController() }], "a controller's .signal"],
  ['run', ['snap'], 'cannot be "snap"; pass an object'],
  ['resolveTable', [{ sead: 3 }], 'did you mean "seed"?'],
  ['catalogue', [{ game: 'snap' }], 'pass the name of a game'],
  ['compare', [], 'is missing; pass an object such as { entrants:'],
  ['fitFile', ['times.csv', { model: 'lognormal' }], 'did you mean "models"?'],
  ['experiment', [{}, { dryRun: true }], 'planExperiment()'],
  ['planExperiment', [{ observer: () => 1 }], 'must be plain data'],
  ['replay', [{ game: 'snap' }, 0, () => {}], 'await resolveTable(options)'],
  ['checkBaseline', [Promise.resolve()], 'await recordBaseline()'],
])('%s refuses %o', async (name, args, message) => {
  const error = await calls[name](...args).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test.each(Object.keys(calls))('%s says what to pass in place of a value that it cannot use', async (name) => {
  await expect(calls[name](Symbol('x'))).rejects.toThrow(`of ${name}() cannot be Symbol(x); pass `);
});

test('a key like no option, or an option of another call, gets a warning and changes nothing', async () => {
  const warnings = [];
  const { summary } = await run({ games: 2, workers: 1, name: 'mine', onWarning: (text) => warnings.push(text) });
  expect(summary.games).toBe(2);
  expect(warnings).toEqual([expect.stringContaining('run() has no option "name"')]);

  const emitted = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  expect(await resolveTable({ games: 10 })).toEqual(await resolveTable());
  expect(emitted.mock.calls).toEqual([[expect.stringContaining('no option "games"'), 'SnaplabWarning']]);
  emitted.mockRestore();
});

test('one item stands for a list, null for nothing, and a file URL for a path', async () => {
  const table = await resolveTable({ entrants: 'fixed', rules: 'tieMs=5', seed: 7n, deal: null, rule: undefined });
  expect(table).toEqual(await resolveTable({ entrants: ['fixed'], rules: { tieMs: 5 }, seed: '7' }));
  expect(table).toMatchObject({ seed: '7', rules: { tieMs: 5 }, entrants: [{ strategy: 'fixed' }, {}] });
  const file = pathToFileURL(join(scratch({ 'a.csv': 'rt\n400\n500\n' }), 'a.csv'));
  expect((await fitFile(file, { models: 'empirical' })).meanMs.value).toBe(450);
});

test('a call can be given to map', async () => {
  const lists = await Promise.all(['snap', 'easy-snap'].map(catalogue));
  expect(lists.map(({ games }) => games[0].name)).toEqual(['snap', 'easy-snap']);
});
