/** `npm run bench:features`: the speed of strategies, observers, programs, training, search and solve. */
import { join } from 'node:path';
import { ROOT, repeat, report, runBenchmarks, scratch, snaplab, timed, type Words, weighed } from './measure.js';

const PYTHON = process.env.SNAPLAB_PYTHON ?? 'python3';
const AT_FOUR = ['--game', 'exploding-snap', '--players', 4];
const BEGGAR = ['--game', 'beggar-my-neighbour', '--json'];

/** Of a whole process with one worker. */
async function reportRate(name: string, rounds: number, games: number, flags: Words): Promise<void> {
  const rate = async (): Promise<number> =>
    games / (await snaplab(['run', ...flags, '--games', games, '--workers', 1])).seconds;
  report(`${name}, games a second`, await repeat(rounds, rate), 0);
}

const PACKS: [ranks: number, copies: number, ...flags: string[]][] = [
  [3, 4],
  [3, 4, '--tie', '0.1'],
  [3, 4, '--players', '3'],
  [7, 2],
  [8, 2, '--max-states', '11M'],
];

await runBenchmarks({
  async strategies(rounds) {
    for (const [name, games] of Object.entries({ 'hand-reader': 6e5, ismcts: 6000, clairvoyant: 8000 })) {
      await reportRate(`${name} against three greedy`, rounds, games, [
        ...AT_FOUR,
        '--player',
        name,
        '--player',
        'greedy',
      ]);
    }
  },

  async observer(rounds) {
    const observer = join(ROOT, 'examples/observers/half-time.ts');
    await reportRate('Snap with the half-time observer', rounds, 6e4, ['--observer', observer]);
  },

  async exec(rounds) {
    const bot = `exec:cmd='${PYTHON}' '${join(ROOT, 'examples/strategies/bot.py')}'`;
    const module = join(ROOT, 'examples/strategies/suit-watcher.ts');
    await reportRate('bot.py against three random', rounds, 2e4, [...AT_FOUR, '--player', bot, '--player', 'random']);
    await reportRate('suit-watcher.ts against three random', rounds, 3e6, [
      ...AT_FOUR,
      '--player',
      module,
      '--player',
      'random',
    ]);
  },

  async training() {
    const policy = join(scratch(), 'policy.npy');
    const train = async (): Promise<number> =>
      (await timed(PYTHON, ['-B', join(ROOT, 'examples/python/train.py'), '--out', policy])).seconds;
    console.log(`${'train.py, seconds'.padEnd(50)}${(await train()).toFixed(0)}`);
    const player = `learned=exec:cmd='${PYTHON}' -B '${join(ROOT, 'examples/python/policy.py')}' '${policy}'`;
    console.log(
      `\n${(await snaplab(['compare', ...AT_FOUR, '--player', player, '--player', 'random', '--games', '40k'])).stdout}`,
    );
  },

  async search(rounds) {
    const rate = 1e6 / (await snaplab(['run', ...BEGGAR, '--games', 1e6])).seconds;
    const longest = await repeat(3 * rounds, async (seed) => {
      const searched = await snaplab(['search', ...BEGGAR, '--games', '2M', '--seed', seed]);
      const dealt = await snaplab(['run', ...BEGGAR, '--games', Math.ceil(rate * searched.seconds), '--seed', seed]);
      return [JSON.parse(searched.stdout).deals[0].turns, JSON.parse(dealt.stdout).summary.turns_max];
    });
    report(
      'longest Beggar-my-neighbour game in a search of 2M games, cards',
      longest.map(([turns]) => turns),
      0,
    );
    report(
      'the same from shuffled deals, in as much time',
      longest.map(([, turns]) => turns),
      0,
    );
  },

  async solve() {
    for (const [ranks, copies, ...flags] of PACKS) {
      const pack = ['--rule', `ranks=${ranks}`, '--rule', `copies=${copies}`];
      const { seconds, megabytes, stdout } = await weighed(['solve', ...pack, ...flags, '--json']);
      const { states, endless } = JSON.parse(stdout);
      const figures = `${states.toLocaleString('en-US')} states, ${seconds.toFixed(1)} s, ${megabytes} MB, endless ${endless.toFixed(9)}`;
      console.log(`${`solve ${ranks} x ${copies} ${flags.join(' ')}`.padEnd(50)}${figures}`);
    }
  },
});
