/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { ROOT, scratch, succeed } from '../support/cli.ts';

test('in a fresh folder, all that "snaplab new" writes passes tsc --strict, and a slip does not', () => {
  const cwd = scratch();
  const check = () => spawnSync(join(ROOT, 'node_modules/.bin/tsc'), ['--strict'], { cwd, encoding: 'utf8' }).stdout;
  for (const { name } of GAMES) succeed(['new', `my-${name}`, '--from', name], { cwd });
  for (const [i, game] of ['snap', 'exploding-snap', join(ROOT, 'examples/games/crazy-eights.ts')].entries()) {
    succeed(['new', `bot-${i}`, '--game', game], { cwd });
  }
  expect(check()).toBe('');
  appendFileSync(join(cwd, 'bot-0.ts'), 'foreseesMatch(3);');
  expect(check()).toMatch(/bot-0.ts.*GuessView/);
});

test("a project's own tsconfig.json is left alone", () => {
  const cwd = scratch({ 'tsconfig.json': '{}' });
  succeed(['new', 'bot'], { cwd });
  expect(readFileSync(join(cwd, 'tsconfig.json'), 'utf8')).toBe('{}');
});
