/** @module-tag slow */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellCommand } from '../../src/base/text.js';
import { checkStrategy } from '../../src/study/check-strategy.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { splitWords } from '../../strategies/lib/exec-command.js';
import { failAndReplay } from '../support/bad-strategies.js';
import { CLI, ROOT, refuse, scratch, snaplab, succeed } from '../support/cli.js';

/** A program that notes its process id. `code` runs before each answer to a question. */
function bot(code = '', hello = '{"format_version": 1}') {
  return `import json, os, random, subprocess, sys, time
def note(pid):
    with open(os.path.join(sys.path[0], "pids"), "a") as file: print(pid, file=file)
def hang():
    note(subprocess.Popen(["sleep", "1000"]).pid)
    open(os.path.join(sys.path[0], "hanging"), "w").close()
    time.sleep(1000)
note(os.getpid())
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "hello":
        answer = ${hello}
    elif m["type"] == "choose":
        answer = {"move": m["view"]["moves"][m["seed"] % len(m["view"]["moves"])]}
    else:
        answer = {"ms": 300 + 200 * m["random"], "looks": m["seed"] % 50}
    if m["type"] != "hello":
        ${code || 'pass'}
    print(json.dumps(answer), flush=True)
`;
}

const rarely = (code) =>
  `if m["view"]["turn"] > 3 and m["seed"] % 100 == 0: print("last words", file=sys.stderr, flush=True); ${code}`;
const EXEC = ['--player', 'exec:cmd=python3 bot.py'];
const RUN = ['run', '--game', 'exploding-snap', ...EXEC, '--player', 'random'];

function survivors(folder) {
  const pids = readFileSync(join(folder, 'pids'), 'utf8').trim().split('\n');
  const states = spawnSync('ps', ['-o', 'stat=', '-p', pids.join()], { encoding: 'utf8' }).stdout;
  return states.split('\n').filter((state) => /^\s*[^Z\s]/.test(state));
}

function results(args, cwd) {
  const { table: _, ...rest } = JSON.parse(succeed([...args, '--json'], { cwd }));
  return rest;
}

test('a command is split as a shell would split it, and nothing in it is expanded', () => {
  expect(splitWords(` a  "b c" d\\ e '' $HOME * f'g'"\\"" `)).toEqual(['a', 'b c', 'd e', '', '$HOME', '*', 'fg"']);
  fc.assert(
    fc.property(fc.array(fc.string()), (words) => {
      expect(splitWords(shellCommand(['program', ...words]))).toEqual(['program', ...words]);
    }),
    { seed: 1 },
  );
});

test.each([
  [
    'exploding-snap',
    200,
    `choose(view, random) { const seed = draw(random)[0]; return view.move(seed % view.moveCount); }`,
  ],
  [
    'snap',
    6,
    `react: (_, random) => 300 + 200 * draw(random)[1], looksUntilWrongCall: (_, random) => draw(random)[0] % 50`,
  ],
])('a program plays %s exactly as the same strategy does as a module', (game, games, player) => {
  const cwd = scratch({
    'bot.py': bot('', '{"format_version": 1, "wrong_calls": True}'),
    'bot.mjs': `const draw = (random) => [random.int32() >>> 0, random.float()];
      export default { name: 'exec', family: '${game}', create: () => ({ ${player} }) };`,
  });
  const run = (spec, workers) =>
    results(['run', '--game', game, '--games', games, '--workers', workers, '--player', `a=${spec}`], cwd);
  const [program, module] = [run('exec:cmd=python3 bot.py', 2), run('./bot.mjs', 1)];
  expect([program.summary, program.seats, program.lengths]).toEqual([module.summary, module.seats, module.lengths]);
  expect(program.summary).toBeDefined();
  expect(survivors(cwd)).toEqual([]);
});

test('a program is told the start of the game, each event once, and its own view', () => {
  const cwd = scratch({ 'bot.py': bot('print(line, end="", file=sys.stderr, flush=True)') });
  const deal = '2W 3W 9G/4W 7W/1W 8S 8G';
  const { stderr } = snaplab(['replay', '--game', 'exploding-snap', '--player', 'random', ...EXEC, '--deal', deal], {
    cwd,
  });
  const { seed, random, ...message } = JSON.parse(stderr.split('\n')[0]);
  const { card } = message.events[0];
  expect(message).toEqual({
    type: 'choose',
    new_game: {
      game: 'exploding-snap',
      players: 2,
      rules: expect.objectContaining({ mustPlay: true }),
      view: expect.objectContaining({ turn: 0, top: '1W', hand: ['4W', '7W'], hand_sizes: [3, 2], moves: [] }),
    },
    events: [{ type: 'play', turn: 1, seat: 1, card, leader: 1, drawn: false }],
    view: {
      seat: 2,
      turn: 2,
      hand: ['4W', '7W'],
      top: card,
      pile: ['1W', card],
      leader: 1,
      hand_sizes: [2, 2],
      stock_size: 2,
      moves: ['4W', '7W'],
      winning_moves: [],
    },
  });
  expect([seed >>> 0, random > 0 && random < 1]).toEqual([seed, true]);
});

