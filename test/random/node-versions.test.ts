import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { describeWith } from '../support/tools.js';

const NEWEST = process.env.SNAPLAB_NEWEST_NODE;

/** Prints a hash of 20,000 results of each function of Math that the standard lets an engine round as it likes. */
const SCRIPT = `
import { createHash } from 'node:crypto';
const { run } = await import(${JSON.stringify(pathToFileURL(join(ROOT, 'dist/src/index.js')))});
const inCall = run({ games: 2, workers: 1 });
const hash = createHash('sha256');
for (const name of 'pow exp expm1 log log1p log2 log10 sin cos asin tanh cosh hypot cbrt'.split(' ')) {
  const scale = name === 'asin' ? 1 : 30;
  hash.update(Float64Array.from({ length: 20000 }, (_, i) => Math[name]((scale * (i + 1)) / 20001, (i % 97) / 7)));
}
await inCall;
console.log(hash.digest('hex').slice(0, 16));`;

const hashMath = (node) => execFileSync(node, ['--input-type=module', '-e', SCRIPT], { encoding: 'utf8' }).trim();

describeWith(NEWEST !== undefined, 'SNAPLAB_NEWEST_NODE does not name another node')('the newest Node', () => {
  test('rounds as this one does, during a call of the library', () => {
    expect(hashMath(NEWEST)).toBe(hashMath(process.execPath));
  });
});

test('no dependency needs a later Node 20 than the package and the README state', () => {
  const read = (name) => readFileSync(join(ROOT, name), 'utf8');
  const minorOf20 = (range = '') => Number(/(?<![\d.])20\.(\d+)/.exec(range)?.[1] ?? 0);
  const floor = minorOf20(JSON.parse(read('package.json')).engines.node);
  const needs = Object.entries(JSON.parse(read('package-lock.json')).packages)
    .filter(([path]) => path !== '')
    .map(([, { engines }]) => minorOf20(engines?.node));
  expect(floor).toBe(Math.max(...needs));
  expect(read('README.md')).toContain(`Node 20.${floor}`);
});
