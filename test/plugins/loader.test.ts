import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkStrategy } from '../../src/study/check-strategy.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { withRunner } from '../../src/workers/runner.js';
import { refuse, scratch, succeed } from '../support/cli.js';

const FIELDS = `name: 'mine', description: '', family: 'snap', params: { ms: { type: 'number', default: 1, min: 0, help: '' } }`;
const BODY = `{ ${FIELDS}, create: ({ params }) => ({ react: () => params.ms + extra }) }`;
const TYPESCRIPT = `import { defineStrategy, type SnapView } from 'snaplab';
  import { extra } from './lib/extra.js';
  export default defineStrategy(${BODY});`;
const EXTRA = { 'lib/extra.ts': 'enum Ms { extra = 100 }\nexport const extra: number = Ms.extra;' };

const KINDS = {
  'a.ts': { 'a.ts': TYPESCRIPT, ...EXTRA },
  'in a CommonJS package/a.ts': {
    'in a CommonJS package/a.ts': TYPESCRIPT.replace('./lib/extra.js', '../lib/extra'),
    'package.json': '{ "type": "commonjs" }',
    ...EXTRA,
  },
  'é #1%/a.mts': { 'é #1%/a.mts': `const extra: number = await Promise.resolve(100); export default ${BODY};` },
  'a.js': {
    'a.js': `import { NO_CALL } from 'snaplab/strategy'; const extra = Math.min(NO_CALL, 100); export default ${BODY};`,
  },
  'a.mjs': { 'a.mjs': `import { extra } from './lib/extra.ts'; export default ${BODY};`, ...EXTRA },
  'bom.js': { 'bom.js': `\ufeffconst extra = 100;\r\nexport default ${BODY};\r\n` },
  'minified.js': { 'minified.js': `const extra=100;export default${BODY}` },
  'common.js': {
    'common.js': `const { extra } = require('./extra.js'); module.exports = ${BODY};`,
    'extra.js': 'exports.extra = 100;',
  },
  'requires.js': {
    'requires.js': `const { defineStrategy } = require('snaplab/strategy'); const extra = 100; module.exports = defineStrategy(${BODY});`,
  },
  'wraps.ts': {
    'wraps.ts': `import fixed from 'snaplab/strategies/fixed';
      export default { ...fixed, create: (c) => fixed.create({ ...c, params: { ...c.params, ms: c.params.ms + 100 } }) };`,
  },
  'compiled.js': {
    'compiled.js': `Object.defineProperty(exports, '__esModule', { value: true }); const extra = 100; exports.default = ${BODY};`,
  },
  'old-fields/a.ts': {
    'old-fields/a.ts': `class Given { constructor(given: object) { Object.assign(this, given); } }
      class Delay extends Given { extra!: number; }
      const { extra = 0 } = new Delay({ extra: 100 }); export default ${BODY};`,
    'old-fields/tsconfig.json': '{ "compilerOptions": { "useDefineForClassFields": false } }',
  },
  'new-fields/a.ts': {
    'new-fields/a.ts': `class Given { extra = 0; }
      class Delay extends Given { extra!: number; }
      const { extra = 100 } = new Delay(); export default ${BODY};`,
    'new-fields/tsconfig.json': '{ "compilerOptions": { "useDefineForClassFields": true } }',
  },
  'package.js': {
    'package.js': `import { extra } from 'helper'; export default ${BODY};`,
    'node_modules/helper/index.js': 'exports.extra = 100;',
  },
  'uses-a-package-of-strategies.js': {
    'uses-a-package-of-strategies.js': `import { extra } from 'bots'; export default ${BODY};`,
    'node_modules/bots/package.json': '{ "type": "module", "peerDependencies": { "snaplab": "*" } }',
    'node_modules/bots/index.js': "export * from './inner.js';",
    'node_modules/bots/inner.js': "import { NO_CALL } from 'snaplab'; export const extra = Math.min(NO_CALL, 100);",
  },
  'each-file-knows-its-place.ts': {
    'each-file-knows-its-place.ts': `#!/usr/bin/env node
      import { beside } from './esm/beside.js'; import common from './cjs/common.cjs';
      const extra = beside + common; export default ${BODY};`,
    'esm/beside.ts': `import { readFileSync } from 'node:fs'; const name = 'ten';
      class Net { import(weight: number): number { return weight; } }
      const { ten } = await import(\`./\${name}.ts\`);
      export const beside = new Net().import(ten) + Number(readFileSync(new URL('./20.txt', import.meta.url)));`,
    'esm/ten.ts': 'export const ten: number = 10;',
    'esm/20.txt': '20',
    'esm/unrelated.ts': 'this is no code',
    'cjs/common.cjs': `const name = '30'; try { require('not-installed'); } catch {}
      module.exports = require('./' + name + '.json') + Number(require('fs').readFileSync(__dirname + '/40.txt'));`,
    'cjs/30.json': '30',
    'cjs/40.txt': '40',
  },
  'broken-tsconfig.ts': { 'broken-tsconfig.ts': `const extra = 100; export default ${BODY};`, 'tsconfig.json': '{ "' },
};

