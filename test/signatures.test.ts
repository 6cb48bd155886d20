import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import * as library from '../src/calls.js';
import { InputError } from '../src/index.js';
import { repeatCommand } from '../src/study/signatures.js';
import { scratch } from './support/cli.js';

const calls = { ...library };
const { catalogue, fitFile, resolveTable } = calls;
const circular = {};
circular.self = circular;

test.each([
  ['run', [{ rule: { overturn: 'shuffled' } }], 'no option "rule"; did you mean "rules"?'],
  ['run', [{ player: ['fixed'] }], 'did you mean "entrants"?'],
  ['run', [{ max_turns: 5 }], 'did you mean "maxTurns"?'],
  ['run', [{ 'per-game': true }], 'did you mean "perGame"?'],
  ['run', [{ timeout: 5 }], 'did you mean "strategyTimeout"?'],
  ['run', [{ shards: '1/4' }], 'did you mean "shard"?'],
  ['run', [{ tieMs: 100 }], 'run() has no option "tieMs"; its options are: '],
  ['run', [{ variant: 'easy-snap' }], 'no option "variant"'],
  ['run', [{ games: 2 }, { seed: 5 }], 'put all options in one object'],
  ['experiment', [{}, { seed: 5 }], 'experiment() has no option "seed"'],
  ['resolveTable', [{ games: 10 }], 'no option "games"; its options are: '],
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

test('the command that repeats work has what decides its result, and nothing about where it was played', () => {
  const where = {
    workers: 2,
    queue: 'redis://:hunter2@127.0.0.1',
    out: 'here',
    force: true,
    folder: '.',
    shard: '1/2',
  };
  const what = { entrants: ['a', 'b'], rules: [['tieMs', 0]], handicap: [40, 12], games: 8, perGame: true };
  const usual = { certificates: 100, maxTurns: 1e6, decisions: false, deal: null };
  expect(repeatCommand('run', { ...where, ...what, ...usual }).join(' ')).toBe(
    'run --player a --player b --rule tieMs=0 --handicap 40,12 --games 8 --per-game',
  );
});
