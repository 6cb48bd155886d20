/** What commands that play games share: the progress bar, Ctrl-C, and the advice on how to go on. */
import type { OptionTable } from '../base/arguments.js';
import { EXIT, SnaplabError } from '../base/errors.js';
import { shellCommand } from '../base/text.js';
import type { StudyOptions } from '../study/study.js';
import { PASSWORD_VARIABLE, tryAddress } from '../workers/queue/address.js';
import { say } from './output.js';
import { openProgressBar } from './progress.js';

/** What the command line gave. `options` has the flags that were typed, by the keys of the command's table. */
export interface Given<Options> {
  readonly args: string[];
  readonly options: Options;
  readonly json: boolean;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** A wrapper such as npx passes on the Ctrl-C that the terminal has already sent. That echo is not a second one. */
const ECHO_MS = 1_000;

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
async function adviceAfter(exitCode: number, { out, resume, queue }: StudyOptions): Promise<string[]> {
  const isInterrupted = exitCode === EXIT.interrupted;
  if (out === undefined) return isInterrupted ? ['Nothing was saved. With --out DIR, work can be resumed.'] : [];
  const { hasSavedProgress } = await import('../store/results-folder.js');
  if (!isInterrupted && !(exitCode === EXIT.failed && hasSavedProgress(out))) return [];
  const words = wordsWithoutPassword();
  if (!resume) words.splice(words.includes('--') ? words.indexOf('--') : words.length, 0, '--resume');
  const hadPassword = queue !== undefined && !words.some((word) => word === queue || word === `--queue=${queue}`);
  return [
    ...(hadPassword && tryAddress(queue)?.password ? [`First put Redis's password in ${PASSWORD_VARIABLE}.`] : []),
    `To go on: ${shellCommand(['snaplab', ...words])}`,
  ];
}

/** Does a job with the options that were typed. One that reports warnings is long work, which Ctrl-C asks to stop. */
export async function work<Result>(
  table: OptionTable,
  typed: StudyOptions,
  job: (options: StudyOptions) => Promise<Result>,
): Promise<Result> {
  if (!('onWarning' in table)) return job(typed);
  const bar = 'onProgress' in table ? openProgressBar() : null;
  try {
    const result = await interruptible((signal) => {
      // A second Ctrl-C ends the process at once, and would leave the bar on the screen.
      signal.addEventListener('abort', () => bar?.close());
      return job({ ...typed, signal, onProgress: bar?.update, onWarning: warn });
    }).finally(() => bar?.close());
    const { shard } = typed;
    if (shard !== undefined) say(`These figures are for shard ${shard} alone. "snaplab merge" gives the whole run's.`);
    return result;
  } catch (error) {
    if (error instanceof SnaplabError && table.resume?.help !== undefined) {
      error.details.push(...(await adviceAfter(error.exitCode, typed)));
    }
    throw error;
  }
}
