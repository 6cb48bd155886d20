/** @module-tag slow */
/** Every command runs users' code under the same guards. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, snaplab } from '../support/cli.js';
import { start } from '../support/processes.js';

const strategy = (choose, more = '') =>
  `let calls = 0; export default { name: 'bad', family: 'exploding-snap', ${more} create: () => ({ choose(view) { ${choose}; return view.move(0); } }) };`;
/** Late enough to get past the probe. */
const late = (code) => strategy(`if (++calls === 3000) { ${code} }`);
const STEPS = `{"type":"reset"}\n`.repeat(400);
const COMMANDS = {
  search: ['search', '--game', 'exploding-snap', '--player', './bad.mjs', '--games', '10k', '--workers', 1],
  env: ['env', '--field', './bad.mjs', '--tables', 32, '--encoding', 'base64'],
};
const attempt = (command, source) =>
  snaplab([...COMMANDS[command], '--strategy-timeout', 2], { cwd: scratch({ 'bad.mjs': source }), input: STEPS });

test.each(
  Object.keys(COMMANDS).flatMap((command) => [
    [command, 'for (;;);', 'gave no answer within 2 seconds'],
    [command, 'process.exit(5)', 'called process.exit(5)'],
    [command, "setTimeout(() => { throw new Error('late'); })", 'left a timer or a promise behind that threw: late'],
  ]),
)('%s stops and names a strategy that does %s', (command, code, message) => {
  const { status, stderr } = attempt(command, late(code));
  expect(stderr).toMatch(/the strategy "bad" \(entrant \d, seat \d\)/);
  expect(stderr).toContain(message);
  expect(status).toBe(3);
});

test.each(Object.keys(COMMANDS))('%s keeps what a strategy prints off stdout, and drops the excess', (command) => {
  const { status, stdout, stderr } = attempt(command, strategy("console.log('chatter '.repeat(10))"));
  expect(status).toBe(0);
  expect(stdout).not.toContain('chatter');
  expect(stderr).toContain('Further output of strategies in this thread is dropped');
  expect(stderr.length).toBeLessThan(101_000);
});

const LOADS_FOR_EVER = strategy('', "load() { process._rawDebug('loading'); for (;;); },");
const TABLE = ['--game', 'exploding-snap', '--player', './bad.mjs'];

test.each([
  ['run', ...TABLE],
  ['replay', ...TABLE],
  ['compare', ...TABLE, '--player', 'random'],
  ['tournament', ...TABLE, '--player', 'random'],
  ['experiment', 'e.yaml'],
  ['baseline', 'e.yaml', '--out', 'b.json'],
  ['env', '--field', './bad.mjs'],
])('--strategy-timeout is the limit on loading in %s', (...words) => {
  const cwd = scratch({
    'bad.mjs': LOADS_FOR_EVER,
    'e.yaml': 'table: { game: exploding-snap, entrants: [./bad.mjs] }',
  });
  const { status, stderr } = snaplab([...words, '--strategy-timeout', 5.5], { cwd });
  expect(stderr).toContain('was being loaded and did not finish within 5.5 seconds');
  expect(status).toBe(3);
});

test('Ctrl-C does not wait for a strategy to load', async () => {
  const child = start(['run', ...TABLE, '--strategy-timeout', 100_000], {
    cwd: scratch({ 'bad.mjs': LOADS_FOR_EVER }),
  });
  await child.says(/loading/);
  expect((await child.stop('SIGINT')).status).toBe(130);
});

test('the place of a throw is shown as the path that it is', () => {
  const folder = scratch({
    "a b'ü (1)/bad.mjs": `import { fail } from '../é 5%/b c.ts'; ${strategy('fail()')}`,
    'é 5%/b c.ts': "type Cause = string;\n\nexport function fail(cause: Cause = 'no') {\n  throw new Error(cause);\n}",
  });
  const { stderr } = snaplab(['run', ...TABLE], { cwd: join(folder, "a b'ü (1)") });
  expect(stderr).toContain(`Thrown in ${join(folder, 'é 5%/b c.ts')}:4\n`);
});
