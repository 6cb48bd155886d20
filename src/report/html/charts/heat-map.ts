/** A quantity over two axes, as shaded squares with a key below them. */
import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../../stats/intervals.js';
import {
  type Chart,
  distinct,
  type Heading,
  type Keys,
  listPoints,
  type Panel,
  type Quantity,
  tickText,
} from './chart.js';
import { shorten, widest } from './text.js';

export interface Square {
  readonly x: string;
  readonly y: string;
  readonly keys: Keys;
  readonly estimate: Estimate;
  readonly panel?: string;
}

/** An axis's name, and its values in order. */
export interface Side {
  readonly label: string;
  readonly values: readonly string[];
}

type Shading = Plot.ScaleOptions & { readonly domain: [number, number] };

/** Around a reference, blue is above it and red below. Otherwise darker is more. */
function shadingOf({ reference }: Quantity, values: readonly number[]): Shading {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), values[0] ?? 0);
  if (reference === undefined) return { type: 'linear', scheme: 'ylgnbu', domain: [low, high > low ? high : low + 1] };
  const reach = Math.max(high - reference.value, reference.value - low) || 0.5;
  return { type: 'linear', scheme: 'rdbu', domain: [reference.value - reach, reference.value + reach] };
}

function keyOf(color: Shading, { label, unit }: Quantity): Panel {
  const [low, high] = color.domain;
  const edges = Array.from({ length: 41 }, (_, i) => low + ((high - low) * i) / 40);
  return {
    isFullWidth: true,
    draw: (width) => ({
      height: 48,
      ...{ marginTop: 0, marginBottom: 36, marginLeft: width / 2 - 130, marginRight: width / 2 - 130 },
      color,
      x: {
        ...{ domain: color.domain, ticks: 4, tickSize: 3, tickFormat: (tick: number) => tickText(tick, unit) },
        ...{ label: shorten(label, width), labelAnchor: 'center', labelArrow: 'none' },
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
  const known = squares.flatMap((square) => {
    const { value } = square.estimate;
    return value === null ? [] : [{ ...square, value }];
  });
  const color = shadingOf(
    quantity,
    known.map(({ value }) => value),
  );
  const [low, high] = color.domain;
  const isDark = (value: number): boolean => {
    const share = (value - low) / (high - low);
    return quantity.reference ? Math.abs(share - 0.5) > 0.3 : share > 0.55;
  };
  const valueText = ({ value }: { value: number }): string =>
    quantity.unit === '%' && high > 0.05
      ? `${(100 * value).toFixed(1)}%`
      : tickText(Number(value.toPrecision(3)), quantity.unit);
  const place = {
    x: (square: Square) => x.values.indexOf(square.x),
    y: (square: Square) => y.values.indexOf(square.y),
  };
  const createPanel = (title: string | undefined): Panel => ({
    title,
    draw(width) {
      const own = known.filter(({ panel }) => panel === title);
      const marginLeft = Math.min(widest(y.values), width * 0.35) + 8;
      const across = width - marginLeft;
      const down = Math.min(480, 30 * y.values.length);
      const hasRoom = across / x.values.length > widest(own.map(valueText)) && down / y.values.length >= 14;
      const tickWidth = Math.max(across / x.values.length - 4, Math.min(widest(x.values), 44));
      return {
        height: down + 62,
        ...{ marginTop: 22, marginRight: 0, marginBottom: 40, marginLeft },
        color,
        x: axisOf(x, across / (tickWidth + 3), tickWidth),
        y: { ...axisOf(y, down / 14, marginLeft - 7), labelAnchor: 'top' },
        marks: [
          Plot.cell(own, { ...place, fill: 'value' }),
          ...[true, false].map((dark) =>
            Plot.text(
              own.filter(({ value }) => hasRoom && isDark(value) === dark),
              { ...place, text: valueText, fill: dark ? '#fff' : '#111', fontSize: 11 },
            ),
          ),
        ],
      };
    },
  });
  return {
    ...heading,
    panels: [...distinct(squares.map(({ panel }) => panel)).map(createPanel), keyOf(color, quantity)],
    points: listPoints(quantity, squares),
  };
}