describe('a program that fails is reported with its stderr, and leaves no process', () => {
  const tableIn = (folder) => resolveTable({ game: 'exploding-snap', entrants: [EXEC[1], 'random'], folder });

  test.each([
    ['crashes', 'sys.exit(7)', 'exited with code 7'],
    ['hangs', 'hang()', 'gave no answer within 1 second'],
    ['writes rubbish', 'print("rubbish", flush=True); continue', 'wrote "rubbish", which is not a JSON object'],
    ['moves illegally', 'answer = {"move": "14X"}', 'gave the illegal answer {"move": "14X"}'],
  ])('%s', async (name, code, what) => {
    const folder = scratch({ 'bot.py': bot(rarely(code)) });
    const error = await failAndReplay(await tableIn(folder), { strategyTimeout: name === 'hangs' ? 1 : 30 });
    expect(error).toMatchObject({ exitCode: 3, message: expect.stringContaining(`runs a program that ${what}`) });
    expect(error.details).toEqual([
      'The last lines of its stderr:',
      '  last words',
      expect.stringContaining('snaplab replay'),
    ]);
    expect(survivors(folder)).toEqual([]);
  });

  test.each([
    ['speaks another version', bot('', '{"format_version": 2}'), 'answered hello with'],
    ['answers twice', bot('os.write(1, 2 * (json.dumps(answer) + "\\n").encode()); continue'), 'more than one line'],
    ['has chance of its own', bot('answer = {"move": random.choice(m["view"]["moves"])}'), 'the same game in two ways'],
  ])('%s', async (_, source, message) => {
    const folder = scratch({ 'bot.py': source });
    await expect(checkStrategy(EXEC[1], { folder, game: 'exploding-snap', deals: 10 })).rejects.toThrow(message);
    expect(survivors(folder)).toEqual([]);
  });
});

test.each(['SIGINT', 'SIGKILL'])('%s leaves no process, even of a program that hangs', async (signal) => {
  const cwd = scratch({ 'bot.py': bot('hang()') });
  const child = spawn(process.execPath, [CLI, ...RUN], { cwd, stdio: 'ignore' });
  const exited = once(child, 'exit');
  await expect.poll(() => existsSync(join(cwd, 'hanging')), { timeout: 60_000 }).toBe(true);
  expect(survivors(cwd)).toHaveLength(2);
  child.kill(signal);
  expect(await exited).toEqual(signal === 'SIGINT' ? [130, null] : [null, signal]);
  await expect.poll(() => survivors(cwd), { timeout: 60_000 }).toEqual([]);
});

test('a command that cannot start is refused before any game', () => {
  expect(refuse(['run', '--player', 'exec:cmd=no-such-program x'])).toContain('is not on the PATH');
  expect(refuse(['run', '--player', "exec:cmd=python3 'x"])).toContain('never closed');
  expect(refuse(['run', '--player', 'exec:cmd=./bot.py'], { cwd: scratch({ 'bot.py': '' }) })).toContain('interpreter');
});

test("a run records the program's files, and a folder outside the project replays from the project", () => {
  const [out, cwd] = [join(scratch(), 'out'), join(ROOT, 'examples/strategies')];
  succeed([...RUN, '--games', 20, '--workers', 1, '--out', out], { cwd });
  expect(readFileSync(join(out, 'run.json'), 'utf8')).toContain('"path": "./bot.py"');
  expect(succeed(['replay', out, '--index', 3], { cwd })).toContain('wins after');
  expect(refuse(['replay', out], { cwd: out })).toContain('replay it from the folder where the work was started');
});

test('a program that is not found gets the spelling that plays it', () => {
  const script = `#!/usr/bin/env python3
import sys
for line in sys.stdin: print('{"format_version": 1, "ms": 300}', flush=True)
`;
  const cwd = scratch({ first: script, 'my bots/first.py': script });
  for (const name of ['first', 'my bots/first.py']) chmodSync(join(cwd, name), 0o755);
  for (const [typed, right] of [
    ['exec:cmd=first', 'exec:cmd=./first'],
    ['exec:cmd="my bots/first.py"', "exec:cmd='my bots/first.py'"],
  ]) {
    expect(refuse(['run', '--player', typed], { cwd })).toContain(`"${right}"`);
    succeed(['run', '--player', right, '--player', 'fixed', '--games', 2, '--max-turns', 50, '--workers', 1], { cwd });
  }
});
