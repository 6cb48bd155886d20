import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { experiment, planExperiment, run } from '../../src/index.ts';
import { contentsOf, readCsv, scratch, succeed } from '../support/cli.ts';

const GRID = `title: A grid
table:
  rules: { ranks: 5 }
  games: 600
axes:
  game: [snap, easy-snap]
  players: { from: 2, to: 3 }
  rules.overturn: [in-order, shuffled]
  entrant1.mu: [300, 400]
exclude:
  - { game: easy-snap, players: 3 }
`;

describe('a grid', () => {
  const cwd = scratch({ 'grid.yaml': GRID });
  const play = (out, ...flags) => succeed(['experiment', 'grid.yaml', '--out', out, ...flags], { cwd });

  test('has a row for each cell and a column for each axis, and each cell is the run that --dry-run names', {
    tags: ['slow'],
  }, () => {
    play('a');
    const rows = readCsv(join(cwd, 'a/results.csv'));
    expect(Object.keys(rows[0]).slice(0, 5)).toEqual(['cell', 'game', 'players', 'overturn', 'entrant_1_mu']);
    expect(rows.map((row) => `${row.game} ${row.players}`)).toEqual(
      ['snap 2', 'snap 3', 'easy-snap 2'].flatMap((cell) => Array(4).fill(cell)),
    );
    const { cells } = JSON.parse(succeed(['experiment', 'grid.yaml', '--dry-run', '--json'], { cwd }));
    for (const at of [0, 6, 11]) {
      succeed([...cells[at].command.split(' ').slice(1), '--out', `run${at}`], { cwd });
      expect(rows[at]).toMatchObject(readCsv(join(cwd, `run${at}/summary.csv`))[0]);
      expect(rows[at].entrant_1_win_rate).toBe(readCsv(join(cwd, `run${at}/wins.csv`))[0].win_rate);
    }
    expect(rows[0].entrant_1_win_rate).toBeGreaterThan(rows[1].entrant_1_win_rate_high);
    expect(rows[0].seat_3_win_rate).toBe('');
  });

  test('says where a setting does not apply', { tags: ['slow'] }, () => {
    play('b');
    const rows = readCsv(join(cwd, 'b/results.csv'));
    expect(rows.map((row) => row.not_applied)).toEqual([...Array(8).fill(''), ...Array(4).fill('rules.overturn')]);
  });

  test('gives the same bytes for any number of workers', { tags: ['slow'] }, () => {
    play('one', '--workers', 1);
    play('five', '--workers', 5);
    expect(contentsOf(join(cwd, 'five'))).toEqual(contentsOf(join(cwd, 'one')));
  });

  test('is scaled in whole rotations', () => {
    const { cells } = JSON.parse(play('small', '--scale', 0.0085, '--json'));
    expect(cells.map(({ summary }) => summary.games)).toEqual(Array(12).fill(6));
  });
});

test('cells share their deals', async () => {
  const axes = { 'rules.tieMs': [1, 2] };
  const { cells } = await experiment({ table: { games: 500, entrants: ['fixed:ms=300', 'fixed'] }, axes });
  expect(cells[0].summary.turns_sd).toBeGreaterThan(10);
  expect(cells[1].summary).toEqual(cells[0].summary);
});

test.each([
  ['JSON', 'a.json', '{"table": {"games": "1k"}, "axes": {"game": ["snap", "speed-snap"]}}'],
  ['a byte-order mark and CRLF', 'a.yaml', '\ufeffgames: 1k\r\n\r\naxes:\r\n  game: [snap, speed-snap]\r\n'],
  ['UTF-16', 'a.yaml', Buffer.from('\ufeffgames: 1e3\naxes: { game: [snap, speed-snap] }', 'utf16le')],
  ['no-break spaces', 'a.yaml', 'games:\u00a01k\naxes:\n\u00a0\u00a0game: [snap,\u00a0speed-snap]'],
  ['other spellings', 'a.yml', 'Table:\n  Games: 1_000\nAXES:\n  Game:\n  - SNAP\n  - Speed_Snap\n'],
])('a file in %s reads like a clean one', async (_, name, content) => {
  const { cells } = await planExperiment(join(scratch({ [name]: content }), name));
  expect(cells.map(({ values, games }) => [...values, games])).toEqual([
    ['snap', 1000],
    ['speed-snap', 1000],
  ]);
});

test("a module's path starts from the file, and its parameters can be swept", async () => {
  const folder = scratch({
    'deep/a.yaml': 'entrants: [./slow.mjs, fixed]\ngames: 100\naxes: { entrant1.ms: [100, 900] }',
    'deep/slow.mjs': `export default { name: 'slow', description: '', family: 'snap',
      params: { ms: { type: 'number', default: 1, help: '' } }, create: ({ params }) => ({ react: () => params.ms }) };`,
  });
  const { cells } = await experiment(join(folder, 'deep/a.yaml'));
  expect(cells.map(({ wins }) => wins.map((row) => row.wins > 50))).toEqual([
    [true, false],
    [false, true],
  ]);
});

