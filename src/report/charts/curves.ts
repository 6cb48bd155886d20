/** A quantity against a number, with a line for each series. All panels share their scales. */
import * as Plot from '@observablehq/plot';
import {
  bottomAxis,
  type Chart,
  distinct,
  type Heading,
  leftAxis,
  margins,
  type Point,
  panelsOf,
  pointChart,
  type Quantity,
  referenceMarks,
  scaleFor,
  seriesOf,
  seriesStyle,
  tickText,
} from './chart.js';
import { shorten } from './text.js';

type CurvePoint = Point & { readonly x: number };

/** Values that span orders of magnitude are spaced by their logarithms, with a place for zero at the left. */
function xScale(xs: readonly number[], label: string, width: number): Plot.ScaleOptions {
  const positive = xs.filter((x) => x > 0);
  const [least, most] = [positive[0], xs[xs.length - 1]];
  const isSpread = xs[0] >= 0 && most >= 30 * least && positive[positive.length >> 1] < most / 4;
  const spacing: Plot.ScaleOptions = xs[0] > 0 ? { type: 'log' } : { type: 'symlog', constant: least / 2 };
  const room = Math.floor(width / (isSpread ? 48 : 60));
  const every = Math.ceil(xs.length / room);
  const steps = distinct(xs.slice(1).map((x, i) => (x - xs[i]).toPrecision(6)));
  return {
    ...bottomAxis(shorten(label, width - 60)),
    ...(isSpread ? spacing : { type: 'linear' }),
    domain: [xs[0], most],
    ticks: isSpread || steps.length <= 1 ? xs.filter((_, i) => i % every === 0) : room,
    tickFormat: (tick: number) => (xs.every(Number.isInteger) && !Number.isInteger(tick) ? '' : tickText(tick)),
    inset: 12,
  };
}

function seriesMarks(points: readonly CurvePoint[], series: number): Plot.Markish[] {
  const data = points.map(({ x, estimate }) => ({ x, ...estimate })).sort((a, b) => a.x - b.x);
  const style = seriesStyle(series);
  const stroke = style.fill;
  const marks = [Plot.line(data, { x: 'x', y: 'value', stroke, strokeWidth: 1.8 })];
  if (data.length > 30) {
    return [Plot.areaY(data, { x: 'x', y1: 'low', y2: 'high', fill: stroke, fillOpacity: 0.2 }), ...marks];
  }
  return [
    ...marks,
    Plot.ruleX(data, { x: 'x', y1: 'low', y2: 'high', stroke, strokeWidth: 1.5 }),
    Plot.dot(data, { x: 'x', y: 'value', ...style }),
  ];
}

export function curveChart(heading: Heading, xLabel: string, quantity: Quantity, points: readonly CurvePoint[]): Chart {
  const xs = distinct(points.map(({ x }) => x)).sort((a, b) => a - b);
  const panels = panelsOf(points, (own, width) => ({
    height: width > 400 ? 320 : 250,
    ...margins(26, 10, 48),
    x: xScale(xs, xLabel, width),
    y: { ...scaleFor(quantity, points), ...leftAxis(shorten(quantity.label, width - 10)) },
    marks: [
      referenceMarks(quantity, 'y'),
      seriesOf(points).map((name, i) =>
        seriesMarks(
          own.filter(({ series }) => series === name),
          i,
        ),
      ),
    ],
  }));
  return pointChart(heading, quantity, points, panels);
}
