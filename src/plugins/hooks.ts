/** Node's module hooks for users' files, which may lie in a folder with no package.json and no copy of snaplab. */
import { existsSync, readFileSync } from 'node:fs';
import {
  createRequire,
  type InitializeHook,
  type LoadFnOutput,
  type LoadHook,
  type LoadHookContext,
  type ResolveFnOutput,
  type ResolveHook,
  type ResolveHookContext,
} from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { MessagePort } from 'node:worker_threads';
import type { TransformOptions } from 'esbuild';
import type { TsConfigResult } from 'get-tsconfig';

const require = createRequire(import.meta.url);

const ENTRY_POINTS: Record<string, string> = {
  snaplab: 'index.js',
  'snaplab/rules': 'rules.js',
  'snaplab/strategy': 'strategy.js',
};
const BUILT_IN = /^snaplab\/(strategies\/[\w-]+)$/;
const OWN_FILES = new URL('../../', import.meta.url).href;
const VERSION_QUERY = /\?snaplab=[\w-]+/;
const MODULE_SYNTAX =
  /(?:^|[;}])\s*(?:import\s*[{*'"]|import\s+\w+\s*(?:,|from\b)|export\s*[{*]|export\s+(?:default|const|let|var|function|async|class|enum|type|interface|abstract)\b)/m;

/** One file has loaded another. Both are paths. */
export type Import = readonly [importer: string, imported: string];

/** What the hooks share with the thread that they serve. They may run in a thread of their own. */
export interface HookData {
  /** Where each `Import` is reported. */
  readonly reports: MessagePort;
  /** Holds 0 while the hooks must do nothing, since Node 20 cannot remove them. */
  readonly isActive: Int32Array;
}

let shared: HookData | undefined;

export const initialize: InitializeHook<HookData | undefined> = (data) => {
  shared ??= data;
};

const isActive = (): boolean => shared?.isActive[0] === 1;

/** The file, relative to dist/, behind one of the package's `exports`; null for any other specifier. */
export function findEntryPoint(specifier: string): string | null {
  if (Object.hasOwn(ENTRY_POINTS, specifier)) return `src/${ENTRY_POINTS[specifier]}`;
  const builtIn = BUILT_IN.exec(specifier);
  return builtIn && `${builtIn[1]}.js`;
}

export function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

export function isOwnFile(path: string): boolean {
  return pathToFileURL(path).href.startsWith(OWN_FILES);
}

/** Asks about the tsconfig.json nearest to a user's file. */
function askTsconfig<Answer>(
  path: string,
  ask: (tsconfig: TsConfigResult, tsconfigs: typeof import('get-tsconfig')) => Answer,
): Answer | undefined {
  if (isInPackage(path) || isOwnFile(path)) return undefined;
  const tsconfigs: typeof import('get-tsconfig') = require('get-tsconfig');
  try {
    const tsconfig = tsconfigs.getTsconfig(dirname(path));
    return tsconfig === null ? undefined : ask(tsconfig, tsconfigs);
  } catch {
    // A tsconfig.json that cannot be read must not stop a module that needs nothing from it.
    return undefined;
  }
}

/** The paths that `specifier` may stand for in the file that imports it. */
export function expandAlias(specifier: string, importer: string): string[] {
  if (/^(?:[./]|\w+:)/.test(specifier)) return [];
  return askTsconfig(importer, (tsconfig, { createPathsMatcher }) => createPathsMatcher(tsconfig)?.(specifier)) ?? [];
}

function toPath(url = ''): string | null {
  return url.startsWith('file:') ? fileURLToPath(url) : null;
}

function aliasUrls(specifier: string, parentUrl?: string): string[] {
  const importer = toPath(parentUrl);
  return importer === null ? [] : expandAlias(specifier, importer).map((path) => pathToFileURL(path).href);
}

/** Always the running copy of snaplab: a second one would have classes of its own. */
function resolveEntryPoint(specifier: string): ResolveFnOutput {
  const url = new URL(findEntryPoint(specifier) as string, OWN_FILES);
  if (existsSync(url)) return { url: url.href, format: 'module', shortCircuit: true };
  throw new Error(`it imports "${specifier}", but there is no such built-in strategy; see "snaplab list"`);
}

function adjust(found: ResolveFnOutput, parentUrl = ''): ResolveFnOutput {
  const [importer, path] = [toPath(parentUrl), toPath(found.url)];
  if (path === null || isOwnFile(path)) return found;
  if (importer !== null && !isOwnFile(importer)) shared?.reports.postMessage([importer, path] satisfies Import);
  if (isInPackage(path)) return found;
  // The files that a module imports take its version, so that a new instance of it gets new instances of them.
  const version = found.url.includes('?') ? '' : (VERSION_QUERY.exec(parentUrl)?.[0] ?? '');
  const resolved = { ...found, url: found.url + version };
  if (!/\.[jt]s$/.test(path) || resolved.format === 'module') return resolved;
  // Without "type": "module" nearby, Node would take the file for CommonJS, whatever it says.
  return MODULE_SYNTAX.test(readFileSync(path, 'utf8')) ? { ...resolved, format: 'module' } : resolved;
}

/** The hook for `module.register`. */
export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  if (!isActive()) return nextResolve(specifier, context);
  if (findEntryPoint(specifier) !== null) return resolveEntryPoint(specifier);
  // Read first, since later hooks may change the context.
  const { parentURL } = context;
  for (const url of aliasUrls(specifier, parentURL)) {
    try {
      return adjust(await nextResolve(url, context), parentURL);
    } catch {
      // An alias may list several places, and a package is the last.
    }
  }
  return adjust(await nextResolve(specifier, context), parentURL);
};

/** The same hook for `module.registerHooks`, which is also asked about `require`. importer.ts handles those. */
export function resolveSync(
  specifier: string,
  context: ResolveHookContext,
  nextResolve: (specifier: string, context: ResolveHookContext) => ResolveFnOutput,
): ResolveFnOutput {
  const { parentURL, conditions } = context;
  if (![...conditions].includes('import')) return nextResolve(specifier, context);
  if (findEntryPoint(specifier) !== null) return resolveEntryPoint(specifier);
  for (const url of aliasUrls(specifier, parentURL)) {
    try {
      return adjust(nextResolve(url, context), parentURL);
    } catch {
      // An alias may list several places, and a package is the last.
    }
  }
  return adjust(nextResolve(specifier, context), parentURL);
}

/** How to compile a TypeScript module that a tsconfig.json covers. tsx heeds only one such file for a whole thread. */
function planCompilation(url: string, { format }: LoadHookContext): [string, TransformOptions] | null {
  const path = toPath(url);
  if (!isActive() || path === null || !/\.m?ts$/.test(path) || format !== 'module') return null;
  const config = askTsconfig(path, (tsconfig, { createFilesMatcher }) => createFilesMatcher(tsconfig)(path));
  if (config === undefined) return null;
  const options = { loader: 'ts', format: 'esm', sourcemap: 'inline', keepNames: true } as const;
  const target = `node${process.versions.node}`;
  return [
    readFileSync(path, 'utf8'),
    { ...options, target, sourcefile: pathToFileURL(path).href, tsconfigRaw: JSON.stringify(config) },
  ];
}

const asModule = ({ code }: { code: string }): LoadFnOutput => ({ format: 'module', source: code, shortCircuit: true });

/** The hook for `module.register`. */
export const load: LoadHook = async (url, context, nextLoad) => {
  const plan = planCompilation(url, context);
  return plan === null ? nextLoad(url, context) : asModule(await require('esbuild').transform(...plan));
};

/** The same hook for `module.registerHooks`. */
export function loadSync(
  url: string,
  context: LoadHookContext,
  nextLoad: (url: string, context: LoadHookContext) => LoadFnOutput,
): LoadFnOutput {
  const plan = planCompilation(url, context);
  return plan === null ? nextLoad(url, context) : asModule(require('esbuild').transformSync(...plan));
}
