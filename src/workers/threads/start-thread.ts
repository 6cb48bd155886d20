/**
 * Starts worker threads. A thread that inherited a preload of tsx, from Node's flags or from NODE_OPTIONS, would run
 * out of memory on adding the hooks for a user's strategy.
 */
import { Piscina } from 'piscina';
import { packageFile } from '../../base/package.js';
import { createStatusBuffer } from '../../play/status-buffer.js';

export interface StartedThread {
  /** A pool of this one thread, which starts at once and stays. */
  readonly pool: Piscina;
  readonly statusBuffer: SharedArrayBuffer;
  /** The most that its watchdog may allow. */
  readonly megabytes: number;
}

const YOUNG_MEGABYTES = 6;
const CODE_MEGABYTES = 64;
const FLAG = '(?:--import|--require|-r|--loader|--experimental-loader)';
const PRELOAD = new RegExp(`^${FLAG}(?:=|$)`);
const PRELOAD_OPTION = new RegExp(String.raw`(?<=^|\s)${FLAG}(?:=|\s+)("(?:\\.|[^"\\])*"|\S+)`, 'g');
const TSX = /(?:^|["\\/])tsx(?:["\\/]|$)/;

/** Other preloads stay: a package manager may need its own to find any module. */
export function withoutTsx(nodeOptions: string): string {
  return nodeOptions.replace(PRELOAD_OPTION, (option, module) => (TSX.test(module) ? '' : option));
}

export function startThread(megabytes: number): StartedThread {
  const statusBuffer = createStatusBuffer();
  const { NODE_OPTIONS: nodeOptions } = process.env;
  const kept = nodeOptions && withoutTsx(nodeOptions);
  // Node refuses flags of the whole process in a thread's own `execArgv` or `env`, so neither can be a filtered copy.
  const execArgv = kept !== nodeOptions || process.execArgv.some((flag) => PRELOAD.test(flag)) ? [] : undefined;
  if (kept !== nodeOptions) process.env.NODE_OPTIONS = kept;
  try {
    const pool = new Piscina({
      filename: packageFile('dist/src/workers/threads/worker-entry.cjs'),
      workerData: statusBuffer,
      // With atomics an idle thread sleeps, and piscina's manual warns that its timers and handles then stand still.
      atomics: 'disabled',
      resourceLimits: {
        // Only a backstop, set well above the watchdog's limit: it leaves out typed arrays, and V8 may abort on reaching it.
        maxOldGenerationSizeMb: 3 * megabytes,
        // Left alone, it keeps growing through a run's first minute.
        maxYoungGenerationSizeMb: YOUNG_MEGABYTES,
        // V8 would reserve 512 MB of addresses for each thread's compiled code, which counts against `ulimit -v`.
        codeRangeSizeMb: CODE_MEGABYTES,
      },
      execArgv,
      minThreads: 1,
      maxThreads: 1,
      idleTimeout: Infinity,
      recordTiming: false,
    });
    return { pool, statusBuffer, megabytes };
  } finally {
    if (kept !== nodeOptions) process.env.NODE_OPTIONS = nodeOptions;
  }
}
