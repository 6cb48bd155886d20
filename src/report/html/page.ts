/** A document as one HTML file that needs no script, font or network. */
import { PLOTS_FOLDER, SIGNATURE } from '../../base/report-files.js';
import { grouped, plural, shellCommand } from '../../base/text.js';
import type { Manifest } from '../../store/manifest.js';
import type { Chart } from '../charts/chart.js';
import * as Charts from '../charts/index.js';
import { chartSvg, WIDTHS } from '../charts/svg.js';
import { type Block, type Cell, type Document, type Grid, isFigure, isNumeric, partsOf } from '../document.js';
import { Markup, markup } from '../markup.js';
import { capitalise } from '../wording.js';
import { STYLE } from './style.js';

/** A long table with this many rows is folded away. */
const FOLDED_FROM = 13;

function cellHtml(cell: Cell): Markup {
  if (typeof cell === 'string') return markup`<td class="text">${cell}</td>`;
  if (typeof cell === 'number') return cellHtml([grouped(cell), '']);
  if (!isFigure(cell)) return markup`<td class="bar"><div style="width:${Math.round(100 * cell.bar)}%"></div></td>`;
  return markup`<td class="number"><b>${cell[0]}</b>${cell[1] !== '' && markup` <small>${cell[1]}</small>`}</td>`;
}

function gridHtml({ columns, long }: Grid): Markup {
  const heads = columns.map(
    ({ head, cells }) => markup`<th scope="col" class="${cells.every(isNumeric) ? 'number' : 'text'}">${head}</th>`,
  );
  const rows = columns[0].cells.map((_, row) => markup`<tr>${columns.map(({ cells }) => cellHtml(cells[row]))}</tr>\n`);
  const label = columns.flatMap(({ head }) => head || []).join(', ');
  const table = markup`<div class="scroll" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${heads}</tr></thead>
<tbody>${rows}</tbody></table></div>\n`;
  if (long === undefined || rows.length < FOLDED_FROM) return table;
  const which = rows.length < long.total ? 'the first' : 'all';
  return markup`<details><summary>Show ${which} ${plural(rows.length, long.noun)}</summary>${table}</details>\n`;
}

function chartHtml(chart: Chart): Markup {
  const [plot, points] = ['svg', 'csv'].map((type) => `${PLOTS_FOLDER}/${chart.name}.${type}`);
  const versions = Object.entries(WIDTHS).map(
    ([name, width]) => markup`<div class="${name}">${chartSvg(chart, width)}</div>`,
  );
  return markup`<figure>${versions}<figcaption><a href="${plot}">${plot}</a> · <a href="${points}">${points}</a></figcaption></figure>\n`;
}

/** Lines break between words, and not at the hyphens of a flag. */
function commandHtml(line: string): Markup {
  return markup`<pre><code>${line.split(/( )/).map((word) => (word === ' ' ? word : markup`<span>${word}</span>`))}</code></pre>\n`;
}

/** Adds the charts that it draws to `drawn`. */
function blockHtml(block: Block | undefined, drawn: Chart[]): Markup[] {
  return partsOf(block).flatMap((part) => {
    if (typeof part === 'string') return part === '' ? [] : markup`<p>${part}</p>\n`;
    if (part.type === 'heading') return markup`<h2>${part.text}</h2>\n`;
    if (part.type === 'grid') return gridHtml(part);
    if (part.type === 'command') return [...blockHtml(part.lead.trim(), drawn), commandHtml(part.line)];
    if (part.type === 'detail') return blockHtml(part.blocks, drawn);
    const charts = [part.draw(Charts)].flat();
    drawn.push(...charts);
    return charts.map(chartHtml);
  });
}

/** The page of the folder that `manifest` describes, and the charts on it. */
export function renderPage(document: Document, manifest: Manifest): { html: string; charts: Chart[] } {
  const { title, answer, body, warnings = [] } = document;
  const charts: Chart[] = [];
  const files = manifest.files.map((file) => markup` <a href="./${encodeURIComponent(file)}">${file}</a>`);
  const { text: html } = markup`<!doctype html>
<html lang="en" ${new Markup(SIGNATURE)}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title} · snaplab</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<header><p class="kind">snaplab ${manifest.kind}</p><h1>${title}</h1></header>
<div class="answer">${blockHtml(answer, charts)}</div>
${warnings.map((warning) => markup`<p class="warning" role="note">${capitalise(warning)}</p>\n`)}
${blockHtml(body, charts)}
<h2>Repeat it</h2>${commandHtml(shellCommand(['snaplab', ...manifest.command]))}
<footer><p>Every interval is a 95% interval. Played by snaplab ${String(manifest.snaplab_version)}.</p>
<p>Data:${files} <a href="run.json">run.json</a></p></footer>
</main></body>
</html>
`;
  return { html, charts };
}
