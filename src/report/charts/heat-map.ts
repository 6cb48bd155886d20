/** A quantity over two axes, as shaded squares with a key below them. */
import * as Plot from '@observablehq/plot';
import {
  bottomAxis,
  type Chart,
  extent,
  type Heading,
  margins,
  type Panel,
  type Point,
  panelsOf,
  pointChart,
  type Quantity,
  tickText,
} from './chart.js';
import { shorten, widest } from './text.js';

type Square = Point & { readonly x: string; readonly y: string };

/** An axis's name, and its values in order. */
export interface Side {
  readonly label: string;
  readonly values: readonly string[];
}

type Shading = Plot.ScaleOptions & { readonly domain: [number, number] };

/** Around a reference, blue is above it and red below. Otherwise darker is more. */
function shadingOf({ reference }: Quantity, squares: readonly Square[]): Shading {
  const [low, high] = extent(squares.map(({ estimate }) => estimate.value));
  if (reference === undefined) return { type: 'linear', scheme: 'ylgnbu', domain: [low, high > low ? high : low + 1] };
  const reach = Math.max(high - reference.value, reference.value - low) || 0.5;
  return { type: 'linear', scheme: 'rdbu', domain: [reference.value - reach, reference.value + reach] };
}

function colourKey(color: Shading, { label, unit }: Quantity): Panel {
  const [low, high] = color.domain;
  const edges = Array.from({ length: 41 }, (_, i) => low + ((high - low) * i) / 40);
  return {
    isFullWidth: true,
    draw: (width) => ({
      height: 48,
      ...margins(0, width / 2 - 130, width / 2 - 130),
      marginBottom: 36,
      color,
      x: {
        ...bottomAxis(shorten(label, width)),
        domain: color.domain,
        ticks: 4,
        tickFormat: (tick) => tickText(tick, unit),
      },
      marks: [
        Plot.rect(edges.slice(1), {
          x1: (_, i) => edges[i],
          x2: (x) => x,
          fill: (x) => x,
          shapeRendering: 'crispEdges',
        }),
      ],
    }),
  };
}

/** An axis over the places of its values, with as many of them named as there is room for. */
function axisOf({ label, values }: Side, room: number, tickWidth: number): Plot.ScaleOptions {
  const places = values.map((_, i) => i);
  const every = Math.ceil(values.length / Math.max(1, Math.floor(room)));
  return {
    ...{ type: 'band', domain: places, padding: values.length > 30 ? 0 : 0.04, round: false, tickSize: 0 },
    ticks: places.filter((place) => place % every === 0),
    tickFormat: (place: number) => shorten(values[place], tickWidth),
    label: shorten(label, 240),
  };
}

export function heatMap(heading: Heading, x: Side, y: Side, quantity: Quantity, squares: readonly Square[]): Chart {
  const color = shadingOf(quantity, squares);
  const [low, high] = color.domain;
  const isDark = (value: number): boolean => {
    const share = (value - low) / (high - low);
    return quantity.reference ? Math.abs(share - 0.5) > 0.3 : share > 0.55;
  };
  const valueText = ({ value }: { value: number }): string =>
    quantity.unit === '%' && high > 0.05
      ? `${(100 * value).toFixed(1)}%`
      : tickText(Number(value.toPrecision(3)), quantity.unit);
  const panels = panelsOf(squares, (own, width) => {
    const known = own.flatMap(({ estimate: { value }, ...square }) =>
      value === null ? [] : [{ x: x.values.indexOf(square.x), y: y.values.indexOf(square.y), value }],
    );
    const left = Math.min(widest(y.values), width * 0.35) + 8;
    const [across, down] = [width - left, Math.min(480, 30 * y.values.length)];
    const hasRoom = across / x.values.length > widest(known.map(valueText)) && down / y.values.length >= 14;
    const tickWidth = Math.max(across / x.values.length - 4, Math.min(widest(x.values), 44));
    return {
      height: down + 62,
      ...margins(22, 0, left),
      color,
      x: axisOf(x, across / (tickWidth + 3), tickWidth),
      y: { ...axisOf(y, down / 14, left - 7), labelAnchor: 'top' },
      marks: [
        Plot.cell(known, { x: 'x', y: 'y', fill: 'value' }),
        [true, false].map((dark) =>
          Plot.text(
            known.filter(({ value }) => hasRoom && isDark(value) === dark),
            { x: 'x', y: 'y', text: valueText, fill: dark ? '#fff' : '#111', fontSize: 11 },
          ),
        ),
      ],
    };
  });
  return pointChart(heading, quantity, squares, [...panels, colourKey(color, quantity)]);
}
