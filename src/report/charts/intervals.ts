/** Estimates with their intervals, one to a row. */
import * as Plot from '@observablehq/plot';
import { figure } from '../figures.js';
import {
  bottomAxis,
  type Chart,
  distinct,
  type Heading,
  MUTED,
  margins,
  type Point,
  panelsOf,
  pointChart,
  type Quantity,
  referenceMarks,
  scaleFor,
  seriesOf,
  seriesStyle,
} from './chart.js';
import { shorten, widest } from './text.js';

/** Items of one label but different series share a row. */
type Item = Point & { readonly label: string };

/** Heights are in pixels from the top. */
interface Layout {
  readonly labels: { label: string; y: number }[];
  readonly placed: (Item & { y: number })[];
  readonly dividers: number[];
  readonly bottom: number;
}

const LINE = 16;
const ROW_GAP = 10;

/** A label stands beside its items, or above them if room is short. */
function layOut(items: readonly Item[], isAbove: boolean): Layout {
  const labels: Layout['labels'] = [];
  const placed: Layout['placed'] = [];
  const dividers: number[] = [];
  let top = 0;
  for (const label of distinct(items.map((item) => item.label))) {
    const row = items.filter((item) => item.label === label);
    if (top > 0) dividers.push(top + ROW_GAP / 2);
    top += ROW_GAP;
    labels.push({ label, y: top + (isAbove ? LINE : row.length * LINE) / 2 });
    if (isAbove) top += LINE;
    placed.push(...row.map((item, i) => ({ ...item, y: top + (i + 0.5) * LINE })));
    top += row.length * LINE;
  }
  return { labels, placed, dividers, bottom: top + ROW_GAP };
}

export function intervalChart(heading: Heading, quantity: Quantity, items: readonly Item[]): Chart {
  const legend = seriesOf(items);
  const valueText = ({ estimate }: Item): string => figure(estimate, quantity.unit)[0];
  const labelWidth = widest(items.map(({ label }) => label)) + 12;
  const right = widest(items.map(valueText)) + 14;
  const top = quantity.reference ? 16 : 0;
  const panels = panelsOf(items, (own, width) => {
    const isAbove = labelWidth > width * 0.36;
    const { labels, placed, dividers, bottom } = layOut(own, isAbove);
    const left = isAbove ? 14 : labelWidth;
    const seriesMarks = legend.map((name, i) => {
      const data = placed.filter(({ series }) => series === name).map(({ estimate, y }) => ({ ...estimate, y }));
      const style = seriesStyle(i);
      return [
        Plot.ruleY(data, { y: 'y', x1: 'low', x2: 'high', stroke: style.fill, strokeWidth: 2 }),
        Plot.dot(data, { x: 'value', y: 'y', ...style }),
      ];
    });
    return {
      height: top + bottom + 40,
      ...margins(top, right, left),
      x: {
        ...bottomAxis(shorten(quantity.label, width - left)),
        ...scaleFor(quantity, items),
        ...(width < 400 && { ticks: 3 }),
      },
      y: { domain: [bottom, 0], axis: null },
      marks: [
        referenceMarks(quantity, 'x'),
        Plot.ruleY(legend.length > 1 ? dividers : [], {
          stroke: MUTED,
          strokeOpacity: 0.3,
          insetLeft: -left,
          insetRight: -right,
        }),
        seriesMarks,
        Plot.text(labels, { y: 'y', text: ({ label }) => shorten(label, width), frameAnchor: 'left', dx: -left }),
        Plot.text(placed, { y: 'y', text: valueText, frameAnchor: 'right', dx: right - 1 }),
      ],
    };
  });
  return pointChart(heading, quantity, items, panels);
}
