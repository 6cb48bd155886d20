/** What all charts share: their description, their colours and their scales. */
import type { Markish, PlotOptions, ScaleOptions } from '@observablehq/plot';
import { columns } from '../../../results/results.js';
import type { Estimate } from '../../../stats/intervals.js';

/** A chart is drawn anew for each width, since a wide one that is shrunk onto a phone cannot be read. */
export interface Chart {
  /** The name of its file, without ".svg". */
  readonly name: string;
  readonly title: string;
  readonly subtitle: string;
  /** The names of the series, in the order of their colours. */
  readonly legend?: readonly string[];
  readonly panels: readonly Panel[];
  /** What is drawn, as the rows of the CSV file beside the plot. */
  readonly points: readonly object[];
}

export type Heading = Pick<Chart, 'name' | 'title' | 'subtitle'>;

/** The columns that say what a point or a curve is of, such as `{ seat: 2 }`. */
export type Keys = Readonly<Record<string, string | number | boolean>>;

export interface Panel {
  readonly title?: string;
  /** Whether it takes a row of its own, below the others. */
  readonly isFullWidth?: boolean;
  draw(width: number): PlotOptions & { readonly height: number; readonly marks: Markish[] };
}

/** The quantity that a chart shows. */
export interface Quantity {
  /** Its name in the CSV file of the plot's points. */
  readonly column: string;
  readonly label: string;
  readonly unit: '%' | '';
  readonly log?: boolean;
  /** A value to hold the others against, such as a fair share. */
  readonly reference?: { readonly value: number; readonly label: string };
}

export const FONT_SIZE = 12;
export const MUTED = '#768291';

/** Mid-tones, which show on white and on black. Shapes repeat the message for readers who cannot tell them apart. */
export const COLOURS = ['#2f7de1', '#e8710a', '#12a17b', '#d1499a', '#8a6fdf', '#b3920a', '#e04b45', '#768291'];
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye', 'hexagon'] as const;

export function seriesStyle(series: number): { fill: string; symbol: (typeof SYMBOLS)[number]; r: number } {
  return { fill: COLOURS[series % COLOURS.length], symbol: SYMBOLS[series % SYMBOLS.length], r: 3.6 };
}

export function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}

export function listPoints(
  { column }: Quantity,
  marks: readonly { readonly keys: Keys; readonly estimate: Estimate }[],
): object[] {
  return marks.map(({ keys, estimate }) => ({ ...keys, ...columns(column, estimate) }));
}

/** A round number, as an axis shows it. */
export function tickText(value: number, unit: '%' | '' = ''): string {
  const shown = unit === '%' ? value * 100 : value;
  const notation = Math.abs(shown) >= 1e4 ? 'compact' : 'standard';
  return shown.toLocaleString('en-US', { maximumSignificantDigits: 6, notation }) + unit;
}

/** Powers of ten, with steps between them when there are few. */
export function logTicks(low: number, high: number): number[] {
  const decades = Math.log10(high / low);
  const steps = decades < 0.6 ? [1, 1.5, 2, 3, 4, 5, 6, 8] : decades < 2.5 ? [1, 2, 5] : [1];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power += decades > 8 ? 2 : 1) {
    ticks.push(...steps.map((step) => Number(`${step}e${power}`)));
  }
  return ticks.filter((tick) => tick >= low && tick <= high);
}

/** A scale that holds every estimate with its interval, and the reference. */
export function scaleFor(
  { unit, log, reference }: Quantity,
  estimates: readonly Estimate[],
): ScaleOptions & { domain: number[] } {
  const values = [...estimates.flatMap(({ value, low, high }) => [value, low, high]), reference?.value ?? null].filter(
    (value) => value !== null,
  );
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), values[0] ?? 0);
  const common = { label: null, grid: true, tickSize: 0, tickFormat: (tick: number) => tickText(tick, unit) };
  if (log && low > 0) {
    const domain = [low / 1.2, high * 1.2];
    return { ...common, type: 'log', domain, ticks: logTicks(domain[0], domain[1]) };
  }
  const pad = (high - low || Math.abs(high) || 1) * 0.05;
  const from = low >= 0 && low < high / 3 ? 0 : low - pad;
  return { ...common, type: 'linear', domain: [from, high + pad], ticks: 5 };
}
