/** A chart as one SVG that stands alone: background, title, legend and panels. */
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { SIGNATURE } from '../../base/report-files.js';
import { Markup, markup } from '../markup.js';
import { type Chart, type Panel, seriesStyle } from './chart.js';
import { FONT_SIZE, shorten, textWidth, wrap } from './text.js';

export const WIDTHS = { wide: 720, narrow: 340 } as const;

const PAD = 14;
const GAP = 16;
const INK = '#1f2933';
const { document } = parseHTML('<html></html>');

/** A strip of the picture, which is drawn with its top left corner at the origin. */
interface Block {
  readonly height: number;
  readonly content: Markup;
}

function at(x: number, y: number, { content }: Block): Markup {
  return markup`<g transform="translate(${x},${y})">${content}</g>`;
}

function stack(blocks: readonly Block[]): Block {
  let height = 0;
  const placed = blocks.map((block) => {
    height += block.height;
    return at(0, height - block.height, block);
  });
  return { height, content: markup`${placed}` };
}

function space(height: number): Block {
  return { height, content: markup`` };
}

function paragraph(text: string, width: number, size: number, weight: 'bold' | 'normal'): Block {
  const lines = wrap(text, weight === 'bold' ? width / 1.12 : width, size);
  const step = Math.round(size * 1.35);
  const texts = lines.map((line, i) => markup`<text y="${i * step + size}">${line}</text>`);
  const opacity = weight === 'bold' ? 1 : 0.75;
  return {
    height: lines.length * step,
    content: markup`<g font-size="${size}" font-weight="${weight}" fill-opacity="${opacity}">${texts}</g>`,
  };
}

/** Hundredths of a pixel are enough, and keep the files small and the same on every machine. */
function roundCoordinates(svg: string): string {
  const round = (number: string): string => String(Number(Number(number).toFixed(2)));
  return svg.replace(/<[^>]+>/g, (tag) => tag.replace(/\d+\.\d{3,}(?:e-\d+)?/g, round));
}

/** Users' text may go into the content of marks, but never into attributes, where linkedom does not escape it. */
function plotted(options: ReturnType<Panel['draw']>, width: number): Block {
  const svg = Plot.plot({ ...options, width, document });
  svg.querySelector('style')?.remove();
  const content = new Markup(roundCoordinates(svg.innerHTML));
  return { height: options.height, content: markup`<g text-anchor="middle">${content}</g>` };
}

function legend(names: Chart['legend'], width: number): Block {
  let x = 0;
  let y = 15;
  const marks = names.flatMap((name = '', series) => {
    const text = shorten(name, width - 16);
    if (x > 0 && x + 16 + textWidth(text) > width) [x, y] = [0, y + 18];
    const place = [[x + 5, y]];
    x += textWidth(text) + 30;
    return [Plot.dot(place, seriesStyle(series)), Plot.text(place, { text: () => text, textAnchor: 'start', dx: 10 })];
  });
  const pixels = { type: 'identity', axis: null } as const;
  return plotted({ height: y + 8, margin: 0, x: pixels, y: pixels, marks }, width);
}

function panelRows(panels: readonly Panel[], width: number): Block[] {
  const columns = panels.length > 1 && width > 600 ? 2 : 1;
  const each = Math.floor((width - GAP * (columns - 1)) / columns);
  const blocks = panels.map((panel) =>
    stack([space(10), paragraph(panel.title ?? '', each, FONT_SIZE, 'bold'), plotted(panel.draw(each), each)]),
  );
  return Array.from({ length: Math.ceil(blocks.length / columns) }, (_, row) => {
    const cells = blocks.slice(row * columns, (row + 1) * columns);
    return {
      height: Math.max(...cells.map(({ height }) => height)),
      content: markup`${cells.map((cell, column) => at(column * (each + GAP), 0, cell))}`,
    };
  });
}

/** `signature` holds the attributes that mark the file as snaplab's. */
export function chartSvg(chart: Chart, width: number = WIDTHS.wide, signature: string = SIGNATURE): Markup {
  const inner = width - 2 * PAD;
  const body = stack([
    paragraph(chart.title, inner, 15, 'bold'),
    space(2),
    paragraph(chart.subtitle, inner, FONT_SIZE, 'normal'),
    ...(chart.legend.length > 1 ? [legend(chart.legend, inner)] : []),
    ...panelRows(
      chart.panels.filter((panel) => !panel.isFullWidth),
      inner,
    ),
    ...chart.panels.filter((panel) => panel.isFullWidth).flatMap((panel) => panelRows([panel], inner)),
  ]);
  const height = body.height + 2 * PAD;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" ${new Markup(signature)} role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="${FONT_SIZE}" color="${INK}" fill="currentColor">
<title>${chart.title}</title><desc>${chart.subtitle}</desc>
<rect class="paper" width="${width}" height="${height}" rx="8" fill="#fff"/>
${at(PAD, PAD, body)}
</svg>
`;
}
