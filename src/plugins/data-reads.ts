/** Notes the files that a user's module reads or loads while it is set up, so that its hash can cover them. */
import fs from 'node:fs';
import { createRequire, Module, syncBuiltinESMExports } from 'node:module';
import { isAbsolute } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { isCalledByUser, isOwnFile, isUsersFile } from '../base/stack.js';
import { listIdentifying } from './bundle.js';
import { type FileRef, isHashable } from './file-refs.js';

/** The real paths that each version of a module has read. A module may read a file only the first time. */
const reads = new Map<string, Set<string>>();
let note: ((path: string) => void) | null = null;
let isSpying = false;

const versionOf = ({ path, sha256 }: FileRef): string => `${sha256} ${path}`;

/** For a file that a user's code loads by a name which no bundler could follow. */
export function noteLoaded(path: string): void {
  if (!isOwnFile(path)) for (const file of listIdentifying(path)) note?.(file);
}

/** What Node, snaplab and packages read differs between machines, so only the reads of a user's own files count. */
function spyOnReads(owner: object, name: string): void {
  const read = Reflect.get(owner, name);
  const spy = (file: unknown, ...rest: unknown[]): unknown => {
    const isPath = typeof file === 'string' || file instanceof URL;
    // The system's own files, as in /proc, have no size.
    if (note !== null && isPath && isCalledByUser(spy) && isHashable(file) && fs.statSync(file).size > 0)
      note(fs.realpathSync(file));
    return read(file, ...rest);
  };
  Reflect.set(owner, name, spy);
}

function spyOnRequire(): void {
  const { require: load } = Module.prototype;
  Module.prototype.require = function (this: Module, id: string) {
    const exported = load.call(this, id);
    const path = note !== null && isUsersFile(this.filename ?? '') ? createRequire(this.filename).resolve(id) : '';
    if (isAbsolute(path)) noteLoaded(path);
    return exported;
  } as typeof load;
}

/** Does a step of a module's set-up. Files in `handed` are given to it by path, and have hashes of their own. */
export async function notingReads<Result>(
  module: FileRef,
  step: () => Promise<Result>,
  handed: readonly FileRef[] = [],
): Promise<Result> {
  // Modules are identified in worker threads, and the main thread may be somebody else's program.
  if (isMainThread) return step();
  if (!isSpying) {
    for (const name of ['readFileSync', 'readFile', 'createReadStream']) spyOnReads(fs, name);
    spyOnReads(fs.promises, 'readFile');
    spyOnRequire();
    syncBuiltinESMExports();
    isSpying = true;
  }
  const [found, outer] = [reads.get(versionOf(module)) ?? new Set<string>(), note];
  const known = handed.map(({ path }) => fs.realpathSync(path));
  reads.set(versionOf(module), found);
  note = (path) => known.includes(path) || found.add(path);
  try {
    return await step();
  } finally {
    note = outer;
  }
}

export function listReads(module: FileRef): string[] {
  return [...(reads.get(versionOf(module)) ?? [])];
}
