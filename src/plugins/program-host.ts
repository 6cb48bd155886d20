/** The thread that starts programs and serves their pipes, on behalf of one that waits in `Atomics.wait`. */

import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { type MessagePort, workerData } from 'node:worker_threads';
import { causeOf } from '../base/files.js';
import { quote } from '../base/text.js';

/** A line for program `id`, which `words` starts; or its end. */
export interface ProgramRequest {
  readonly serial: number;
  readonly id: number;
  readonly words?: readonly string[];
  readonly line?: string;
  readonly end?: 'polite' | 'now';
}

export interface Reply {
  readonly serial: number;
  readonly line?: string;
  /** Completes "runs a program that ...". */
  readonly failure?: string;
  /** What it wrote to stderr since the last reply. */
  readonly stderr?: string;
  /** Once it has ended: its last lines on stderr. */
  readonly tail?: readonly string[];
}

const MAX_LINE = 1_000_000;
const KEPT_STDERR = 16_000;
const TAIL_LINES = 10;
/** How long a program gets to exit by itself, and for its last output to arrive. */
const LINGER_MS = 200;
const HAS_GROUPS = process.platform !== 'win32';

const { port, replies } = workerData as { port: MessagePort; replies: Int32Array };

function send(reply: Reply): void {
  port.postMessage(reply);
  Atomics.add(replies, 0, 1);
  Atomics.notify(replies, 0);
}

function closing(child: ChildProcess): Promise<unknown> {
  return new Promise((resolve) => child.once('close', resolve).once('error', resolve));
}

/**
 * A process that kills a group as soon as its own input closes, which the system sees to however this thread ends,
 * even by `kill -9`. The script is fixed: nothing of the user's command reaches this shell.
 */
function startKiller(group: number): ChildProcess {
  const script = 'read line; kill -s KILL -- "-$1"';
  return spawn('/bin/sh', ['-c', script, 'snaplab-reaper', String(group)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
}

class HostedProgram {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly killer: ChildProcess | null;
  private readonly closed: Promise<unknown>;
  private readonly killerClosed: Promise<unknown> | null;
  private readonly lines: string[] = [];
  /** The bytes since the last line end. */
  private unfinished = 0;
  private stderr = '';
  private unsentStderr = '';
  private failure: string | undefined;
  /** The request that waits for a line. */
  private serial: number | null = null;

  constructor([command, ...args]: readonly string[]) {
    // A group of its own keeps Ctrl-C from looking like a crash, and lets its children be ended with it.
    this.child = spawn(command, args, { detached: HAS_GROUPS, windowsHide: true });
    const { child } = this;
    this.killer = HAS_GROUPS && child.pid !== undefined ? startKiller(child.pid) : null;
    this.closed = closing(child);
    this.killerClosed = this.killer && closing(this.killer);
    child.on('error', (error) => this.fail(`cannot be started: ${causeOf(error)}`));
    child.on('exit', async (code, signal) => {
      this.killer?.stdin?.destroy();
      await Promise.race([this.closed, sleep(LINGER_MS)]);
      this.fail(signal === null ? `exited with code ${code}` : `was ended by ${signal}`);
    });
    // A broken pipe only says that the program has gone, which its exit tells better.
    child.stdin.on('error', () => {});
    createInterface({ input: child.stdout, crlfDelay: Infinity }).on('line', (line) => {
      if (line.trim() !== '') this.lines.push(line);
    });
    // After the reader's own listener, so that the lines of one chunk are judged together.
    child.stdout.on('data', (chunk: Buffer) => this.read(chunk));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
      this.unsentStderr = (this.unsentStderr + text).slice(-KEPT_STDERR);
    });
  }

  ask(serial: number, line: string): void {
    this.serial = serial;
    if (this.failure === undefined) this.child.stdin.write(`${line}\n`);
    else this.answer({ failure: this.failure });
  }

  async end(serial: number, polite: boolean): Promise<void> {
    this.serial = null;
    this.child.stdin.end();
    await Promise.race([this.closed, sleep(polite ? LINGER_MS : LINGER_MS / 10)]);
    this.killer?.stdin?.destroy();
    this.child.kill('SIGKILL');
    await Promise.race([Promise.all([this.closed, this.killerClosed]), sleep(2 * LINGER_MS)]);
    const lines = this.stderr.split(/\r?\n/).filter((line) => line.trim() !== '');
    const tail = lines.slice(-TAIL_LINES).map((line) => line.slice(0, 300));
    send({ serial, tail, stderr: polite ? this.unsentStderr : '' });
  }

  private read(chunk: Buffer): void {
    const [line, extra] = this.lines.splice(0);
    this.unfinished = chunk.includes('\n') ? 0 : this.unfinished + chunk.length;
    if (this.failure !== undefined) return;
    // One line too many would put every later answer against the wrong question.
    const unasked = this.serial === null ? line : extra;
    if (unasked !== undefined) {
      const shown = unasked === line ? quote(line) : `${quote(line)}, then ${quote(extra)}`;
      this.fail(`wrote more than one line for one message (${shown}); anything else belongs on stderr`);
    } else if (line !== undefined) {
      this.answer({ line, stderr: this.unsentStderr });
      this.unsentStderr = '';
    } else if (this.unfinished > MAX_LINE) {
      this.child.stdout.pause();
      this.fail(`wrote over a million characters with no line end: ${quote(chunk.toString())}`);
    }
  }

  private fail(failure: string): void {
    this.failure ??= failure;
    this.answer({ failure: this.failure });
  }

  private answer(reply: Omit<Reply, 'serial'>): void {
    if (this.serial !== null) send({ ...reply, serial: this.serial });
    this.serial = null;
  }
}

const programs = new Map<number, HostedProgram>();

port.on('message', ({ serial, id, words, line = '', end }: ProgramRequest) => {
  try {
    if (words !== undefined) programs.set(id, new HostedProgram(words));
  } catch (error) {
    return send({ serial, failure: `cannot be started: ${causeOf(error)}` });
  }
  const program = programs.get(id);
  if (end !== undefined) programs.delete(id);
  if (program === undefined) send({ serial, failure: 'has ended' });
  else if (end === undefined) program.ask(serial, line);
  else program.end(serial, end === 'polite');
});
