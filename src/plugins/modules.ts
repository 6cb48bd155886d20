/** Imports a user's module, and completes its identity with what that showed. It serves every kind of module. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, messageOf } from '../base/errors.js';
import { listOf, quote } from '../base/text.js';
import { listReads, notingReads } from './data-reads.js';
import { checkUnchanged, createFileRef, createModuleRef, type FileRef, listFiles } from './file-refs.js';
import { importUserFile, listLoadedFiles } from './importer.js';

/** The folder of the package that holds a file. */
const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/**
 * The default export of a user's module. `what` is its kind, such as "strategy". Each `copy` is a new instance of the
 * module and of the files that it imports, with none of the state of the others.
 */
export async function importDefault(module: FileRef, what: string, copy = 0): Promise<Record<string, unknown>> {
  const { path, sha256 } = module;
  checkUnchanged(module, what);
  const files = listFiles(module.imports ? module : await (await import('./scan-module.js')).scanModule(path, what));
  let exported: unknown;
  try {
    // The hash keeps a long-lived process from reusing an older version of the file.
    exported = await notingReads(module, () => importUserFile(files, `${sha256.slice(0, 16)}-${copy}`));
  } catch (error) {
    const cause = messageOf(error)
      .replace(/\s*\n\s*/g, ' ')
      .replace(/\?snaplab=[\w-]+/g, '');
    throw new InputError(`cannot load the ${what} ${quote(path)}: ${cause}`);
  }
  if (typeof exported !== 'object' || exported === null) {
    throw new InputError(
      `the ${what} ${quote(path)} has no default export that is an object; end it with "export default { name, ... }"`,
    );
  }
  return exported as Record<string, unknown>;
}

/**
 * A scanned module that this thread has set up, with the files that only the loader could find and those that it read.
 * A package counts by its entry and its package.json.
 */
export function completeModuleRef(scanned: FileRef, what: string): FileRef {
  const loaded = listLoadedFiles(scanned.path);
  const manifests = loaded
    .slice(1)
    .flatMap((file) => PACKAGE_FOLDER.exec(file)?.map((at) => resolve(at, 'package.json')) ?? []);
  const files = [...listFiles(scanned).slice(1), ...loaded, ...manifests, ...listReads(scanned)].filter(existsSync);
  return createModuleRef(scanned.path, files, what);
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
