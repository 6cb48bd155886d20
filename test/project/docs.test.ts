import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFigures, PAGES, read, readSources } from '../../scripts/figures.ts';
import { optionsDoc } from '../../scripts/options-doc.ts';
import { experimentSchema } from '../../scripts/schema.ts';
import { ROOT } from '../support/cli.ts';

const proseOf = (page) => read(page).replace(/```.*?```/gs, '');

test('the generated files are up to date; if not, run `npm run docs`', async () => {
  expect(read('docs/options.md')).toBe(await optionsDoc());
  expect(JSON.parse(read('schema/experiment.schema.json'))).toEqual(JSON.parse(JSON.stringify(experimentSchema())));
});

test('every link leads to a file and a heading, and the README lists every page', () => {
  const anchorsOf = (page) =>
    (proseOf(page).match(/^#+ .*/gm) ?? []).map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g), ([, path, anchor]) => ({
      page,
      anchor,
      target: path === '' ? page : join(dirname(page), path),
    })),
  );
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
  const listed = links.filter(({ page }) => page === 'README.md').map(({ target }) => target);
  expect(listed).toEqual(expect.arrayContaining(PAGES.filter((page) => page.startsWith('docs/'))));
});

describe('figures', () => {
  const sources = readSources();
  const problemsOf = (page, text) => {
    const { faults, stale } = checkFigures(page, text, sources);
    return [...faults, ...stale];
  };

  test('each is as its own source gives it; after remaking results, run `npx tsx scripts/figures.ts`', () => {
    expect(PAGES).toEqual(expect.arrayContaining(Object.keys(sources)));
    expect(PAGES.flatMap((page) => problemsOf(page, read(page)))).toEqual([]);
  });

  const page = 'docs/findings.md';
  const text = read(page);
  const [, first, second] = /^\| 2 +\| (.*?) +\| (.*?) +\|/m.exec(text);
  const swap = (a, b) =>
    text
      .split(a)
      .map((part) => part.replaceAll(b, a))
      .join(b);

  test.each([
    [
      'a wrong digit',
      text.replace(
        first,
        first.replace(/\d(?=%\))/, (digit) => (+digit + 2) % 10),
      ),
      /should be/,
    ],
    ['two swapped figures', swap(first, second), /should be/],
    ['two swapped rows', swap('| 2       |', '| 4       |'), /should be/],
    ['two swapped columns', swap('| 100 ms slower', '| 300 ms slower'), /should be/],
    ['a true figure in a new place', `${text}\nChildren win ${first} of games.\n`, /0 sources/],
    ['a new figure without an interval', `${text}\nChildren win 12% of games.\n`, /0 sources/],
    ['a source whose figure has gone', text.replace(second, 'many'), /0 such figures/],
  ])('%s is found', (_, edited, problem) => {
    expect(problemsOf(page, edited).join('\n')).toMatch(problem);
  });

  test('a stale one is written anew', () => {
    expect(checkFigures(page, text.replace(second, '1.00% (0.00% to 2.00%)'), sources).remade).toBe(text);
  });
});
