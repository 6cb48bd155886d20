import { readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from './encoding.js';
import { codeOf, InputError, MachineError, messageOf, SnaplabError } from './errors.js';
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
  return decodeText(readBytes(path, what, maxBytes));
}

export function cannotWrite(path: string, error: unknown): MachineError {
  return new MachineError(`cannot write ${quote(path)}: ${causeOf(error)}`);
}

/** Does a step that writes to `path`, and puts its failure in plain words. */
export function writing<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof SnaplabError ? error : cannotWrite(path, error);
  }
}

const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_DELAYS_MS = [10, 20, 50, 100, 200, 500, 1000];

/** Windows refuses to rename a file while a virus scanner or an indexer has it open, so there this tries again. */
export function rename(from: string, to: string, [delay, ...later] = RETRY_DELAYS_MS): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (process.platform !== 'win32' || delay === undefined || !BUSY_CODES.includes(codeOf(error) ?? '')) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    rename(from, to, later);
  }
}

/**
 * Writes a file so that it appears whole or not at all, through a link and with the permissions that it had. The
 * libraries for this take over the process's signals, and take a short write on a full disk for a whole one.
 */
export function writeWhole(path: string, content: string | Uint8Array): void {
  writing(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    const target = old ? realpathSync(path) : path;
    const draft = join(dirname(target), `.snaplab-${crypto.randomUUID()}.tmp`);
    try {
      writeFileSync(draft, content, { mode: old?.mode, flush: true });
      rename(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
