/** Chooses how to draw what was measured over a grid. */
import { grouped } from '../../base/text.js';
import { markedLabel } from '../figures.js';
import { type Chart, COLOURS, distinct, type Heading, type Point, type Quantity } from './chart.js';
import { curveChart } from './curves.js';
import { heatMap, type Side } from './heat-map.js';
import { intervalChart } from './intervals.js';
import { minutesCharts, type Survival, survivalChart } from './survival.js';

interface GridCell {
  /** The cell's value on each axis. */
  readonly values: readonly string[];
  readonly cheats: boolean;
}

type SweepPoint = Point & GridCell;

/** An axis along which the readings differ. */
interface Dimension {
  readonly label: string;
  readonly at: number;
  readonly values: readonly string[];
  readonly isNumeric: boolean;
  /** The values at which somebody always cheats. */
  readonly cheating: ReadonlySet<string>;
}

const MAX_PANELS = 12;
/** Two numeric axes of this many values are a surface, which lines would only tangle. */
const SURFACE_FROM = 6;
const CHEATS = 'A player cheats in some or all of these cells.';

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

/** One quantity, as rows, curves or a heat map. */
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
    ...(all.some(({ cheats }) => cheats) ? [CHEATS] : []),
    ...(panels.length > MAX_PANELS
      ? [`Only the first ${MAX_PANELS} of ${grouped(panels.length)} panels are drawn.`]
      : []),
  ];
  const heading = { ...head, subtitle: notes.join(' ') };
  if (isMap) {
    const squares = readings.map((reading) => ({
      ...reading,
      x: shown(first, reading.values[first.at]),
      y: shown(second, reading.values[second.at]),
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

/** The games still going, with one curve a cell, as long as they can be told apart. */
export function survivalSweeps(
  caption: string,
  axes: readonly string[],
  cells: readonly (Omit<Survival, 'label'> & GridCell)[],
): Chart[] {
  if (cells.length > COLOURS.length * MAX_PANELS || cells.every(({ lengths }) => lengths.length === 0)) return [];
  const name = ({ values }: GridCell, isNamed: (axis: number) => boolean): string =>
    axes.flatMap((axis, at) => (isNamed(at) ? `${axis}: ${values[at]}` : [])).join(', ');
  // If there are more cells than colours, one axis takes the colours and the others take panels.
  const areFew = cells.length <= COLOURS.length;
  const sizes = axes.map((_, at) => distinct(cells.map(({ values }) => values[at])).length);
  const longest = sizes.indexOf(Math.max(...sizes.filter((size) => size <= COLOURS.length)));
  const isColoured = (axis: number): boolean => areFew || axis === longest;
  const panelled = cells.map((cell) => ({
    ...cell,
    label: name(cell, isColoured),
    panel: name(cell, (axis) => !isColoured(axis)),
  }));
  const cheats = cells.some((cell) => cell.cheats) ? ` ${CHEATS}` : '';
  const marked = panelled.map((cell) => ({ ...cell, label: markedLabel(cell.label, cell.cheats) }));
  return [
    ...minutesCharts(caption + cheats, panelled).filter(({ panels }) => panels.length <= MAX_PANELS),
    ...(areFew ? [survivalChart(caption, marked)] : []),
  ];
}
