/** What the benchmarks share: the shape of a row, and timing whole processes. */
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT: string = fileURLToPath(new URL('..', import.meta.url));
export const PYTHON: string = process.env.SNAPLAB_PYTHON ?? 'python3';

export type Words = readonly (string | number)[];

export interface Measured {
  /** The row's one figure, or several by name. */
  readonly figures: number | Readonly<Record<string, number>>;
  /** What was played or worked out. It must be the same in both checkouts. */
  readonly work?: unknown;
}

export interface Row {
  readonly name: string;
  /** `checkout` is the folder of a built snaplab. Rounds count from 0, and serve as seeds. */
  measure(checkout: string, round: number): Promise<Measured>;
}

export interface Group {
  /** What the figures are. */
  readonly title: string;
  readonly rows: readonly Row[];
  /** Whether the rows' geometric mean is shown. */
  readonly hasMean?: boolean;
  /** For a group that is too slow or too steady for the usual number. */
  readonly rounds?: number;
}

/** Runs a program to its end, and times it by the wall clock, start-up included. */
export async function timed(program: string, args: Words, env: object = {}) {
  const started = performance.now();
  const output = await promisify(execFile)(program, args.map(String), { env: { ...process.env, ...env } });
  return { seconds: (performance.now() - started) / 1000, ...output };
}

const REPORT_USAGE = `data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

/** Runs a checkout's command with `--json`. `megabytes` is the most memory that the process held. */
export async function snaplab(checkout: string, args: Words) {
  const command = ['--import', REPORT_USAGE, join(checkout, 'dist/cli.js'), ...args, '--json'];
  const { seconds, stdout, stderr } = await timed(process.execPath, command);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1) as string);
  return { seconds, json: JSON.parse(stdout), cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
}

/** The CPU seconds of a run, with those of the programs that it starts, by the shell's `times`. */
export async function measureCpu(checkout: string, args: Words): Promise<number> {
  const command = [process.execPath, join(checkout, 'dist/cli.js'), ...args];
  const { stdout } = await timed('bash', ['-c', '"$@" > /dev/null && times', 'bash', ...command], { LC_ALL: 'C' });
  const [user, system] = Array.from(stdout.matchAll(/(\d+)m([\d.]+)s/g), ([, m, s]) => 60 * +m + +s).slice(2);
  return user + system;
}

/** Enough games to fill every rotation of any row. A run of them takes no longer than starting does. */
const FEW_GAMES = 16;

/** Plays on one worker. `rate` is the games a second, less the time that starting takes. */
export async function play(checkout: string, flags: Words, games: number, seed: number) {
  const run = (count: number) => snaplab(checkout, ['run', ...flags, '--games', count, '--seed', seed, '--workers', 1]);
  const startUp = await run(FEW_GAMES);
  const { seconds, json } = await run(games);
  const { summary, seats, measures = [] } = json;
  const work = {
    games: summary.games,
    endless: summary.endless,
    turns_mean: summary.turns_mean,
    turns_sd: summary.turns_sd,
    seat_1_wins: seats[0].wins,
    measures: measures.map(({ mean }: { mean: number }) => mean),
  };
  return { rate: (games - FEW_GAMES) / (seconds - startUp.seconds), work, summary };
}

/** A folder that is removed when the benchmark ends. */
export const SCRATCH: string = mkdtempSync(join(tmpdir(), 'snaplab-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));
cpSync(join(ROOT, 'strategies'), join(SCRATCH, 'strategies'), { recursive: true });

/** A copy of a built-in strategy, which snaplab takes for a user's own file and calls in JavaScript. */
export function copyStrategy(name: string): string {
  return join(SCRATCH, 'strategies', `${name}.ts`);
}

/** An unedited copy of a game's rules file, which has no kernel. */
export function copyRules(game: string): string {
  const file = join(SCRATCH, `my-${game}.ts`);
  cpSync(join(ROOT, 'src/games', game, `${game}.ts`), file);
  return file;
}
