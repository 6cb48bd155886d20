/** How a run identifies the users' files that its games depend on. */
import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { InputError } from '../base/errors.js';
import { readBytes } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { quote } from '../base/text.js';
import { hasLegacyHash } from './legacy-hash.js';

export interface FileRef {
  readonly path: string;
  /** Covers the file and all of its `imports`. */
  readonly sha256: string;
  /** Every other file that a module imports or reads, relative to its real folder. snaplab 0.1.0 did not record them. */
  readonly imports?: readonly string[];
  /** snaplab 0.2.0 set this for code that might read files beside it, and then knew the code by its path too. */
  readonly path_matters?: true;
  /** Only in the key of a table's tallies: which of several modules with this hash it is, from 0. */
  readonly twin?: number;
}

/** Git may check these out with either line ending, and they mean the same with both. */
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|json|py)$/i;

function hashFile(path: string, what: string): string {
  const bytes = readBytes(path, what, LIMITS.dataBytes);
  const contents = SOURCE_FILE.test(path) ? bytes.toString('latin1').replaceAll('\r\n', '\n') : null;
  return createHash('sha256')
    .update(contents === null ? bytes : Buffer.from(contents, 'latin1'))
    .digest('hex');
}

function hashFiles(paths: readonly string[], what: string): string {
  const hashes = paths.map((path) => hashFile(path, what));
  return hashes.length === 1 ? hashes[0] : createHash('sha256').update(hashes.join()).digest('hex');
}

/** Whether there is a file of ordinary size at `path`. */
export function isHashable(path: string | URL): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMITS.dataBytes;
  } catch {
    return false;
  }
}

/** `what` names the file in errors, such as "strategy". */
export function createFileRef(path: string, what: string): FileRef {
  return { path, sha256: hashFile(path, what) };
}

/** `loaded` holds the real paths of the files that the module at `path` loads. */
export function createModuleRef(path: string, loaded: Iterable<string>, what: string): FileRef {
  const entry = realpathSync(path);
  const others = [...new Set(loaded)].filter((file) => file !== entry);
  const imports = others.map((file) => relative(dirname(entry), file).replaceAll(sep, '/')).sort();
  const sha256 = hashFiles(listFiles({ path, imports }), what);
  return { path, sha256, imports };
}

/** The full path of each file that the hash covers. */
export function listFiles({ path, imports = [] }: Pick<FileRef, 'path' | 'imports'>): string[] {
  return [path, ...imports.map((file) => resolve(dirname(realpathSync(path)), file))];
}

/** Whether the files are still what they were when the reference was made. */
export function isUnchanged(ref: FileRef): boolean {
  try {
    if (hashFiles(listFiles(ref), 'file') === ref.sha256) return true;
    return ref.imports === undefined && hasLegacyHash(ref.path, ref.sha256);
  } catch {
    return false;
  }
}

export function checkUnchanged(ref: FileRef, what: string): void {
  if (isUnchanged(ref)) return;
  // A file that is gone has a better message of its own.
  hashFile(ref.path, what);
  const others = ref.imports?.length ? ', or a file that it imports or reads,' : '';
  throw new InputError(
    `the ${what} ${quote(ref.path)}${others} has changed since the run began; restore it, or start a new run`,
  );
}

export function isFileRef(value: unknown): value is FileRef {
  const { path, sha256 } = (value ?? {}) as Partial<FileRef>;
  return typeof path === 'string' && typeof sha256 === 'string';
}

/** A copy of plain data, with `change` made to each reference in it. `key` is the field that holds the reference. */
export function mapFileRefs<Data>(data: Data, change: (ref: FileRef, key: string) => FileRef): Data {
  return JSON.parse(JSON.stringify(data, (key, value) => (isFileRef(value) ? change(value, key) : value)));
}

export function listFileRefs(data: object): FileRef[] {
  const refs: FileRef[] = [];
  mapFileRefs(data, (ref) => {
    refs.push(ref);
    return ref;
  });
  return refs;
}

/** The fields that say whether two references are to the same thing. The rest may differ between machines. */
export function identify(ref: FileRef): Partial<FileRef> {
  const { path, imports: _, ...identity } = ref;
  return ref.path_matters ? { ...identity, path } : identity;
}
