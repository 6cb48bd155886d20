/** What the benchmarks share: timing whole processes, and summing up repeats. */
import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export const ROOT: string = fileURLToPath(new URL('..', import.meta.url));

export interface Timed {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program to its end, and times it by the wall clock, start-up included. */
export function timed(program: string, args: readonly (string | number)[]): Promise<Timed> {
  const started = performance.now();
  const child = spawn(program, args.map(String));
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => {
      if (status === 0) resolve({ seconds: (performance.now() - started) / 1000, ...output });
      else reject(new Error(`${program} ${args.join(' ')} exited with ${status}: ${output.stderr}`));
    });
  });
}

export function snaplab(args: readonly (string | number)[], nodeFlags: readonly string[] = []): Promise<Timed> {
  return timed(process.execPath, [...nodeFlags, join(ROOT, 'dist/cli.js'), ...args]);
}

const scratchRoot = mkdtempSync(join(tmpdir(), 'snaplab-bench-'));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A folder that is removed when the benchmark ends. */
export function scratch(): string {
  return mkdtempSync(join(scratchRoot, 'folder-'));
}

/** A copy of a built-in strategy, which snaplab takes for a user's own file and calls in JavaScript. */
export function asUserFile(strategy: string): string {
  const folder = scratch();
  cpSync(join(ROOT, 'strategies'), folder, { recursive: true });
  return join(folder, `${strategy}.ts`);
}

export async function compileBaseline(): Promise<string> {
  const program = join(scratch(), 'baseline');
  await timed(process.env.CC ?? 'cc', ['-O3', '-march=native', join(ROOT, 'bench/baseline.c'), '-o', program, '-lm']);
  return program;
}

export async function repeat<Result>(times: number, measure: (round: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < times; round++) results.push(await measure(round));
  return results;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** "1.07 (1.02 to 1.11)": the median, then the smallest and largest. */
export function spread(values: readonly number[], decimals = 2): string {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((x) =>
    x.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
  );
  return `${middle} (${least} to ${most})`;
}

export function machine(): string {
  return `${cpus().length} x ${cpus()[0].model.trim()}, Node ${process.version}`;
}

export type Words = readonly (string | number)[];

const REPORT_PEAK = `data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

/** As `snaplab`, with the most memory that the process held. */
export async function weighed(args: Words): Promise<Timed & { readonly megabytes: number }> {
  const result = await snaplab(args, ['--import', REPORT_PEAK]);
  return { ...result, megabytes: Math.round(Number(/peak (\d+)/.exec(result.stderr)?.[1]) / 1024) };
}

export function report(name: string, values: readonly number[], decimals = 2): void {
  console.log(`${name.padEnd(78)}${spread(values, decimals)}`);
}

export type Benchmarks = Record<string, (rounds: number) => Promise<void>>;

/** Runs the benchmarks that `--only` names, or all. Each is told how many `--rounds` to take. */
export async function runBenchmarks(benchmarks: Benchmarks, rounds = 3): Promise<void> {
  const { values } = parseArgs({
    options: { rounds: { type: 'string', default: String(rounds) }, only: { type: 'string', default: '' } },
  });
  console.log(`${machine()}; median (range)\n`);
  for (const [name, benchmark] of Object.entries(benchmarks)) {
    if (name.includes(values.only)) await benchmark(Number(values.rounds));
  }
}
