/** Another program, asked one line at a time by a player that cannot await. */
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { packageFile } from '../base/package.js';
import { plural } from '../base/text.js';
import type { ProgramRequest, Reply } from './program-host.js';

/** A program misbehaved. The message completes the sentence "the strategy ...". */
export class ProgramError extends Error {
  constructor(
    message: string,
    readonly details: string[],
  ) {
    super(message);
  }
}

/** The words that a watchdog shares: how many programs run, what is awaited, and after how many ms it gave up. */
export const PROGRAMS = { running: 0, awaited: 1, giveUp: 2 } as const;

export const AWAITED = { nothing: 0, answer: 1, start: 2 } as const;

const SLICE_MS = 25;
/** The limit on an answer in a thread that has no watchdog. */
const UNWATCHED_MS = 30_000;
const MAX_IDLE = 32;

interface Process {
  readonly id: number;
  readonly key: string;
  /** The program's answer to its greeting. */
  greeting: string;
  user: Program | null;
}

let shared: Int32Array = new Int32Array(3);
let watched = false;
let showStderr: ((text: string) => void) | null = null;
let host: { port: MessagePort; replies: Int32Array } | undefined;
let lastId = 0;
let lastRequest = 0;
/** The least recently used comes first. */
const processes = new Set<Process>();

/** Puts this thread's programs under a watchdog, and passes what they write to stderr on to `log`. */
export function supervisePrograms(words: Int32Array, log: (text: string) => void): void {
  shared = words;
  watched = true;
  showStderr = log;
}

/** A thread that is free to serve pipes while this one waits. */
function startHost(): NonNullable<typeof host> {
  const { port1, port2 } = new MessageChannel();
  const replies = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { port: port2, replies };
  const file = packageFile('dist/src/plugins/program-host.js');
  new Worker(file, { workerData, transferList: [port2], execArgv: [] }).unref();
  return { port: port1, replies };
}

/** Sends a request and waits for its reply. Returns null once `isOver` says so, given the time waited. */
function exchange(request: Omit<ProgramRequest, 'serial'>, isOver: (waitedMs: number) => boolean): Reply | null {
  host ??= startHost();
  const serial = ++lastRequest;
  host.port.postMessage({ ...request, serial });
  for (let waited = 0; !isOver(waited); ) {
    const count = Atomics.load(host.replies, 0);
    const reply: Reply | undefined = receiveMessageOnPort(host.port)?.message;
    if (reply?.stderr) showStderr?.(reply.stderr);
    if (reply?.serial === serial) return reply;
    if (reply === undefined && Atomics.wait(host.replies, 0, count, SLICE_MS) === 'timed-out') waited += SLICE_MS;
  }
  return null;
}

/** Ends a process, and returns the last lines of its stderr. A `polite` end first lets it see the end of its input. */
function end(process: Process, polite: boolean): readonly string[] {
  if (!processes.delete(process)) return [];
  const reply = exchange({ id: process.id, end: polite ? 'polite' : 'now' }, (waited) => waited > 1500);
  Atomics.store(shared, PROGRAMS.running, processes.size);
  return reply?.tail ?? [];
}

function failure(process: Process, what: string): ProgramError {
  const tail = end(process, false);
  const lines = tail.length === 0 ? ['It wrote nothing to stderr.'] : ['The last lines of its stderr:'];
  return new ProgramError(`runs a program that ${what}`, [...lines, ...tail.map((line) => `  ${line}`)]);
}

function ask(process: Process, line: string, words?: readonly string[]): string {
  const gaveUp = (): number => Atomics.load(shared, PROGRAMS.giveUp);
  shared[PROGRAMS.awaited] = words === undefined ? AWAITED.answer : AWAITED.start;
  try {
    const reply = exchange({ id: process.id, line, words }, (ms) => (watched ? gaveUp() > 0 : ms >= UNWATCHED_MS));
    if (reply?.line !== undefined) return reply.line;
    const time = plural((gaveUp() || UNWATCHED_MS) / 1000, 'second');
    const silence = `gave no answer within ${time}; it must flush each line, and if it is only slow, raise --strategy-timeout`;
    throw failure(process, reply?.failure ?? silence);
  } finally {
    shared[PROGRAMS.awaited] = AWAITED.nothing;
  }
}

/** Frees all processes for other players of the same command. No game may be in progress. */
export function shareOutPrograms(): void {
  for (const process of processes) process.user = null;
  for (const process of [...processes].slice(0, -MAX_IDLE)) end(process, true);
}

export function endPrograms(): void {
  for (const process of [...processes]) end(process, true);
}

/**
 * A program that answers each line on its stdin with one line on its stdout. It starts when first needed, with no
 * shell, and is ended together with its children when snaplab is done with it or dies. Between two games its process
 * may pass to another player of the same command.
 */
export class Program {
  #process: Process | null = null;

  /** `hello` is the first line that a new process gets. */
  constructor(
    private readonly words: readonly string[],
    private readonly hello: string,
  ) {}

  /** What the program answered to `hello`. */
  greeting(): string {
    return this.#claim().greeting;
  }

  ask(line: string): string {
    return ask(this.#claim(), line);
  }

  /** Ends the program, and returns the error to throw. `what` completes "runs a program that ...". */
  reject(what: string): ProgramError {
    return failure(this.#claim(), what);
  }

  close(): void {
    if (this.#process?.user === this) end(this.#process, true);
  }

  #claim(): Process {
    if (this.#process?.user === this && processes.has(this.#process)) return this.#process;
    const key = JSON.stringify([this.words, this.hello]);
    const idle = [...processes].find((process) => process.user === null && process.key === key);
    const process = idle ?? { id: ++lastId, key, greeting: '', user: null };
    process.user = this;
    this.#process = process;
    processes.delete(process);
    processes.add(process);
    Atomics.store(shared, PROGRAMS.running, processes.size);
    if (idle === undefined) process.greeting = ask(process, this.hello, this.words);
    return process;
  }
}
