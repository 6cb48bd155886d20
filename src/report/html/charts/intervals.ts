/** Estimates with their intervals, one to a row. */
import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../../stats/intervals.js';
import { estimateCells } from '../../text/terminal.js';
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
} from './chart.js';
import { shorten, widest } from './text.js';

export interface Item {
  readonly keys: Keys;
  readonly label: string;
  readonly estimate: Estimate;
  /** Items of one label but different series share a row. */
  readonly series?: string;
  readonly panel?: string;
}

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

function createPanel(
  items: readonly Item[],
  all: readonly Item[],
  legend: readonly string[],
  quantity: Quantity,
): Panel {
  const { reference, unit } = quantity;
  const valueText = ({ estimate }: Item): string => estimateCells(estimate, unit)[0];
  return {
    title: items[0].panel,
    draw(width) {
      const labelWidth = widest(all.map(({ label }) => label)) + 12;
      const isAbove = labelWidth > width * 0.36;
      const { labels, placed, dividers, bottom } = layOut(items, isAbove);
      const marginLeft = isAbove ? 14 : labelWidth;
      const marginRight = widest(all.map(valueText)) + 14;
      const marginTop = reference ? 16 : 0;
      const scale = scaleFor(
        quantity,
        all.map(({ estimate }) => estimate),
      );
      const seriesMarks = legend.flatMap((series, i) => {
        const own = placed
          .filter((item) => (item.series ?? '') === series)
          .map(({ estimate, y }) => ({ ...estimate, y }));
        const style = seriesStyle(i);
        return [
          Plot.ruleY(own, { y: 'y', x1: 'low', x2: 'high', stroke: style.fill, strokeWidth: 2 }),
          Plot.dot(own, { x: 'value', y: 'y', ...style }),
        ];
      });
      const labelText = ({ label }: { label: string }): string => shorten(label, width);
      return {
        height: marginTop + bottom + 40,
        ...{ marginTop, marginRight, marginBottom: 40, marginLeft },
        x: {
          ...scale,
          ...(scale.type === 'linear' && width < 400 && { ticks: 3 }),
          ...{ label: shorten(quantity.label, width - marginLeft), labelAnchor: 'center', labelArrow: 'none' },
        },
        y: { domain: [bottom, 0], axis: null },
        marks: [
          reference && Plot.ruleX([reference.value], { stroke: MUTED, strokeDasharray: '4 3' }),
          reference && Plot.text([reference], { x: 'value', text: 'label', frameAnchor: 'top', dy: -14, fill: MUTED }),
          Plot.ruleY(legend.length > 1 ? dividers : [], {
            stroke: MUTED,
            strokeOpacity: 0.3,
            insetLeft: -marginLeft,
            insetRight: -marginRight,
          }),
          ...seriesMarks,
          Plot.text(labels, { y: 'y', text: labelText, frameAnchor: 'left', dx: -marginLeft }),
          Plot.text(placed, { y: 'y', text: valueText, frameAnchor: 'right', dx: marginRight - 1 }),
        ],
      };
    },
  };
}

export function intervalChart(heading: Heading, quantity: Quantity, items: readonly Item[]): Chart {
  const legend = distinct(items.map(({ series }) => series ?? ''));
  const panels = distinct(items.map(({ panel }) => panel)).map((title) =>
    createPanel(
      items.filter(({ panel }) => panel === title),
      items,
      legend,
      quantity,
    ),
  );
  return { ...heading, legend, panels, points: listPoints(quantity, items) };
}
