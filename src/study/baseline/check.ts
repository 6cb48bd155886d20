/** `snaplab check`: plays a baseline's experiment again, and says whether anything has moved. */
import { dirname, resolve } from 'node:path';
import { InputError } from '../../base/errors.js';
import type { Value } from '../../base/options.js';
import { quote } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import { type Runner, withRunner } from '../../workers/runner.js';
import { cellTable } from '../experiment/definition.js';
import { resolveExperiment } from '../experiment/resolve.js';
import { type OptionsOf, readOptions } from '../signatures.js';
import { type Difference, firstDifference } from './first-difference.js';
import { type Baseline, type BaselineCell, readBaseline } from './format.js';
import { compareMeasures, type MeasureTest, measure } from './measures.js';
import { fitsTable, recordCell, settingsOf } from './record.js';

export interface CheckOptions extends OptionsOf<'checkBaseline'> {}

export interface Change<Content> {
  readonly before: Content | null;
  readonly after: Content | null;
}

export interface CellCheck {
  /** Counted from 1. */
  readonly cell: number;
  readonly values: Readonly<Record<string, Value>>;
  readonly games: number;
  readonly passed: boolean;
  /** How the table differs from the recorded one. That alone fails nothing. */
  readonly changed_settings: readonly (Change<Value> & { readonly setting: string })[];
  /** Only the exact check finds one. */
  readonly difference: Difference | null;
  /** Exact: every measure that differs at all. Statistical: those that shifted, with p-values that allow for all tests. */
  readonly moved: readonly (Change<number> & { readonly measure: string; readonly p_value?: number })[];
}

export interface CheckResult {
  readonly passed: boolean;
  readonly mode: 'exact' | 'statistical';
  /** Null in an exact check. */
  readonly alpha: number | null;
  readonly tests: number | null;
  readonly cells: readonly CellCheck[];
}

type Findings = Pick<CellCheck, 'difference' | 'moved'>;
type Pair = readonly [recorded: BaselineCell, table: Table];

/** What differs among the keys of `before`. A later snaplab may add keys, which have no past to differ from. */
function changesIn<Content>(
  before: Record<string, Content>,
  after: Record<string, Content>,
): [string, Change<Content>][] {
  return Object.keys(before)
    .filter((key) => before[key] !== after[key])
    .map((key) => [key, { before: before[key], after: after[key] ?? null }]);
}

async function resolveCells(given: string | Baseline, options: CheckOptions): Promise<Pair[]> {
  const { seed } = options;
  const isPath = typeof given === 'string';
  const { experiment, cells } = isPath ? readBaseline(given) : given;
  const where = isPath ? quote(given) : 'the baseline';
  const folder = resolve(isPath ? dirname(given) : '.', experiment.folder);
  const source = { text: experiment.lines.join('\n'), name: `the experiment in ${where}`, folder };
  const definition = await resolveExperiment(source, { ...options, scale: experiment.scale });
  const tables = definition.cells.map((cell) => cellTable(definition, cell));
  const fits = (cell: BaselineCell, i: number): boolean =>
    cell.settings.players === tables[i].players && fitsTable(cell, tables[i]);
  if (cells.length !== tables.length || !cells.every(fits)) {
    throw new InputError(`the cells of ${where} do not fit the experiment in it; restore it, or record it again`);
  }
  return cells.map((cell, i) => [cell, seed === undefined ? tables[i] : { ...tables[i], seed: String(seed) }]);
}

function checkExactly(runner: Runner, pairs: readonly Pair[]): Promise<Findings[]> {
  return runner.map(pairs, async ([before, table]) => {
    const after = await recordCell(runner, table, before);
    const moved = changesIn(before.measures, after.measures).map(([name, change]) => ({ measure: name, ...change }));
    return { difference: firstDifference(table, before, after), moved };
  });
}

function testCells(runner: Runner, pairs: readonly Pair[]): Promise<MeasureTest[][]> {
  return runner.map(pairs, async ([before, table]) =>
    compareMeasures(before, measure(table, await runner.tally(table, 0, before.games))),
  );
}

/** Bonferroni's rule, which holds however the measures and cells depend on each other. */
function shifted(comparisons: readonly MeasureTest[], tests: number, alpha: number): Findings {
  const adjusted = comparisons.map((comparison) => ({ ...comparison, p_value: comparison.p_value * tests }));
  return {
    difference: null,
    moved: adjusted.filter(({ p_value }) => p_value < alpha).sort((a, b) => a.p_value - b.p_value),
  };
}

function resolveAlpha(options: CheckOptions): number | null {
  if (options.statistical) return readOptions('checkBaseline', options).alpha;
  if (options.alpha === undefined) return null;
  throw new InputError('an exact check has no false alarms; add --statistical, or drop --alpha');
}

/** `baseline` is the path of a file, or what `recordBaseline` returned without `out`. */
export async function checkBaseline(baseline: string | Baseline, options: CheckOptions = {}): Promise<CheckResult> {
  const alpha = resolveAlpha(options);
  const pairs = await resolveCells(baseline, options);
  const { findings, tests } = await withRunner(options, async (runner) => {
    for (const [{ games }] of pairs) runner.plan(games);
    if (alpha === null) return { findings: await checkExactly(runner, pairs), tests: null };
    const comparisons = await testCells(runner, pairs);
    const count = comparisons.flat().length;
    return { findings: comparisons.map((cell) => shifted(cell, count, alpha)), tests: count };
  });
  const cells = pairs.map(([{ values, games, settings }, table], i) => ({
    cell: i + 1,
    values,
    games,
    passed: findings[i].difference === null && findings[i].moved.length === 0,
    changed_settings: changesIn(settings, settingsOf(table)).map(([setting, change]) => ({ setting, ...change })),
    ...findings[i],
  }));
  return {
    passed: cells.every(({ passed }) => passed),
    mode: alpha === null ? 'exact' : 'statistical',
    alpha,
    tests,
    cells,
  };
}
