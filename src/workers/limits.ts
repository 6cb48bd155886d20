/** How games are played: on how many threads, and with how much time and memory for users' code. */
import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { parseCount, parseNumber } from '../base/numbers.js';

export interface GuardOptions {
  /** Seconds that a strategy may take over one answer. */
  readonly strategyTimeout?: number | string;
  /** Megabytes by which the process may grow while users' code runs. Also set by SNAPLAB_MEMORY_MB. */
  readonly memoryLimit?: number | string;
  /** Aborting it stops the work with an `InterruptedError`. */
  readonly signal?: AbortSignal;
}

export interface LoadOptions extends GuardOptions {
  /** Where relative paths start. The default is the working folder. */
  readonly folder?: string;
}

export interface Progress {
  readonly played: number;
  /** How many games are expected in all. It may grow, and a study that stops early never reaches it. */
  readonly planned: number;
  /** How many of the games played were taken from earlier work. */
  readonly recalled: number;
}

/** How games are played. None of it changes a result. */
export interface RunnerOptions extends GuardOptions {
  /** Threads to use. The default is the cores available, or fewer where memory is short. */
  readonly workers?: number | string;
  /** The URL of a Redis server. Games are then played by the workers that serve it, and not by threads here. */
  readonly queue?: string;
  readonly onProgress?: (progress: Progress) => void;
  /** Gets what the user should know but that stops nothing. */
  readonly onWarning?: (message: string) => void;
}

export interface Limits {
  readonly seconds: number;
  readonly megabytes: number;
  readonly signal?: AbortSignal;
}

export const DEFAULT_TIMEOUT = 30;
/** Importing and compiling on a busy machine take a while, however quick the answers are. */
export const MIN_SETUP_SECONDS = 5;
export const MEGABYTE = 1e6;
const MEGABYTES_PER_WORKER = 500;

/** A thread that plays built-in strategies needs well under this. */
const MIN_MEGABYTES_PER_WORKER = 100;

/** The addresses that the process, and each thread with users' code in it, reserve. Little of that is ever used. */
const RESERVED_MEGABYTES = { process: 3_500, worker: 900 };

/** What `ulimit -v` allows. Only Linux enforces it. */
export function addressMegabytes(): number {
  try {
    const bytes = /^Max address space\s+(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1];
    return Number(bytes ?? Infinity) / MEGABYTE;
  } catch {
    return Infinity;
  }
}

/** V8 aborts the process when a thread finds no addresses. */
function mostWorkers(): number {
  const room = (addressMegabytes() - RESERVED_MEGABYTES.process) / RESERVED_MEGABYTES.worker;
  return Math.max(1, Math.min(Math.floor(room), LIMITS.workers));
}

/** Three quarters of the machine's memory, or of the container's. */
function usableMegabytes(): number {
  return (0.75 * Math.min(totalmem(), process.constrainedMemory?.() || Infinity)) / MEGABYTE;
}

/** In a container, Node may report the host's cores, and a thread for each would not fit in the container's memory. */
export function defaultWorkers(cores = availableParallelism(), megabytes = usableMegabytes()): number {
  return Math.max(1, Math.min(cores, Math.floor(megabytes / MIN_MEGABYTES_PER_WORKER), mostWorkers()));
}

function defaultMegabytes(workers: number): number {
  return Math.floor(Math.min(MEGABYTES_PER_WORKER * Math.max(2, workers), usableMegabytes()));
}

export function resolveLimits(options: GuardOptions = {}, workers = 1): Limits {
  const timeout = options.strategyTimeout ?? DEFAULT_TIMEOUT;
  const memory = options.memoryLimit ?? (process.env.SNAPLAB_MEMORY_MB || undefined);
  return {
    seconds: parseNumber(timeout, '--strategy-timeout, in seconds,', 0.1),
    megabytes: memory === undefined ? defaultMegabytes(workers) : parseCount(memory, 'SNAPLAB_MEMORY_MB', 200, 1e7),
    signal: options.signal,
  };
}

/** The limits of the run that these options are for, before its runner is open. */
export function resolveRunLimits(options: RunnerOptions): Limits {
  return resolveLimits(options, Number(options.workers) || defaultWorkers());
}

export function resolveWorkers(workers: RunnerOptions['workers']): number {
  const [count, most] = [parseCount(workers ?? defaultWorkers(), '--workers', 1, LIMITS.workers), mostWorkers()];
  if (count <= most) return count;
  throw new InputError(`"ulimit -v" leaves no room for ${count} threads; raise it, or give --workers ${most}`);
}
