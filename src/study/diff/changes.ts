/** Each measure before and after, with the interval of its change. docs/regression.md gives the methods. */

import seedrandom from 'seedrandom';
import { MEASURE_SCALE } from '../../play/observation.js';
import { scoreIn } from '../../play/score.js';
import type { Table } from '../../play/table.js';
import type { Tally } from '../../play/tally.js';
import { countOf } from '../../play/tally.js';
import { summariseGame } from '../../plugins/load-game.js';
import { affectsMean, type IntervalWarning } from '../../results/interval-warnings.js';
import { estimateMeasure } from '../../results/measure-estimate.js';
import { type Columns, columns, estimateIn, type SummaryRow, summariseTally } from '../../results/results.js';
import { type Estimate, NO_ESTIMATE, scaled } from '../../stats/intervals.js';
import { unpackHistogram } from '../../stats/lengths.js';
import { jackknifeChange, quantileChange } from '../../stats/paired-changes.js';
import { observedName, scoreName, winRateName } from '../experiment/columns.js';
import type { DiffBlock } from './pairs.js';

/** A row of diff.csv. */
export type ChangeRow = {
  readonly measure: string;
  readonly before: number | null;
  readonly after: number | null;
  /** Why the interval of the change may be too narrow, or is missing. */
  readonly interval_warning: IntervalWarning | null;
} & Columns<'change'>;

export interface Pairing {
  readonly tables: readonly [before: Table, after: Table];
  readonly blocks: readonly DiffBlock[];
  /** All the blocks as one. */
  readonly whole: DiffBlock;
}

type Summaries = readonly [before: SummaryRow, after: SummaryRow];
type Bounds = Pick<Estimate, 'low' | 'high'>;

function row(measure: string, before: number | null, after: number | null, { low, high }: Bounds): ChangeRow {
  const change = before === null || after === null ? NO_ESTIMATE : { value: after - before, low, high };
  return { measure, before, after, ...columns('change', change), interval_warning: null };
}

function summaryRow(summaries: Summaries, measure: string, change: Bounds): ChangeRow {
  const [before, after] = summaries.map((summary) => (summary as object as Columns<string>)[measure]);
  return row(measure, before, after, change);
}

function outcomeRows({ whole }: Pairing, summaries: Summaries): ChangeRow[] {
  const counts = { wins: 'win', draws: 'draw', endless: 'endless', capped: 'capped' };
  return [
    ...Object.entries(counts).map(([measure, outcome]) =>
      summaryRow(summaries, measure, scaled(whole.change(`outcome:${outcome}`), whole.before.games)),
    ),
    // A capped game might be endless, so the interval covers both readings of each.
    summaryRow(summaries, 'endless_rate', {
      low: whole.change('endless-at-least').low,
      high: whole.change('endless-at-most').high,
    }),
  ];
}

function deviationChange({ blocks, whole }: Pairing, unseenChange: number): Estimate {
  const sums = ({ turns, turnSquares }: Tally): number[] => [turns.n, Number(turns.x), Number(turnSquares)];
  const deviation = ([n, x, xx]: readonly number[]): number => Math.sqrt(Math.max(0, xx - (x * x) / n) / (n - 1));
  return jackknifeChange(
    blocks.map(({ before, after }) => [...sums(before), ...sums(after)]),
    (totals) => deviation(totals.slice(3)) - deviation(totals),
    Math.min(whole.before.turns.units, whole.after.turns.units),
    unseenChange,
  );
}

function quantileRows({ blocks, whole }: Pairing, summaries: Summaries): ChangeRow[] {
  const random = seedrandom('bootstrap');
  const before = blocks.map((block) => unpackHistogram(block.before.lengths));
  const after = blocks.map((block) => unpackHistogram(block.after.lengths));
  const units = Math.min(whole.before.turns.units, whole.after.turns.units);
  const shares = [
    ['turns_median', 0.5],
    ['turns_p90', 0.9],
    ['turns_p99', 0.99],
  ] as const;
  return shares.map(([measure, share]) => {
    // A sample too small to bound a quantile cannot bound its change either.
    const isBounded = summaries.every((summary) => !Object.values(estimateIn(summary, measure)).includes(null));
    const change = isBounded
      ? quantileChange(before, after, share, units, (n) => Math.floor(random() * n))
      : NO_ESTIMATE;
    return summaryRow(summaries, measure, change);
  });
}

