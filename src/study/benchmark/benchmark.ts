/** `snaplab benchmark`: one score for a strategy, on a fixed suite. */

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { InputError } from '../../base/errors.js';
import { packageFile } from '../../base/package.js';
import { quote } from '../../base/text.js';
import { toSpec } from '../../play/entrant.js';
import { scoreIn } from '../../play/score.js';
import type { Table } from '../../play/table.js';
import { countOf } from '../../play/tally.js';
import type { Spec } from '../../plugins/spec.js';
import { formatSpec, parseSpec } from '../../plugins/spec.js';
import type { Columns } from '../../results/results.js';
import { columns, estimateIn, rateIn } from '../../results/results.js';
import type { Estimate } from '../../stats/intervals.js';
import { scaled } from '../../stats/intervals.js';
import { toCsv } from '../../store/csv.js';
import { formatResult, RESULT_FILE } from '../../store/result-file.js';
import type { LoadOptions } from '../../workers/limits.js';
import { describeStrategy } from '../../workers/preflight.js';
import type { Checked, OptionsOf } from '../signatures.js';
import { readOptions, repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { resolveCandidate, withCandidate } from '../table/candidates.js';
import { resolveTable } from '../table/resolve-table.js';
import type { SuiteTable } from './suites.js';
import { SUITES } from './suites.js';

export interface BenchmarkOptions extends OptionsOf<'benchmark'> {}

/** `points` is the score as a percentage of an even share, so 100 means as good as the field. */
export interface BenchmarkTableRow extends SuiteTable, Columns<'points' | 'score' | 'win_rate'> {
  readonly games: number;
  readonly capped: number;
}

/** `points` is the mean over the tables. */
export interface Standing extends Columns<'points'> {
  readonly suite: string;
  readonly label: string;
  readonly cheats: boolean;
}

export interface BenchmarkResult extends Standing {
  readonly tables: readonly BenchmarkTableRow[];
  /** Those of the built-in strategies, as shipped. */
  readonly standings: readonly Standing[];
}

/** Each table has a seed of its own, so that their errors are independent. */
async function resolveSuite(name: string, given: Spec, options: LoadOptions): Promise<Table[]> {
  const { tables, maxTurns, reflexes } = SUITES[name];
  const seated: Table[] = [];
  for (const [at, { game, players, field }] of tables.entries()) {
    const table = await resolveTable({ game, players, entrants: [field], maxTurns, seed: `${name}/${at + 1}` });
    const own = await resolveCandidate(table, given, options);
    if (reflexes === undefined) {
      seated.push(withCandidate(table, own));
      continue;
    }
    if (given.partner !== undefined)
      throw new InputError(`${name} sets the reflexes itself; leave out the "+" and what follows it`);
    if (!own.guesses) {
      throw new InputError(
        `${quote(own.label)} only reacts, and ${name} gives everybody the same reflexes; give it a "guess", or try its reflexes with "snaplab compare"`,
      );
    }
    const spec = { ...given, label: own.label, partner: parseSpec(reflexes) };
    seated.push(withCandidate(table, await resolveCandidate(table, spec, options)));
  }
  return seated;
}

/** The first suite that the strategy can play. */
async function pickSuite(spec: Spec, options: Checked<'benchmark'>): Promise<[name: string, tables: Table[]]> {
  const { families } = await describeStrategy(spec.name, options);
  const fitting = Object.keys(SUITES).filter((name) =>
    families.some((family) => (family === 'snap') === (SUITES[name].reflexes !== undefined)),
  );
  const failures: unknown[] = [];
  for (const name of options.suite ? [options.suite] : fitting) {
    try {
      return [name, await resolveSuite(name, spec, options)];
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}

function averagePoints(rows: readonly BenchmarkTableRow[]): Estimate {
  const points = rows.map((row) => estimateIn(row, 'points'));
  const value = points.reduce((sum, one) => sum + Number(one.value), 0) / rows.length;
  const reach = (end: 'low' | 'high'): number =>
    Math.hypot(...points.map((one) => Number(one[end]) - Number(one.value))) / rows.length;
  return { value, low: value - reach('low'), high: value + reach('high') };
}

function readStandings(suite: string): Standing[] {
  const cast = (cell: string): unknown => (/^(?:[\d.]+|true|false)$/.test(cell) ? JSON.parse(cell) : cell);
  const all = parse<Standing>(readFileSync(packageFile('results/studies/benchmark/standings.csv')), {
    columns: true,
    cast,
  });
  return all.filter((row) => row.suite === suite);
}

export async function benchmark(strategy: string | Spec, given: BenchmarkOptions = {}): Promise<BenchmarkResult> {
  const options = readOptions('benchmark', given);
  const spec = typeof strategy === 'string' ? parseSpec(strategy) : strategy;
  const [suite, tables] = await pickSuite(spec, options);
  const { games } = SUITES[suite];
  const [entrant] = tables[0].entrants;
  const standing = ({ tables: _, standings: __, ...own }: BenchmarkResult): Standing => own;
  return runStudy<BenchmarkResult>(options, {
    command: repeatCommand('benchmark', { ...options, suite }, formatSpec({ ...toSpec(entrant), partner: undefined })),
    definition: { suite, start: tables[0] },
    async play(runner) {
      runner.expectCaps();
      runner.plan(games * tables.length);
      const rows = await runner.map(tables, async (table, at) => {
        const tally = await runner.tally(table, 0, games);
        const score = scoreIn(tally, 1);
        return {
          ...SUITES[suite].tables[at],
          games,
          ...columns('points', scaled(score, 100 * table.players)),
          ...columns('score', score),
          ...columns('win_rate', rateIn(tally, 'entrant:1')),
          capped: countOf(tally, 'outcome:capped'),
        };
      });
      const points = columns('points', averagePoints(rows));
      return {
        suite,
        label: entrant.label,
        cheats: entrant.traits.cheats,
        ...points,
        tables: rows,
        standings: readStandings(suite),
      };
    },
    files: {
      'benchmark.csv': (found) => toCsv([standing(found)]),
      'tables.csv': ({ label, cheats, tables: rows }) => toCsv(rows.map((row) => ({ suite, label, cheats, ...row }))),
      'standings.csv': ({ standings }) => toCsv(standings),
      [RESULT_FILE]: formatResult,
    },
  });
}
