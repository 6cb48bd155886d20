/** Chooses how to draw a quantity that was measured over a grid: as rows, curves or a heat map. */
import { grouped } from '../../../base/text.js';
import type { Estimate } from '../../../stats/intervals.js';
import { markedLabel } from '../../text/terminal.js';
import { type Chart, COLOURS, distinct, type Heading, type Keys, type Quantity } from './chart.js';
import { curveChart } from './curves.js';
import { heatMap, type Side } from './heat-map.js';
import { intervalChart } from './intervals.js';

export interface SweepPoint {
  readonly keys: Keys;
  /** The cell's value on each axis. */
  readonly values: readonly string[];
  readonly estimate: Estimate;
  readonly cheats: boolean;
}

/** An axis along which the readings differ. */
interface Dimension {
  readonly label: string;
  readonly at: number;
  readonly values: readonly string[];
  readonly isNumeric: boolean;
  /** The values at which somebody always cheats. */
  readonly cheating: ReadonlySet<string>;
}

export const MAX_PANELS = 12;
/** Two numeric axes of this many values are a surface, which lines would only tangle. */
const SURFACE_FROM = 6;

function dimensionsOf(axes: readonly string[], readings: readonly SweepPoint[]): Dimension[] {
  const fair = readings.filter(({ cheats }) => !cheats);
  return axes
    .map((label, at) => {
      const values = distinct(readings.map((reading) => reading.values[at]));
      const numbers = values.map((value) => (value.trim() === '' ? NaN : Number(value)));
      const isNumeric =
        values.length > 2 && numbers.every(Number.isFinite) && distinct(numbers).length === values.length;
      if (isNumeric) values.sort((a, b) => Number(a) - Number(b));
      const played = new Set(fair.map((reading) => reading.values[at]));
      const cheating = new Set(fair.length === 0 ? [] : values.filter((value) => !played.has(value)));
      return { label, at, values, isNumeric, cheating };
    })
    .filter(({ values }) => values.length > 1)
    .sort((a, b) => b.values.length - a.values.length);
}

function shown({ cheating }: Dimension, value: string): string {
  return markedLabel(value, cheating.has(value));
}

function named(dimensions: readonly (Dimension | undefined)[], { values }: SweepPoint): string {
  return dimensions.flatMap((one) => (one ? [`${one.label}: ${shown(one, values[one.at])}`] : [])).join(', ');
}

function sideOf(dimension: Dimension): Side {
  return { label: dimension.label, values: dimension.values.map((value) => shown(dimension, value)) };
}

export function sweepChart(
  head: Heading,
  quantity: Quantity,
  axes: readonly string[],
  all: readonly SweepPoint[],
): Chart {
  const dimensions = dimensionsOf(axes, all);
  const first: Dimension | undefined = dimensions.find(({ isNumeric }) => isNumeric) ?? dimensions[0];
  const [second, ...rest] = dimensions.filter((dimension) => dimension !== first);
  const panels = distinct(all.map((reading) => named(rest, reading)));
  const readings = all
    .map((reading) => ({ ...reading, panel: named(rest, reading) }))
    .filter(({ panel }) => panels.slice(0, MAX_PANELS).includes(panel));
  const size = second?.values.length ?? 0;
  const isMap = size > COLOURS.length || (second?.isNumeric && size >= SURFACE_FROM);
  const notes = [
    head.subtitle,
    isMap ? 'The intervals are in results.csv.' : 'Bars and bands are 95% intervals.',
    ...(all.some(({ cheats }) => cheats) ? ['A player cheats in some or all of these cells.'] : []),
    ...(panels.length > MAX_PANELS
      ? [`Only the first ${MAX_PANELS} of ${grouped(panels.length)} panels are drawn.`]
      : []),
  ];
  const heading = { ...head, subtitle: notes.join(' ') };
  if (isMap) {
    const squares = readings.map(({ keys, values, estimate, panel }) => ({
      ...{ x: shown(first, values[first.at]), y: shown(second, values[second.at]) },
      ...{ keys, estimate, panel },
    }));
    return heatMap(heading, sideOf(first), sideOf(second), quantity, squares);
  }
  const points = readings.map((reading) => ({ ...reading, series: named([second], reading) }));
  if (first?.isNumeric) {
    const placed = points.map((point) => ({ ...point, x: Number(point.values[first.at]) }));
    return curveChart(heading, first.label, quantity, placed);
  }
  const items = points.map((point) => ({ ...point, label: named([first], point) || 'all games' }));
  return intervalChart(heading, quantity, items);
}
