/** Imports a user's file as Node would, with TypeScript and `import 'snaplab'` added, and notes what it loads. */
import { realpathSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { whenHostIsReturned } from '../base/host.js';
import { packageFile } from '../base/package.js';
import {
  findEntryPoint,
  type HookData,
  type Import,
  initialize,
  isInPackage,
  isOwnFile,
  loadSync,
  resolveSync,
} from './hooks.js';

/** The parts of Node's loader that its types for Node 20 leave out. */
const loader = Module as unknown as {
  registerHooks?(hooks: { resolve: typeof resolveSync; load: typeof loadSync }): { deregister(): void };
  _resolveFilename(request: string, ...rest: unknown[]): string;
  _load(request: string, parent?: { filename?: string | null } | null, ...rest: unknown[]): unknown;
};

interface Exports {
  readonly default?: { __esModule?: boolean; default?: unknown };
}

const require = createRequire(import.meta.url);
const instances = new Map<string, Exports>();
/** The files that each file has loaded. */
const importGraph = new Map<string, Set<string>>();
let reports: MessagePort | undefined;
const isActive = new Int32Array(new SharedArrayBuffer(4));
let hasTsx = false;

function nodeImport(url: string): Promise<Exports> {
  return require(packageFile('dist/src/plugins/node-import.cjs'))(url);
}

function noteImport([importer, imported]: Import): void {
  importGraph.set(importer, (importGraph.get(importer) ?? new Set<string>()).add(imported));
}

function readReports(): void {
  for (
    let report = reports && receiveMessageOnPort(reports);
    report;
    report = reports && receiveMessageOnPort(reports)
  ) {
    noteImport(report.message);
  }
}

/** Newer versions of Node warn at `register`, and older ones lack `registerHooks`. */
function registerOwnHooks(data?: HookData): void {
  if (loader.registerHooks === undefined) {
    const url = pathToFileURL(packageFile('dist/src/plugins/hooks.js'));
    Module.register(url, { data, transferList: data && [data.reports] });
  } else {
    initialize(data);
    const hooks = loader.registerHooks({ resolve: resolveSync, load: loadSync });
    whenHostIsReturned(() => hooks.deregister());
  }
}

/** Module hooks do not reach `require` in Node 20, and there is no public way to. */
function hookRequire(): void {
  const { _resolveFilename: resolveFilename, _load: load } = loader;
  whenHostIsReturned(() => Object.assign(loader, { _resolveFilename: resolveFilename, _load: load }));
  loader._resolveFilename = (request, ...rest) => {
    const own = findEntryPoint(request);
    return own === null ? resolveFilename.call(Module, request, ...rest) : packageFile(`dist/${own}`);
  };
  loader._load = (request, parent, ...rest) => {
    const exported = load.call(Module, request, parent, ...rest);
    const importer = parent?.filename;
    if (importer && !isInPackage(importer) && !isOwnFile(importer)) {
      const path = loader._resolveFilename(request, parent);
      if (isAbsolute(path) && !isOwnFile(path)) noteImport([importer, path]);
    }
    return exported;
  };
}

function addHooks(): void {
  if (reports === undefined) {
    const { port1, port2 } = new MessageChannel();
    reports = port1;
    registerOwnHooks({ reports: port2, isActive });
  } else if (loader.registerHooks !== undefined) {
    registerOwnHooks();
  }
  hookRequire();
  isActive[0] = 1;
  whenHostIsReturned(() => isActive.fill(0));
}

/** The real paths of the files that the module at `path` has loaded in this thread, up to the entry of each package. */
export function listLoadedFiles(path: string): string[] {
  readReports();
  const entry = realpathSync(path);
  const found = new Set([entry]);
  for (const file of found) {
    if (file === entry || !isInPackage(file)) for (const imported of importGraph.get(file) ?? []) found.add(imported);
  }
  return [...found];
}

/** Gives this thread what it needs to import a module. `files` are its own path and then its imports. */
export async function prepareLoader(files: readonly string[]): Promise<void> {
  // tsx also lets JavaScript import TypeScript, and leave out extensions. A lone JavaScript file is spared its cost.
  const needsTsx = files.length > 1 || !/js$/.test(files[0]);
  // Imported first, because with hooks in place each import may be a round trip to their thread.
  await nodeImport(pathToFileURL(packageFile('dist/src/strategy.js')).href);
  const tsx = needsTsx ? await import('tsx/esm/api') : null;
  if (isActive[0] === 0) addHooks();
  if (tsx === null || hasTsx) return;
  hasTsx = true;
  // Whichever tsconfig.json lies in the working folder has nothing to do with the user's file.
  const unregister = tsx.register({ tsconfig: false });
  whenHostIsReturned(() => {
    hasTsx = false;
    unregister();
  });
  // The hook that was registered last is asked first.
  registerOwnHooks();
}

/** The default export of a module. Each `version` is a new instance of all its `files`. */
export async function importUserFile(files: readonly string[], version: string): Promise<unknown> {
  const [path] = files;
  const url = `${pathToFileURL(path).href}?snaplab=${version}`;
  if (!instances.has(url)) {
    await prepareLoader(files);
    // CommonJS has a cache of its own, which knows nothing of versions.
    for (const file of listLoadedFiles(path)) if (!isInPackage(file)) delete require.cache[file];
    for (const file of files) if (!isInPackage(file)) importGraph.delete(realpathSync(file));
  }
  const { default: exported } = instances.get(url) ?? (await nodeImport(url));
  instances.set(url, { default: exported });
  // What a compiler makes of `export default` in CommonJS.
  return exported?.__esModule === true ? exported.default : exported;
}
