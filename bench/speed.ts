/**
 * `npm run bench`: the built CLI on one worker, against baseline.c and against a built copy of release 0.1.0.
 * The two sides take turns, and the benchmark fails unless they did the same work. docs/performance.md has the method.
 */
import { deepStrictEqual } from 'node:assert';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import {
  compileBaseline,
  machine,
  median,
  ROOT,
  repeat,
  snaplab,
  spread,
  timed,
  type Words,
  weighed,
} from './measure.js';
import { AGAINST_C, type BaselineRow, FASTER, MEMORY, NO_SLOWER, type ReleaseRow } from './rows.js';

const { values: options } = parseArgs({
  options: {
    earlier: { type: 'string' },
    only: { type: 'string', multiple: true },
    rounds: { type: 'string', default: '3' },
    seconds: { type: 'string', default: '5' },
  },
});
const [rounds, seconds] = [Number(options.rounds), Number(options.seconds)];

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

/** Standard errors by which C and snaplab may differ. Over all comparisons, equal work fails once in 10,000 runs. */
const SIGMAS = 5;

interface Work {
  readonly games: number;
  readonly endless: number;
  readonly turns_mean: number;
  readonly seat_1_wins: number;
}

function checkSameWork(name: string, c: Work, ours: Work, turnsSd: number): void {
  const spreadOfMeans = Math.sqrt(1 / c.games + 1 / ours.games);
  const compare = (measure: string, read: (work: Work) => number, error: number): void => {
    if (Math.abs(read(c) - read(ours)) <= SIGMAS * error) return;
    throw new Error(`${name}: not the same work. ${measure} is ${read(c)} in C and ${read(ours)} in snaplab`);
  };
  for (const count of ['endless', 'seat_1_wins'] as const) {
    const rate = Math.max(ours[count] / ours.games, 1 / c.games);
    compare(count, (work) => work[count] / work.games, Math.sqrt(rate * (1 - rate)) * spreadOfMeans);
  }
  // The C program prints three decimals.
  const turnsError = (turnsSd * spreadOfMeans) / Math.sqrt(1 - ours.endless / ours.games) + 0.0001;
  compare('turns_mean', (work) => work.turns_mean, turnsError);
}

/** One round: the other side's rate, and ours as a multiple of it, with and without the time that starting takes. */
interface Round {
  readonly theirRate: number;
  readonly whole: number;
  readonly playing: number;
}

const columns = (name: string, rate: string, whole: string, playing: string, goal = ''): string =>
  `${name.padEnd(42)}${rate.padStart(10)}  ${whole.padEnd(23)}${playing.padEnd(23)}${goal}`.trimEnd();

function printRow(name: string, results: readonly Round[], goal?: string): Round {
  const [rates, whole, playing] = (['theirRate', 'whole', 'playing'] as const).map((key) => results.map((r) => r[key]));
  const hasRate = median(rates) > 0;
  const rate = hasRate ? Math.round(median(rates)).toLocaleString('en-US') : '';
  console.log(columns(name, rate, spread(whole), hasRate ? spread(playing) : '', goal));
  return { theirRate: median(rates), whole: median(whole), playing: median(playing) };
}

/** Enough games to fill every rotation of any row. A run of them takes no longer than starting does. */
const FEW_GAMES = 16;
const roundGames = (games: number): number => FEW_GAMES * Math.ceil(games / FEW_GAMES);

async function measureAgainstC(baseline: string, row: BaselineRow): Promise<Round> {
  const { name, game, players } = row;
  const playInC = async (games: number): Promise<Work & { rate: number }> => {
    const { stdout, seconds } = await timed(baseline, [game, players, games]);
    return { ...JSON.parse(stdout), rate: games / seconds };
  };
  // Fixed seats give every game a deal of its own, as in C.
  const command = [
    'run',
    '--game',
    row.rulesFile ?? game,
    '--players',
    players,
    '--seats',
    'fixed',
    '--workers',
    1,
    ...row.flags,
  ];
  const roughRate = (await playInC(game === 'exploding-snap' ? 1e5 : 1e4)).rate;
  // As many games as take C `seconds`. A rules file is ten times slower, and gets a fifth as many.
  const games = roundGames((roughRate * seconds) / (row.rulesFile ? 5 : 1));
  const startUp = (await snaplab([...command, '--games', FEW_GAMES])).seconds;
  const results = await repeat(rounds, async (seed) => {
    // C has nothing to warm up, so a shorter run gives its rate.
    const c = await playInC(roundGames((roughRate * seconds) / 3));
    const ours = await snaplab([...command, '--games', games, '--seed', seed, '--json']);
    const { summary, seats } = JSON.parse(ours.stdout);
    checkSameWork(name, c, { ...summary, seat_1_wins: seats[0].wins }, summary.turns_sd);
    const secondsInC = games / c.rate;
    return {
      theirRate: c.rate,
      whole: secondsInC / ours.seconds,
      playing: secondsInC / (ours.seconds - startUp),
    };
  });
  return printRow(name, results);
}

