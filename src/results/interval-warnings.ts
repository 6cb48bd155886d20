/** When the interval of a mean or a standard deviation cannot be trusted. docs/statistics.md gives the reasoning. */

import { expectedStallTurns, wrongCallChances } from '../games/snap-family/stalls.js';
import { gameHasRaces } from '../games/strategy-fit.js';
import { reflexesOf } from '../play/entrant.js';
import type { Table } from '../play/table.js';
import type { Tally } from '../play/tally.js';
import { summariseGame } from '../plugins/load-game.js';
import { type Estimate, standardError, Z95 } from '../stats/intervals.js';
import { kurtosisOf, type LengthSample, quantileOf } from '../stats/lengths.js';

/**
 * - `rare-stalls`: the table allows a kind of long game that the sample may well lack.
 * - `heavy-tail`: a few games carry most of the variance.
 * - `heavy-tail-sd`: enough do for the interval of the mean, but not for that of the standard deviation.
 * - `constant`: a measure of unknown range has had one value so far.
 */
export const INTERVAL_WARNINGS = ['rare-stalls', 'heavy-tail', 'heavy-tail-sd', 'constant'] as const;
export type IntervalWarning = (typeof INTERVAL_WARNINGS)[number];

/** The lengths at the default tables have a kurtosis of 7 to 15, and hardly any sample of them shows more than this. */
const HEAVY_KURTOSIS = 40;
/** Units over kurtosis is the effective number of units that carry the variance. Each estimate needs this many. */
const MIN_EFFECTIVE_UNITS = { mean: 20, deviation: 500 };

export function affectsMean(warning: IntervalWarning | null): boolean {
  return warning !== null && warning !== 'heavy-tail-sd';
}

/** The estimate `name`, a mean length or `turns_sd`, without an upper bound that `warning` shows to be too low. */
export function boundLength(estimate: Estimate, name: string, warning: IntervalWarning | null): Estimate {
  return (name === 'turns_sd' ? warning !== null : affectsMean(warning)) ? { ...estimate, high: null } : estimate;
}

export function hasHeavyTail(kurtosis: number, units: number): boolean {
  return kurtosis > HEAVY_KURTOSIS && units / kurtosis < MIN_EFFECTIVE_UNITS.mean;
}

/** Each entrant's chance of calling wrongly at one look, or null in a game without races. */
export function findWrongCallChances(table: Table, tally?: Tally): number[] | null {
  if (!gameHasRaces(summariseGame(table))) return null;
  return wrongCallChances(table.entrants.map(reflexesOf), Number(table.rules.turnMs), tally?.waits);
}

export function findLengthWarning(table: Table, sample: LengthSample, tally: Tally): IntervalWarning | null {
  const { turns } = tally;
  const error = standardError(turns);
  if (error === null) return null;
  const chances = findWrongCallChances(table, tally) ?? [0];
  const hasEndless = tally.counts['outcome:endless'][0] > 0;
  const stall = Math.min(table.max_turns, expectedStallTurns(summariseGame(table), table.rules, chances, hasEndless));
  const hasLongStalls = stall > Number(quantileOf(sample, 0.5).value) / 2;
  // A kind of game that has not come up may still have a chance of z² / units.
  if (hasLongStalls && (Z95 ** 2 / sample.units) * stall > Z95 * error) return 'rare-stalls';
  const kurtosis = kurtosisOf(sample, Number(turns.x) / turns.n);
  // Where stalls are known to be long, a sample with a light tail has only missed the longest.
  if (!(hasLongStalls || kurtosis > HEAVY_KURTOSIS)) return null;
  const effectiveUnits = sample.units / kurtosis;
  if (effectiveUnits < MIN_EFFECTIVE_UNITS.mean) return 'heavy-tail';
  return effectiveUnits < MIN_EFFECTIVE_UNITS.deviation ? 'heavy-tail-sd' : null;
}
