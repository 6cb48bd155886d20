import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, scratch } from '../support/cli.js';
import { describeWith } from '../support/tools.js';

/** Runs a bash script in which `snaplab` is the built command. */
function inShell(script) {
  const prelude = 'set -o pipefail; node=$0 cli=$1; snaplab() { "$node" "$cli" "$@"; }';
  return spawnSync('bash', ['-c', `${prelude}; ${script}`, process.execPath, CLI], {
    cwd: scratch(),
    encoding: 'utf8',
  });
}

describeWith(existsSync('/dev/full'), 'there is no /dev/full')('a failed write', () => {
  test('to a full disk exits with 3 and the cause', () => {
    expect(inShell('snaplab run --games 100 --workers 1 --json >/dev/full')).toMatchObject({
      status: 3,
      stderr: 'snaplab: cannot write to stdout: the disk is full\n',
    });
  });

  test('of only part of the result does too', () => {
    expect(inShell('ulimit -f 1; snaplab list --json >list.json')).toMatchObject({
      status: 3,
      stderr: 'snaplab: cannot write to stdout: the file is larger than the system allows\n',
    });
  });

  test('to a reader that has left is no failure', () => {
    expect(inShell('snaplab list | true')).toMatchObject({ status: 0, stderr: '' });
  });

  test('to stderr leaves the result and the exit code alone', () => {
    const { status, stdout } = inShell('snaplab run --games 100 --workers 1 --json --out out 2>/dev/full');
    expect([status, JSON.parse(stdout).summary.games]).toEqual([0, 100]);
  });
});
