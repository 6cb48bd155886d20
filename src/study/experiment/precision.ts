/** Playing a cell until a measure is known well enough. docs/experiments.md gives the reasoning. */

import { pickName } from '../../base/names.js';
import { scoreIn } from '../../play/score.js';
import { type Table, unitSize } from '../../play/table.js';
import { EMPTY_TALLY, mergeTallies, type Tally } from '../../play/tally.js';
import { summariseGame } from '../../plugins/load-game.js';
import { affectsMean, type IntervalWarning } from '../../results/interval-warnings.js';
import { estimateMeasure } from '../../results/measure-estimate.js';
import { type Columns, endlessRate, estimateIn, rateIn, summariseTally } from '../../results/results.js';
import { type Estimate, Z95 } from '../../stats/intervals.js';
import type { Runner } from '../../workers/runner.js';
import { scoreName, winRateName } from './columns.js';
import type { Precision } from './stored.js';

/** Where a cell with a precision gives up, unless it names its own `games`. */
export const DEFAULT_MAX_GAMES = 10_000_000;
/** The precision is checked after this many units, and then after every doubling. */
const FIRST_CHECK = 1000;

interface Reading {
  readonly estimate: Estimate;
  /** How far a kind of game that has not come up yet could move the estimate, beyond what its interval allows for. */
  readonly unseen: number;
}

/** The interval of a rate, or of a mean in a known range, keeps its width when an event has not been seen. */
function rateReading(estimate: Estimate): Reading {
  return { estimate, unseen: 0 };
}

/** A mean's interval knows only the spread so far. An unseen game may have a chance of z²/units, and lie `size` away. */
function meanReading(estimate: Estimate, warning: IntervalWarning | null, units: number, size: number): Reading {
  return { estimate, unseen: affectsMean(warning) ? Infinity : (Z95 ** 2 / units) * size };
}

function readers(table: Table): Map<string, (tally: Tally) => Reading> {
  const game = summariseGame(table);
  const found = new Map([['endless_rate', (tally: Tally) => rateReading(endlessRate(tally))]]);
  const means = [
    'turns_mean',
    ...(game.turnMs ? ['minutes_mean'] : []),
    ...(game.counter ? [`${game.counter}_mean`] : []),
  ];
  for (const name of means) {
    found.set(name, (tally) => {
      const summary = summariseTally(table, tally);
      const estimate = estimateIn(summary as object as Columns<string>, name);
      const longestOverMean = (tally.longest * tally.turns.n) / Number(tally.turns.x);
      return meanReading(
        estimate,
        summary.interval_warning,
        tally.turns.units,
        (estimate.value ?? 0) * longestOverMean,
      );
    });
  }
  for (const kind of ['entrant', 'seat'] as const) {
    for (let i = 1; i <= table.players; i++) {
      found.set(winRateName(kind, i), (tally) => rateReading(rateIn(tally, `${kind}:${i}`)));
    }
  }
  for (let i = 1; i <= table.players; i++) found.set(scoreName(i), (tally) => rateReading(scoreIn(tally, i)));
  table.observer?.measures.forEach((name, i) => {
    if (found.has(name)) return;
    found.set(name, (tally) => {
      const { mean, range, warning } = estimateMeasure(table, tally, i);
      if (range !== null) return rateReading(mean);
      return meanReading(mean, warning, tally.measures[i].moments.units, Math.abs(mean.value ?? 0));
    });
  });
  return found;
}

/** The precision with its measure in the usual spelling, or an error if the table has no such measure. */
export function checkPrecision(precision: Precision, table: Table): Precision {
  return { ...precision, measure: pickName(precision.measure, [...readers(table).keys()], 'measure') };
}

export function isPrecise(table: Table, tally: Tally, precision: Precision): boolean {
  const read = readers(table).get(checkPrecision(precision, table).measure) as (tally: Tally) => Reading;
  const { estimate, unseen } = read(tally);
  const { value, low, high } = estimate;
  if (value === null || low === null || high === null) return false;
  return Math.max(value - low, high - value, unseen) <= precision.within * (precision.relative ? Math.abs(value) : 1);
}

/** Plays up to `most` games. The counts at which it may stop are fixed, so the result does not depend on the workers. */
export async function tallyToPrecision(
  runner: Runner,
  table: Table,
  most: number,
  precision: Precision,
): Promise<Tally> {
  let tally = EMPTY_TALLY;
  for (let check = FIRST_CHECK * unitSize(table); ; check *= 2) {
    const to = Math.min(check, most);
    runner.plan(to - tally.games);
    tally = mergeTallies(tally, await runner.tally(table, tally.games, to));
    if (to === most || isPrecise(table, tally, precision)) return tally;
  }
}
