import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diff, experiment, run } from '../../src/index.js';
import { mergeTallies } from '../../src/play/tally.js';
import { computeResults, estimateIn } from '../../src/results/results.js';
import { isPrecise } from '../../src/study/experiment/precision.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { ROOT, readCsv, scratch, succeed } from '../support/cli.js';
import { playHere } from '../support/play.js';

const STALLING = { rules: { ranks: 3, copies: 8 }, entrants: ['ex-gaussian:falseCall=0.00002'], seats: 'fixed' };

async function summaries(input, games, seeds) {
  const table = await resolveTable(input);
  const found = [];
  for (let seed = 0; seed < seeds; seed++) {
    const seeded = { ...table, seed: String(seed) };
    found.push(computeResults(seeded, (await playHere(seeded, 0, games)).tally).summary);
  }
  return found;
}

describe('lengths', () => {
  test.each([
    [STALLING, 500],
    [STALLING, 2000],
    [{ entrants: ['ex-gaussian:falseCall=0.0001'] }, 1000],
    [{ entrants: ['ex-gaussian:falseCall=0.001'], game: 'speed-snap' }, 3000],
    [{ ...STALLING, entrants: ['diffusion:threshold=1.5'] }, 100],
  ])('at %j, 93% of runs of %i games cover the truth', { tags: ['slow'] }, async (input, games) => {
    const [truth] = await summaries(input, 200_000, 1);
    expect(truth.interval_warning).not.toBe('rare-stalls');
    const runs = await summaries(input, games, 400);
    for (const name of ['turns_mean', 'turns_sd']) {
      const isSound = (summary) => {
        const { low, high } = estimateIn(summary, name);
        return low <= truth[name] && truth[name] <= (high ?? Infinity);
      };
      expect(runs.filter(isSound).length / runs.length, name).toBeGreaterThanOrEqual(0.93);
    }
  });

  test.each(['snap', 'speed-snap', 'easy-snap', 'exploding-snap', 'beggar-my-neighbour'])(
    'the default table of %s does not warn',
    async (game) => {
      const runs = [...(await summaries({ game }, 100, 10)), ...(await summaries({ game }, 2000, 5))];
      expect(runs.filter(({ interval_warning }) => interval_warning !== null)).toEqual([]);
    },
  );

  test.each([
    ['common wrong calls', { entrants: ['diffusion'] }],
    ['rare ones in a game without traps', { game: 'easy-snap', entrants: STALLING.entrants }],
    ['rare ones that cost nothing', { rules: { penalty: 0 }, entrants: STALLING.entrants }],
  ])('nor does a table with %s', async (_, input) => {
    expect(await summaries(input, 1000, 1)).toMatchObject([{ interval_warning: null }]);
  });

  test('a run in which no game stalled still warns, in the terminal, the files and the report', {
    tags: ['slow'],
  }, () => {
    const cwd = scratch();
    const flags = ['--rule', 'ranks=3', '--rule', 'copies=8', '--player', STALLING.entrants[0], '--seats', 'fixed'];
    expect(succeed(['run', ...flags, '--games', 500, '--out', 'out'], { cwd })).toMatch(/Warning: a game can stall/);
    const [summary] = readCsv(join(cwd, 'out/summary.csv'));
    expect(summary).toMatchObject({ turns_mean: expect.closeTo(118.8, 1), interval_warning: 'rare-stalls' });
    succeed(['report', 'out'], { cwd });
    expect(readFileSync(join(cwd, 'out/report.html'), 'utf8')).toContain('A game can stall');
  });

  const careless = (name, chance) => `export default {
    name: 'careless', description: 'calls wrongly now and then', family: 'snap',
    params: { ${name}: { type: 'number', default: 0.25, help: 'has nothing to do with it' } },
    create: () => ({
      react: (_, random) => 400 + 200 * random.float(),
      looksUntilWrongCall: (_, random) => random.geometric(${chance}),
    }),
  };`;
  const folder = scratch({
    'rare.mjs': careless('falseCall', 1e-6),
    'often.mjs': careless('mood', 0.02),
    'copy.ts': readFileSync(join(ROOT, 'src/games/snap/snap.ts')),
  });

  test.each([
    ["a user's player", { entrants: ['./rare.mjs'] }],
    ["a user's player in a rules file", { entrants: ['./rare.mjs'], game: './copy.ts' }],
    ['a built-in', { entrants: ['ex-gaussian:falseCall=0.000001'] }],
    ['two who outlast a careless third', { entrants: ['./often.mjs', './rare.mjs'], players: 3 }],
  ])('rare wrong calls of %s leave the mean without an upper bound', async (_, input) => {
    const { summary } = await run({ ...input, rules: { ranks: 4, copies: 12 }, games: 60, folder, workers: 1 });
    expect(summary.turns_max).toBeLessThan(5000);
    expect(summary).toMatchObject({ interval_warning: 'rare-stalls', turns_mean_low: expect.any(Number) });
    expect([summary.turns_mean_high, summary.turns_sd_high, summary.minutes_mean_high]).toEqual([null, null, null]);
  });

  test('frequent ones do not, and their tally is the same however it is cut', async () => {
    const table = await resolveTable({ entrants: ['ex-gaussian:miss=1', './often.mjs'], players: 3, folder });
    const { tally } = await playHere(table, 0, 120);
    const [answers, looks] = tally.waits[1].map(Number);
    expect(looks / answers).toBeGreaterThan(42);
    expect(looks / answers).toBeLessThan(56);
    expect(tally.waits[0]).toEqual(['0', '0']);
    expect(mergeTallies((await playHere(table, 0, 30)).tally, (await playHere(table, 30, 120)).tally)).toEqual(tally);
    expect(computeResults(table, tally).summary.turns_mean_high).toBeGreaterThan(0);
  });

  test('such a run does not meet a precision, however narrow its interval', async () => {
    const table = await resolveTable(STALLING);
    const { tally } = await playHere(table, 0, 500);
    const precision = { measure: 'turns_mean', within: 20, relative: false };
    expect(isPrecise(table, tally, precision)).toBe(false);
    expect(isPrecise(await resolveTable({ ...STALLING, entrants: [] }), tally, precision)).toBe(true);
  });

  test('a diff marks the changes that it puts in doubt', { tags: ['slow'] }, async () => {
    const { changes } = await diff({ ...STALLING, change: { pickup: 'shuffled' }, games: 200, workers: 1 });
    const marked = changes.filter(({ interval_warning }) => interval_warning !== null).map(({ measure }) => measure);
    expect(marked).toEqual(['turns_mean', 'turns_sd', 'minutes_mean']);
    expect(changes.find(({ measure }) => measure === 'turns_mean')).toMatchObject({
      change_low: null,
      change_high: null,
    });
  });
});