function lengthRows(pairing: Pairing, summaries: Summaries): ChangeRow[] {
  const { tables, whole } = pairing;
  const games = tables.map(summariseGame);
  const isTimed = games.every(({ turnMs }) => turnMs !== undefined);
  const counter = games[0].counter === games[1].counter ? games[0].counter : undefined;
  // A game that takes another course ends about as far from its old length as two unrelated games do.
  const unseenChange = Math.hypot(...summaries.map(({ turns_sd }) => turns_sd ?? 0)) || (summaries[0].turns_mean ?? 0);
  const minutes = tables.map(({ rules }, i) => (games[i].turnMs?.(rules) ?? 0) / 60_000);
  const warnings = summaries.flatMap(({ interval_warning }) => interval_warning ?? []);
  const meanWarning = warnings.find(affectsMean) ?? null;
  // A value without an upper bound leaves its change without one: the lower if it is the value before, else the upper.
  const warnedRow = (measure: string, { low, high }: Estimate, warning: IntervalWarning | null): ChangeRow => {
    const isOpen = summaries.map((summary) => (summary as object as Columns<string>)[`${measure}_high`] === null);
    const bounds = { low: isOpen[0] ? null : low, high: isOpen[1] ? null : high };
    return { ...summaryRow(summaries, measure, bounds), interval_warning: warning };
  };
  const meanRow = (measure: string, change: Estimate): ChangeRow => warnedRow(measure, change, meanWarning);
  return [
    meanRow('turns_mean', whole.turns.change(unseenChange)),
    warnedRow('turns_sd', deviationChange(pairing, unseenChange), meanWarning ?? warnings[0] ?? null),
    ...quantileRows(pairing, summaries),
    // The longest game is a record of the sample, not an estimate of anything.
    summaryRow(summaries, 'turns_max', NO_ESTIMATE),
    ...(isTimed ? [meanRow('minutes_mean', whole.turns.change(unseenChange * Math.max(...minutes), ...minutes))] : []),
    ...(counter ? [meanRow(`${counter}_mean`, whole.counter.change(unseenChange))] : []),
  ];
}

function winRows({ tables, whole }: Pairing, kind: 'seat' | 'entrant'): ChangeRow[] {
  return tables[0].entrants.map((_, i) => {
    const key = `${kind}:${i + 1}`;
    const [before, after] = [whole.before, whole.after].map((tally) => countOf(tally, key) / tally.games);
    return row(winRateName(kind, i + 1), before, after, whole.change(key));
  });
}

function scoreRows({ tables, whole }: Pairing): ChangeRow[] {
  return tables[0].entrants.map((_, i) => {
    const [before, after] = [whole.before, whole.after].map((tally) => scoreIn(tally, i + 1).value);
    return row(scoreName(i + 1), before, after, whole.change(`score:${i + 1}`));
  });
}

function observedRows({ tables, blocks, whole }: Pairing): ChangeRow[] {
  return (tables[0].observer?.measures ?? []).map((name, i) => {
    const sums = ({ measures }: Tally): number[] => [
      Number(measures[i].moments.x) / MEASURE_SCALE,
      measures[i].moments.n,
    ];
    const both = [whole.before.measures[i], whole.after.measures[i]];
    const sides = [whole.before, whole.after].map((tally, side) => estimateMeasure(tables[side], tally, i));
    const [before, after] = sides.map(({ mean }) => mean.value);
    // How far one game might move: across the range if that is known, or else by the root mean square.
    const spans = sides.map(({ range }, side) => {
      const { xx, nn } = both[side].moments;
      return range ? range[1] - range[0] : Math.sqrt(Number(xx) / nn) / MEASURE_SCALE;
    });
    const change = jackknifeChange(
      blocks.map((block) => [...sums(block.before), ...sums(block.after)]),
      ([totalBefore, countBefore, totalAfter, countAfter]) => totalAfter / countAfter - totalBefore / countBefore,
      Math.min(...both.map(({ moments }) => moments.units)),
      Math.max(...spans),
    );
    const isConstant = sides.every(({ warning }) => warning === 'constant');
    const isHeavy = sides.some(({ warning }) => warning === 'heavy-tail');
    return {
      ...row(observedName(name), before, after, isConstant ? NO_ESTIMATE : change),
      interval_warning: isConstant ? 'constant' : isHeavy ? 'heavy-tail' : null,
    };
  });
}

export function changeRows(pairing: Pairing): ChangeRow[] {
  const { tables, whole } = pairing;
  const summaries = [summariseTally(tables[0], whole.before), summariseTally(tables[1], whole.after)] as const;
  return [
    ...outcomeRows(pairing, summaries),
    ...lengthRows(pairing, summaries),
    ...winRows(pairing, 'seat'),
    ...winRows(pairing, 'entrant'),
    ...scoreRows(pairing),
    ...observedRows(pairing),
  ];
}
