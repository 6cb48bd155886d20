/** @module-tag slow */
/** Every command as a person meets it: in a terminal of 80 columns, and with a stdout that fails. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { sourceOf } from '../rules/edits.js';
import { scratch, snaplab, succeed } from '../support/cli.js';
import { describeWithRedis, startRedis } from '../support/redis.js';
import { BAR, describeInTerminal, runInTerminal, startInTerminal } from '../support/terminal.js';

const talker = (statement) => `let games = 0;
export default {
  name: 'talker',
  family: 'snap',
  create: () => ({ reset() { if (++games % 9000 === 0) ${statement}; }, react: (view, random) => 300 + 200 * random.float() }),
};`;

const cwd = scratch({
  'small.yaml': 'game: snap\ngames: 200\n',
  'huge.yaml': 'game: snap\ngames: 1e10\n',
  'mine.ts': sourceOf('snap'),
  'my-small.yaml': 'game: ./mine.ts\ngames: 200\n',
  'my-huge.yaml': 'game: ./mine.ts\ngames: 1e10\n',
  'times.csv': `rt\n${Array.from({ length: 40 }, (_, i) => 300 + i * 3 + ((i * i) % 97)).join('\n')}\n`,
  'chatty.mjs': talker("console.log('a line from the strategy')"),
  'broken.mjs': talker("{ throw new Error('out of ideas') }"),
});
const words = (line) => line.split(' ');
const PAIR = '--player ex-gaussian --player ex-gaussian:mu=350';

/** Commands that show a bar: a small job, one that would take hours, and a line of the result. */
const PLAYING = [
  ['run --games 200', 'run --games 1e10', /200 games/],
  [`compare ${PAIR} --games 200`, `compare ${PAIR} --games 1e10`, /Two-sided test/],
  [`tournament ${PAIR} --games 200`, `tournament ${PAIR} --games 1e10`, /mu=350/],
  [
    'tune --player ex-gaussian --vary mu=300..400 --games 2000 --generations 2 --check-games 200',
    'tune --player ex-gaussian --vary mu=300..400 --games 1e10',
    /--player/,
  ],
  ['search --games 500', 'search --games 1e10', /turns/],
  ['experiment small.yaml', 'experiment huge.yaml', /200 games/],
  ['baseline small.yaml --out again.json --force', 'baseline huge.yaml --out huge.json', /again\.json/],
  ['check base.json', null, /\w/],
  ['diff --change tieMs=50 --games 200', 'diff --change tieMs=50 --games 1e10', /tieMs/],
].map(([small, huge, result]) => [words(small)[0], `${small} --workers 1`, huge && `${huge} --workers 1`, result]);

const OTHERS = [
  ['list', /exploding-snap/],
  ['replay played --index 1', /Game 1 of/],
  ['verify played/endless.jsonl', /certificate/],
  ['solve --rule ranks=2 --rule copies=2', /%|\d\.\d/],
  ['new idea --force', /idea\.ts/],
  ['fit times.csv --model ex-gaussian', /ex-gaussian/],
  ['report played --force', /report\.html/],
  ['merge shard --out merged --force', /200 games/],
].map(([line, result]) => [words(line)[0], line, result]);

/** The same command, for a rules file and with files of its own. */
function withRulesFile(line) {
  const own = line.replace(/(?<= )(small|huge|again|base|played|shard|merged|idea)\b/g, 'my-$1');
  return /^(run|compare|tournament|tune|search|diff|solve|verify|new) /.test(line) ? `${own} --game ./mine.ts` : own;
}

const BOTH_PLAYING = [
  ...PLAYING,
  ...PLAYING.map(([name, small, huge, result]) => [
    `${name} of a rules file`,
    withRulesFile(small),
    huge && withRulesFile(huge),
    result,
  ]),
];
const BOTH_OTHERS = [
  ...OTHERS,
  ...OTHERS.filter(([name]) => name !== 'list' && name !== 'fit').map(([name, line, result]) => [
    `${name} of a rules file`,
    withRulesFile(line),
    result,
  ]),
];

/** `call` has no terminal, and .ci/check-recipes.sh runs `benchmark` in one. */
const COMMANDS = [...[...PLAYING, ...OTHERS].map(([name]) => name), 'env', 'worker', 'call', 'benchmark'];

beforeAll(() => {
  const lines = [
    'run --games 200 --out played',
    'run --games 200 --shard 1/1 --out shard',
    'baseline small.yaml --out base.json',
  ];
  for (const line of [...lines, ...lines.map(withRulesFile)]) succeed(words(`${line} --workers 1`), { cwd });
});

test('these tests cover every command', () => {
  const listed = succeed(['--help']).match(/(?<=^ {2})[a-z]+/gm);
  expect([...COMMANDS, 'help'].sort()).toEqual(listed.sort());
});

