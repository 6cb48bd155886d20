/** What an experiment found. */
import type { Value } from '../../base/options.js';
import { entrantsDiffer } from '../../play/score.js';
import type { Table } from '../../play/table.js';
import type { Tally } from '../../play/tally.js';
import { computeResults, type LengthRow, type Results } from '../../results/results.js';
import type { ExperimentDefinition } from './definition.js';

export interface PlannedCell {
  /** Counted from 1. */
  readonly cell: number;
  /** Its value on each axis, by column. */
  readonly values: Readonly<Record<string, Value>>;
  readonly not_applied: readonly string[];
}

/** A cell's results, with what it takes to read them. */
export interface CellFindings extends Results {
  /** Whether each entrant kept the seat of its number, so that its results mix skill and seat. */
  readonly fixed_seats: boolean;
  readonly entrants_differ: boolean;
  readonly max_turns: number;
}

export interface CellResult extends PlannedCell, CellFindings {
  /** Null for a cell that asked for no precision. */
  readonly precision_met: boolean | null;
}

export interface ExperimentResult {
  readonly title: string;
  readonly axes: ExperimentDefinition['axes'];
  readonly cells: readonly CellResult[];
}

const BINS_PER_DOUBLING = 4;

/** A run's bins would make thousands of rows a cell, so they are joined into a few for each doubling of length. */
function coarsen(lengths: readonly LengthRow[]): LengthRow[] {
  const bins: { turns: number; turns_to: number; games: number }[] = [];
  for (const { turns, games } of lengths) {
    if (turns > (bins.at(-1)?.turns_to ?? -1)) {
      const width = turns <= BINS_PER_DOUBLING ? 1 : 2 ** (31 - Math.clz32(turns - 1)) / BINS_PER_DOUBLING;
      const end = Math.ceil(turns / width) * width;
      bins.push({ turns: end - width + 1, turns_to: end, games: 0 });
    }
    bins[bins.length - 1].games += games;
  }
  return bins;
}

export function cellResults(table: Table, tally: Tally): CellFindings {
  const results = computeResults(table, tally);
  return {
    ...results,
    lengths: coarsen(results.lengths),
    fixed_seats: table.seats === 'fixed',
    entrants_differ: entrantsDiffer(table),
    max_turns: table.max_turns,
  };
}
