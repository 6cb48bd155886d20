/** A quantity against a number, with a line for each series. All panels share their scales. */
import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../../stats/intervals.js';
import {
  type Chart,
  distinct,
  type Heading,
  type Keys,
  listPoints,
  MUTED,
  type Panel,
  type Quantity,
  scaleFor,
  seriesStyle,
  tickText,
} from './chart.js';
import { shorten } from './text.js';

export interface CurvePoint {
  readonly keys: Keys;
  readonly x: number;
  readonly estimate: Estimate;
  readonly series?: string;
  readonly panel?: string;
}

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
    ...(isSpread ? spacing : { type: 'linear' }),
    domain: [xs[0], most],
    ticks: isSpread || steps.length <= 1 ? xs.filter((_, i) => i % every === 0) : room,
    tickFormat: (tick: number) => (xs.every(Number.isInteger) && !Number.isInteger(tick) ? '' : tickText(tick)),
    ...{ inset: 12, tickSize: 3, label: shorten(label, width - 60), labelAnchor: 'center', labelArrow: 'none' },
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
  const legend = distinct(points.map(({ series }) => series ?? ''));
  const xs = distinct(points.map(({ x }) => x)).sort((a, b) => a - b);
  const y = scaleFor(
    quantity,
    points.map(({ estimate }) => estimate),
  );
  const { reference } = quantity;
  const createPanel = (title: string | undefined): Panel => ({
    title,
    draw: (width) => ({
      height: width > 400 ? 320 : 250,
      ...{ marginTop: 26, marginRight: 10, marginBottom: 40, marginLeft: 48 },
      x: xScale(xs, xLabel, width),
      y: { ...y, label: shorten(quantity.label, width - 10), labelArrow: 'none' },
      marks: [
        reference && Plot.ruleY([reference.value], { stroke: MUTED, strokeDasharray: '4 3' }),
        reference && Plot.text([reference], { y: 'value', text: 'label', frameAnchor: 'right', dy: -8, fill: MUTED }),
        ...legend.flatMap((name, i) =>
          seriesMarks(
            points.filter(({ series = '', panel }) => series === name && panel === title),
            i,
          ),
        ),
      ],
    }),
  });
  return {
    ...heading,
    legend,
    panels: distinct(points.map(({ panel }) => panel)).map(createPanel),
    points: listPoints(quantity, points),
  };
}
