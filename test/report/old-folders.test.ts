/** @module-tag slow */
/** The reports of folders from before 0.3.0, which have no result.json. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { report } from '../../src/index.ts';
import { ROOT, readCsv, scratch } from '../support/cli.ts';

const stored = (...names) => join(ROOT, 'test/stored', ...names);

/** The text of the page of a stored folder, or of a copy in which the file `path` is changed. */
async function pageOf(path, edit) {
  const [release, name, file] = path.split('/');
  const folder = scratch();
  cpSync(stored(release, name), folder, { recursive: true });
  if (edit) writeFileSync(join(folder, file), edit(readFileSync(join(folder, file), 'utf8')));
  const { document } = parseHTML(readFileSync((await report(folder, { force: true })).report, 'utf8'));
  return document.body.textContent;
}

test.each([
  ['1/snap/wins.csv', 'win_rate'],
  ['1/module/seats.csv', 'win_rate'],
  ['1/experiment/results.csv', 'seat_1_win_rate'],
  ['1/tournament/pairs.csv', 'win_share'],
  ['0.2.0/speed-snap/wins.csv', 'win_rate'],
  ['0.2.0/experiment/results.csv', 'entrant_1_win_rate'],
  ['0.2.0/tournament/ranking.csv', 'win_rate'],
  ['0.2.0/compare/compare.csv', 'win_rate_b'],
])('the page has the first figure of %s', async (path, column) => {
  const [row] = readCsv(stored(path));
  const page = await pageOf(path);
  const shown = Array.from(page.matchAll(/([\d.]+)% ([\d.]+)% to ([\d.]+)%/g), ([, , low, high]) => [+low, +high]);
  expect(shown).toContainEqual(['low', 'high'].map((end) => expect.closeTo(100 * row[`${column}_${end}`], 0)));
  expect(page).not.toMatch(/NaN|undefined|null/);
});

test.each([
  ['0.2.0/compare', /Its scores and its verdict are left out/],
  ['0.2.0/diff', /kept no scores/],
  ['0.2.0/rules-file', /kept no scores/],
  ['1/tournament', /hold one at a time/],
])('%s names nobody as better', async (name, reason) => {
  const page = await pageOf(name);
  expect(page).toMatch(reason);
  expect(page).not.toMatch(/is better than|undecided|best score|won most|Score of|ranks first/);
});

test('a comparison of 0.1.0, which has no columns of scores, gets no verdict', async () => {
  const cut = (line) => line.split(',').slice(0, 29).join();
  const page = await pageOf('0.2.0/compare/compare.csv', (text) => text.split('\r\n').map(cut).join('\r\n'));
  expect(page).toContain('judged these games by win rate');
  expect(page).not.toContain('Verdict');
});

test('an upper bound that was stored in spite of rare stalls is not shown', async () => {
  const [cell, ...others] = readCsv(stored('0.2.0/experiment/results.csv'));
  const rows = [Object.keys(cell), ...[{ ...cell, interval_warning: 'rare-stalls' }, ...others].map(Object.values)];
  const page = await pageOf('0.2.0/experiment/results.csv', () => rows.join('\n'));
  expect(page).toContain('a game can stall');
  expect(page).toContain(`${cell.turns_mean_low.toFixed(1)} to ?`);
});

describe('files that a spreadsheet saved again', () => {
  const rows = (change) => (text) => {
    const [header, ...lines] = text.trim().split('\r\n');
    return [header, ...change(lines)].join('\n');
  };
  test.each([
    ['semicolons and decimal commas', 'experiment/results', (text) => text.replaceAll(',', ';').replaceAll('.', ',')],
    ['UTF-16 and tabs', 'diff/diff', (text) => Buffer.from(`\ufeff${text.replaceAll(',', '\t')}`, 'utf16le')],
    ['a title, capitals and empty rows', 'experiment/results', (text) => `My run\n\n${text.toUpperCase()},,,,,\n`],
    ['rows of dashes', 'experiment/lengths', rows((lines) => [',-,-', ...lines])],
    ['sorted rows', 'experiment/lengths', rows((lines) => lines.reverse())],
    ['sorted cells', 'experiment/results', rows((lines) => lines.reverse())],
    ['sorted pairs', 'tournament/pairs', rows((lines) => lines.reverse())],
    ['grouped thousands', 'tournament/ranking', (text) => text.replace('1028.856655', '"1,028.856655"')],
    ['percentages', 'compare/compare', (text) => text.replace(/\b0\.(\d\d)(\d*)/g, '$1.$2%')],
  ])('%s give the same page', async (_, file, edit) => {
    expect(await pageOf(`0.2.0/${file}.csv`, edit)).toBe(await pageOf(`0.2.0/${file}.csv`));
  });

  test.each([
    ['lost rows', 'experiment/lengths', rows((lines) => lines.slice(0, -1)), /not hold all the finished games/],
    ['a lost player', 'tournament/ranking', rows((lines) => lines.slice(1)), /should have 3 rows/],
    ['a row of totals', 'tournament/ranking', (text) => `${text}Total,,,4000\r\n`, /a row such as a total was added/],
    ['a stranger', 'tournament/pairs', (text) => text.replace('adult,', 'other,'), /is not a player in run.json/],
    ['rounded rates', 'compare/compare', (text) => text.replace(/(0\.\d\d)\d+/g, '$1'), /rounded or edited/],
    ['a lost column', 'compare/compare', (text) => text.replace('win_rate_a_low', 'x'), /no column "win_rate_a_low"/],
    ['text for a number', 'diff/diff', (text) => text.replace(/-9\.\d+/, '#VALUE!'), /"#VALUE!".*line 2.*not a number/],
    ['another run', 'experiment/results', (text) => text.replace(',2,40,', ',2,42,'), /does not agree with run.json/],
    ['an empty file', 'diff/diff', () => '', /not a whole CSV table/],
  ])('%s: refused', async (_, file, edit, message) => {
    await expect(pageOf(`0.2.0/${file}.csv`, edit)).rejects.toThrow(message);
  });
});
