/**
 * Lets the command play under `ulimit -v`, as clusters set it. V8 reserves 10 GB of addresses for each WebAssembly
 * memory, unless Node was started with certain flags, so the command starts itself again with them.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { NO_RESERVE_FLAG } from '../base/limits.js';
import { addressMegabytes, MEGABYTE } from '../workers/limits.js';

const PAGES_FLAG = '--wasm-max-mem-pages=';
const PAGE_MEGABYTES = 65_536 / MEGABYTE;
/** With the first flag, each WebAssembly memory still reserves as much as it may ever hold. */
const SHARE_FOR_EACH_MEMORY = 1 / 64;
const MOST_PAGES = 65_536;

const isRestarted = process.execArgv.some((flag) => flag.startsWith(PAGES_FLAG));

export function needsRestart(): boolean {
  return !isRestarted && addressMegabytes() < Infinity;
}

/** Runs the same command in a child, and ends as that does. */
export async function restart(): Promise<void> {
  const pages = Math.min(Math.floor((SHARE_FOR_EACH_MEMORY * addressMegabytes()) / PAGE_MEGABYTES), MOST_PAGES);
  const child = spawn(
    process.execPath,
    [...process.execArgv, NO_RESERVE_FLAG, PAGES_FLAG + pages, ...process.argv.slice(1)],
    {
      stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
      // The C library would reserve 64 MB for each thread.
      env: { MALLOC_ARENA_MAX: '2', ...process.env },
    },
  );
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const name of signals) process.on(name, () => child.kill(name));
  const [code, signal] = await once(child, 'exit');
  for (const name of signals) process.removeAllListeners(name);
  if (signal !== null) process.kill(process.pid, signal);
  process.exitCode = code;
}

/** In the child: stops when the first process is killed. */
export function followParent(): void {
  if (!isRestarted || process.channel === undefined) return;
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel.unref();
}
