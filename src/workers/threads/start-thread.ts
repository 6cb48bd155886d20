/** Starts worker threads. It loads little else, so that a command can start its first thread before it loads itself. */
import { Piscina } from 'piscina';
import { packageFile } from '../../base/package.js';

export interface StartedThread {
  /** Of this one thread, which starts at once and stays. */
  readonly piscina: Piscina;
  /** The memory of its `WorkerStatus`. */
  readonly statusBuffer: SharedArrayBuffer;
  /** The most that its watchdog may allow. */
  readonly megabytes: number;
}

const YOUNG_MEGABYTES = 6;
const CODE_MEGABYTES = 64;
const STATUS_BYTES = 384;

let spare: StartedThread | undefined;

function startThread(megabytes: number): StartedThread {
  const statusBuffer = new SharedArrayBuffer(STATUS_BYTES);
  const piscina = new Piscina({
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
    minThreads: 1,
    maxThreads: 1,
    idleTimeout: Infinity,
    recordTiming: false,
  });
  return { piscina, statusBuffer, megabytes };
}

/** A thread takes a tenth of a second to start, which can pass while the main thread does its own work. */
export function startSpareThread(megabytes: number): void {
  const forget = (): void => {
    spare = undefined;
  };
  spare = startThread(megabytes);
  spare.piscina.on('error', forget).threads[0].once('exit', forget);
}

/** The spare thread, if it allows this much memory, or else a new one. */
export function takeThread(megabytes: number): StartedThread {
  const thread = spare;
  spare = undefined;
  if (thread !== undefined && thread.megabytes >= megabytes) return thread;
  thread?.piscina.destroy();
  return startThread(megabytes);
}
