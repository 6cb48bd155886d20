import { expect, test } from 'vitest';
import { formatProgress } from '../../src/cli/progress.js';
import { scratch, snaplab } from '../support/cli.js';
import { BAR, describeInTerminal, runInTerminal } from '../support/terminal.js';

test.each([
  [80, '[=====---------------] 25%  250,000 games  4,000/s  3m08s left'],
  [50, '[=----] 25%  250,000 games  4,000/s  3m08s left'],
  [40, '[=====--------------] 25%  3m08s left'],
  [20, '[===--------] 25%'],
  [10, '25%'],
  [4, ''],
])('the bar in %i columns', (columns, line) => {
  expect(formatProgress(250_000, 1e6, 4000, columns)).toBe(line);
});

test('the bar leaves room for "^C" at every width, and shows slow and unknown rates', () => {
  for (let columns = 3; columns <= 120; columns++) {
    expect(formatProgress(999e9, 1e12, 123e6, columns).length).toBeLessThanOrEqual(columns - 3);
  }
  expect(formatProgress(0, 2000, 0.25, 80)).toContain('0 games  0.25/s  2h13m left');
  expect(formatProgress(0, 0, 0, 80)).toContain('0%  0 games  ?/s  ? left');
});

describeInTerminal('in a terminal', () => {
  test('a run shows a bar, and leaves on the screen just what a pipe gets', async () => {
    const args = ['run', '--games', 1000, '--workers', 1];
    const { status, output, screen } = await runInTerminal(args, { cwd: scratch() });
    const piped = snaplab(args);
    expect(output).toMatch(BAR);
    expect({ status, screen }).toEqual({ status: 0, screen: piped.stdout });
    expect(piped.stderr).toBe('');
  });
});