describe("an observer's measure", () => {
  const observerOf = (declared, value) =>
    `export default { name: 'o', events: [], measures: { x: ${declared} },
       create: () => ({ finish: ({ index, outcome }) => ({ x: ${value} }) }) };`;
  const measure = async (declared, value) => {
    const folder = scratch({ 'o.mjs': observerOf(declared, value) });
    const options = { game: 'easy-snap', seats: 'fixed', games: 1000, observer: 'o.mjs', folder, workers: 1 } as const;
    return (await run(options)).measures[0];
  };
  const WILSON_OF_NONE = 3.8415 / 1003.8415;

  test.each([
    ["''", '0', { mean_low: null, mean_high: null, interval_warning: 'constant' }],
    ["''", 'false', { mean_low: 0, mean_high: expect.closeTo(WILSON_OF_NONE, 6), interval_warning: null }],
    ['{ rate: true }', '0', { mean_high: expect.closeTo(WILSON_OF_NONE, 6), interval_warning: null }],
    ['{ range: [0, 52] }', '0', { mean_high: expect.closeTo(52 * WILSON_OF_NONE, 4), interval_warning: null }],
    ['{ range: [-5, -1] }', '-1', { mean_low: expect.closeTo(-1 - 4 * WILSON_OF_NONE, 5), mean_high: -1 }],
    ["''", 'index === 7 ? 152 : 100', { interval_warning: 'heavy-tail' }],
    ["''", 'index % 7', { interval_warning: null }],
  ])('declared as %s, with the value %s', { tags: ['slow'] }, async (declared, value, expected) => {
    expect(await measure(declared, value)).toMatchObject(expected);
  });

  test.each([
    ['{ rate: true }', /in game 0, .* gave 0.5 for "x", which it declares as a rate/],
    ['{ range: [1, 2] }', /declares to lie from 1 to 2/],
    ['{ range: [2, 1] }', /not two finite, rising numbers/],
    ['{ rate: true, range: [0, 1] }', /keep one/],
    ['{ max: 3 }', /unknown key "max"/],
  ])('declared as %s, 0.5 is refused', async (declared, message) => {
    await expect(measure(declared, '0.5')).rejects.toThrow(message);
  });

  test.each(["''", '{ range: [0, 52] }'])(
    'declared as %s, zeros do not meet a precision',
    { tags: ['slow'] },
    async (declared) => {
      const folder = scratch({ 'o.mjs': observerOf(declared, "outcome === 'draw' ? 52 : 0") });
      const precision = { measure: 'x', within: 0.005 };
      const seed = Array.from({ length: 10 }, (_, i) => i);
      const study = { observer: join(folder, 'o.mjs'), seats: 'fixed', games: 1100, precision, axes: { seed } };
      const { cells } = await experiment(study, { workers: 1 });
      expect(cells.some(({ measures }) => measures[0].mean === 0)).toBe(true);
      expect(cells.filter(({ precision_met }) => precision_met)).toEqual([]);
    },
  );
});
