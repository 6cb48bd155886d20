/** @module-tag slow */
/** A bad rules file is stopped by every command, and the command that the error gives shows the same fault. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, refuse, scratch, snaplab, succeed } from '../support/cli.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const SLAPJACK = read('examples/games/slapjack.ts');
const QUICK = ['--strategy-timeout', 1];
const RUN = ['run', '--game', './bad.ts', '--games', 2000, '--workers', 1, ...QUICK];
const SOLVE = ['solve', '--game', './bad.ts', '--deal', 'J 2 2/J 3 3', ...QUICK];

/** The rules with `line` at the start of every turn, and `before` outside it. */
function spoil(line, before = '', rules = SLAPJACK) {
  return rules.replace('function turn(table: Table): void {', (head) => `${before}\n${head}\n${line}`);
}

/** Runs a command that must fail with `cause`, and then the command that it offers. Returns what that one printed. */
function failTwice(args, cwd, cause) {
  const first = snaplab(args, { cwd });
  expect(first.status, first.stderr).toBe(3);
  expect(first.stderr).toMatch(cause);
  expect(first.stderr).not.toMatch(/\n\s+at /);
  const [, command] = /To see it again: snaplab (.*)/.exec(first.stderr);
  const words = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const again = snaplab(words, { cwd });
  expect(again.status, again.stderr).toBe(3);
  expect(again.stderr).toMatch(cause);
  return { ...again, first: first.stderr };
}

const RARELY = 'if (table.pool.size === 30)';

test.each([
  ['throws', `${RARELY} throw new Error('oops');`, /threw: oops/],
  [
    'conjures up a card',
    `${RARELY} table.pool.move(RANKS_ONLY.kinds[99], table.mover.down);`,
    /the rules of "bad" move/,
  ],
  ['never returns', `${RARELY} for (;;);`, /did not return within 1 second/],
  ['exits', 'if (table.pool.size === 38) process.exit(0);', /called process.exit/],
])('a turn that %s is replayed up to its fault', (_, line, cause) => {
  const { stdout, stderr, first } = failTwice(RUN, scratch({ 'bad.ts': spoil(line) }), cause);
  expect(stderr.split('\n')[0]).toBe(first.split('\n')[0]);
  if (first.includes('in game')) expect(stdout).toMatch(/\n +30 {2}seat/);
});

test.each([
  ['Math.random', 'if (Math.random() < 0.1) table.pool.shuffle();', '', /own random numbers, from Math.random/],
  ['the clock', 'if (Date.now() % 2) table.pool.shuffle();', '', /read the clock/],
  ['a generator of its own', 'x = (x * 48271) % 65537; if (x % 2) table.pool.shuffle();', 'let x = 1;', /keep state/],
  [
    'a count of turns',
    'if (++n % 7 === 0) table.mover = table.mover.left;',
    'let n = 0;',
    /keep state outside the kit/,
  ],
  ['a new property', 'table.debt = 1;', '', /keep state outside the kit, in "debt"/],
])('rules that use %s are stopped', (_, line, before, cause) => {
  failTwice(RUN, scratch({ 'bad.ts': spoil(line, before) }), cause);
});

test('chance in a line that the probe does not reach stops the game that reaches it', () => {
  const isSmallDeal = 'table.players.reduce((sum, { cardCount }) => sum + cardCount, table.pool.size) === 6';
  const cwd = scratch({ 'bad.ts': spoil(`if (${isSmallDeal}) Math.random();`) });
  const { first } = failTwice([...RUN, '--deal', 'J 2 2/J 3 3'], cwd, /from Math.random/);
  expect(first).toMatch(/in game 0, .*\nRaised in .*bad\.ts:\d+/);
});

test.each([
  ['never returns', 'for (;;);', /was being loaded and did not finish within 5 seconds/],
  ['throws', 'throw new Error("oops");', /cannot load the rules file .*oops/],
  ['draws a random number', 'const lucky = Math.random();', /draw their own random numbers/],
])('a file that %s as it loads is refused', (_, before, cause) => {
  const { status, stderr } = snaplab(RUN, { cwd: scratch({ 'bad.ts': spoil('', before) }) });
  expect(status).toBeGreaterThan(1);
  expect(stderr).toMatch(cause);
});

test('a pack that never returns is stopped', () => {
  const cwd = scratch({ 'bad.ts': SLAPJACK.replace(/pack: .*/, 'pack: () => { for (;;); },') });
  expect(snaplab(RUN, { cwd })).toMatchObject({ status: 3, stderr: expect.stringMatching(/did not return within 5/) });
});

test.each([
  ['if (table.pool.size === 2) for (;;);', '', /did not return within 1 second/],
  ['if (table.pool.size === 2) throw new Error("oops");', '', /threw: oops/],
  ['if (++n % 7 === 0) table.mover = table.mover.left;', 'let n = 0;', /keep state outside the kit/],
])('solve stops at %s', (line, before, cause) => {
  failTwice(SOLVE, scratch({ 'bad.ts': spoil(line, before) }), cause);
});

test('verify runs only the file that it is given, and stops a bad one', () => {
  const rules = read('src/games/snap/snap.ts');
  const cwd = scratch({ 'bad.ts': rules });
  succeed(['run', '--game', './bad.ts', '--deal', 'A 2/3 4', '--rule', 'penalty=0', '--games', 2, '--out', 'a'], {
    cwd,
  });
  const verify = ['verify', 'a', '--game', './bad.ts', ...QUICK];
  expect(succeed(verify, { cwd })).toContain('Accepted 2 certificates');

  writeFileSync(join(cwd, 'bad.ts'), spoil('for (;;);', '', rules));
  failTwice(verify, cwd, /did not return within 1 second/);
  writeFileSync(
    join(cwd, 'bad.ts'),
    spoil('if (++n > 500 && n % 3 === 0) table.mover = table.mover.left;', 'let n = 0;', rules),
  );
  failTwice(verify, cwd, /keep state outside the kit/);

  writeFileSync(join(cwd, 'bad.ts'), 'process.exit(7);');
  const certificate = JSON.parse(readFileSync(join(cwd, 'a/endless.jsonl'), 'utf8').split('\n')[0]);
  writeFileSync(join(cwd, 'path.jsonl'), JSON.stringify({ ...certificate, game: './bad.ts' }));
  for (const path of ['a', 'path.jsonl']) expect(refuse(['verify', path], { cwd })).toContain('give its rules file');
});

test('env stops at a turn that never returns', () => {
  const rules = spoil('for (;;);', '', read('examples/games/exploding-reverse.ts'));
  const { status, stderr } = snaplab(['env', '--game', './bad.ts', ...QUICK], {
    cwd: scratch({ 'bad.ts': rules }),
    input: '{"type":"reset"}\n',
  });
  expect(stderr).toMatch(/the rules of "bad" did not return/);
  expect(status).toBe(3);
});
