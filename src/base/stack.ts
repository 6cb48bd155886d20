/** Whose code a stack trace passes through. */
import { SourceMap } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { packageFile } from './package.js';

const FRAME = /\n\s+at (?:async )?(?:[^\n(]* \()?((?:file:|\/|[A-Z]:\\)[^\n]*?):(\d+):\d+\)?(?=\n|$)/g;
/** The second is the first's `src`, unless this is run from the source. */
const OWN_FOLDERS = [packageFile('dist') + sep, fileURLToPath(new URL('..', import.meta.url))];

/** For each bundle in this thread, its source map and the file that the map's paths start from. */
const bundles: { readonly path: string; readonly text: string; map?: SourceMap }[] = [];

/** Returns the name that a bundle's code must bear in stack traces. */
export function nameBundle(path: string, sourceMap: string): string {
  return `snaplab-bundle-${bundles.push({ path, text: sourceMap }) - 1}`;
}

/** A stack trace with the user's own files and lines in place of those of bundles. */
export function unbundle(stack: string): string {
  return stack.replace(/snaplab-bundle-(\d+):(\d+):(\d+)/g, (place, number, line, column) => {
    const bundle = bundles[number];
    if (bundle === undefined) return place;
    bundle.map ??= new SourceMap(JSON.parse(bundle.text));
    const origin = bundle.map.findOrigin(Number(line), Number(column));
    if (!('fileName' in origin)) return place;
    const file = fileURLToPath(new URL(origin.fileName, pathToFileURL(bundle.path)));
    return `${file}:${origin.lineNumber}:${origin.columnNumber}`;
  });
}

/** The frames that lie in files, innermost first. Those of Node itself do not. */
export function listFrames(thrown: unknown): { path: string; line: number }[] {
  return Array.from(unbundle(String((thrown as Error | null)?.stack)).matchAll(FRAME), ([, file, line]) => ({
    path: file.startsWith('file:') ? fileURLToPath(file) : file,
    line: Number(line),
  }));
}

export function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

export function isOwnFile(path: string): boolean {
  return OWN_FOLDERS.some((folder) => path.startsWith(folder));
}

/** Whether a file is neither snaplab's nor a package's. */
export function isUsersFile(path: string): boolean {
  return !isInPackage(path) && !isOwnFile(path);
}

/** Whether a user's own file is among the nearest `depth` callers of `callee`, which is running. */
export function isCalledByUser(callee: (...values: never[]) => unknown, depth = 1): boolean {
  const trace = { stack: '' };
  Error.captureStackTrace(trace, callee);
  const stack = trace.stack.split('\n', 1 + depth).join('\n');
  return listFrames({ stack }).some(({ path }) => isUsersFile(path));
}
