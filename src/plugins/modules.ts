/** Runs a user's module in this thread, and completes its identity with what that showed. It serves every kind of module. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../base/errors.js';
import { isUsersFile, nameBundle } from '../base/stack.js';
import { listOf, quote } from '../base/text.js';
import { type Bundle, bundleModule, findOwnExport, isLeftToNode } from './bundle.js';
import { listReads, noteLoaded, notingReads } from './data-reads.js';
import { checkUnchanged, createFileRef, createModuleRef, type FileRef, listFiles } from './file-refs.js';

type Exports = { readonly default?: { __esModule?: boolean; default?: unknown } };

/** A module that both this file and every bundle import, through which the one hands functions to the other. */
const BRIDGE = 'data:text/javascript,export const snaplab = {}';

/** The copy of a module that is described and probed. Games are played by copy 0, which thus starts untouched. */
export const CHECKED_COPY = -1;

const instances = new Map<string, Promise<Exports>>();

/** What the bundled file at `path` has in place of its own `import.meta`, `require` and `import()`. */
function locate(path: string, version: string): object {
  const require = createRequire(path);
  const find = (name: string): string =>
    findOwnExport(name) ?? require.resolve(name.startsWith('file:') ? fileURLToPath(name) : name);
  const url = pathToFileURL(path).href;
  const resolveUrl = (name: string): string =>
    (/^(?:\.{0,2}\/|\w+:)/.test(name) ? new URL(name, url) : pathToFileURL(find(name))).href;
  return {
    meta: { url, filename: path, dirname: dirname(path), resolve: resolveUrl },
    require,
    async import(given: unknown): Promise<unknown> {
      const name = String(given);
      if (isBuiltin(name) || name.startsWith('data:')) return import(name);
      const file = find(name);
      noteLoaded(file);
      if (findOwnExport(name) !== null || isLeftToNode(file)) return import(pathToFileURL(file).href);
      const bundle = await bundleModule(file, 'file');
      listFiles(bundle.ref).forEach(noteLoaded);
      return instantiate(bundle, version);
    },
  };
}

async function evaluate({ ref, code, sourceMap }: Bundle, version: string): Promise<Exports> {
  (await import(BRIDGE)).snaplab.locate = locate;
  const entry = realpathSync(ref.path);
  const source = `${code}
    import { snaplab as __snaplab } from '${BRIDGE}';
    function __locate(path) { return __snaplab.locate(path, ${JSON.stringify(version)}); }
    function require(name) { return __locate(${JSON.stringify(entry)}).require(name); }
//# sourceURL=${nameBundle(entry, sourceMap)}`;
  return import(`data:text/javascript;base64,${Buffer.from(source).toString('base64')}`);
}

/** Each `version` is a new instance of the module and of the files that it imports. */
function instantiate(bundle: Bundle, version: string, module = bundle.ref): Promise<Exports> {
  const key = `${version} ${bundle.ref.sha256} ${bundle.ref.path}`;
  if (!instances.has(key)) {
    // What the bundle leaves to `require` has a cache of its own, which knows nothing of versions.
    for (const file of listFiles(module).filter(isUsersFile)) delete createRequire(import.meta.url).cache[file];
    instances.set(key, evaluate(bundle, version));
  }
  return instances.get(key) as Promise<Exports>;
}

/** The default export of a user's module. `what` is its kind, such as "strategy". No two `copy`s share any state. */
export async function importDefault(module: FileRef, what: string, copy = 0): Promise<Record<string, unknown>> {
  const { path, sha256 } = module;
  checkUnchanged(module, what);
  const bundle = await bundleModule(path, what);
  // The hash covers the module's data too, so a long-lived process does not go on with older data.
  const load = (): Promise<Exports> => instantiate(bundle, `${sha256}-${copy}`, module);
  const { default: given } = await notingReads(module, load).catch((error) => {
    const cause = messageOf(error)
      .replace(/\s*\n\s*/g, ' ')
      .replace(/ imported from data:\S+/, '');
    throw new InputError(`cannot load the ${what} ${quote(path)}: ${cause}`);
  });
  // What a compiler makes of `export default` in CommonJS.
  const exported = given?.__esModule === true ? given.default : given;
  if (typeof exported !== 'object' || exported === null) {
    throw new InputError(
      `the ${what} ${quote(path)} has no default export that is an object; end it with "export default { name, ... }"`,
    );
  }
  return exported as Record<string, unknown>;
}

/** The reference of a bundle that this thread has set up, with the files that it then read, and any `others`. */
export function completeModuleRef(bundled: FileRef, what: string, others: readonly string[] = []): FileRef {
  const files = [...listFiles(bundled).slice(1), ...listReads(bundled), ...others];
  return createModuleRef(bundled.path, files.filter(existsSync), what);
}

/** Where a file that a module names in `uses` lies, if it is beside the module. */
export function besideModule(module: FileRef, name: string): string {
  return resolve(dirname(realpathSync(module.path)), name);
}

/** The files that a module names in `uses`, by name. Each lies beside it, or else in `folder`. */
export function resolveUsedFiles(module: FileRef, names: unknown, folder: string): Record<string, FileRef> {
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string')) {
    throw new InputError(`"uses" in ${quote(module.path)} must return a list of file names, such as ['weights.json']`);
  }
  const find = (name: string): FileRef => {
    const places = [...new Set([besideModule(module, name), resolve(folder, name)])];
    const path = places.find((place) => statSync(place, { throwIfNoEntry: false }));
    if (path !== undefined) return createFileRef(path, 'file');
    throw new InputError(
      `${quote(module.path)} names ${quote(name)} in "uses", but there is no ${listOf(places.map(quote), 'or')}; put the file there, or correct the name`,
    );
  };
  return Object.fromEntries(names.map((name) => [name, find(name)]));
}
