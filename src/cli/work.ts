/** What commands that play games share: the flags for how and where, the progress bar, and Ctrl-C. */
import type { Command } from 'commander';
import { EXIT, SnaplabError } from '../base/errors.js';
import { shellCommand } from '../base/text.js';
import { hasSavedProgress } from '../store/results-folder.js';
import type { StudyOptions } from '../study/study.js';
import { PASSWORD_VARIABLE, tryAddress } from '../workers/queue/address.js';
import { say } from './output.js';
import { openProgressBar } from './progress.js';

export interface WorkFlags {
  readonly workers?: string;
  readonly strategyTimeout?: string;
  readonly out?: string;
  readonly force?: boolean;
  /** Not set in a command that has no such flag. */
  readonly resume?: boolean;
  readonly shard?: string;
  readonly queue?: string;
}

export interface WorkFeatures {
  /** The help of `--out DIR`, for a command that writes a folder. */
  readonly out?: string;
  /** Whether it saves its progress there, and so takes `--resume`. */
  readonly resume?: boolean;
  /** Whether it takes `--shard`. */
  readonly shard?: boolean;
  /** False for work that only threads can do. */
  readonly queue?: boolean;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** A wrapper such as npx passes on the Ctrl-C that the terminal has already sent. That echo is not a second one. */
const ECHO_MS = 1_000;

export function addWorkFlags(command: Command, features: WorkFeatures = {}): Command {
  command.option('--workers <n>', 'threads to use (default: the cores available)');
  command.option('--strategy-timeout <seconds>', 'stop when a strategy takes longer over one answer (default: 30)');
  if (features.queue !== false) {
    command.option('--queue <url>', 'play on the machines where "snaplab worker" serves this redis:// URL');
  }
  if (features.out !== undefined) {
    command.option('--out <dir>', features.out).option('--force', 'replace a different run in that folder');
  }
  if (features.resume) {
    command.option(
      '--resume',
      'go on from what that folder holds; with more --games, extend a finished run or tournament',
    );
    command.setOptionValue('resume', false);
  }
  if (features.shard)
    command.option('--shard <k/n>', 'play share K of N into that folder, for "snaplab merge" to join');
  return command;
}

/** Does a job that Ctrl-C or SIGTERM asks to stop. Asked again, the process ends at once. */
export async function interruptible<Result>(job: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const interruption = new AbortController();
  let firstAt: number | undefined;
  const stopListening = (): void => {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  };
  const interrupt = (name: NodeJS.Signals): void => {
    firstAt ??= performance.now();
    interruption.abort();
    if (performance.now() - firstAt < ECHO_MS) return;
    stopListening();
    process.kill(process.pid, name);
  };
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  try {
    return await job(interruption.signal);
  } finally {
    // After an interruption the process is on its way out, and an echo must not cut off its last words.
    if (firstAt === undefined) stopListening();
  }
}

export function warn(message: string): void {
  say(`Warning: ${message}`);
}

/** The command line as it was typed, but for a password in `--queue`. */
function wordsWithoutPassword(): string[] {
  const safe = (url: string): string => tryAddress(url)?.withoutPassword ?? 'URL';
  return process.argv.slice(2).map((word, i, words) => {
    if (words[i - 1] === '--queue') return safe(word);
    return word.replace(/(?<=^--queue=).*/s, safe);
  });
}

/** What to tell a user whose work has stopped with this exit code. */
function adviceAfter(exitCode: number, { out, resume, queue }: WorkFlags): string[] {
  if (resume === undefined) return [];
  const isInterrupted = exitCode === EXIT.interrupted;
  if (out === undefined) return isInterrupted ? ['Nothing was saved. With --out DIR, work can be resumed.'] : [];
  if (!isInterrupted && !(exitCode === EXIT.failed && hasSavedProgress(out))) return [];
  const words = wordsWithoutPassword();
  if (!resume) words.splice(words.includes('--') ? words.indexOf('--') : words.length, 0, '--resume');
  const hadPassword = queue !== undefined && !words.some((word) => word === queue || word === `--queue=${queue}`);
  return [
    ...(hadPassword && tryAddress(queue)?.password ? [`First put Redis's password in ${PASSWORD_VARIABLE}.`] : []),
    `To go on: ${shellCommand(['snaplab', ...words])}`,
  ];
}

/** Calls the library with the options that the flags give. */
export async function work<Result>(flags: WorkFlags, job: (options: StudyOptions) => Promise<Result>): Promise<Result> {
  const { workers, strategyTimeout, queue, out, force, resume, shard } = flags;
  const bar = openProgressBar();
  const options = {
    workers,
    strategyTimeout,
    queue,
    out,
    force,
    resume,
    shard,
    onProgress: bar?.update,
    onWarning: warn,
  };
  try {
    const result = await interruptible((signal) => {
      // A second Ctrl-C ends the process at once, and would leave the bar on the screen.
      signal.addEventListener('abort', () => bar?.close());
      return job({ ...options, signal });
    }).finally(() => bar?.close());
    if (shard !== undefined) say(`These figures are for shard ${shard} alone. "snaplab merge" gives the whole run's.`);
    return result;
  } catch (error) {
    if (!(error instanceof SnaplabError)) throw error;
    error.details.push(...adviceAfter(error.exitCode, flags));
    throw error;
  }
}
