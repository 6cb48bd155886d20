/**
 * Joins a user's file and those that it imports into one ES module, which any thread can then run as it is. The file
 * may be TypeScript or CommonJS, in a folder with no package.json and no copy of snaplab. Nothing is run here.
 */
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, OnResolveArgs, OnResolveResult, PluginBuild } from 'esbuild';
import { InputError } from '../base/errors.js';
import { whenHostIsReturned } from '../base/host.js';
import { packageFile } from '../base/package.js';
import { isInPackage } from '../base/stack.js';
import { quote } from '../base/text.js';
import { createFileRef, createModuleRef, type FileRef, isUnchanged } from './file-refs.js';

/** Plain data. modules.ts supplies the `require` and `__locate` that the code calls. */
export interface Bundle {
  /** The module as far as it can be known without running it. */
  readonly ref: FileRef;
  readonly code: string;
  readonly sourceMap: string;
}

const require = createRequire(import.meta.url);

const OWN_EXPORT = /^snaplab(?:\/(rules|strategy)|\/(strategies\/[\w-]+))?$/;
const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** In a bundle, these would tell where the bundle lies. Each file that uses one gets a `__file` of its own. */
const OF_THE_FILE = {
  'import.meta': '__file.meta',
  __dirname: '__file.meta.dirname',
  __filename: '__file.meta.filename',
  'require.call': '__file.require.call',
  'require.resolve': '__file.require.resolve',
};
/**
 * An `import(` or a `require(` of anything but a plain string, and not the head of a method of that name. esbuild would
 * bundle every file that the name could match, such as a run's results.
 */
const COMPUTED_IMPORT = /(?<![\w$.#])(import|require)\((?!\s*(['"`])[^'"`$]*\2\s*[,)]|[^()]*\)(?::[^{};]*)?\s*\{)/g;

/** A study resolves the same module for many tables. */
const bundles = new Map<string, Bundle>();

/** The files that stand for an imported one in a module's hash. A package counts by its entry and its package.json. */
export function listIdentifying(path: string): string[] {
  const folder = PACKAGE_FOLDER.exec(path)?.[0];
  return folder === undefined ? [path] : [path, join(folder, 'package.json')].filter(existsSync);
}

/** The file behind one of snaplab's exports. It is always of the running copy: another would have classes of its own. */
export function findOwnExport(specifier: string): string | null {
  const [isOwn, entry = 'index', builtIn] = OWN_EXPORT.exec(specifier) ?? [];
  if (!isOwn) return null;
  const path = packageFile(`dist/${builtIn ?? `src/${entry}`}.js`);
  if (existsSync(path)) return path;
  throw new Error(`it imports "${specifier}", but there is no such built-in strategy; see "snaplab list"`);
}

/** Node loads packages itself, so that they find their own files. It cannot load TypeScript, or find snaplab for them. */
export function isLeftToNode(path: string): boolean {
  if (path.endsWith('.node')) return true;
  if (!isInPackage(path) || !/\.[cm]?js$/.test(path)) return false;
  const [, manifest] = listIdentifying(path);
  return manifest === undefined || !readFileSync(manifest, 'utf8').includes('"snaplab":');
}

/** Adds each imported file to `files`, and says which imports stay out of the bundle. */
async function sortImport(
  bundler: PluginBuild,
  { path, kind, importer, resolveDir, pluginData: isOwnQuestion }: OnResolveArgs,
  files: Set<string>,
): Promise<OnResolveResult | null> {
  if (kind === 'entry-point' || isOwnQuestion || isBuiltin(path)) return null;
  const outside = (file: string): OnResolveResult => ({
    path: kind.startsWith('require') ? file : pathToFileURL(file).href,
    external: true,
  });
  const own = findOwnExport(path);
  if (own !== null) return outside(own);
  const found = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: true });
  // A call fails only if it is reached.
  if (found.errors.length > 0) return kind === 'import-statement' ? null : outside(resolve(resolveDir, path));
  const [entry] = files;
  if (!found.external && (importer === entry || !isInPackage(importer))) {
    for (const file of listIdentifying(found.path)) files.add(file);
  }
  return isLeftToNode(found.path) ? outside(found.path) : null;
}

/** The text of a file, with every line where it was. */
function locateFile(path: string): string {
  const text = readFileSync(path, 'utf8')
    .replace(/^\ufeff?#!/, '//')
    .replace(COMPUTED_IMPORT, (_, call) => (call === 'import' ? '__file.import(' : 'require.call(null, '));
  const needsFile = [...Object.keys(OF_THE_FILE), '__file.import'].some((name) => text.includes(name));
  return needsFile ? `const __file = __locate(${JSON.stringify(path)}); ${text}` : text;
}

async function build(path: string, what: string, more: BuildOptions = {}): Promise<Bundle> {
  const entry = realpathSync(path);
  const files = new Set([entry]);
  const setup = (bundler: PluginBuild): void => {
    bundler.onResolve({ filter: /./ }, (request) => sortImport(bundler, request, files));
    bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, (file) => ({ contents: locateFile(file.path), loader: 'default' }));
  };
  try {
    const { outputFiles: [map, code] = [] } = await (require('esbuild') as typeof import('esbuild')).build({
      entryPoints: [entry],
      absWorkingDir: dirname(entry),
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      // As Node finds packages, where a bundler would prefer their "module".
      conditions: ['module-sync', 'node-addons'],
      mainFields: ['main'],
      define: OF_THE_FILE,
      treeShaking: false,
      ignoreAnnotations: true,
      minifyWhitespace: true,
      legalComments: 'none',
      sourcemap: 'external',
      sourcesContent: false,
      outfile: 'bundle.js',
      write: false,
      logLevel: 'silent',
      plugins: [{ name: 'snaplab', setup }],
      ...more,
    });
    return { ref: createModuleRef(path, files, what), code: code.text, sourceMap: map.text };
  } catch (error) {
    const { text, location, pluginName } = (error as BuildFailure).errors?.[0] ?? {};
    if (text === undefined) throw error;
    // A tsconfig.json that cannot be read must not stop a module that needs nothing from it.
    if (/[jt]sconfig[^/]*\.json$/.test(location?.file ?? '') && !more.tsconfigRaw) {
      return build(path, what, { tsconfigRaw: '{}' });
    }
    const place = location && !pluginName ? `${location.file}:${location.line}: ` : '';
    throw new InputError(`cannot load the ${what} ${quote(path)}: ${place}${text}`);
  }
}

/** Keeps a bundle, also one that another thread made, until the library call ends. */
export function keepBundle(bundle: Bundle): Bundle {
  if (bundles.size === 0) whenHostIsReturned(() => bundles.clear());
  bundles.set(bundle.ref.path, bundle);
  return bundle;
}

/** The module at `path`, as its files are now. `what` is its kind, such as "strategy". */
export async function bundleModule(path: string, what: string): Promise<Bundle> {
  const known = bundles.get(path);
  if (known !== undefined && isUnchanged(known.ref)) return known;
  // Refuses a file that cannot be read.
  createFileRef(path, what);
  return keepBundle(await build(path, what));
}
