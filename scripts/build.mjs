/**
 * Compiles src/ and strategies/ into dist/, and writes the `snaplab` command.
 *
 * Node takes about half a millisecond to load each module, in every thread, which would be most of a short run.
 * So the compiled modules are joined. Rollup does that because it keeps `const`, which V8 needs to fold constants.
 */
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { rollup } from 'rollup';
import { buildKernels } from './build-kernels.mjs';
import { documentOptions } from './document-options.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const compiled = join(dist, 'compiled');

/** The files that are loaded by path, and so keep theirs. */
const ENTRIES = [
  /^src\/(cli|index|rules|strategy)\.js$/,
  /^src\/workers\/threads\/worker\.js$/,
  /^src\/games\/.*\/rewind\.js$/,
  /^src\/plugins\/program-host\.js$/,
  /^strategies\/[^/]+$/,
];
const COPIED = ['src/workers/threads/worker-entry.cjs'];
const OWN_IMPORTS = { 'snaplab/rules': 'src/games/kit.js', 'snaplab/strategy': 'src/strategy.js' };

/** What the engine has in common with the two chunks before it, which a worker thread must not need. */
const SHARED = ['src/base/names.js', 'src/base/package.js', 'src/workers/limits.js'];

/** Each chunk holds what these files import, less what an earlier chunk has. Everything else loads when it is used. */
const CHUNKS = {
  base: ['src/cli.js', ...SHARED],
  threads: ['src/workers/start-early.js'],
  engine: ['src/workers/threads/worker.js', 'src/strategy.js', 'src/play/create-entrant.js'],
  program: ['src/cli/program.js'],
  runner: ['src/study/run.js', 'src/report/documents/run.js'],
};

/** CommonJS packages that a run loads. To `import` one, Node first scans it for its exports, which `require` does not. */
const REQUIRED = ['commander', 'fastest-levenshtein', 'piscina', 'seedrandom'];
const REQUIRE_PREFIX = 'require:';
const requirePackages = {
  name: 'require-packages',
  resolveId: (id) => (REQUIRED.includes(id) ? { id: REQUIRE_PREFIX + id, syntheticNamedExports: true } : null),
  // Rollup makes up named exports for static imports only, so `import()` is left as it is.
  resolveDynamicImport: (id) => (REQUIRED.includes(id) ? false : null),
  load(id) {
    if (!id.startsWith(REQUIRE_PREFIX)) return null;
    const name = id.slice(REQUIRE_PREFIX.length);
    return `import { createRequire } from 'node:module'; export default createRequire(import.meta.url)('${name}');`;
  },
};

/** The few functions of @stdlib that are used would install over 200 packages, so each ships as one file. */
const stdlibNames = new Set();
const shipStdlib = {
  name: 'ship-stdlib',
  renderChunk: (code, { fileName }) =>
    code.replaceAll(/\('@stdlib\/([\w-]+)'\)/g, (_, name) => {
      stdlibNames.add(name);
      return `('${posix.relative(posix.dirname(fileName), `stdlib/${name}.cjs`)}')`;
    }),
  async writeBundle() {
    const outdir = join(dist, 'stdlib');
    const { metafile } = await build({
      entryPoints: [...stdlibNames].map((name) => ({ in: `@stdlib/${name}`, out: name })),
      absWorkingDir: root,
      outdir,
      outExtension: { '.js': '.cjs' },
      bundle: true,
      platform: 'node',
      minify: true,
      legalComments: 'none',
      banner: { js: '// Bundled from @stdlib. The copyright notices and licences are in LICENSES.txt.' },
      metafile: true,
    });
    const packages = new Set(Object.keys(metafile.inputs).map((file) => /.*@stdlib\/[^/]+/.exec(file)[0]));
    const files = ['NOTICE', 'LICENSE'].flatMap((name) => [...packages].sort().map((at) => join(root, at, name)));
    const texts = new Set(files.map((file) => readFileSync(file, 'utf8')));
    writeFileSync(join(outdir, 'LICENSES.txt'), [...texts].join(`\n${'='.repeat(80)}\n`));
  },
};

function compile() {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve('typescript/package.json');
  const tsc = join(dirname(manifest), require(manifest).bin.tsc);
  execFileSync(process.execPath, [tsc, '--outDir', compiled, '--declarationDir', dist], {
    cwd: root,
    stdio: 'inherit',
  });
}

const nameOf = (path) => relative(compiled, path).replaceAll(sep, '/');

function importsOf(files, getModuleInfo) {
  const found = new Set(files.map((file) => join(compiled, file)));
  for (const id of found) for (const imported of getModuleInfo(id).importedIds) found.add(imported);
  return found;
}

async function bundle() {
  const entries = readdirSync(compiled, { recursive: true })
    .map((file) => nameOf(join(compiled, file)))
    .filter((name) => name.endsWith('.js') && ENTRIES.some((pattern) => pattern.test(name)));
  const modules = await rollup({
    input: Object.fromEntries(entries.map((name) => [name.slice(0, -'.js'.length), join(compiled, name)])),
    external: (id, _importer, isResolved) =>
      !isResolved &&
      !id.startsWith('.') &&
      !isAbsolute(id) &&
      !Object.hasOwn(OWN_IMPORTS, id) &&
      !REQUIRED.includes(id),
    plugins: [
      { name: 'self', resolveId: (id) => (Object.hasOwn(OWN_IMPORTS, id) ? join(compiled, OWN_IMPORTS[id]) : null) },
      requirePackages,
      shipStdlib,
    ],
    treeshake: false,
    onwarn(warning) {
      if (warning.code !== 'CIRCULAR_DEPENDENCY') throw new Error(warning.message);
    },
  });
  let members;
  await modules.write({
    dir: dist,
    // As deep as the modules that find files by `import.meta.url`.
    chunkFileNames: 'src/chunks/[name].js',
    minifyInternalExports: false,
    hoistTransitiveImports: false,
    generatedCode: 'es2015',
    onlyExplicitManualChunks: true,
    manualChunks(id, { getModuleInfo }) {
      members ??= Object.entries(CHUNKS).map(([name, files]) => [name, importsOf(files, getModuleInfo)]);
      return getModuleInfo(id).isEntry ? null : members.find(([, ids]) => ids.has(id))?.[0];
    },
  });
}

rmSync(dist, { recursive: true, force: true });
try {
  compile();
} catch {
  // The compiler has said why.
  process.exit(1);
}
await bundle();
await documentOptions(join(dist, 'src/study'));
await buildKernels();
for (const file of COPIED) cpSync(join(compiled, file), join(dist, file));
rmSync(compiled, { recursive: true });
// `snaplab new --from` copies these.
mkdirSync(join(dist, 'rules'));
for (const game of readdirSync(join(root, 'src/games'))) {
  const file = join(root, 'src/games', game, `${game}.ts`);
  if (existsSync(file)) copyFileSync(file, join(dist, 'rules', `${game}.ts`));
}
writeFileSync(join(dist, 'cli.js'), "#!/usr/bin/env node\nimport './src/cli.js';\n", { mode: 0o755 });
