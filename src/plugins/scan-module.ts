/** Asks a bundler which files a module imports. It runs none of them, and also finds imports that happen only later. */
import { realpathSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import { LRUCache } from 'lru-cache';
import { createFileRef, createModuleRef, type FileRef, isUnchanged } from './file-refs.js';
import { findEntryPoint, isInPackage } from './hooks.js';

const CODE_FILE = /\.[cm]?[jt]sx?$/i;

/** A study resolves the same module for many tables in a row. */
const recent = new LRUCache<string, FileRef>({ max: 256, ttl: 5_000 });

/** Adds each imported file to `files`. Packages, and imports that cannot be resolved, are left to the loader. */
function collectImports(files: Set<string>): Plugin {
  return {
    name: 'collect-imports',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
        if (kind === 'entry-point' || pluginData) return null;
        if (findEntryPoint(path) !== null) return { external: true };
        const found = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: true });
        if (found.errors.length > 0 || found.external || isInPackage(found.path)) return { external: true };
        files.add(found.path);
        return { path: found.path };
      });
      // For `import(`./${name}.json`)` the bundler would take every file that could match, such as a run's results.
      bundler.onLoad({ filter: /./ }, ({ path }) =>
        files.has(path) && CODE_FILE.test(path) ? null : { contents: '', loader: 'empty' },
      );
    },
  };
}

/** The module at `path`, as far as it can be known without running it. `what` names it in errors. */
export async function scanModule(path: string, what: string): Promise<FileRef> {
  const known = recent.get(path);
  if (known !== undefined && isUnchanged(known)) return known;
  // Refuses a file that cannot be read.
  createFileRef(path, what);
  const files = new Set([realpathSync(path)]);
  await build({
    entryPoints: [...files],
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
    logLevel: 'silent',
    plugins: [collectImports(files)],
  })
    // The loader reports a syntax error better.
    .catch(() => null);
  const ref = createModuleRef(path, files, what);
  recent.set(path, ref);
  return ref;
}
