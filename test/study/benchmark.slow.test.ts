/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { benchmark, report } from '../../src/index.ts';
import { ROOT, readCsv, scratch } from '../support/cli.ts';

const STANDINGS = readCsv(join(ROOT, 'results/studies/benchmark/standings.csv'));

/** This also holds each suite's games and opponents as they are. If it fails, add a new version of the suite. */
test.each(STANDINGS)(
  '$label has the standing that is shipped for $suite',
  async ({ label, suite, points }) => {
    const result = await benchmark(label);
    expect([result.suite, result.points]).toEqual([suite, expect.closeTo(points, 8)]);
  },
  300_000,
);

const folder = scratch({
  'peeker.mjs': `export default { name: 'peeker', family: 'exploding-snap', cheats: true, create: () => ({ choose: (view) => view.move(0) }) };`,
});

test('a cheat is marked in the files and in the report', async () => {
  const out = join(folder, 'out');
  const { tables } = await benchmark('./peeker.mjs', { folder, out });
  expect(readCsv(join(out, 'tables.csv')).map(({ players, cheats }) => [players, String(cheats)])).toEqual(
    tables.map(({ players }) => [players, 'true']),
  );
  expect(readFileSync((await report(out)).report, 'utf8')).toMatch(/class="answer"><p>peeker \[cheats\] scores/);
}, 300_000);

test.each([
  ['adult', {}, /only reacts/],
  ['anticipator+adult', {}, /sets the reflexes itself/],
  ['greedy', { suite: 'snap-1' }, /plays exploding-snap/],
])('%s with %j is refused', async (spec, options, message) => {
  await expect(benchmark(spec, options)).rejects.toThrow(message);
});
