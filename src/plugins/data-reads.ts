/** Notes the data files that a user's module reads while it is set up, so that its hash can cover them. */
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { type FileRef, isHashable } from './file-refs.js';
import { isInPackage, isOwnFile } from './hooks.js';

/** The real paths that each version of a module has read. A module may read a file only the first time. */
const reads = new Map<string, Set<string>>();
let note: ((path: string) => void) | null = null;
let isSpying = false;

const keyOf = ({ path, sha256 }: FileRef): string => `${sha256} ${path}`;

/** Whether a user's own file called `spy`. What Node, snaplab and packages read differs between machines. */
function isCalledByUser(spy: (...args: never[]) => unknown): boolean {
  const trace = { stack: '' };
  Error.captureStackTrace(trace, spy);
  const place = /(?:at (?:async )?|\()((?:file:|\/|[A-Z]:\\).*):\d+:\d+\)?$/.exec(
    trace.stack.split('\n')[1] ?? '',
  )?.[1];
  const caller = place?.startsWith('file:') ? fileURLToPath(place) : place;
  return caller !== undefined && !isInPackage(caller) && !isOwnFile(caller);
}

function spyOn(owner: object, name: string): void {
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

/** Does a step of a module's set-up. Files in `handed` are given to it by path, and have hashes of their own. */
export async function notingReads<Result>(
  module: FileRef,
  step: () => Promise<Result>,
  handed: readonly FileRef[] = [],
): Promise<Result> {
  // Modules are identified in worker threads, and the main thread may be somebody else's program.
  if (isMainThread) return step();
  if (!isSpying) {
    for (const name of ['readFileSync', 'readFile', 'createReadStream']) spyOn(fs, name);
    spyOn(fs.promises, 'readFile');
    syncBuiltinESMExports();
    isSpying = true;
  }
  const [found, outer] = [reads.get(keyOf(module)) ?? new Set<string>(), note];
  const known = handed.map(({ path }) => fs.realpathSync(path));
  reads.set(keyOf(module), found);
  note = (path) => known.includes(path) || found.add(path);
  try {
    return await step();
  } finally {
    note = outer;
  }
}

export function listReads(module: FileRef): string[] {
  return [...(reads.get(keyOf(module)) ?? [])];
}