test('each kind of file, anywhere on disk, plays in a worker as the built-in that it copies', {
  tags: ['slow'],
}, async () => {
  await withRunner({ workers: 1 }, async (runner) => {
    const tally = async (spec) =>
      (await runner.tally(await resolveTable({ entrants: [spec, 'ex-gaussian'] }), 0, 40)).turns;
    const expected = await tally('fixed:ms=480');
    for (const [file, files] of Object.entries(KINDS)) {
      expect.soft(await tally(`${join(scratch(files), file)}:ms=380`).catch(String), file).toEqual(expected);
    }
  });
});

test('an edit to an imported file is seen by a process that has loaded the old one', async () => {
  const folder = scratch({
    'a.ts': `import { name } from './name.js'; export default { ...${BODY}, name };`,
    'name.ts': 'export const name = "one";',
  });
  const resolve = () => resolveTable({ entrants: ['./a.ts'], folder });
  const before = await resolve();
  writeFileSync(join(folder, 'name.ts'), 'export const name = "two";');
  expect([before, await resolve()].map(({ entrants }) => entrants[0].strategy)).toEqual(['one', 'two']);
  await expect(withRunner({ workers: 1 }, (runner) => runner.tally(before, 0, 2))).rejects.toThrow('has changed since');
});

test.each([
  ['a.ts', 'export default {', /cannot load .*a\.ts.*Expected/],
  ['a.js', 'import "./missing.js"; export default {};', /cannot load .*missing\.js/],
  ['a.js', 'throw new Error("first\\nsecond"); export {};', /cannot load .*first second/],
  ['a.js', 'export const name = 1;', /no default export/],
  ['a.js', `export default { ${FIELDS} };`, /needs a "create" function/],
  ['a.js', `export default { ${FIELDS}, create: () => ({}) };`, /with a "react" or "guess" method/],
  [
    'a.js',
    `export default { ${FIELDS}, async create() { return { react() {} }; } };`,
    /with a "react" or "guess" method/,
  ],
  ['a.js', `export default { ...${BODY}, load() { throw new Error('no data'); } };`, /cannot be set up: no data/],
  ['a.js', `export default { ...${BODY}, family: 'exploding-snap' };`, /plays exploding-snap, not snap/],
  ['a.js', `export default { ...${BODY}, params: { x: { default: 1 } } };`, /needs a "type"/],
  ['a.js:ms=-1', `export default ${BODY};`, /ms must be a number from 0 up/],
  ['a.js', 'import { NOCALL } from "snaplab/strategy"; export default NOCALL;', /an export named 'NOCALL'/],
  ['a.js', 'import "snaplab/strategies/nobody"; export default {};', /no such built-in strategy/],
  ['a.js', 'await import("./gone.js"); export default {};', /cannot load .*gone\.js/],
  ['a.py', '', /must end in \.ts, \.js or \.mjs/],
])('a bad module is refused in one line: %s %s', async (spec, source, message) => {
  const folder = scratch({ [spec.split(':')[0]]: source });
  const error = await resolveTable({ entrants: [`./${spec}`], folder }).catch((thrown) => thrown);
  expect(error).toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
  expect(error.message).not.toMatch(/\n|data:/);
});

describe('snaplab new', () => {
  test.each([
    ['mine', 'exploding-snap', 'mine.ts'],
    ['bots/my bot.js', 'easy-snap', 'bots/my bot.js'],
  ])('writes %s for %s, which keeps the contract', async (name, game, file) => {
    const cwd = scratch();
    const { command } = JSON.parse(succeed(['new', name, '--game', game, '--json'], { cwd }));
    expect(command).toContain(`./${file}`);
    expect((await checkStrategy(join(cwd, file), { deals: 1 })).answers).toBeGreaterThan(100);
  });

  test('overwrites nothing unless forced, and refuses what it cannot write', { tags: ['slow'] }, () => {
    const cwd = scratch({ 'mine.ts': 'precious' });
    expect(refuse(['new', 'mine'], { cwd })).toContain('--force');
    expect(readFileSync(join(cwd, 'mine.ts'), 'utf8')).toBe('precious');
    expect(refuse(['new', "it's"], { cwd })).toContain('cannot name a strategy');
    expect(refuse(['new', 'x', '--game', 'beggar-my-neighbour'], { cwd })).toContain('no choices');
    succeed(['new', 'mine', '--force'], { cwd });
    expect(readFileSync(join(cwd, 'mine.ts'), 'utf8')).toContain('defineStrategy');
  });
});
