/** Results go to stdout, and everything else to stderr. */
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { codeOf, EXIT } from '../base/errors.js';
import { causeOf } from '../base/files.js';
import { printable } from '../base/text.js';
import type { Document } from '../report/document.js';
import { fittedText } from '../report/terminal/render.js';
import { fitMessage } from '../report/terminal/wrap.js';

const ERASE_LINE = '\r\x1b[K';
const NEWLINE = 0x0a;

const writeStdout = process.stdout.write.bind(process.stdout);
const writeStderr = process.stderr.write.bind(process.stderr);
let isStatusShown = false;
let isLineUnfinished = false;

/**
 * Sends all other writing, such as a strategy's `console.log`, to stderr, where it cannot spoil a result.
 * Whatever is written there first erases the status line.
 */
export function reserveStdout(): void {
  const writeMessage = (chunk: string | Uint8Array, ...rest: never[]): boolean => {
    clearStatus();
    if (chunk.length > 0) isLineUnfinished = chunk.at(-1) !== (typeof chunk === 'string' ? '\n' : NEWLINE);
    return writeStderr(chunk, ...rest);
  };
  process.stdout.write = process.stderr.write = writeMessage as typeof process.stderr.write;
  process.stdout.on('error', exitOnWriteError);
  // A message that cannot be shown is no reason to lose the result.
  process.stderr.on('error', () => {});
}

function exitOnWriteError(error: unknown): never {
  // The reader has seen enough, as `head` does.
  if (codeOf(error) === 'EPIPE') process.exit();
  say(`snaplab: cannot write to stdout: ${causeOf(error)}`);
  process.exit(EXIT.failed);
}

/** Writes to stdout. If that fails, the process ends. */
export function write(text: string | Uint8Array, whenWritten?: () => void): void {
  clearStatus();
  if (process.stdout instanceof Socket) {
    writeStdout(text, (error) => (error ? exitOnWriteError(error) : whenWritten?.()));
    return;
  }
  // Node's stream for a file takes a partial write for a success, as when the disk fills up midway.
  try {
    if (text.length > 0) writeFileSync(1, text);
  } catch (error) {
    exitOnWriteError(error);
  }
  whenWritten?.();
}

export function print(document: Document): void {
  write(`${fittedText(document, process.stdout.isTTY === true)}\n`);
}

export function printJson(document: unknown): void {
  // JSON escapes the ASCII controls itself; the rest could still drive a terminal.
  write(`${JSON.stringify(document, null, 2).split('\n').map(printable).join('\n')}\n`);
}

/** A message. It is wrapped on a terminal, and is one line in a log. */
export function say(line: string): void {
  const text = process.stderr.isTTY ? fitMessage(printable(line)) : printable(line);
  process.stderr.write(`${isLineUnfinished ? '\n' : ''}${text}\n`);
}

/**
 * Shows a line on a terminal's stderr until anything else is written. The cursor is never hidden or saved, so the
 * terminal needs no repair however the process ends.
 */
export function showStatus(line: string): void {
  if (isLineUnfinished) return;
  writeStderr(`\r${line}\x1b[K`);
  isStatusShown = true;
}

export function clearStatus(): void {
  if (isStatusShown) writeStderr(ERASE_LINE);
  isStatusShown = false;
}
