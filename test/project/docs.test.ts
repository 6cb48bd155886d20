import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { optionsDoc } from '../../scripts/options-doc.ts';
import { experimentSchema } from '../../scripts/schema.ts';
import { ROOT, readCsv } from '../support/cli.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));
const proseOf = (page) => read(page).replace(/```.*?```/gs, '');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'results/README.md',
  'results/studies/README.md',
  ...filesIn('docs', '.md'),
];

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
  expect(listed).toEqual(expect.arrayContaining(filesIn('docs', '.md')));
});

test('every figure with an interval or a range comes from a file in results/', () => {
  const estimates = filesIn('results/studies', '.csv')
    .flatMap((file) => readCsv(join(ROOT, file)))
    .flatMap((row) =>
      Object.keys(row)
        .filter((key) => `${key}_low` in row)
        .map((key) => ['', '_low', '_high'].map((end) => row[key + end])),
    );
  const benchmarks = filesIn('results/benchmarks', '.txt').map(read).join('\n');
  const N = String.raw`(-?[\d,]+(?:\.\d+)?)`;
  const figure = new RegExp(String.raw`${N}(%| points?| [a-z]+)? \(${N}%? to ${N}%?\)`, 'g');
  const isKnown = ([, value, unit = '', low, high]) => {
    const end = unit === '%' ? '%' : '';
    if (new RegExp(String.raw`\s${value}${end}\s+\(?${low}${end} to ${high}${end}`).test(benchmarks)) return true;
    const scale = /%|point/.test(unit) ? 100 : 1;
    const roundsTo = (number, text) =>
      Math.abs(number * scale - Number(text.replaceAll(',', ''))) <= 0.5001 * 10 ** -(text.split('.')[1]?.length ?? 0);
    return estimates.some((numbers) => [value, low, high].every((text, i) => roundsTo(numbers[i], text)));
  };
  const figures = PAGES.flatMap((page) => [
    ...proseOf(page).replace(/\s+/g, ' ').replaceAll('**', '').matchAll(figure),
  ]);
  expect(figures.length).toBeGreaterThan(100);
  expect(figures.filter((found) => !isKnown(found)).map(([text]) => text)).toEqual([]);
});
