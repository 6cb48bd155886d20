import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeReport } from '../../src/base/report-files.js';
import { report } from '../../src/index.js';
import { ROOT, scratch } from '../support/cli.js';

test("removing a report takes all of its files and none of the user's", { tags: ['slow'] }, async () => {
  const folder = scratch();
  cpSync(join(ROOT, 'test/stored/1/snap'), folder, { recursive: true });
  const before = readdirSync(folder);
  await report(folder);
  removeReport(folder);
  expect(readdirSync(folder)).toEqual(before);

  await report(folder);
  for (const name of ['report.html', 'plots/mine.svg']) writeFileSync(join(folder, name), 'mine');
  removeReport(folder);
  expect(readdirSync(folder)).toContain('report.html');
  expect(readdirSync(join(folder, 'plots'))).toEqual(['mine.svg']);
});
