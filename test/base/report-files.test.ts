import { appendFileSync, cpSync, readdirSync, writeFileSync } from 'node:fs';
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
  writeFileSync(join(folder, 'plots/mine.svg'), 'mine');
  for (const type of ['svg', 'csv'])
    cpSync(join(folder, `plots/still-going.${type}`), join(folder, `plots/copy.${type}`));
  for (const name of ['report.html', 'plots/wins-by-seat.svg']) appendFileSync(join(folder, name), '<!-- mine -->');
  await expect(report(folder)).rejects.toThrow(/report.html" and 1 more file, edited/);
  removeReport(folder);
  expect(readdirSync(folder)).toContain('report.html');
  expect(readdirSync(join(folder, 'plots'))).toEqual(['copy.csv', 'copy.svg', 'mine.svg', 'wins-by-seat.svg']);
});
