/**
 * Compiles each `src/…/NAME/kernel/assembly/index.ts` from AssemblyScript to `dist/kernels/NAME.wasm`.
 *
 * A compiled kernel is kept in `.cache/` with a hash of the files that it was made from, and reused until one changes.
 * Run this file on its own to rebuild the kernels and nothing else.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(import.meta.url);
const root = fileURLToPath(new URL('..', import.meta.url));
const cache = join(root, '.cache', 'kernels');
const ENTRY = /([^/]+)\/kernel\/assembly\/index\.ts$/;

/** Kernels allocate only while they are set up, so they need no garbage collector. */
const FLAGS = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--uncheckedBehavior', 'always'];

/** TypeScript's tools refuse a decorator on a function, so the sources write `@inline` as a comment line. */
const restoreDecorators = (source) => source.replace(/^( *)\/\/ @inline(?=\r?$)/gm, '$1@inline');

function hashSources(files) {
  const hash = createHash('sha256').update(createRequire(script)('assemblyscript/package.json').version);
  for (const file of [script, ...files]) {
    const path = resolve(root, file);
    hash.update(existsSync(path) ? readFileSync(path) : 'missing');
  }
  return hash.digest('hex');
}

/** Returns the compiled module of `entry`, a path from the project's root, and the source files that went into it. */
export async function compileKernel(entry) {
  const { default: asc } = await import('assemblyscript/asc');
  const files = [];
  let binary;
  // `--debug` only keeps the functions' names, for profilers.
  const { error, stderr } = await asc.main([entry, '--outFile', 'kernel.wasm', '--debug', ...FLAGS], {
    readFile(file) {
      const path = resolve(root, file);
      if (!existsSync(path)) return null;
      files.push(file);
      return restoreDecorators(readFileSync(path, 'utf8'));
    },
    writeFile(_, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(`${entry} does not compile.\n${stderr.toString() || error.message}`);
  return { binary, files };
}

async function compileUnlessCached(name, entry) {
  const path = join(cache, `${name}.json`);
  const cached = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : null;
  if (cached?.entry === entry && cached.hash === hashSources(cached.files)) return Buffer.from(cached.binary, 'base64');
  const { binary, files } = await compileKernel(entry);
  mkdirSync(cache, { recursive: true });
  const base64 = Buffer.from(binary).toString('base64');
  writeFileSync(path, JSON.stringify({ entry, files, hash: hashSources(files), binary: base64 }));
  return binary;
}

export async function buildKernels() {
  const folder = join(root, 'dist', 'kernels');
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(join(root, 'src'), { recursive: true })) {
    const entry = `src/${file.replaceAll(sep, '/')}`;
    const name = ENTRY.exec(entry)?.[1];
    if (name) writeFileSync(join(folder, `${name}.wasm`), await compileUnlessCached(name, entry));
  }
}

if (process.argv[1] === script) await buildKernels();
