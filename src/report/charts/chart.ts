/** What all charts share: their description, their colours and their scales. */
import * as Plot from '@observablehq/plot';
import { columns } from '../../results/results.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Unit } from '../figures.js';

/** A chart is drawn anew for each width, since a wide one that is shrunk onto a phone cannot be read. */
export interface Chart {
  /** The name of its file, without ".svg". */
  readonly name: string;
  readonly title: string;
  readonly subtitle: string;
  /** The names of the series, in the order of their colours. */
  readonly legend: readonly (string | undefined)[];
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
  draw(width: number): Plot.PlotOptions & { readonly height: number };
}

/** One estimate in a chart. Those of one series have the same colour, and those of one panel are drawn together. */
export interface Point {
  readonly keys: Keys;
  readonly estimate: Estimate;
  readonly series?: string;
  readonly panel?: string;
}

/** The quantity that a chart shows. */
export interface Quantity {
  /** Its name in the CSV file of the plot's points. */
  readonly column: string;
  readonly label: string;
  readonly unit: Unit;
  /** A value to hold the others against, such as a fair share. */
  readonly reference?: { readonly value: number; readonly label: string };
}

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

/** A panel for each title among the items. `draw` is given those that belong in it. */
export function panelsOf<Item extends { readonly panel?: string }>(
  items: readonly Item[],
  draw: (own: Item[], width: number) => ReturnType<Panel['draw']>,
): Panel[] {
  return distinct(items.map(({ panel }) => panel)).map((title) => {
    const own = items.filter(({ panel }) => panel === title);
    return { title, draw: (width) => draw(own, width) };
  });
}

/** The chart of some points, with a legend of their series. */
export function pointChart(heading: Heading, { column }: Quantity, points: readonly Point[], panels: Panel[]): Chart {
  const rows = points.map(({ keys, estimate }) => ({ ...keys, ...columns(column, estimate) }));
  return { ...heading, legend: seriesOf(points), panels, points: rows };
}

export function seriesOf(points: readonly Point[]): (string | undefined)[] {
  return distinct(points.map(({ series }) => series));
}

/** The bottom margin holds an axis and its label. */
export function margins(marginTop: number, marginRight: number, marginLeft: number): Plot.PlotOptions {
  return { marginTop, marginRight, marginBottom: 40, marginLeft };
}

export function bottomAxis(label: string): Plot.ScaleOptions {
  return { label, labelAnchor: 'center', labelArrow: 'none', tickSize: 3, tickFormat: (tick) => tickText(tick) };
}

export function leftAxis(label: string): Plot.ScaleOptions {
  return { label, labelArrow: 'none', tickSize: 0, grid: true };
}

/** The dashed line of a quantity's reference, where the quantity runs along `axis`, and its label. */
export function referenceMarks({ reference }: Quantity, axis: 'x' | 'y'): Plot.Markish[] {
  if (reference === undefined) return [];
  const place = axis === 'x' ? ({ frameAnchor: 'top', dy: -14 } as const) : ({ frameAnchor: 'right', dy: -8 } as const);
  return [
    (axis === 'x' ? Plot.ruleX : Plot.ruleY)([reference.value], { stroke: MUTED, strokeDasharray: '4 3' }),
    Plot.text([reference], { [axis]: 'value', text: 'label', fill: MUTED, ...place }),
  ];
}

/** The least and the greatest, or two zeros if there are no values. */
export function extent(values: readonly (number | null | undefined)[]): [low: number, high: number] {
  const sorted = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  return [sorted[0] ?? 0, sorted.at(-1) ?? 0];
}

/** A round number, as an axis shows it. */
export function tickText(value: number, unit: Unit = ''): string {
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
export function scaleFor({ unit, reference }: Quantity, points: readonly Point[]): Plot.ScaleOptions {
  const ends = points.flatMap(({ estimate }) => [estimate.value, estimate.low, estimate.high]);
  const [low, high] = extent([...ends, reference?.value]);
  const pad = (high - low || Math.abs(high) || 1) * 0.05;
  const domain = [low >= 0 && low < high / 3 ? 0 : low - pad, high + pad];
  return { type: 'linear', domain, ticks: 5, grid: true, tickSize: 0, tickFormat: (tick) => tickText(tick, unit) };
}