describeInTerminal('in a terminal', () => {
  test.each(BOTH_PLAYING)('%s shows a bar, and then only its result', async (_, line, _huge, result) => {
    const { status, output, screen } = await runInTerminal(words(line), { cwd });
    expect(status, screen).toBe(0);
    expect(output).toMatch(BAR);
    expect(screen).not.toMatch(BAR);
    expect(screen).toMatch(result);
  });

  test.each(BOTH_OTHERS)('%s shows its result', async (_, line, result) => {
    const { status, screen } = await runInTerminal(words(line), { cwd });
    expect(status, screen).toBe(0);
    expect(screen).toMatch(result);
  });

  test.each(BOTH_PLAYING.filter(([, , huge]) => huge))('%s stops at Ctrl-C', async (_, _line, huge) => {
    const terminal = startInTerminal(words(huge), { cwd });
    await terminal.says(BAR);
    terminal.pressCtrlC();
    const { status, screen } = await terminal.done;
    expect(status, screen).toBe(130);
    expect(screen).toMatch(/^snaplab: interrupted$/m);
    expect(screen).not.toMatch(BAR);
  });

  test.each([
    ['replay --player ex-gaussian:miss=0.999999 --all-turns', /Game 0/],
    ['replay --game ./mine.ts --player ex-gaussian:miss=0.999999 --all-turns', /Game 0/],
    ['env', /"type"/],
  ])('%s ends at Ctrl-C', async (line, sign) => {
    const terminal = startInTerminal(words(line), { cwd });
    await terminal.says(sign);
    terminal.pressCtrlC();
    expect((await terminal.done).status).toBe(130);
  });

  test.each(['snap', './mine.ts'])('Ctrl-C saves a run of %s, and says how to go on', async (game) => {
    const out = join(scratch(), 'out');
    const terminal = startInTerminal(['run', '--game', game, '--games', '1e10', '--out', out], { cwd });
    await terminal.says(/\] \d+%[\s\S]*\] \d+%/);
    terminal.pressCtrlC();
    const { status, screen } = await terminal.done;
    expect(status, screen).toBe(130);
    expect(screen).toMatch(/To go on:\s+snaplab run.*--resume/s);
    const files = readdirSync(out, { recursive: true });
    expect(files).toContain('unfinished.snaplab/saved/progress.jsonl');
    expect(files.filter((name) => /lock/.test(name))).toEqual([]);
  });

  test('env answers what is typed, and ends at Ctrl-D', async () => {
    const terminal = startInTerminal(['env']);
    await terminal.says(/"type"/);
    terminal.type('nonsense\n');
    await terminal.says(/"type":"error"/);
    terminal.type('\x04');
    expect((await terminal.done).status).toBe(0);
  });

  test.each(COMMANDS)('%s refuses a wrong flag in one sentence', async (name) => {
    const { status, screen } = await runInTerminal([name, '--no-such-flag'], { cwd });
    expect(status).toBe(2);
    expect(screen).toMatch(/^snaplab: .+\n(.+\n)?$/);
  });

  test.each([...PLAYING, ...OTHERS, ['env', 'env'], ['--help', '--help']])(
    '%s exits with 3 when the disk is full',
    async (_, line) => {
      const json = /^(env|--help)/.test(line) ? [] : ['--json'];
      const { status, screen } = await runInTerminal([...words(line), ...json], { cwd, redirect: '>/dev/full' });
      expect(status, screen).toBe(3);
      expect(screen).toMatch(/^snaplab: cannot write to stdout: the disk is full\n$/m);
    },
  );

  test.each([80, 30, 0])('what a strategy prints stands clear of the bar, in %i columns', async (columns) => {
    const args = words('run --player ./chatty.mjs --games 30k --workers 1');
    const { output, screen } = await runInTerminal(args, { cwd, columns });
    expect(output).toMatch(/\] \d+%.*a line from the strategy/s);
    expect(screen).toMatch(/^a line from the strategy$/m);
    expect(screen).not.toMatch(/\[[=-]|.a line from/);
  });

  test('an error in mid-run replaces the bar', async () => {
    const args = words('run --player ./broken.mjs --games 30k --workers 1');
    const { status, output, screen } = await runInTerminal(args, { cwd });
    expect(status).toBe(3);
    expect(output).toMatch(BAR);
    expect(screen).toMatch(/^snaplab: .*out\sof\sideas/ms);
    expect(screen).not.toMatch(BAR);
  });

  const RUN = words('run --games 200 --workers 1');

  test('a redirected result has no bar in it, and the terminal still gets one', async () => {
    const { output, screen } = await runInTerminal([...RUN, '--json'], { cwd, redirect: '>result.json' });
    expect(output).toMatch(BAR);
    expect(screen).toBe('');
    expect(JSON.parse(readFileSync(join(cwd, 'result.json'), 'utf8')).summary.games).toBe(200);
  });

  test.each([
    ['a dumb terminal', { env: { TERM: 'dumb' } }],
    ['a redirected stderr', { redirect: '2>/dev/null' }],
  ])('with %s there is no bar', async (_, options) => {
    const { output } = await runInTerminal(RUN, options);
    expect(output.replaceAll('\r\n', '\n')).toBe(snaplab(RUN).stdout);
  });

  describeWithRedis('with a queue', () => {
    test('a worker stops at Ctrl-C, and a warning stands clear of the bar', async () => {
      const redis = await startRedis();
      const worker = startInTerminal(['worker', '--queue', redis.url, '--workers', 1]);
      const run = startInTerminal(['run', '--games', '1e10', '--queue', redis.url]);
      await run.says(BAR);
      worker.pressCtrlC();
      expect((await worker.done).status).toBe(130);
      await run.says(/no worker is serving(?![\s\S]*\] \d+%)/);
      run.pressCtrlC();
      const { status, screen } = await run.done;
      expect(status).toBe(130);
      expect(screen).toMatch(/^Warning: no worker is serving/m);
      expect(screen).not.toMatch(BAR);
    });
  });
});