/** What both releases must agree on. */
function readResult(stdout: string): unknown {
  const { summary, measures = [], endless, deals } = JSON.parse(stdout);
  if (Array.isArray(deals)) return deals.map(({ deal, turns }: { deal: string; turns: number }) => [deal, turns]);
  if (summary === undefined) return endless.toFixed(9);
  return [summary.games, summary.endless, summary.turns_mean, measures.map(({ mean }: { mean: number }) => mean)];
}

async function measureAgainstRelease(earlier: string, row: ReleaseRow, length: number): Promise<void> {
  const games = row.gamesPerSecond && roundGames(row.gamesPerSecond * length);
  const runBoth = async (flags: Words) => [
    await timed(process.execPath, [join(earlier, 'dist/cli.js'), ...(row.earlierCommand ?? row.command), ...flags]),
    await timed(process.execPath, [join(ROOT, 'dist/cli.js'), ...row.command, ...flags]),
  ];
  const [theirStart, ourStart] = games ? (await runBoth(['--games', FEW_GAMES])).map((run) => run.seconds) : [0, 0];
  const results = await repeat(rounds * (row.isBrief ? 5 : 1), async (seed) => {
    const [theirs, ours] = await runBoth([...(games ? ['--games', games, '--seed', seed] : []), '--json']);
    deepStrictEqual(readResult(ours.stdout), readResult(theirs.stdout), `${row.name}: the results differ`);
    const playing = (theirs.seconds - theirStart) / (ours.seconds - ourStart);
    return { theirRate: (games ?? 0) / (theirs.seconds - theirStart), whole: theirs.seconds / ours.seconds, playing };
  });
  printRow(row.name, results, row.goal);
}

const isChosen = (...names: string[]): boolean =>
  options.only?.some((text) => names.some((name) => name.includes(text))) ?? true;
const groups = AGAINST_C.map((group) => ({
  ...group,
  chosen: group.rows.filter(({ name }) => isChosen(name, group.name)),
}));
const releaseRows = [...FASTER, ...NO_SLOWER].filter(({ name }) => isChosen(name));
const memoryRows = MEMORY.filter(({ name }) => isChosen(name));
const hasRowsAgainstC = groups.some(({ chosen }) => chosen.length > 0);
// npm runs scripts in the project's folder, and says in INIT_CWD where it was started.
const earlier = options.earlier && resolve(process.env.INIT_CWD ?? '.', options.earlier);

if (!(Number.isInteger(rounds) && rounds > 0 && seconds > 0)) refuse('--rounds and --seconds must be above 0');
if (!hasRowsAgainstC && releaseRows.length + memoryRows.length === 0)
  refuse('--only matches no row; bench/rows.ts names them');
if (earlier && !existsSync(join(earlier, 'dist/cli.js'))) refuse(`${earlier} has no dist/cli.js; run npm ci there`);

console.log(`${machine()}; median (range) of ${rounds} rounds`);
if (hasRowsAgainstC) {
  const baseline = await compileBaseline();
  console.log(`\n${columns('Against C', 'C per s', 'whole process', 'less start-up', 'must, aim')}`);
  for (const { name, goal, rows, chosen } of groups) {
    const results = await repeat(chosen.length, (i) => measureAgainstC(baseline, chosen[i]));
    if (chosen.length < rows.length) continue;
    const mean = (key: keyof Round): string =>
      (results.reduce((all, r) => all * r[key], 1) ** (1 / rows.length)).toFixed(2);
    console.log(`${columns(`${name}: geometric mean`, '', mean('whole'), mean('playing'), goal.join(', '))}\n`);
  }
}
if (memoryRows.length > 0) console.log('Peak memory, which must stay flat and under 300 MB');
for (const { name, flags, games } of memoryRows) {
  const peaks = await repeat(2, async (power) => {
    const count = games * 10 ** power;
    const { megabytes } = await weighed(['run', ...flags, '--games', count, '--workers', 1]);
    return `${megabytes} MB in ${count.toLocaleString('en-US')} games`;
  });
  console.log(`${name.padEnd(42)}${peaks.join(', ')}`);
}
if (earlier && releaseRows.length > 0) {
  console.log(`\n${columns('Against 0.1.0', 'its per s', 'whole process', 'less start-up', 'must, aim')}`);
  for (const row of releaseRows)
    await measureAgainstRelease(earlier, row, seconds * (FASTER.includes(row) ? 1.5 : 0.4));
} else if (releaseRows.length > 0) {
  console.log(
    `\n${releaseRows.length} rows against 0.1.0 were left out. Give the folder of a built copy with --earlier.`,
  );
}
