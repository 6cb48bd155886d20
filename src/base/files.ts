import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { decodeText } from './encoding.js';
import { codeOf, InputError, MachineError, messageOf } from './errors.js';
import { grouped, quote } from './text.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is a file',
  EEXIST: 'a file of that name is in the way',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ENAMETOOLONG: 'the name is too long',
};

/** Why a file operation failed, in plain words. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
}

/** Reads a file that the user named. `what` is e.g. "experiment file". */
export function readBytes(path: string, what: string, maxBytes: number): Buffer {
  const tooLarge = (): InputError =>
    new InputError(`the ${what} ${quote(path)} is over the limit of ${grouped(maxBytes / 1e6)} MB; split or trim it`);
  try {
    const stats = statSync(path);
    if (stats.size > maxBytes) throw tooLarge();
    if (stats.isCharacterDevice()) throw new InputError(`the ${what} ${quote(path)} is a device; name a file`);
    const bytes = readFileSync(path);
    if (bytes.length > maxBytes) throw tooLarge();
    return bytes;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read the ${what} ${quote(path)}: ${causeOf(error)}; check the path`);
  }
}

export function readText(path: string, what: string, maxBytes: number): string {
  return decodeText(readBytes(path, what, maxBytes), `the ${what} ${quote(path)}`);
}

export function cannotWrite(path: string, error: unknown): MachineError {
  return new MachineError(`cannot write ${quote(path)}: ${causeOf(error)}`);
}

const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_DELAYS_MS = [10, 20, 50, 100, 200, 500, 1000];

/** Does a step that renames a file. Windows refuses that while a virus scanner or an indexer has the file open. */
export function retryWhileBusy(step: () => void): void {
  for (const delay of process.platform === 'win32' ? RETRY_DELAYS_MS : []) {
    try {
      step();
      return;
    } catch (error) {
      if (!BUSY_CODES.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
  step();
}

/**
 * write-file-atomic listens for signals only while it writes, so Node would drop one that arrives then. This listens
 * until the event loop has polled again, and sends the signal on.
 */
function forwardSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    if (process.listenerCount(signal) > 0) continue;
    const resend = (): boolean => process.kill(process.pid, signal);
    process.once(signal, resend);
    setImmediate(() => setImmediate(() => process.off(signal, resend)));
  }
}

/**
 * Node ignores SIGXFSZ, so that a file which grows too large gives an error. When write-file-atomic stops listening for
 * it, the signal would kill the process again, unless another listener stays.
 */
function keepIgnoringFileSizeSignal(): void {
  if (process.listenerCount('SIGXFSZ') === 0) process.on('SIGXFSZ', () => {});
}

/** Writes a file so that it appears whole or not at all. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const { sync }: typeof import('write-file-atomic') = createRequire(import.meta.url)('write-file-atomic');
  forwardSignals();
  keepIgnoringFileSizeSignal();
  try {
    // The library's own write takes a short write, as on a full disk, for a whole one. `writeFileSync` does not.
    retryWhileBusy(() => sync(path, '', { tmpfileCreated: (draft) => writeFileSync(draft, content) }));
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
