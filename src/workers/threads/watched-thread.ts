/**
 * One worker thread, and what can be told about it from outside. Each has a piscina pool to itself, because a pool
 * gives all its threads the same `workerData` and does not say which of them has a task.
 */
import { spawn } from 'node:child_process';
import type { Piscina } from 'piscina';
import { codeOf, messageOf } from '../../base/errors.js';
import type { Bundle } from '../../plugins/bundle.js';
import { PROGRAMS } from '../../plugins/program.js';
import { settlesWithin } from '../wait.js';
import { takeThread } from './start-thread.js';
import { WorkerStatus } from './status.js';
import type { Task } from './tasks.js';

export interface TaskMessage {
  readonly task: Task;
  /** Stands for the table or the module, so that what its code leaves behind is not blamed on another. */
  readonly owner: number;
  readonly hasUserCode: boolean;
  /** The code of the task's modules. A thread is sent each one once. */
  readonly bundles: readonly Bundle[];
}

/** How a thread came to an end by itself. */
export type ThreadExit = { readonly cause: 'memory' } | { readonly cause: 'exit' | 'crash'; readonly what: string };

/** How long a thread gets to end its programs, and then to stop. */
const GRACE_MS = 1000;

/** Threads that were told to stop, and have not yet. */
const lingering = new Set<WatchedThread>();
const MAX_EXIT_MS = 5000;

/**
 * Node cannot stop a thread that waits in a system call, and at exit waits for it without end. So another process
 * kills this one, unless its input closes first, which shows that the thread was only slow.
 */
function ensureExit(): void {
  if (lingering.size === 0) return;
  const kill = `process.kill(${process.pid}, 'SIGKILL')`;
  const script = `process.stdin.resume(); setTimeout(() => ${kill}, ${MAX_EXIT_MS}).unref();`;
  spawn(process.execPath, ['-e', script], { stdio: ['pipe', 'ignore', 'ignore'] });
}

function describeExit(error: unknown): ThreadExit {
  if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') return { cause: 'memory' };
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  if (code !== undefined) return { cause: 'exit', what: `called process.exit(${code})` };
  return { cause: 'crash', what: `crashed its thread: ${messageOf(error)}` };
}

export class WatchedThread {
  readonly status: WorkerStatus;
  onMessage: ((message: unknown) => void) | undefined;
  /** The most memory that a task in it may be allowed. */
  readonly megabytes: number;
  private readonly piscina: Piscina;
  private readonly sent = new WeakSet<Bundle>();
  private stopping: Promise<void> | undefined;

  constructor(
    megabytes: number,
    private readonly onExit: (exit: ThreadExit) => void,
  ) {
    const started = takeThread(megabytes);
    this.megabytes = started.megabytes;
    this.piscina = started.piscina;
    this.status = new WorkerStatus(started.statusBuffer);
    this.piscina.on('error', (error) => this.died(error));
    this.piscina.threads[0].once('exit', (code) => this.died(new Error(`worker exited with code: ${code}`)));
    this.piscina.on('message', (message) => {
      this.status.noteRead();
      this.onMessage?.(message);
    });
  }

  get hasPrograms(): boolean {
    return Atomics.load(this.status.programs, PROGRAMS.running) > 0;
  }

  /** One of `AWAITED`. */
  get awaited(): number {
    return Atomics.load(this.status.programs, PROGRAMS.awaited);
  }

  /** Sends a task. A thread that dies or is stopped never answers. */
  run(message: TaskMessage, onAnswer: (answer: unknown) => void): void {
    Atomics.store(this.status.programs, PROGRAMS.giveUp, 0);
    const bundles = message.bundles.filter((bundle) => !this.sent.has(bundle) && this.sent.add(bundle));
    this.piscina.run({ ...message, bundles }).then(
      (answer) => this.stopping ?? onAnswer(answer),
      (error) => this.died(error),
    );
  }

  /** Makes a player that waits for a program give up, and end that program. `seconds` is for its message. */
  interruptPrograms(seconds = 1): void {
    Atomics.store(this.status.programs, PROGRAMS.giveUp, Math.min(Math.round(1000 * seconds), 2 ** 31 - 1));
  }

  /** Stops the thread, whatever it is doing. One that is `responsive` first gets the chance to end its programs. */
  stop(responsive: boolean): Promise<void> {
    this.stopping ??= Promise.resolve().then(async () => {
      if (responsive && this.hasPrograms) {
        this.interruptPrograms();
        await settlesWithin(this.piscina.run(null, { name: 'release' }), GRACE_MS);
      }
      // Not `close`, which would wait for the task in hand.
      const destroyed = this.piscina.destroy();
      if ((await settlesWithin(destroyed, GRACE_MS)) || this.status.activeCall() === null) return;
      lingering.add(this);
      destroyed.then(() => lingering.delete(this));
      process.off('exit', ensureExit).on('exit', ensureExit);
    });
    return this.stopping;
  }

  private died(error: unknown): void {
    if (this.stopping === undefined) this.onExit(describeExit(error));
  }
}
