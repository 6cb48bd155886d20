/** `snaplab tune`: search a strategy's parameters, then measure the winner on deals that the search never saw. */

import { EXIT, InputError } from '../../base/errors.js';
import { type Entrant, toSpec } from '../../play/entrant.js';
import { totalScore } from '../../play/score.js';
import { type Table, unitSize } from '../../play/table.js';
import { formatParams, formatSpec, parseSpec } from '../../plugins/spec.js';
import { seedKey } from '../../random/keys.js';
import { Random } from '../../random/random.js';
import type { Point } from '../../stats/cma.js';
import { toCsv } from '../../store/csv.js';
import type { LoadOptions } from '../../workers/limits.js';
import { describeStrategy } from '../../workers/preflight.js';
import type { Runner } from '../../workers/runner.js';
import { type CompareResult, playComparison } from '../compare/compare.js';
import { type Checked, DEFAULT_ERROR_RATE, type OptionsOf, readOptions, repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { candidateOptions, resolveCandidate, resolveField, withCandidate } from '../table/candidates.js';
import { placeOf, type Range, resolveRanges, valueAt } from './ranges.js';
import type { TargetResult } from './target.js';
import { tuneToTarget } from './target.js';

/** About twice the usual size of a generation: under noise, averaging over more parents is what makes progress. */
const POPULATION = 16;
/** The winner is the average of the last third of the generations' means, each of which still jitters with the noise. */
const AVERAGED_SHARE = 1 / 3;

export interface TuneOptions extends Omit<OptionsOf<'tune'>, 'target'> {}

/** The comparison is of the winner (A) with the starting point (B), on the fresh deals alone. */
export interface TuneResult extends CompareResult {
  /** The winner, for `--player`. */
  readonly spec: string;
  /** Whether the interval of the difference in score lies above zero. */
  readonly improved: boolean;
  readonly search_games: number;
  readonly params: readonly (Range & { readonly start: number; readonly value: number })[];
}

/** All that decides the result. */
interface Plan {
  /** Its entrant 1 is the starting point. */
  readonly start: Table;
  readonly ranges: readonly Range[];
  readonly generations: number;
  readonly search_games: number;
  readonly check_games: number;
}

async function resolvePlan(options: Checked<'tune'>): Promise<Plan> {
  const table = await resolveField(options, 'tune');
  const specs = options.entrants ?? [];
  if (specs.length !== 1) {
    throw new InputError(`tune takes one --player, not ${specs.length}; its opponents go in --field`);
  }
  const entrant = await resolveCandidate(table, specs[0], options);
  const strategy = await describeStrategy(toSpec(entrant).name, options);
  const { games, generations, checkGames = Math.ceil(games / 4) } = options;
  const roundUp = (games: number, multiple: number): number => Math.ceil(games / multiple) * multiple;
  return {
    start: withCandidate(table, entrant),
    ranges: resolveRanges(strategy.params, options.vary ?? [], strategy.name),
    generations,
    search_games: roundUp(games, generations * POPULATION * unitSize(table)),
    check_games: roundUp(checkGames, unitSize(table)),
  };
}

function entrantAt({ start, ranges }: Plan, point: Point, options: LoadOptions): Promise<Entrant> {
  const spec = toSpec(start.entrants[0]);
  const values = ranges.map((range, i) => [range.key, valueAt(range, point[i])] as const);
  return resolveCandidate(start, { ...spec, params: [...new Map([...spec.params, ...values])] }, options);
}

/** Null where the strategy refuses that combination of values. */
function allowedAt(plan: Plan, point: Point, options: LoadOptions): Promise<Entrant | null> {
  return entrantAt(plan, point, options).catch((error) => {
    if (error?.exitCode === EXIT.badInput) return null;
    throw error;
  });
}

function average(points: readonly Point[]): Point {
  return points[0].map((_, i) => points.reduce((sum, point) => sum + point[i], 0) / points.length);
}

/** Maximises the score that `compare` judges by. The candidates of a generation share its deals, and each generation has new ones. */
async function optimise(runner: Runner, plan: Plan, options: LoadOptions): Promise<Entrant> {
  const { start, ranges, generations } = plan;
  const { Cma } = await import('../../stats/cma.js');
  // A seed of its own leaves the user's seed fresh for the check, which `compare` can then repeat.
  const table = { ...start, seed: `${start.seed}/tune` };
  const random = new Random();
  random.rekey(seedKey(`${table.seed}/candidates`), 0, 0);
  const origin = ranges.map((range) => placeOf(range, Number(start.entrants[0].params[range.key])));
  const cma = new Cma(origin, POPULATION, random);
  const each = plan.search_games / generations / POPULATION;
  const means: Point[] = [];
  for (let from = 0; from < generations * each; from += each) {
    const points = cma.ask();
    const scores = await runner.map(points, async (point) => {
      const entrant = await allowedAt(plan, point, options);
      if (entrant === null) return -1;
      return totalScore(await runner.tally(withCandidate(table, entrant), from, from + each), 1);
    });
    cma.tell(points, scores);
    means.push(cma.mean);
  }
  const best = average(means.slice(-Math.ceil(generations * AVERAGED_SHARE)));
  // Means at the edge of what the strategy allows may lie just past it.
  for (const point of [best, ...means.reverse()]) {
    const entrant = await allowedAt(plan, point, options);
    if (entrant !== null) return entrant;
  }
  return entrantAt(plan, best, options);
}

/** The winner's spec, with a module's path as the user typed it. */
function specToPaste(winner: Entrant, { entrants = [] }: Checked<'tune'>): string {
  const typed = typeof entrants[0] === 'string' ? parseSpec(entrants[0]) : entrants[0];
  return formatSpec({ ...toSpec(winner), name: winner.module === null ? winner.strategy : typed.name });
}

export function tune(given: TuneOptions & { readonly target: string }): Promise<TargetResult>;
export function tune(given: TuneOptions): Promise<TuneResult>;
export function tune(given: OptionsOf<'tune'>): Promise<TuneResult | TargetResult>;
export async function tune(given: OptionsOf<'tune'>): Promise<TuneResult | TargetResult> {
  const options = readOptions('tune', given);
  if (options.target === undefined) return tuneForScore(options);
  if (given.generations !== undefined) throw new InputError('--target has no rounds; leave out --generations');
  return tuneToTarget(options, options.target);
}

async function tuneForScore(options: Checked<'tune'>): Promise<TuneResult> {
  const plan = await resolvePlan(options);
  const { start, ranges, search_games: games, check_games } = plan;
  const [origin] = start.entrants;
  const vary = ranges.map(({ key, low, high }) => `${key}=${low}..${high}`);
  const resolved = { ...candidateOptions(start, [origin]), vary, games, checkGames: check_games };
  const { winner, row } = await runStudy(options, {
    command: repeatCommand('tune', { ...options, ...resolved }),
    definition: plan,
    async play(runner) {
      runner.plan(games + 2 * check_games);
      const best = await optimise(runner, plan, options);
      const test = { sprt: null, alpha: DEFAULT_ERROR_RATE, beta: null };
      const check = await playComparison(runner, withCandidate(start, best), start, check_games, test);
      return { winner: best, row: { improved: (check.score_difference_low ?? 0) > 0, search_games: games, ...check } };
    },
    files: {
      // The file gets the parameters and not the spec, whose path would differ from one machine to the next.
      'tune.csv': ({ winner: { strategy, params }, row }) =>
        toCsv([{ strategy, params: formatParams(Object.entries(params)), ...row }]),
    },
  });
  const params = ranges.map((range) => ({
    ...range,
    start: Number(origin.params[range.key]),
    value: Number(winner.params[range.key]),
  }));
  return { spec: specToPaste(winner, options), ...row, params, a: withCandidate(start, winner), b: start };
}
