/** The rows of `npm run bench`. `goal` is the least ratio that is good enough, and then the one aimed for. */
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asUserFile, ROOT, scratch, type Words } from './measure.js';

export interface Group<Row> {
  readonly name: string;
  readonly goal: readonly [must: number, aim?: number];
  readonly rows: readonly Row[];
}

/** A table that baseline.c can play too. */
export interface BaselineRow {
  readonly name: string;
  readonly game: string;
  readonly players: number;
  /** The rules file that snaplab plays, where it does not play the built-in game. */
  readonly rulesFile?: string;
  readonly flags: Words;
}

/** A command that the earlier release can run too. */
export interface ReleaseRow {
  readonly name: string;
  readonly goal: string;
  readonly command: Words;
  /** What the earlier release runs, where that differs. */
  readonly earlierCommand?: Words;
  /** About how many games that release plays in a second. Without it, the command is run as it stands. */
  readonly gamesPerSecond?: number;
  /** A command that takes under a second varies much, and gets five times the rounds. */
  readonly isBrief?: boolean;
}

const userFolder = scratch();

function tables(games: readonly string[], sizes: readonly number[], userStrategy?: string): BaselineRow[] {
  const flags = userStrategy ? ['--player', asUserFile(userStrategy)] : [];
  const suffix = userStrategy ? ", user's .ts" : '';
  return games.flatMap((game) =>
    sizes.map((players) => ({ name: `${game}, ${players} players${suffix}`, game, players, flags })),
  );
}

const SNAP_FAMILY = ['snap', 'speed-snap', 'easy-snap'];

/** An unedited copy of a game's rules file, which has no kernel. */
function copyOf(game: string, players: number): BaselineRow {
  const rulesFile = join(userFolder, `my-${game}.ts`);
  copyFileSync(join(ROOT, `dist/rules/${game}.ts`), rulesFile);
  return { name: `${game}, ${players} players, copied rules`, game, players, rulesFile, flags: [] };
}

const COPIES = [...SNAP_FAMILY.map((game) => copyOf(game, 2)), copyOf('exploding-snap', 4)];

export const AGAINST_C: readonly Group<BaselineRow>[] = [
  { name: 'Snap family, built in', goal: [2, 3], rows: tables(SNAP_FAMILY, [2, 4]) },
  { name: "Snap family, user's .ts", goal: [1.3, 2], rows: tables(SNAP_FAMILY, [2, 4], 'ex-gaussian') },
  { name: 'Exploding Snap, built in', goal: [0.75, 1], rows: tables(['exploding-snap'], [4, 8]) },
  { name: "Exploding Snap, user's .ts", goal: [0.55, 0.7], rows: tables(['exploding-snap'], [4, 8], 'random') },
  { name: 'Copied rules', goal: [0.1], rows: COPIES },
];

/** Each is run with `games`, and with ten times as many. */
export const MEMORY: readonly { name: string; flags: Words; games: number }[] = [
  { name: 'memory: snap', flags: [], games: 300_000 },
  { name: 'memory: snap, copied rules', flags: ['--game', String(COPIES[0].rulesFile)], games: 10_000 },
  { name: 'memory: exploding-snap, copied rules', flags: ['--game', String(COPIES[3].rulesFile)], games: 150_000 },
];

const run = (flags: string): Words => ['run', '--workers', 1, ...flags.split(' ')];
const observed = (file: string): Words => ['run', '--workers', 1, '--observer', join(ROOT, 'examples/observers', file)];
const AT_FOUR = '--game exploding-snap --players 4';

export const FASTER: readonly ReleaseRow[] = [
  { name: 'beggar-my-neighbour', goal: '3, 5', command: run('--game beggar-my-neighbour'), gamesPerSecond: 400_000 },
  { name: 'ismcts', goal: '1.7, 3', command: run(`${AT_FOUR} --player ismcts --player greedy`), gamesPerSecond: 500 },
  { name: 'observer half-time.ts', goal: '1.5, 2', command: observed('half-time.ts'), gamesPerSecond: 7000 },
  {
    name: 'observer half-time-fast.ts',
    goal: '3, 8',
    command: observed('half-time-fast.ts'),
    earlierCommand: observed('half-time.ts'),
    gamesPerSecond: 14_000,
  },
  { name: 'solve 7 x 2', goal: '3', command: ['solve', '--rule', 'ranks=7', '--rule', 'copies=2'] },
];

function noSlower(name: string, flags: string | Words, gamesPerSecond?: number): ReleaseRow {
  const command = typeof flags === 'string' ? run(flags) : flags;
  return { name: `no slower: ${name}`, goal: '1', command, gamesPerSecond, isBrief: gamesPerSecond === undefined };
}

const search = (game: string): Words => ['search', '--workers', 1, '--game', game];

/** An observer for any game, which asks for every event. */
const eventCounter = join(userFolder, 'event-counter.ts');
writeFileSync(
  eventCounter,
  `export default {
    name: 'event-counter',
    measures: { events: 'events in a game' },
    create() {
      let events = 0;
      return { observe: () => void events++, finish: () => ({ events }) };
    },
  };`,
);
const counted = (game: string): Words => [...run(`--game ${game}`), '--observer', eventCounter];

/** A user's player for the Snap family, which is told of every event. */
const cardCounterCopy = asUserFile('card-counter');
const againstRandom = (player: string): Words => [...run(AT_FOUR), '--player', player, '--player', 'random'];
const example = (file: string): string => join(ROOT, 'examples/strategies', file);

export const NO_SLOWER: readonly ReleaseRow[] = [
  noSlower('snap, 16 players', '--players 16', 8000),
  noSlower('easy-snap, 16 players', '--game easy-snap --players 16', 60_000),
  noSlower('exploding-snap, 15 players', '--game exploding-snap --players 15', 100_000),
  noSlower('shuffles, lots', '--rule overturn=shuffled --rule pickup=shuffled --rule ties=random', 60_000),
  noSlower('overturn at once', '--rule overturnWhen=at-once', 100_000),
  noSlower('wrong calls', '--player ex-gaussian:falseCall=0.01', 70_000),
  noSlower('fixed', '--player fixed:ms=300 --player fixed:ms=400', 200_000),
  noSlower('card-counter', '--player card-counter --player ex-gaussian', 10_000),
  noSlower('hand-reader', `${AT_FOUR} --player hand-reader --player greedy`, 60_000),
  noSlower("card-counter as a user's .ts", [...run('--player ex-gaussian'), '--player', cardCounterCopy], 20_000),
  noSlower('suit-watcher.ts', againstRandom(example('suit-watcher.ts')), 400_000),
  noSlower('bot.py through exec', againstRandom(`exec:cmd=python3 '${example('bot.py')}'`), 3000),
  noSlower('observer, easy-snap', counted('easy-snap'), 30_000),
  noSlower('observer, exploding-snap', counted('exploding-snap'), 150_000),
  noSlower('observer, beggar', counted('beggar-my-neighbour'), 20_000),
  noSlower('search, snap', search('snap'), 20_000),
  noSlower('search, exploding-snap', search('exploding-snap'), 500_000),
  noSlower('search, beggar', search('beggar-my-neighbour'), 300_000),
  noSlower('start-up, 1,000 games', '--games 1000'),
  noSlower('start-up, with certificates', [...run('--games 1000 --force'), '--out', join(scratch(), 'run')]),
  noSlower("start-up, with a user's .ts", [...run('--games 1000'), '--player', asUserFile('lognormal')]),
];
