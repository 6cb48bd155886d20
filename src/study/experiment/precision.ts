/** Playing a cell until a measure is known well enough. docs/experiments.md gives the reasoning. */
import { pickName } from '../../base/names.js';
import { findGame } from '../../games/index.js';
import { type Columns, estimateIn, estimateMeasure, rateIn, summariseTally } from '../../play/results.js';
import { type Table, unitSize } from '../../play/table.js';
import { EMPTY_TALLY, mergeTallies, type Tally } from '../../play/tally.js';
import { type Estimate, Z95 } from '../../stats/intervals.js';
import type { Runner } from '../../workers/runner.js';
import { winRateName } from './columns.js';
import type { Precision } from './definition.js';

/** Where a cell with a precision gives up, unless it names its own `games`. */
export const DEFAULT_MAX_GAMES = 10_000_000;
/** The precision is checked after this many units, and then after every doubling. */
const FIRST_CHECK = 1000;

interface Reading {
  readonly estimate: Estimate;
  /** How far a kind of game that has not come up yet could move the estimate, beyond what its interval allows for. */
  readonly unseen: number;
}

/** A rate's interval is Wilson's, which keeps its width when the event has not been seen. */
function rateReading(estimate: Estimate): Reading {
  return { estimate, unseen: 0 };
}

/** A mean's interval knows only the spread so far. An unseen game may have a chance of z²/units, and lie `size` away. */
function meanReading(estimate: Estimate, units: number, size = Math.abs(estimate.value ?? 0)): Reading {
  return { estimate, unseen: (Z95 ** 2 / units) * size };
}

function readers(table: Table): Map<string, (tally: Tally) => Reading> {
  const game = findGame(table.game);
  const inSummary = (tally: Tally, name: string): Estimate =>
    estimateIn(summariseTally(table, tally) as object as Columns<string>, name);
  const found = new Map([['endless_rate', (tally: Tally) => rateReading(inSummary(tally, 'endless_rate'))]]);
  const means = [
    'turns_mean',
    ...(game.turnMs ? ['minutes_mean'] : []),
    ...(game.counter ? [`${game.counter}_mean`] : []),
  ];
  for (const name of means) {
    found.set(name, (tally) => {
      const estimate = inSummary(tally, name);
      const longestOverMean = (tally.longest * tally.turns.n) / Number(tally.turns.x);
      return meanReading(estimate, tally.turns.units, (estimate.value ?? 0) * longestOverMean);
    });
  }
  for (const kind of ['entrant', 'seat'] as const) {
    for (let i = 1; i <= table.players; i++) {
      found.set(winRateName(kind, i), (tally) => rateReading(rateIn(tally, `${kind}:${i}`)));
    }
  }
  table.observer?.measures.forEach((name, i) => {
    if (found.has(name)) return;
    found.set(name, ({ measures: { [i]: measure } }) =>
      measure.binary
        ? rateReading(estimateMeasure(measure))
        : meanReading(estimateMeasure(measure), measure.moments.units),
    );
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
