/** `npm run bench:overheads`: what start-up, threads, plug-ins, games.csv and long runs cost. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  asUserFile,
  type Benchmarks,
  compileBaseline,
  repeat,
  report,
  runBenchmarks,
  scratch,
  snaplab,
  timed,
  type Words,
  weighed,
} from './measure.js';

const folder = scratch();
const EXPLODING = ['--game', 'exploding-snap', '--players', 4];

async function seconds(flags: Words, workers = 1): Promise<number> {
  return (await snaplab(['run', ...flags, '--workers', workers])).seconds;
}

const BENCHMARKS: Benchmarks = {
  async start(rounds) {
    report('--help, ms', await repeat(5 * rounds, async () => 1000 * (await snaplab(['--help'])).seconds), 0);
    const small = async (): Promise<number> => 1000 * (await snaplab(['run', '--games', 1000])).seconds;
    report('a run of 1,000 games, ms', await repeat(5 * rounds, small), 0);
  },

  async module(rounds) {
    const flags = [...EXPLODING, '--games', '20M'];
    const ratio = async (): Promise<number> =>
      (await seconds([...flags, '--player', asUserFile('random')])) / (await seconds(flags));
    report("time of a user's module over the same built in, 20M games", await repeat(rounds, ratio));
  },

  async mixed(rounds) {
    // Alike in speed, so that games at all five tables are about as long.
    const specs = ['ex-gaussian', 'lognormal', 'shifted-wald', 'ex-gaussian:miss=0.01'];
    const perTurn = async (players: readonly string[]): Promise<number> => {
      const flags = [
        '--players',
        4,
        '--games',
        '150k',
        '--workers',
        1,
        '--json',
        ...players.flatMap((spec) => ['--player', spec]),
      ];
      const { seconds: taken, stdout } = await snaplab(['run', ...flags]);
      return taken / JSON.parse(stdout).summary.turns_mean;
    };
    const ratio = async (): Promise<number> => {
      const alone = await repeat(specs.length, (i) => perTurn([specs[i]]));
      return (await perTurn(specs)) / (alone.reduce((a, b) => a + b) / specs.length);
    };
    report('time a turn of four different strategies over the mean of their own', await repeat(rounds, ratio));
  },

  async workers(rounds) {
    const baseline = await compileBaseline();
    const c = (): Promise<{ seconds: number }> => timed(baseline, ['snap', 2, 1.5e6]);
    const gains = await repeat(rounds, async () => ({
      c: (2 * (await c()).seconds) / Math.max(...(await Promise.all([c(), c()])).map((copy) => copy.seconds)),
      ours: (await seconds(['--games', '6M'])) / (await seconds(['--games', '6M'], 2)),
    }));
    report(
      'gain from two copies of the C program',
      gains.map(({ c }) => c),
    );
    report(
      'gain from two workers, 6M games of Snap',
      gains.map(({ ours }) => ours),
    );
    report(
      'the second as a share of the first',
      gains.map(({ c, ours }) => ours / c),
    );
    const slow = [...EXPLODING, '--player', 'ismcts:iterations=20000', '--games', 200];
    report(
      'gain from two workers, 200 games of a slow strategy',
      await repeat(rounds, async () => (await seconds(slow)) / (await seconds(slow, 2))),
    );
  },

  async rows(rounds) {
    const flags = [...EXPLODING, '--games', '5M', '--out', join(folder, 'rows'), '--force'];
    const cost = async (): Promise<number> => ((await seconds([...flags, '--per-game'])) - (await seconds(flags))) / 5;
    report('--per-game, seconds a million games', await repeat(rounds, cost));
  },

  async cells(rounds) {
    const file = join(folder, 'cells.yaml');
    writeFileSync(file, 'games: 10k\naxes: { rules.tieMs: { from: 1, to: 40 }, entrant1.mu: { from: 388, to: 412 } }');
    const out = ['--out', join(folder, 'cells'), '--force'];
    const ratio = async (): Promise<number> =>
      (await snaplab(['experiment', file, ...out, '--workers', 2])).seconds /
      (await seconds(['--games', '10M', ...out], 2));
    report('time of 1,000 cells of 10,000 games over one run of 10M, 2 workers', await repeat(rounds, ratio));
  },

  async scale() {
    const cases: [name: string, flags: Words][] = [
      ['Snap with --per-game', ['--per-game']],
      ['Exploding Snap with --per-game', [...EXPLODING, '--per-game']],
      ['Exploding Snap', EXPLODING],
      ["Exploding Snap with a user's module", [...EXPLODING, '--player', asUserFile('random')]],
    ];
    for (const [name, flags] of cases) {
      const cells: string[] = [];
      for (const games of ['1M', '10M', ...(flags === EXPLODING ? ['100M'] : [])]) {
        const words = ['run', ...flags, '--games', games, '--workers', 2, '--out', join(folder, 'scale'), '--force'];
        const { seconds: taken, megabytes } = await weighed(words);
        cells.push(`${games}: ${taken.toFixed(1)} s, ${megabytes} MB`);
      }
      console.log(`${`${name}, 2 workers`.padEnd(50)}${cells.join('; ')}`);
    }
  },
};

// These ratios differ from 1 by less than a shared machine's speed drifts, so they need many rounds.
await runBenchmarks(BENCHMARKS, 11);
