import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.js';
import { parseCount } from '../../src/base/numbers.js';
import { checkDeclaration, resolveOptions } from '../../src/base/options.js';
import { printable, shellCommand } from '../../src/base/text.js';
import { GAMES } from '../../src/games/index.js';
import { tableFlags } from '../../src/play/table.js';
import { formatSpec, parseSpec } from '../../src/plugins/spec.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';

const SETTINGS = { seed: 1, numRuns: 2000 };
const textOf = (pieces) =>
  fc.oneof(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), fc.string({ unit: 'binary' }));

/** What `parse` returns, or undefined when it refuses in the proper way: an InputError of one line. */
function resultOrRefusal(parse) {
  try {
    return parse();
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).not.toMatch(/[\n\r]/);
    return undefined;
  }
}

describe('counts', () => {
  const count = (text) => parseCount(text, '--games', 1, 1e12);

  test.each([
    ...['1000000', '1_000_000', '1,000,000', '1e6', '1E+6', '1M', '1m', '1000k', ' 1M '].map((text) => [text, 1e6]),
    ['1.1k', 1100],
    ['2.5e3', 2500],
    ['1T', 1e12],
  ])('%j is %i', (text, value) => expect(count(text)).toBe(value));

  test.each([
    '',
    '0',
    '-5',
    '1.5',
    '1.000',
    '1,5',
    '1,00,000',
    '0x10',
    '1e13',
    '1e999',
    'Infinity',
    '1.0005k',
    '1MM',
    'many',
  ])('%j is refused', (text) =>
    expect(() => count(text)).toThrow(/^--games must be a whole number from 1 to 1,000,000,000,000/),
  );

  test('any text gives a count in range or a clear error', () => {
    const texts = fc.sample(textOf([...'0123456789_,.eEkMT+- ']), SETTINGS);
    const values = texts.flatMap((text) => resultOrRefusal(() => count(text)) ?? []);
    expect(values.filter((value) => !(Number.isInteger(value) && value >= 1 && value <= 1e12))).toEqual([]);
    expect(values.length).toBeGreaterThan(texts.length / 50);
  });

  test('every count reads back from its usual spellings', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e12 }), (n) =>
        [String(n), n.toLocaleString('en-US'), n.toExponential(), `${n / 1000}k`].every((text) => count(text) === n),
      ),
      SETTINGS,
    );
  });
});

describe('specs', () => {
  test.each([
    ['fixed', { name: 'fixed', params: [] }],
    [
      'quick=ex-gaussian:mu=350, tau = 9',
      {
        label: 'quick',
        name: 'ex-gaussian',
        params: [
          ['mu', '350'],
          ['tau', '9'],
        ],
      },
    ],
    ['./mine.ts:depth=2', { name: './mine.ts', params: [['depth', '2']] }],
    ['C:\\bots\\mine.ts:depth=2', { name: 'C:\\bots\\mine.ts', params: [['depth', '2']] }],
    ['=1+1=fixed', { label: '=1+1', name: 'fixed', params: [] }],
    ['left: age 6=fixed:ms=5', { label: 'left: age 6', name: 'fixed', params: [['ms', '5']] }],
    ['exec:cmd=python3 bot.py --depth=2', { name: 'exec', params: [['cmd', 'python3 bot.py --depth=2']] }],
    [
      'exec:cmd="a,b=c",x=1',
      {
        name: 'exec',
        params: [
          ['cmd', 'a,b=c'],
          ['x', '1'],
        ],
      },
    ],
  ])('%s', (text, spec) => expect(parseSpec(text)).toEqual(spec));

  test('any label and values read back from their text', () => {
    const awkward = textOf([...'a=:,"\' \\-']);
    const params = fc.array(fc.tuple(fc.constantFrom('mu', 'file'), awkward), { maxLength: 3 });
    const spec = fc.record({ label: awkward.filter(Boolean), name: fc.constantFrom('fixed', './a b/c=d.ts'), params });
    fc.assert(
      fc.property(spec, (given) => {
        expect(parseSpec(formatSpec(given))).toEqual(given);
      }),
      SETTINGS,
    );
  });

  test('any text gives a spec with a name or a clear error', () => {
    const texts = fc.sample(textOf([...'a1=:,". ', 'fixed', '.ts']), SETTINGS);
    const names = texts.flatMap((text) => resultOrRefusal(() => parseSpec(text))?.name ?? []);
    expect(names).not.toContain('');
    expect(names.length).toBeGreaterThan(texts.length / 4);
    expect(names.length).toBeLessThan(texts.length);
  });
});

test.each(GAMES.map((game) => [game.name, game]))(
  'any text is a deal of %s that reads back, or a clear error',
  (_name, game) => {
    const rules = resolveOptions(game.ruleOptions, [], 'rule');
    const pieces =
      game.strategies === null ? [...'-JqKA/x '] : ['A ', '10 ', 'k,', '14 ', '5W ', 'ladyg ', 'D ', '2S ', '/', '/'];
    let accepted = 0;
    fc.assert(
      fc.property(textOf(pieces), (text) => {
        const deal = resultOrRefusal(() => game.parseDeal(text, rules));
        if (deal === undefined) return;
        accepted++;
        expect(game.parseDeal(game.formatDeal(deal), rules)).toEqual(deal);
      }),
      { ...SETTINGS, numRuns: 4000 },
    );
    expect(accepted).toBeGreaterThan(3);
  },
);

test('names ignore letter case, hyphens and underscores', async () => {
  const table = await resolveTable({
    game: 'SPEED_snap',
    rules: ['overturn-when=AtOnce'],
    entrants: ['Ex_Gaussian:FALSE_CALL=0.5'],
    seats: 'Fixed',
  });
  expect(table).toMatchObject({ game: 'speed-snap', rules: { overturnWhen: 'at-once' }, seats: 'fixed' });
  expect(table.entrants[0]).toMatchObject({ strategy: 'ex-gaussian', params: { falseCall: 0.5 } });
});

test("a table's flags name only what was changed", async () => {
  const table = await resolveTable({
    players: 5,
    rules: { decks: 2, tieMs: 0 },
    entrants: ['a b=fixed:ms=1', 'fixed'],
    seed: '',
  });
  expect(shellCommand(tableFlags(table))).toBe(
    "--game snap --players 5 --player 'a b=fixed:ms=1' --player fixed --rule tieMs=0 --seed ''",
  );
});

test('a printed command gives the shell the same words, and the terminal no controls', () => {
  const words = ["it's", '$HOME `id`', '=1+1', '*', '', 'a\nb\u001b[31m\\', '~', 'é'];
  const command = shellCommand(['printf', '%s\\0', ...words]);
  expect(command).toBe(printable(command));
  expect(execFileSync('bash', ['-c', command], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});

test.each([
  [{ type: 'number', default: 1, minimum: 0 }, 'has the unknown key "minimum"'],
  [{ type: 'boolean', default: 'false' }, 'has the default "false"; write false'],
  [{ type: 'choice', values: ['up'], default: 'UP' }, 'write "up"'],
])('a declaration that would not do what it says is refused: %j', (option, message) => {
  expect(() => checkDeclaration({ option }, 'mine')).toThrow(message);
});
