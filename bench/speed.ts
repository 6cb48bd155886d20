/**
 * `npm run bench [-- --against CHECKOUT] [--only NAME]… [--rounds N]` measures this checkout, and another built one
 * beside it. The two take turns, and the benchmark fails unless they did the same work.
 */
import { deepStrictEqual } from 'node:assert';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { MAIN_GROUPS, OTHER_GROUPS } from './groups.js';
import { type Group, ROOT, type Row } from './measure.js';

/** By checkout, and then by round. */
type Figures = number[][];

function describe(values: readonly number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  const decimals = median >= 50 ? 0 : 2;
  const [middle, least, most] = [median, sorted[0], sorted[sorted.length - 1]].map((value) =>
    value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
  );
  return values.length > 1 ? `${middle} (${least} to ${most})` : middle;
}

function printLine(name: string, cells: readonly string[]): void {
  console.log([name.padEnd(44), ...cells.map((cell) => cell.padEnd(34))].join('  ').trimEnd());
}

function printFigures(name: string, figures: Figures): void {
  const [ours, theirs] = figures;
  const ratios = theirs ? [ours.map((value, round) => value / theirs[round])] : [];
  printLine(name, [...figures, ...ratios].map(describe));
}

async function measureRow(row: Row, checkouts: readonly string[], rounds: number): Promise<Map<string, Figures>> {
  const lines = new Map<string, Figures>();
  for (let round = 0; round < rounds; round++) {
    const works: unknown[] = [];
    for (const [side, checkout] of checkouts.entries()) {
      const { figures, work } = await row.measure(checkout, round);
      works.push(work);
      deepStrictEqual(work, works[0], `${row.name}: the checkouts did not do the same work`);
      for (const [part, value] of typeof figures === 'number' ? [['', figures] as const] : Object.entries(figures)) {
        const name = part === '' ? row.name : `${row.name}: ${part}`;
        const line = lines.get(name) ?? checkouts.map((): number[] => []);
        line[side].push(value);
        lines.set(name, line);
      }
    }
  }
  return lines;
}

async function measureGroup(group: Group, rows: readonly Row[], checkouts: readonly string[], rounds: number) {
  const all: Figures[] = [];
  for (const row of rows) {
    for (const [name, figures] of await measureRow(row, checkouts, rounds)) {
      printFigures(name, figures);
      all.push(figures);
    }
  }
  if (!group.hasMean || rows.length < group.rows.length) return;
  const meanAt = (side: number, round: number): number =>
    all.reduce((product, figures) => product * figures[side][round], 1) ** (1 / all.length);
  printFigures(
    'geometric mean',
    all[0].map((values, side) => values.map((_, round) => meanAt(side, round))),
  );
}

const GROUPS = { ...MAIN_GROUPS, ...OTHER_GROUPS };
const program: Command = new Command('npm run bench --')
  .option('--against <folder>', 'another built checkout, to measure beside this one')
  .option('--only <names...>', `groups (${Object.keys(GROUPS).join(', ')}), or parts of rows' names`)
  .option('--rounds <count>', 'how often each row is measured; 3 for most')
  .parse();
const {
  against,
  only = Object.keys(MAIN_GROUPS),
  rounds,
} = program.opts<{ against?: string; only?: string[]; rounds?: string }>();

const picks = (text: string, name: string, row: Row): boolean =>
  Object.hasOwn(GROUPS, text) ? text === name : row.name.includes(text);
for (const text of only) {
  const isKnown = Object.entries(GROUPS).some(([name, { rows }]) => rows.some((row) => picks(text, name, row)));
  if (!isKnown) program.error(`"${text}" names no group and no row; bench/groups.ts has them`);
}
if (rounds !== undefined && !/^[1-9]\d*$/.test(rounds)) program.error('--rounds must be a whole number from 1 up');
// npm runs scripts in the project's folder, and says in INIT_CWD where it was started.
const checkouts = against === undefined ? [ROOT] : [ROOT, resolve(process.env.INIT_CWD ?? '.', against)];
for (const checkout of checkouts) {
  if (!existsSync(join(checkout, 'dist/cli.js'))) program.error(`${checkout} has no dist/cli.js; run npm ci there`);
}

console.log(`${cpus().length} x ${cpus()[0].model.trim()}, Node ${process.version}; median (range)`);
for (const [name, group] of Object.entries(GROUPS)) {
  const rows = group.rows.filter((row) => only.some((text) => picks(text, name, row)));
  if (rows.length === 0) continue;
  console.log(`\n${group.title}`);
  if (against !== undefined) printLine('', ['this checkout', 'the other', 'this over the other']);
  await measureGroup(group, rows, checkouts, Number(rounds ?? group.rounds ?? 3));
}
