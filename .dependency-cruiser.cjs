/** Holds the layers of docs/architecture.md. Type imports count too. */
const LAYERS = [
  ['cli'],
  ['report'],
  ['study'],
  ['workers'],
  ['store'],
  ['exact', 'fit', 'learn', 'results'],
  ['play'],
  ['plugins'],
  ['games'],
  ['engine'],
  ['players'],
  ['rules'],
  ['kernel'],
  ['stats', 'random'],
  ['base'],
];

const inFolders = (names) => `^src/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true, path: '^\\.' }),
    ...LAYERS.slice(1).map((layer, i) =>
      forbid('imports-point-down', { path: inFolders(layer) }, { path: inFolders(LAYERS.slice(0, i + 1).flat()) }),
    ),
    forbid(
      'studies-never-see-a-thread',
      { path: inFolders(['cli', 'report', 'study']) },
      { path: ['^src/workers/threads/', '^(node:)?worker_threads$', 'piscina'] },
    ),
    forbid(
      'only-the-registry-names-a-game',
      { path: '^src/[^/]+/', pathNot: '^src/games/' },
      { path: '^src/games/[^/]+/index\\.ts$' },
    ),
    forbid('strategies-use-the-public-api', { path: '^strategies/' }, { path: '^src/[^/]+/' }),
  ],
  options: {
    parser: 'swc',
    tsPreCompilationDeps: true,
    // AssemblyScript has a compiler of its own.
    exclude: { path: '/assembly/' },
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