describe('a precision', () => {
  const play = async (table, precision, options) => (await experiment({ table, precision }, options)).cells[0];

  test('stops at the first fixed count that meets it, whatever the workers', { tags: ['slow'] }, async () => {
    const precision = { measure: 'endless_rate', within: 0.005 };
    const { summary, precision_met } = await play({}, precision, { workers: 1 });
    const widthOf = (row) => row.endless_rate_high - row.endless_rate;
    expect([summary.games, precision_met]).toEqual([32_000, true]);
    expect(widthOf(summary)).toBeLessThan(0.005);
    expect(widthOf((await run({ games: 16_000 })).summary)).toBeGreaterThan(0.005);
    expect((await play({}, precision, { workers: 3 })).summary).toEqual(summary);
  });

  test('is not met early because the event has not come up', async () => {
    const { summary } = await play({ game: 'easy-snap', seats: 'fixed' }, { measure: 'endless_rate', within: 1e-4 });
    // 3.84 / n is below 0.0001 from 38,400 games on.
    expect([summary.endless, summary.games]).toEqual([0, 64_000]);
  });

  test('that is relative is never met by an event that has not come up', async () => {
    const cell = await play({ game: 'easy-snap', games: 10_000 }, { measure: 'endless_rate', relative: 0.5 });
    expect([cell.summary.games, cell.precision_met]).toEqual([10_000, false]);
  });

  test('of a mean is not met early because all games so far were alike', async () => {
    const table = { game: 'easy-snap', deal: 'A/2', seats: 'fixed' };
    const { summary } = await play(table, { measure: 'turns_mean', within: 0.001 });
    expect([summary.turns_sd, summary.games]).toEqual([0, 4000]);
  });
});

test.each([
  ['table:\n  game: snpa', /line 2, at table\.game: .*did you mean "snap"/],
  ['title: x\naxis:\n  players: [2]', /line 2, at axis: .*did you mean "axes"/],
  ['axes:\n  players: [2, 3]\n  rules.tieMs:\n    - 0\n    - soon', /line 5, at axes\.rules\.tieMs: .*"soon"/],
  ['axes:\n  players: [2, 17]', /line 2, at axes\.players: .*2 to 16.*players=17/],
  ['axes:\n  entrant1.muu: [1, 2]', /line 2, .*no parameter "muu".*"mu".*applies to no cell/],
  ['game: easy-snap\nrules:\n  overturn: shuffled', /line 3, .*applies to no cell/],
  ['games: 1\nseed: 2\ngames: 3', /line 3, .*also on line 1/],
  ['axes:\n  games: [1,000, 2,000]', /line 2, .*write 1000 or 1k/],
  ['axes:\n\tplayers: [2]', /line 2.*tabs/],
  ['precision: { measure: luck, within: 0.1 }', /line 1, .*unknown measure "luck"/],
  ['axes:\n  seed: { from: 1, to: 101 }\n  rules.tieMs: { from: 1, to: 100 }', /line 3, .*10,100 cells.*10,000/],
  ['seed: 1\nmax-turns: 0', /line 2, at max-turns: max_turns must be a whole number/],
  ['deal: A/2\nhandicap: 3,4', /line 2, at handicap: deal says who holds which cards, so handicap cannot/],
  ['players: 16\naxes: { game: [exploding-snap] }', /line 1, at players: players in exploding-snap must be/],
  ['entrant1.ms: soon\naxes: { entrants: [fixed] }', /line 1, at entrant1\.ms: .*"soon"/],
  ['title: --deal\nrules.tieMs: --players', /line 2, .*not "--players"/],
  ['precision:\n  measure: endless_rate\n  within: 0', /line 3, at precision\.within: no number of games/],
  ['format_version: 2', /line 1, .*upgrade snaplab/],
  ['', /needs a "table:" or "axes:"/],
  [`# ${'x'.repeat(1e6)}`, /over the limit of 1 MB/],
])('bad file %# is refused with its line and key, before any folder is made', async (text, message) => {
  const cwd = scratch({ 'a.yaml': text });
  const error = await experiment(join(cwd, 'a.yaml'), { out: join(cwd, 'out') }).catch((thrown) => thrown);
  expect(error).toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
  expect(Object.keys(contentsOf(cwd))).toEqual(['a.yaml']);
});

test('a label stays text in a spreadsheet, and a negative number stays a number', async () => {
  const out = join(scratch(), 'out');
  const axes = { label: { cases: { '=1+1': {}, '<script>': {} } }, 'params.ownCard': [-50] };
  await expect(experiment({ games: 2, axes }, { out })).rejects.toThrow(/cannot have a column "label"/);
  await experiment({ games: 2, axes: { kind: axes.label, 'params.ownCard': [-50] } }, { out });
  const lines = readFileSync(join(out, 'results.csv'), 'utf8').split('\r\n');
  expect(lines.slice(1, 3).map((line) => line.split(',', 3).join())).toEqual(["1,'=1+1,-50", '2,<script>,-50']);
});
