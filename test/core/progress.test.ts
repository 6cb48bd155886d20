import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.js';

test('a run in a terminal shows a bar with the time left, and then its results', () => {
  const command = `'${process.execPath}' '${CLI}' run --games 500k`;
  const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], { encoding: 'utf8' });
  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/\] \d+% {2}[\d,]+ games {2}[\d,]+\/s {2}[\dm]+s left/);
  expect(stdout).toContain('500,000 games');
});
