/** @module-tag slow */
/** A user's rules file, in a folder of its own, through every command that takes a game. */
import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.js';
import { contentsOf, ROOT, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.js';
import { start } from '../support/processes.js';
import { describeWithRedis, startRedis, startWorker } from '../support/redis.js';

const example = (name) => readFileSync(join(ROOT, 'examples/games', `${name}.ts`), 'utf8');
const SLAPJACK = example('slapjack');
const FEW = ['--games', 200, '--workers', 1];
const json = (args, cwd) => JSON.parse(succeed([...args, '--json'], { cwd }));
const changeOf = ({ changes }, name) => changes.find(({ measure }) => measure === name);

/** Slapjack, with the rank to slap as an option that no built-in game has. */
const ANY_RANK = SLAPJACK.replace(
  'options: {',
  "options: { slapRank: { type: 'integer', default: 11, help: 'rank' },",
).replace(/const isMatch = .*/, 'const isMatch = card.rank === options.slapRank;');

test.each(GAMES.map(({ name }) => name))('a new copy of %s plays the same games, by the command offered', (name) => {
  const cwd = scratch();
  const { command } = json(['new', 'mine', '--from', name], cwd);
  expect(json([...command.split(' ').slice(1), ...FEW], cwd)).toMatchObject({ shared_deals: true, games_changed: 0 });
});

test.each([
  [['new', 'snap', '--from', 'snap'], 'would be taken for the built-in snap'],
  [['new', 'taken', '--from', 'snap'], 'already exists'],
  [['new', 'mine.js', '--from', 'snap'], 'name the file mine.ts'],
  [['new', 'mine', '--from', 'snap', '--game', 'snap'], 'leave one out'],
  [['run', '--game', './missing.ts'], 'cannot read the rules file'],
  [['run', '--game', './taken.txt'], 'must end in .ts'],
  [['run', '--game', 'taken'], 'such as ./taken.ts'],
  [['diff', '--against', 'snap'], 'both "snap"'],
  [['run', '--game', './taken.ts', '--player', 'hand-reader'], 'cannot play taken: it '],
])('%j is refused', (args, message) => {
  expect(refuse(args, { cwd: scratch({ 'taken.ts': example('exploding-reverse') }) })).toContain(message);
});

test('shards merge and are reported without the file, and an edit to what it imports stops merge, resume and replay', () => {
  const rules = `import { RANK } from './rank.js';\n${SLAPJACK.replace(/const isMatch = .*/, 'const isMatch = card.rank === RANK;')}`;
  const cwd = scratch({ 'mine.ts': rules, 'rank.ts': 'export const RANK = 11;' });
  const run = ['run', '--game', './mine.ts', ...FEW, '--per-game'];
  succeed([...run, '--out', 'whole'], { cwd });
  for (const k of [1, 2]) succeed([...run, '--shard', `${k}/2`, '--out', `s${k}`], { cwd });
  const { turns } = readCsv(join(cwd, 'whole/games.csv'))[7];
  expect(json(['replay', 'whole', '--index', 7], cwd).turns).toBe(turns);

  writeFileSync(join(cwd, 'rank.ts'), 'export const RANK = 12;');
  succeed([...run, '--shard', '2/2', '--out', 'edited'], { cwd });
  expect(refuse(['merge', 's1', 'edited', '--out', 'mixed'], { cwd })).toContain('has different contents');
  expect(refuse([...run, '--resume', '--out', 'whole'], { cwd })).toContain('has different contents');
  expect(refuse(['replay', 'whole'], { cwd })).toContain('has changed since the run began');

  rmSync(join(cwd, 'mine.ts'));
  succeed(['merge', 's1', 's2', '--out', 'merged'], { cwd });
  expect(contentsOf(join(cwd, 'merged'))).toEqual(contentsOf(join(cwd, 'whole')));
  succeed(['report', 'merged'], { cwd });
});

test('an experiment finds files beside it, keeps two of one name apart, and sweeps an option of their own', () => {
  const cwd = scratch({
    'study/a/mine.ts': ANY_RANK,
    'study/b/mine.ts': ANY_RANK.replace('card.rank === options.slapRank', 'card.rank >= options.slapRank'),
    'study/e.yaml': 'games: 200\naxes:\n  game: [a/mine.ts, b/mine.ts]\n  rules.slap_rank: [11, 13]',
    'study/typo.yaml': 'game: a/mine.ts\nrules: { slapRnk: 2 }',
  });
  succeed(['experiment', 'study/e.yaml', '--workers', 1, '--out', 'e'], { cwd });
  const [jack, king, courts, kingAgain] = readCsv(join(cwd, 'e/results.csv')).map(({ turns_mean }) => turns_mean);
  expect(kingAgain).toBe(king);
  expect(new Set([jack, king, courts]).size).toBe(3);
  succeed(['report', 'e'], { cwd });
  expect(refuse(['experiment', 'study/typo.yaml'], { cwd })).toMatch(/line 2.*"slapRank"/);
});

test('a baseline passes after an edit that changes no game, and fails after one that does', () => {
  const cwd = scratch({ 'mine.ts': ANY_RANK, 'e.yaml': 'game: ./mine.ts\ngames: 200' });
  const check = ['check', 'b.json', '--workers', 1];
  succeed(['baseline', 'e.yaml', '--workers', 1, '--out', 'b.json'], { cwd });
  appendFileSync(join(cwd, 'mine.ts'), '// A remark.\n');
  succeed(check, { cwd });
  expect(snaplab([...check, '--rule', 'slapRank=2'], { cwd }).status).toBe(1);
  writeFileSync(join(cwd, 'mine.ts'), ANY_RANK.replace('(winner ?? mover).left', 'mover.left'));
  expect(snaplab(check, { cwd })).toMatchObject({ status: 1, stdout: expect.stringContaining('mine.ts') });
});

const TWO = ['--player', 'ex-gaussian:mu=300', '--player', 'adult'];

test.each([
  [['list'], 'slapRank'],
  [['compare', ...TWO, ...FEW, '--out', 'out'], 'ex-gaussian:mu=300'],
  [['tournament', ...TWO, ...FEW, '--out', 'out'], 'ex-gaussian:mu=300'],
  [
    ['tune', '--player', 'ex-gaussian', '--vary', 'mu=300..500', '--generations', 2, '--check-games', 200, ...FEW],
    'mu',
  ],
  [['search', ...FEW], 'mine.ts'],
  [['solve', '--deal', 'J 2 3/4 J 2'], 'seat 1 wins'],
  [['run', '--observer', './turns.mjs', ...FEW], 'laid'],
])('%j takes a rules file', (args, expected) => {
  const observer = `export default { name: 'turns', measures: { laid: 'cards laid' }, create: () => ({ finish: ({ turns }) => ({ laid: turns }) }) };`;
  const cwd = scratch({ 'mine.ts': ANY_RANK, 'turns.mjs': observer });
  expect(succeed([...args, '--game', './mine.ts'], { cwd })).toContain(expected);
  if (args.includes('--out')) succeed(['report', 'out'], { cwd });
});

test('a new strategy plays a rules file, by the command offered', () => {
  const cwd = scratch({ 'mine.ts': example('exploding-reverse') });
  const { command } = json(['new', 'bot', '--game', './mine.ts'], cwd);
  expect(succeed([...command.split(' ').slice(1), ...FEW], { cwd })).toContain('mine');
});

test('the library takes a path, and sees an edit that is made while it runs', async () => {
  const { run, checkStrategy } = await import(pathToFileURL(join(ROOT, 'dist/src/index.js')).href);
  const folder = scratch({ 'mine.ts': SLAPJACK });
  const play = async () => (await run({ game: './mine.ts', folder, games: 100, workers: 1 })).summary.turns_mean;
  const before = await play();
  writeFileSync(join(folder, 'mine.ts'), example('sandwich-snap'));
  expect(await play()).not.toBe(before);
  expect((await checkStrategy('adult', { game: './mine.ts', folder, deals: 1 })).answers).toBeGreaterThan(0);
});

test('diff --against gives what two runs give, repeats from its command, and has a report', () => {
  const cwd = scratch({ 'mine.ts': ANY_RANK });
  const flags = ['--rule', 'penalty=2', ...FEW];
  const result = json(
    ['diff', '--game', 'easy-snap', '--against', './mine.ts', '--rule', 'slapRank=1', ...flags, '--out', 'd'],
    cwd,
  );
  const before = json(['run', '--game', 'easy-snap', ...flags], cwd).summary.turns_mean;
  const after = json(['run', '--game', './mine.ts', '--rule', 'slapRank=1', ...flags], cwd).summary.turns_mean;
  expect(result.shared_deals).toBe(true);
  expect(changeOf(result, 'turns_mean')).toMatchObject({ before, after });
  expect(changeOf(result, 'turns_mean').change_low).toBeGreaterThan(0);
  succeed([...JSON.parse(readFileSync(join(cwd, 'd/run.json'), 'utf8')).command, '--out', 'again'], { cwd });
  expect(contentsOf(join(cwd, 'again'))).toEqual(contentsOf(join(cwd, 'd')));
  const reversed = ['diff', '--game', './mine.ts', '--against', 'easy-snap', '--rule', 'slapRank=1', ...flags];
  expect(json(reversed, cwd)).toEqual(result);
  succeed(['report', 'd'], { cwd });
  expect(readFileSync(join(cwd, 'd/report.html'), 'utf8')).toMatch(/easy-snap -&#?\w+; mine, slapRank=1/);
});

test.each(['exploding-snap', 'beggar-my-neighbour'])('diff of Snap against %s is unpaired, and says so', (against) => {
  expect(succeed(['diff', '--against', against, ...FEW])).toContain('unpaired');
});

describeWithRedis('a queue', () => {
  test('plays a rules file that the worker has a copy of', async () => {
    const { url } = await startRedis();
    const [cwd, copies] = [scratch({ 'mine.ts': SLAPJACK }), scratch()];
    cpSync(join(cwd, 'mine.ts'), join(copies, 'renamed.ts'));
    await startWorker(url, ['--strategies', copies]);
    const run = ['run', '--game', './mine.ts', '--games', 200, '--per-game'];
    const { status, stderr } = await start([...run, '--queue', url, '--out', 'queued'], { cwd }).done;
    expect(status, stderr).toBe(0);
    succeed([...run, '--out', 'here'], { cwd });
    expect(contentsOf(join(cwd, 'queued'))).toEqual(contentsOf(join(cwd, 'here')));
  });
});
