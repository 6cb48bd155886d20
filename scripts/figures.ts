/**
 * Ties each figure in the manual to its source, which test/project/figures.yaml names. A test holds the two equal.
 * `npx tsx scripts/figures.ts` writes the figures anew from their sources, to the digits that they have.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseYaml } from 'yaml';
import { grouped } from '../src/base/text.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'results/README.md',
  'results/studies/README.md',
  ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`),
];
/** The pages of measurements. Here a number needs a source even without an interval. */
const MEASURED = ['README.md', 'docs/findings.md', 'docs/performance.md', 'docs/solve.md'];

const NUMBER = String.raw`-?\d+(?:,\d{3})*(?:\.\d+)?`;
/** "12.38% (12.31% to 12.44%)" or "6.47 minutes (6.47 to 6.50)", which may run over the end of a line. */
const ESTIMATE = String.raw`${NUMBER}[%×*]*(?:\s[a-z]+\**)?\s\(${NUMBER}%?\sto\s${NUMBER}%?\)`;
/** A percentage, a size, a number with decimals that is no version, or a number that fills a cell after the first. */
const BARE = String.raw`(?<![\w.])(?!95%)(?:${NUMBER}(?:%|(?=\sMB))|\d+\.\d+(?!\.?\d))|(?<=[^\n]\| +)${NUMBER}(?= +\|)`;
/** Code, and the address of a link. */
const NOT_PROSE = /```.*?```|`[^`]*`|\]\([^)]*\)/gs;

/** By page, and by the words around a figure: its source, or several whose sum it is. */
export type Sources = Record<string, Record<string, string | string[]>>;

export function readSources(): Sources {
  return parseYaml(read('test/project/figures.yaml'));
}

interface Figure {
  readonly text: string;
  readonly at: number;
  /** Its paragraph, or its place in a table, with # in its place and ... for any other figure. */
  readonly context: string;
}

/** "first cell of the row above > | labels of the row | head of the column | cell", for the cell that is marked. */
function placeInTable(lines: readonly string[]): string {
  const rows = lines.map((line) => line.split('|').slice(1));
  const row = lines.findIndex((line) => line.includes('\0'));
  const column = rows[row].findIndex((cell) => cell.includes('\0'));
  const labels = rows[row].slice(0, column).filter((cell) => cell.trim() !== '' && !cell.includes('...'));
  return [`${rows[row - 1]?.[0]} > `, ...labels, rows[0][column], rows[row][column]].join('|');
}

function findFigures(page: string, text: string): Figure[] {
  const prose = text.replace(NOT_PROSE, (code) => code.replace(/\d/g, 'x'));
  const found = [...prose.matchAll(new RegExp(MEASURED.includes(page) ? `${ESTIMATE}|${BARE}` : ESTIMATE, 'g'))];
  const ends = [0, ...found.map((figure) => figure.index + figure[0].length)];
  const between = ends.map((end, i) => text.slice(end, found[i]?.index));
  return found.map((figure, i) => {
    const [before, after] = [between.slice(0, i + 1).join('...'), between.slice(i + 1).join('...')];
    const lines = `${before.split('\n\n').at(-1)}\0${after.split('\n\n', 1)}`.split('\n');
    const words = lines[0].startsWith('|') ? placeInTable(lines) : lines.join(' ');
    const context = words.replace(/\]\([^)]*\)|[[*`#]/g, '').replace('\0', '#');
    return { text: figure[0], at: figure.index, context: context.replace(/\s+/g, ' ') };
  });
}

function only<Item>(items: readonly Item[], what: string): Item {
  if (items.length !== 1) throw new Error(`there are ${items.length} ${what}, and not one`);
  return items[0];
}

const numbersIn = (text: string): number[] =>
  (text.match(new RegExp(NUMBER, 'g')) ?? []).map((number) => Number(number.replaceAll(',', '')));

const studies = new Map<string, Record<string, string>[]>();

