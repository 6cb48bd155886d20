/** @module-tag slow */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch, succeed } from '../support/cli.js';

const STRATEGY = `const ms: number = 300;
  export default { name: 'mine', description: '', family: 'snap', create: () => ({ react: () => ms }) };`;

test.each(['--import tsx', '--require tsx/cjs --use-openssl-ca'])('a strategy plays the same under %s', (options) => {
  const words = ['run', '--player', join(scratch({ 'mine.ts': STRATEGY }), 'mine.ts'), '--games', 100, '--json'];
  const env = { ...process.env, NODE_OPTIONS: options };
  expect(succeed(words, { cwd: ROOT, env })).toBe(succeed(words));
});
