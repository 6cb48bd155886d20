/** The rows of `npm run bench`. Each run is sized to take a second or two. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { againstC } from './against-c.js';
import {
  copyRules,
  copyStrategy,
  type Group,
  measureCpu,
  PYTHON,
  play,
  ROOT,
  type Row,
  SCRATCH,
  snaplab,
  timed,
  type Words,
} from './measure.js';
import { throughQueue } from './queue.js';

const SNAP_FAMILY = ['snap', 'speed-snap', 'easy-snap'];
const EXPLODING = ['--game', 'exploding-snap', '--players', 4];
const BEGGAR = ['--game', 'beggar-my-neighbour'];
const example = (path: string): string => join(ROOT, 'examples', path);
const against = (player: string, others: string): Words => [...EXPLODING, '--player', player, '--player', others];

function startUp(name: string, builtIn: Words, own: Words): Row {
  return {
    name,
    async measure(checkout) {
      const cpu = (flags: Words): Promise<number> => measureCpu(checkout, ['run', ...flags, '--games', 100]);
      return { figures: (await cpu(own)) / (await cpu(builtIn)) };
    },
  };
}

/** By the lockfile. A package that is built for each kind of machine counts once. */
function countPackages(checkout: string): number {
  type Locked = { dev?: boolean; os?: string[]; cpu?: string[]; libc?: string[] };
  const { packages } = JSON.parse(readFileSync(join(checkout, 'package-lock.json'), 'utf8'));
  const isInstalled = ([path, { dev, os, cpu, libc }]: [string, Locked]): boolean =>
    path !== '' && !dev && ![os?.includes('linux'), cpu?.includes('x64'), libc?.includes('glibc')].includes(false);
  return Object.entries<Locked>(packages).filter(isInstalled).length;
}

function gamesASecond(name: string, games: number, flags: Words): Row {
  return {
    name,
    async measure(checkout, round) {
      const { rate, work } = await play(checkout, flags, games, round);
      return { figures: rate, work };
    },
  };
}

function stepsASecond(observation: number): Row {
  return {
    name: `environment, observation ${observation}, steps`,
    async measure(checkout, round) {
      const { stdout } = await timed(process.execPath, [join(ROOT, 'bench/steps.mjs'), checkout, observation, round]);
      return JSON.parse(stdout);
    },
  };
}

const EVENT_COUNTER = join(SCRATCH, 'event-counter.ts');
writeFileSync(
  EVENT_COUNTER,
  `export default {
    name: 'event-counter',
    measures: { events: 'events in a game' },
    create() {
      let events = 0;
      return { observe: () => void events++, finish: () => ({ events }) };
    },
  };`,
);

/** These are run when no row is picked. */
export const MAIN_GROUPS: Record<string, Group> = {
  start: {
    title: "CPU to start, over a built-in's",
    rows: [
      startUp('rules file, snap', [], ['--game', copyRules('snap')]),
      startUp('rules file, exploding-snap', EXPLODING, ['--game', copyRules('exploding-snap')]),
      startUp("user's .ts player", [], ['--player', copyStrategy('lognormal')]),
    ],
  },
  packages: {
    title: 'What an install brings',
    rounds: 1,
    rows: [{ name: 'packages', measure: async (checkout) => ({ figures: countPackages(checkout) }) }],
  },
  snap: {
    title: 'Snap family, times the speed of C',
    hasMean: true,
    rows: SNAP_FAMILY.flatMap((game) => [2, 4].map((players) => againstC(game, players, 2.5))),
  },
  exploding: {
    title: 'Exploding Snap, times the speed of C',
    hasMean: true,
    rows: [4, 8].map((players) => againstC('exploding-snap', players, 1.5)),
  },
  'plug-ins': {
    title: 'Games or steps a second',
    rows: [
      gamesASecond("snap, user's ex-gaussian.ts", 500_000, ['--player', copyStrategy('ex-gaussian')]),
      gamesASecond("exploding-snap, user's random.ts", 2_000_000, [...EXPLODING, '--player', copyStrategy('random')]),
      gamesASecond('suit-watcher.ts', 400_000, against(example('strategies/suit-watcher.ts'), 'random')),
      gamesASecond('snap, half-time-fast.ts', 100_000, ['--observer', example('observers/half-time-fast.ts')]),
      gamesASecond('exploding-snap, every event observed', 80_000, [...EXPLODING, '--observer', EVENT_COUNTER]),
      gamesASecond('hand-reader', 100_000, against('hand-reader', 'greedy')),
      gamesASecond('ismcts', 1600, against('ismcts', 'greedy')),
      stepsASecond(1),
      stepsASecond(2),
    ],
  },
};

function solve(ranks: number, copies: number, ...flags: Words): Row {
  return {
    name: ['solve', ranks, 'x', copies, ...flags].join(' '),
    async measure(checkout) {
      const pack = ['--rule', `ranks=${ranks}`, '--rule', `copies=${copies}`];
      const { seconds, megabytes, json } = await snaplab(checkout, ['solve', ...pack, ...flags]);
      return { figures: { states: json.states, seconds, MB: megabytes }, work: json.endless.toFixed(9) };
    },
  };
}