/** `row` is as in "game=snap; players=2". The column is followed by the ends of its interval. */
function readStudy(file: string, row: string, column: string): number[] {
  const rows: Record<string, string>[] =
    studies.get(file) ?? parseCsv(read(`results/studies/${file}`), { columns: true });
  studies.set(file, rows);
  const wanted = row
    .split('; ')
    .filter(Boolean)
    .map((pair) => pair.split(/=(.*)/));
  const fitting = rows.filter((one) => wanted.every(([name, value]) => one[name] === value));
  const cells = only(fitting, 'such rows');
  return ['', '_low', '_high'].map((end) => Number.parseFloat(cells[column + end]));
}

/** `row` is the label of a line, or "heading > label". `column` counts the figures on that line from 1. */
function readBenchmark(file: string, row: string, column: string): number[] {
  const [label, heading] = row.split(' > ').reverse();
  const paragraphs = read(`results/benchmarks/${file}`).split('\n\n');
  const lines = (heading ? (paragraphs.find((text) => text.startsWith(heading)) ?? '') : paragraphs.join('\n')).split(
    '\n',
  );
  const line = only(
    lines.filter((text) => text.trim().split(/ {2,}/).includes(label)),
    'such lines',
  );
  return numbersIn(line.replace(label, '').match(new RegExp(`${ESTIMATE}|${NUMBER}`, 'g'))?.[Number(column) - 1] ?? '');
}

/** A figure as its sources give it, to the digits that it has. */
function remake(text: string, sources: readonly string[]): string {
  const parts = sources.map((source) => {
    const [file, row, column, factor = '1'] = source.split('|').map((part) => part.trim());
    const isStudy = file.endsWith('.csv');
    const scale = Number(factor) * (isStudy && /%|point/.test(text) ? 100 : 1);
    return (isStudy ? readStudy : readBenchmark)(file, row, column).map((number) => number * scale);
  });
  let at = 0;
  return text.replace(new RegExp(NUMBER, 'g'), (shown) => {
    const value = parts.reduce((sum, numbers) => sum + numbers[at], 0);
    at++;
    if (Number.isNaN(value)) throw new Error('there is no such column');
    const decimals = shown.split('.')[1]?.length ?? 0;
    // A half may have been rounded either way.
    if (Math.abs(value - numbersIn(shown)[0]) <= 0.5001 * 10 ** -decimals) return shown;
    return value.toFixed(decimals).replace(/\d+/, (whole) => grouped(BigInt(whole)));
  });
}

/** A page with its figures as their sources give them. `faults` are what that cannot mend, and `stale` what it did. */
export function checkFigures(page: string, text: string, { [page]: sources = {} }: Sources) {
  const figures = findFigures(page, text);
  const [faults, stale]: string[][] = [[], []];
  const attempt = (subject: string, step: () => void): void => {
    try {
      step();
    } catch (error) {
      faults.push(`${page}: ${subject}: ${(error as Error).message}`);
    }
  };
  let remade = text;
  for (const { text: shown, at, context } of figures.toReversed()) {
    attempt(`${shown} in "${/.{0,60}#.{0,30}/.exec(context)}"`, () => {
      const named = Object.entries(sources).filter(([words]) => context.includes(words));
      const [, source] = only(named, 'sources in test/project/figures.yaml');
      const right = source === 'not measured' ? shown : remake(shown, [source].flat());
      if (right !== shown) stale.push(`${page}: ${shown} should be ${right}, by ${source}`);
      remade = remade.slice(0, at) + right + remade.slice(at + shown.length);
    });
  }
  for (const words of Object.keys(sources)) {
    const fitting = figures.filter(({ context }) => words.includes('#') && context.includes(words));
    attempt(`"${words}" in test/project/figures.yaml`, () => only(fitting, 'such figures'));
  }
  return { remade, faults, stale };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const page of PAGES) {
    const { remade, faults, stale } = checkFigures(page, read(page), readSources());
    if (stale.length > 0) writeFileSync(join(ROOT, page), remade);
    for (const line of [...stale, ...faults]) console.log(line);
    if (faults.length > 0) process.exitCode = 1;
  }
}
