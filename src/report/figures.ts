/** How estimates and labels are written, in sentences, tables and charts alike. */
import { plural } from '../base/text.js';
import type { Columns } from '../results/results.js';
import type { Estimate } from '../stats/intervals.js';

/** A number as text, and its interval, which is empty if it has none: "12.40%" and "12.33% to 12.46%". */
export type Figure = readonly [value: string, interval: string];
export type Unit = '%' | '';

/** Enough decimals to show two digits of the interval's width. */
function decimalsFor({ value, low, high }: Estimate, scale: number): number {
  if ([value, low, high].every((x) => x === null || Number.isInteger(x * scale))) return 0;
  const width = (Number(high ?? value) - Number(low ?? value)) * scale;
  return width > 0 ? Math.min(12, Math.max(1, 1 - Math.floor(Math.log10(width)))) : 2;
}

export function figure(estimate: Estimate, unit: Unit = ''): Figure {
  const scale = unit === '%' ? 100 : 1;
  const decimals = decimalsFor(estimate, scale);
  const show = (x: number | null): string => (x === null ? '?' : (x * scale).toFixed(decimals) + unit);
  const { value, low, high } = estimate;
  if (value === null) return ['-', ''];
  return [show(value), low === null && high === null ? 'too little data' : `${show(low)} to ${show(high)}`];
}

/** Minutes rest on an assumed pace, so they get two digits or so, and their interval is rounded outwards. */
export function minutesFigure({ value, low, high }: Estimate): Figure {
  if (value === null) return figure({ value, low, high });
  const decimals = value < 1 ? 2 : value < 20 ? 1 : 0;
  const show = (x: number | null, round: (x: number) => number): string =>
    x === null ? '?' : (round(Number((x * 10 ** decimals).toFixed(6))) / 10 ** decimals).toFixed(decimals);
  return [show(value, Math.round), `${show(low, Math.floor)} to ${show(high, Math.ceil)}`];
}

/** The figure of the estimate `name` in a row of results. */
export function figureIn<Name extends string>(row: Columns<NoInfer<Name>>, name: Name, unit: Unit = ''): Figure {
  const estimate = { value: row[name], low: row[`${name}_low`], high: row[`${name}_high`] };
  return name.startsWith('minutes_') ? minutesFigure(estimate) : figure(estimate, unit);
}

/** A figure within a sentence: "12.40% (12.33% to 12.46%)". */
export function inline([value, interval]: Figure): string {
  return interval === '' ? value : `${value} (${interval})`;
}

export function formatPValue(p: number): string {
  return p < 1e-6 ? 'p < 0.000001' : `p = ${p.toPrecision(2)}`;
}

/** What the minutes assume. `turnMs` has an entry for each table. */
export function describeTurnLength(turnMs: readonly number[]): string {
  const seconds = [...new Set(turnMs)].sort((a, b) => a - b).map((ms) => Number((ms / 1000).toPrecision(10)));
  const last = plural(seconds[seconds.length - 1], 'second');
  return `Minutes assume ${seconds.length > 1 ? `${seconds[0]} to ${last}` : last} a turn (the rule turnMs).`;
}

/** An entrant's label as every report shows it. */
export function markedLabel(label: string, cheats: boolean): string {
  return cheats ? `${label} [cheats]` : label;
}

/** Whether a score says more than the win rate does, as where some games have no winner, or several. */
export function scoreDiffers(score: number | null, winRate: number | null): boolean {
  return score !== null && Math.abs(score - Number(winRate)) > 1e-9;
}
