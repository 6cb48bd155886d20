/**
 * What user code prints in a worker thread. Node would queue it all in memory until the batch is over, and then put
 * it on stdout among the results. Here it goes straight to stderr, up to a limit.
 */

import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { codeOf } from '../../base/errors.js';

export interface Sink {
  /** How many more characters it takes. */
  room: number;
  write(text: string): void;
}

const NOTICE = '\n(Further output of strategies in this thread is dropped. "snaplab replay" shows that of one game.)\n';
const PAUSE = new Int32Array(new SharedArrayBuffer(4));
const MAX_WAITS = 20;
/** The progress bar may stand on a terminal's last line. */
const ERASE_BAR = isatty(2) && process.env.TERM !== 'dumb' ? '\r\x1b[K' : '';
let isAtLineStart = true;

function writeStderr(text: string): void {
  const bytes = Buffer.from(isAtLineStart ? ERASE_BAR + text : text);
  if (text !== '') isAtLineStart = text.endsWith('\n');
  for (let at = 0, waits = 0; at < bytes.length; ) {
    try {
      at += writeSync(2, bytes, at);
    } catch (error) {
      // A reader that has gone, or will not keep up, is no fault of the strategy.
      if (codeOf(error) !== 'EAGAIN' || ++waits > MAX_WAITS) return;
      Atomics.wait(PAUSE, 0, 0, 2);
    }
  }
}

export const STDERR: Sink = { room: 100_000, write: writeStderr };
export const NOWHERE: Sink = { room: 0, write() {} };
let sink = NOWHERE;

export function printTo(next: Sink): void {
  sink = next;
}

export function log(text: string): void {
  if (sink.room <= 0) return;
  sink.write(text.length < sink.room ? text : text.slice(0, sink.room) + NOTICE);
  sink.room -= text.length;
}

function write(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  if (sink.room > 0) log(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString());
  rest.find((argument) => typeof argument === 'function')?.();
  return true;
}

/** Drops whatever `work` prints. */
export async function silently<Result>(work: () => Promise<Result>): Promise<Result> {
  const earlier = sink;
  captureOutput();
  sink = NOWHERE;
  try {
    return await work();
  } finally {
    sink = earlier;
  }
}

export function captureOutput(): void {
  if (process.stdout.write === write) return;
  process.stdout.write = process.stderr.write = write;
  // The console's own methods would format text that is then dropped, which can slow a run a hundredfold.
  for (const method of ['log', 'info', 'debug', 'warn', 'error'] as const) {
    const print = console[method];
    console[method] = (...values) => (sink.room > 0 ? print(...values) : undefined);
  }
}
