/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, scratch, succeed } from '../support/cli.js';

const options = { encoding: 'utf8' };
const limited = (words, cwd) =>
  spawnSync('sh', ['-c', 'ulimit -v 8000000; "$@"', 'sh', process.execPath, CLI, ...words], { ...options, cwd });

test.runIf(process.platform === 'linux')('games are played under a limit on addresses, by the threads that fit', () => {
  const cwd = scratch();
  succeed(['new', 'mine'], { cwd });
  const words = ['run', '--games', '20k', '--player', './mine.ts', '--json'];
  expect(limited([...words, '--workers', '5'], cwd)).toMatchObject({ status: 0, stdout: succeed(words, { cwd }) });
  expect(limited([...words, '--workers', '64'], cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--workers 5'),
  });
});

test.runIf(process.arch === 'x64')('a processor without SIMD is told what it lacks', () => {
  const { status, stderr } = spawnSync(process.execPath, ['--no-enable-sse4-1', CLI, 'run', '--games', '2'], options);
  expect({ status, stderr }).toEqual({ status: 3, stderr: expect.stringContaining('need a processor with SIMD') });
});
