/** `snaplab tune --target`: find the value of one setting that gives a wanted result, then check it on fresh deals. */

import { EXIT, InputError } from '../../base/errors.js';
import { findName, pickName } from '../../base/names.js';
import { parseNumber } from '../../base/numbers.js';
import { quote } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import { optionsOf, tableFlags } from '../../play/table.js';
import type { Tally } from '../../play/tally.js';
import { countOf } from '../../play/tally.js';
import { summariseGame } from '../../plugins/load-game.js';
import type { Spec } from '../../plugins/spec.js';
import { parseSpec } from '../../plugins/spec.js';
import type { Columns } from '../../results/results.js';
import { columns, computeResults, estimateIn } from '../../results/results.js';
import type { Estimate } from '../../stats/intervals.js';
import { toCsv } from '../../store/csv.js';
import { openAndResolveGame } from '../../workers/open-game.js';
import type { Runner } from '../../workers/runner.js';
import type { Checked } from '../signatures.js';
import { repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { candidateOptions } from '../table/candidates.js';
import { resolveTable, wholeUnits } from '../table/resolve-table.js';
import type { Knob } from './knob.js';
import { resolveKnob } from './knob.js';
import { placeOf, valueAt } from './ranges.js';

/** The range is first scanned at so many points, with this share of the games. The rest go to halving one stretch of it. */
const SCAN = { points: 9, share: 0.25 };
const HALVINGS = 8;
/** A result counts as on target if it comes within this share of the target. For an even game of two, that is one point. */
const TOLERANCE = 0.02;

const RATES = ['score', 'win_rate', 'endless_rate'];
const LENGTHS = ['turns', 'minutes'].flatMap((unit) => ['mean', 'median', 'p90'].map((name) => `${unit}_${name}`));

interface Target {
  /** `score` and `win_rate` are those of entrant 1. The others are columns of summary.csv. */
  readonly measure: string;
  readonly target: number;
}

/** `found` is the measure at `value`, on fresh deals. */
export interface TargetResult extends Target, Columns<'found'> {
  readonly setting: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly reached: boolean;
  /** Whether the setting takes only whole numbers. */
  readonly is_whole: boolean;
  /** Whether some values fell short of the target and others passed it. */
  readonly in_range: boolean;
  readonly search_games: number;
  readonly check_games: number;
  readonly capped: number;
  readonly table: Table;
  /** The flags with which `run` plays that table. */
  readonly flags: readonly string[];
}

export function isRate(measure: string): boolean {
  return RATES.includes(measure);
}

function parseTarget(text: string, table: Table): Target {
  if (findName(text, ['even']) !== undefined) return { measure: 'score', target: 1 / table.players };
  const [, name, number, percent] = /^([^=]*)=(.*?)(%?)$/s.exec(text.trim()) ?? [];
  if (name === undefined) {
    throw new InputError(`--target must be "even" or MEASURE=VALUE, such as minutes_median=8, not ${quote(text)}`);
  }
  const measure = pickName(name.trim(), [...RATES, ...LENGTHS], 'measure');
  if (measure.startsWith('minutes') && summariseGame(table).turnMs === undefined) {
    throw new InputError(
      `${table.game} has no turnMs, and so no minutes; aim at ${measure.replace('minutes', 'turns')}`,
    );
  }
  if (percent && !isRate(measure)) throw new InputError(`${measure} is no share; leave out the %`);
  const most = isRate(measure) ? (percent ? 100 : 1) : Infinity;
  const what = `the target for ${measure}${most === 1 ? ', without a %,' : ''}`;
  return { measure, target: parseNumber(number, what, 0, most) / (percent ? 100 : 1) };
}

function estimateOf(measure: string, table: Table, tally: Tally): Estimate {
  const { summary, wins } = computeResults(table, tally);
  return estimateIn({ ...summary, ...wins[0] } as object as Columns<string>, measure);
}

interface Trial {
  readonly value: number;
  /** The measure less the target. It is NaN where the value is refused, or no game finished. */
  readonly gap: number;
}

function nearest(trials: readonly Trial[]): Trial {
  return trials.reduce((best, trial) => (Math.abs(trial.gap) < Math.abs(best.gap) ? trial : best));
}

/** All values are tried on the same deals, and on none of the user's seed. */
async function findValue(
  runner: Runner,
  knob: Knob,
  { measure, target }: Target,
  games: number,
): Promise<{ value: number; isInRange: boolean }> {
  const refusals: unknown[] = [];
  const attempt = async (value: number, count: number): Promise<Trial> => {
    const table = await knob.tableAt(value).catch((error) => {
      if (error?.exitCode !== EXIT.badInput) throw error;
      refusals.push(error);
    });
    if (table === undefined) return { value, gap: NaN };
    const tally = await runner.tally({ ...table, seed: `${table.seed}/tune` }, 0, wholeUnits(table, count));
    return { value, gap: (estimateOf(measure, table, tally).value ?? NaN) - target };
  };
  const { range } = knob;
  const values = new Set(Array.from({ length: SCAN.points }, (_, i) => valueAt(range, i / (SCAN.points - 1))));
  const scanned = await runner.map([...values], (value) => attempt(value, (games * SCAN.share) / values.size));
  const trials = scanned.filter(({ gap }) => !Number.isNaN(gap));
  if (trials.length === 0)
    throw refusals[0] ?? new InputError(`no game finished, so there is no ${measure}; change the table`);
  const crossing = trials.findIndex(({ gap }, i) => gap * trials[i + 1]?.gap <= 0);
  if (crossing < 0) return { value: nearest(trials).value, isInRange: false };
  const each = (games * (1 - SCAN.share)) / (HALVINGS + 2);
  const sign = Math.sign(trials[crossing].gap);
  let ends = await runner.map(trials.slice(crossing, crossing + 2), ({ value }) => attempt(value, each));
  for (let step = 0; step < HALVINGS && sign !== 0; step++) {
    const value = valueAt(range, placeOf(range, (ends[0].value + ends[1].value) / 2));
    if (ends.some((end) => end.value === value)) break;
    const middle = await attempt(value, each);
    if (Number.isNaN(middle.gap)) break;
    ends = ends.with(Math.sign(middle.gap) === sign ? 0 : 1, middle);
  }
  return { value: nearest(ends).value, isInRange: true };
}

export async function tuneToTarget(options: Checked<'tune'>, goal: string): Promise<TargetResult> {
  const { vary = [], entrants = [], field = [], games, checkGames = Math.ceil(games / 4) } = options;
  if (vary.length !== 1) {
    throw new InputError(
      '--target turns one setting; give one --vary, such as handicap, rules.tieMs=0..100 or field.judge=0..600',
    );
  }
  if (entrants.length > 1)
    throw new InputError(`tune takes one --player, not ${entrants.length}; its opponents go in --field`);
  const { game, players } = await openAndResolveGame({ ...options, entrants: [] });
  const orDefault = (specs: readonly (string | Spec)[]): Spec[] =>
    (specs.length > 0 ? specs : [game.strategies?.default ?? []].flat()).map((spec) =>
      typeof spec === 'string' ? parseSpec(spec) : spec,
    );
  const input = { ...options, players, entrants: [...orDefault(entrants), ...orDefault(field)] };
  const start = await resolveTable(input);
  const target = parseTarget(goal, start);
  const knob = await resolveKnob(vary[0], input, start);
  const { key: setting, low, high } = knob.range;
  const check_games = wholeUnits(start, checkGames);
  const seats = game.strategies === null ? optionsOf(start) : candidateOptions(start, start.entrants.slice(0, 1));
  const { table, row } = await runStudy(options, {
    command: repeatCommand('tune', {
      ...options,
      ...seats,
      vary: [`${setting}=${low}..${high}`],
      checkGames: check_games,
      generations: null,
    }),
    definition: { start, range: knob.range, ...target, search_games: games, check_games },
    async play(runner) {
      runner.plan(games + check_games);
      const { value, isInRange } = await findValue(runner, knob, target, games);
      const table = await knob.tableAt(value);
      const tally = await runner.tally(table, 0, check_games);
      const found = estimateOf(target.measure, table, tally);
      const reached = Math.abs((found.value ?? NaN) - target.target) <= TOLERANCE * target.target;
      const counts = { search_games: games, check_games, capped: countOf(tally, 'outcome:capped') };
      return {
        table,
        row: {
          setting,
          value,
          low,
          high,
          ...target,
          ...columns('found', found),
          reached,
          in_range: isInRange,
          ...counts,
        },
      };
    },
    files: { 'target.csv': ({ row }) => toCsv([row]) },
  });
  return { ...row, is_whole: knob.range.integer, table, flags: tableFlags(table) };
}