function peakMemory(name: string, games: number, flags: Words): Row {
  return {
    name,
    async measure(checkout) {
      const figures: Record<string, number> = {};
      for (const count of [games, 10 * games]) {
        const { megabytes } = await snaplab(checkout, ['run', ...flags, '--games', count, '--workers', 2]);
        figures[`${count.toLocaleString('en-US')} games`] = megabytes;
      }
      return { figures };
    },
  };
}

const CRAZY_EIGHTS: Row = {
  name: 'crazy-eights, 5 players',
  async measure(checkout, round) {
    const peer = JSON.parse((await timed(PYTHON, [join(ROOT, 'bench/crazy_eights.py'), 30_000])).stdout);
    const flags = ['--game', example('games/crazy-eights.ts'), '--players', 5, '--seats', 'fixed'];
    const { rate, work, summary } = await play(checkout, flags, 100_000, round);
    // Five standard errors of the peer's sample.
    if (Math.abs(summary.plays_mean - peer.plays) > 1) {
      throw new Error(`not the same work: a game has ${peer.plays} cards played there, and ${summary.plays_mean} here`);
    }
    return { figures: rate / peer.rate, work };
  },
};

/** A user's player that calls blind when it knows that a match is coming. */
const GUESSER = join(SCRATCH, 'guesser.ts');
writeFileSync(
  GUESSER,
  `import { foreseesMatch } from 'snaplab/strategy';
  export default { name: 'guesser', family: 'snap', guessesRight: true, create: () => ({ guess: (view) => foreseesMatch(view) }) };`,
);

/** These are run only when they are picked. */
export const OTHER_GROUPS: Record<string, Group> = {
  'rules-files': {
    title: 'Unedited copies of the rules files, times the speed of C',
    hasMean: true,
    rows: [...SNAP_FAMILY, 'exploding-snap'].map((game) =>
      againstC(game, game === 'exploding-snap' ? 4 : 2, 0.5, ['--game', copyRules(game)]),
    ),
  },
  peers: { title: 'Times the speed of OpenSpiel', rows: [CRAZY_EIGHTS] },
  war: { title: 'Games of War a second', rows: [gamesASecond('war.ts', 3000, ['--game', example('games/war.ts')])] },
  guesses: {
    title: 'Games of Snap a second, with blind calls',
    rows: [
      gamesASecond("user's guesser.ts", 40_000, ['--player', GUESSER, '--player', 'adult']),
      gamesASecond('anticipator', 10_000, ['--player', 'anticipator', '--player', 'adult']),
    ],
  },
  games: {
    title: 'Games a second',
    rows: [
      gamesASecond('beggar-my-neighbour', 2_000_000, BEGGAR),
      gamesASecond("snap, user's card-counter.ts", 40_000, [
        '--player',
        copyStrategy('card-counter'),
        '--player',
        'adult',
      ]),
      gamesASecond('snap, half-time.ts', 20_000, ['--observer', example('observers/half-time.ts')]),
      gamesASecond('bot.py', 4000, against(`exec:cmd='${PYTHON}' '${example('strategies/bot.py')}'`, 'random')),
    ],
  },
  workers: {
    title: 'Two workers, times the speed of one',
    rows: [
      {
        name: 'snap, 6M games',
        async measure(checkout) {
          const run = (workers: number) => snaplab(checkout, ['run', '--games', '6M', '--workers', workers]);
          return { figures: (await run(1)).seconds / (await run(2)).seconds };
        },
      },
    ],
  },
  memory: {
    title: 'Peak MB, on two workers',
    rounds: 1,
    rows: [
      peakMemory('exploding-snap', 5e6, EXPLODING),
      peakMemory('snap, --per-game', 1e6, ['--per-game', '--out', join(SCRATCH, 'rows'), '--force']),
      peakMemory('snap, rules file', 20_000, ['--game', copyRules('snap')]),
    ],
  },
  python: {
    title: 'Steps a second from Python',
    rows: [
      {
        name: 'python',
        async measure(checkout) {
          const script = ['-B', join(ROOT, 'bench/environment.py'), checkout];
          const { stdout } = await timed(PYTHON, script, { PYTHONPATH: join(checkout, 'python') });
          return { figures: JSON.parse(stdout) };
        },
      },
    ],
  },
  search: {
    title: 'Cards in the longest game of Beggar-my-neighbour',
    rounds: 9,
    rows: [
      {
        name: 'longest',
        async measure(checkout, seed) {
          const deal = (games: number) => snaplab(checkout, ['run', ...BEGGAR, '--games', games, '--seed', seed]);
          const searched = await snaplab(checkout, ['search', ...BEGGAR, '--games', '2M', '--seed', seed]);
          const dealt = await deal(Math.ceil((2e6 * searched.seconds) / (await deal(2e6)).seconds));
          const work = searched.json.deals[0].turns;
          return {
            figures: { 'a search of 2M games': work, 'shuffles, for as long': dealt.json.summary.turns_max },
            work,
          };
        },
      },
    ],
  },
  solve: {
    title: 'Exact solutions',
    rounds: 1,
    rows: [
      solve(3, 4),
      solve(3, 4, '--tie', 0.1),
      solve(3, 4, '--players', 3),
      solve(7, 2),
      solve(8, 2, '--max-states', '11M'),
    ],
  },
  queue: {
    title: 'Two workers of one thread each on a local Redis',
    rows: [throughQueue('snap', 12e6), throughQueue('exploding-snap', 60e6)],
  },
};
