import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeReport } from '../../src/base/report-files.js';
import { report } from '../../src/index.js';
import { contentsOf, ROOT, scratch } from '../support/cli.js';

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

test('a report of 0.2.0, which may have been edited, is moved aside whole', { tags: ['slow'] }, async () => {
  const [folder, stored] = [scratch(), join(ROOT, 'test/stored/0.2.0/rules-file')];
  cpSync(stored, folder, { recursive: true });
  expect((await report(folder)).warnings.at(-1)).toContain('old-report');
  expect(contentsOf(join(folder, 'old-report/plots'))).toEqual(contentsOf(join(stored, 'plots')));
  expect(readFileSync(join(folder, 'old-report/report.html'))).toEqual(readFileSync(join(stored, 'report.html')));
});
