import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.js';
import { toCsv } from '../../src/store/csv.js';
import { contentsOf, ROOT, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.js';
import { refusal } from '../support/refusal.js';

describe('bad input is refused in one line, before anything is written', () => {
  const exploding = ['--game', 'exploding-snap'];
  test.each([
    [['--gmes', '5'], /unknown option '--gmes'.*--games/],
    [['--games'], /argument missing/],
    [['extra'], /too many arguments/],
    [['--game', 'snop'], /did you mean "snap"/],
    [['--games', '1e13'], /from 1 to 1,000,000,000,000/],
    [['--max-turns', '2e9'], /from 1 to 1,000,000,000,/],
    [['--workers', '257'], /from 1 to 256/],
    [['--players', '17'], /from 2 to 16/],
    [[...exploding, '--players', '16'], /from 2 to 15/],
    [['--seats', 'rotated'], /did you mean "rotate"/],
    [['--rule', 'tieMs'], /KEY=VALUE/],
    [['--rule', 'tims=5'], /did you mean "tieMs"/],
    [['--rule', 'tieMs=-1'], /from 0/],
    [['--rule', 'tieMs='], /must be a number/],
    [['--rule', 'tieMs=1', '--rule', 'tie-ms=2'], /given twice/],
    [['--rule', 'overturn=shufled'], /did you mean "shuffled"/],
    [['--rule', 'ranks=257'], /1,028 cards.*at most 1,024/],
    [['--rule', 'ranks=1', '--rule', 'copies=1'], /too few for 2 players/],
    [['--game', 'easy-snap', '--rule', 'poolWin=pool'], /unknown easy-snap rule "poolWin"/],
    [[...exploding, '--rule', 'handSize=19'], /each gets 18 or fewer/],
    [[...exploding, '--rule', 'mustPlay=maybe'], /true or false/],
    [['--deal', 'A 2 3'], /a pile for each seat/],
    [['--deal', 'A Z/2'], /unknown card "Z"/],
    [['--deal', 'A//2'], /seat 2 no cards/],
    [['--deal', 'A/2', '--players', '3'], /deal is for 2 players/],
    [[...exploding, '--deal', '5W/5W/2G'], /2 of 5W/],
    [[...exploding, '--deal', '5W/6W'], /then cards for the stock/],
    [['--player', 'fixd'], /did you mean "fixed"/],
    [['--player', 'greedy'], /plays exploding-snap, not snap/],
    [['--player', 'fixed:ms'], /not key=value/],
    [['--player', 'fixed:mss=1'], /did you mean "ms"/],
    [['--player', 'ex-gaussian:miss=2'], /from 0 to 1/],
    [['--player', './nowhere.ts'], /no such file/],
    [['--player', 'fixed', '--player', 'fixed', '--player', 'fixed', '--players', '2'], /3 players are named/],
    [['--game', 'beggar-my-neighbour', '--player', 'fixed'], /does not apply/],
  ])('%j', async (flags, message) => {
    const out = join(scratch(), 'out');
    expect(await refusal(['run', '--out', out, ...flags])).toMatch(message);
    expect(existsSync(out)).toBe(false);
  });

  test('an unknown name to list', async () => expect(await refusal(['list', 'snop'])).toMatch(/did you mean "snap"/));

  test('an unknown command', () => expect(refuse(['rnu'])).toMatch(/did you mean "run"/));

  test('an output folder that is a file, or lies under one', async () => {
    const file = join(scratch({ file: 'mine' }), 'file');
    for (const out of [file, join(file, 'below')])
      expect(await refusal(['run', '--out', out])).toMatch(/output folder/);
    expect(readFileSync(file, 'utf8')).toBe('mine');
  });
});

test('a run writes the documented files, and its numbers agree with each other', { tags: ['slow'] }, () => {
  const out = scratch();
  const text = succeed(['run', '--players', 3, '--games', '1,000', '--per-game', '--certificates', 7, '--out', out]);
  expect(text).toMatch(/1,002 games/);
  expect(text).toMatch(/Proved endless: [\d.]+% \([\d.]+% to [\d.]+%\)/);
  const [[summary], wins, seats, endings, lengths, games] = [
    'summary',
    'wins',
    'seats',
    'endings',
    'lengths',
    'games',
  ].map((name) => readCsv(join(out, `${name}.csv`)));
  const count = (test) => games.filter(test).length;
  expect(summary).toMatchObject({
    games: 1002,
    wins: count((g) => g.outcome === 'win'),
    endless: count((g) => g.turns === ''),
  });
  expect(wins.map((row) => row.wins)).toEqual([1, 2, 3].map((k) => count((g) => g.winner_entrant === k)));
  expect(seats.map((row) => row.wins)).toEqual([1, 2, 3].map((k) => count((g) => g.winner_seat === k)));
  expect(endings.map((row) => row.games)).toEqual(endings.map(({ reason }) => count((g) => g.reason === reason)));
  const turns = games
    .map((g) => g.turns)
    .filter(Boolean)
    .sort((a, b) => a - b);
  expect(lengths.flatMap((row) => Array(row.games).fill(row.turns))).toEqual(turns);
  expect(summary.turns_mean).toBeCloseTo(turns.reduce((a, b) => a + b) / turns.length, 8);
  expect(summary).toMatchObject({ turns_median: turns[Math.ceil(turns.length / 2) - 1], turns_max: turns.at(-1) });
  const certified = contentsOf(out)
    ['endless.jsonl'].trim()
    .split('\n')
    .map((line) => JSON.parse(line).index);
  expect(certified).toEqual(
    games
      .filter((g) => g.outcome === 'endless')
      .slice(0, 7)
      .map((g) => g.index),
  );
  expect(succeed(['replay', out, '--index', certified[0]])).toMatch(/the game is trapped[\s\S]*Endless \(/);
  expect(refuse(['replay', out, '--index', 1002])).toMatch(/from 0 to 1,001/);
});

test('the command in run.json repeats the run', { tags: ['slow'] }, () => {
  const [first, second] = [scratch(), scratch()];
  succeed([
    'run',
    '--player',
    'left: quick one=fixed:ms=450',
    '--player',
    'ex-gaussian',
    '--rule',
    'ties=random',
    '--seed',
    '-x',
    '--games',
    50,
    '--out',
    first,
  ]);
  succeed([...JSON.parse(contentsOf(first)['run.json']).command, '--out', second]);
  expect(contentsOf(second)).toEqual(contentsOf(first));
});

test('capped games are counted apart, with a warning', { tags: ['slow'] }, () => {
  const { stdout, stderr } = snaplab(['run', '--game', 'easy-snap', '--games', 100, '--max-turns', 5]);
  expect(stdout + stderr).toMatch(/Warning: 100 games capped at 5 turns/);
  const { summary } = JSON.parse(succeed(['run', '--game', 'easy-snap', '--games', 100, '--max-turns', 5, '--json']));
  expect(summary).toMatchObject({ capped: 100, endless_rate: 0, endless_rate_high: 1, turns_mean: null });
});

test('the published endless deal of Beggar-my-neighbour is proved a cycle of 440 cards and 62 tricks', () => {
  const out = scratch();
  const deal = '---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA';
  succeed(['run', '--game', 'beggar-my-neighbour', '--deal', deal, '--games', 1, '--out', out]);
  const certificate = JSON.parse(contentsOf(out)['endless.jsonl']);
  expect(certificate).toMatchObject({ reason: 'cycle', turns_in: 34, tricks_in: 4, loop_turns: 440, loop_tricks: 62 });
});

test("users' text stays text", () => {
  const out = scratch();
  const text = succeed([
    'run',
    '--player',
    '=1+1=fixed',
    '--player',
    '\u001b[31m"red",\n=fixed',
    '--games',
    2,
    '--out',
    out,
  ]);
  expect(text).toContain('\\u001b[31m"red",');
  expect(text).not.toContain('\u001b');
  expect(readCsv(join(out, 'wins.csv')).map(({ label }) => label)).toEqual(["'=1+1", '\u001b[31m"red",']);
  expect(toCsv([{ text: '-1', number: -1, none: null, lines: 'a\nb' }])).toBe(
    'text,number,none,lines\r\n\'-1,-1,,"a\nb"\r\n',
  );
});

test('list gives an overview on one screen, and with --all every default', { tags: ['slow'] }, () => {
  const [overview, text] = [succeed(['list']), succeed(['list', '--all'])];
  expect(overview.split('\n').length).toBeLessThan(30);
  for (const { name, ruleOptions: rules } of GAMES) {
    expect(overview).toContain(`  ${name} `);
    expect(text).toContain(`${name} (`);
    for (const [key, option] of Object.entries(rules)) expect(text).toContain(`${key}=${option.default}`);
  }
  const { strategies } = JSON.parse(succeed(['list', '--game', 'exploding-snap', '--json']));
  expect(strategies.map(({ name }) => name)).toEqual(expect.arrayContaining(['random', 'greedy']));
  expect(strategies.map(({ name }) => name)).not.toContain('fixed');
});

test.each([
  ['Easy_Snap', /^easy-snap \(2 to 16 players[\s\S]*penalty=1[\s\S]*Its strategies.*adult/],
  ['clairvoyant', /^clairvoyant \[cheats\] \(exploding-snap\)[\s\S]*iterations=1000/],
  ['tiems', /^A rule option .* of snap, speed-snap and easy-snap:\n {2}tieMs=20 .*\n$/],
  ['./examples/games/slapjack.ts', /^slapjack \(2 to 16 players[\s\S]*tieMs=20/],
  ['./examples/strategies/lookahead.ts', /^lookahead \(exploding-snap\)\n {2}Tries each move/],
])('list %s explains that alone', (name, expected) => {
  expect(succeed(['list', name], { cwd: ROOT })).toMatch(expected);
});

test.each([
  ['search', '--queue', 'redis://127.0.0.1:1'],
  ['search', '--resume'],
  ['compare', '--resume'],
  ['diff', '--resume'],
])('%s does not take %s, which it could only ignore', async (command, flag, ...value) => {
  expect(await refusal([command, flag, ...value])).toContain(`unknown option '${flag}'`);
});
