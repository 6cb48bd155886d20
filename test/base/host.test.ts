/** @module-tag slow */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT, scratch, succeed } from '../support/cli.js';

const SCRIPT = `
import Module from 'node:module';
const look = () => [Module._load, Module._resolveFilename, Error.prepareStackTrace, 0.5 ** Number('0.05')];
const before = look();
const changes = () => look().flatMap((value, at) => (value === before[at] ? [] : at));
const { run } = await import(${JSON.stringify(pathToFileURL(join(ROOT, 'dist/src/index.js')))});
const seen = [changes()];
for (const game of ['./one.ts', './two.ts']) {
  await run({ game, games: 2, workers: 1 });
  seen.push(changes());
}
seen.push(await import('snaplab/rules').catch(({ code }) => code));
console.log(JSON.stringify(seen));`;

const NODES = [process.execPath, process.env.SNAPLAB_NEWEST_NODE].filter(Boolean);

test.each(NODES)('the library leaves its host as it was, on %s', (node) => {
  const cwd = scratch({ 'host.mjs': SCRIPT });
  for (const name of ['one', 'two']) succeed(['new', name, '--from', 'easy-snap'], { cwd });
  rmSync(join(cwd, 'node_modules'), { recursive: true });
  const seen = JSON.parse(execFileSync(node, ['host.mjs'], { cwd, encoding: 'utf8' }));
  expect(seen).toEqual([[], [], [], 'ERR_MODULE_NOT_FOUND']);
});
