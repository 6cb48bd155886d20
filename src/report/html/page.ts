/** What a report says, and its layout as one HTML file that needs no script, font or network. */

import { PLOTS_FOLDER, SIGNATURE } from '../../base/report-files.js';
import { shellCommand } from '../../base/text.js';
import type { Manifest } from '../../store/manifest.js';
import type { Chart } from './charts/chart.js';
import { chartSvg, WIDTHS } from './charts/svg.js';
import { Markup, markup } from './markup.js';
import { STYLE } from './style.js';

/** A number, with its interval or a remark in small print. */
export type Figure = readonly [value: string, note: string];

export interface Grid {
  readonly head: readonly string[];
  readonly rows: readonly (readonly (string | Figure)[])[];
  /** For a long table: the line that opens it. */
  readonly folded?: string;
}

export interface Section {
  readonly title: string;
  readonly text?: string;
  readonly charts?: readonly Chart[];
  readonly table?: Grid;
}

export interface Page {
  readonly title: string;
  readonly subtitle: string;
  readonly warnings: readonly string[];
  readonly headlines: readonly { readonly label: string; readonly figure: Figure }[];
  readonly sections: readonly Section[];
}

function figureHtml([value, note]: Figure): Markup {
  return markup`<b>${value}</b>${note !== '' && markup` <small>${note}</small>`}`;
}

function tableHtml({ head, rows, folded }: Grid, title: string): Markup {
  const kind = (cell: string | Figure | undefined): string => (typeof cell === 'object' ? 'number' : 'text');
  const cellHtml = (cell: string | Figure): Markup =>
    markup`<td class="${kind(cell)}">${typeof cell === 'string' ? cell : figureHtml(cell)}</td>`;
  const table = markup`<div class="scroll" tabindex="0" role="group" aria-label="${title}"><table>
<thead><tr>${head.map((name, i) => markup`<th scope="col" class="${kind(rows[0]?.[i])}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map(cellHtml)}</tr>\n`)}</tbody></table></div>`;
  return folded === undefined ? table : markup`<details><summary>${folded}</summary>${table}</details>`;
}

function chartHtml(chart: Chart): Markup {
  const [plot, points] = ['svg', 'csv'].map((type) => `${PLOTS_FOLDER}/${chart.name}.${type}`);
  const versions = Object.entries(WIDTHS).map(
    ([name, width]) => markup`<div class="${name}">${chartSvg(chart, width)}</div>`,
  );
  return markup`<figure>${versions}<figcaption><a href="${plot}">${plot}</a> · <a href="${points}">${points}</a></figcaption></figure>\n`;
}

function sectionHtml({ title, text, charts = [], table }: Section): Markup {
  return markup`<section><h2>${title}</h2>
${text !== undefined && markup`<p>${text}</p>`}${charts.map(chartHtml)}${table && tableHtml(table, title)}</section>\n`;
}

/** Lines break between words, and not at the hyphens of a flag. */
function commandHtml(words: readonly string[]): Markup {
  return markup`snaplab${words.map((word) => markup` <span>${shellCommand([word])}</span>`)}`;
}

export function pageHtml(page: Page, manifest: Manifest): string {
  const files = manifest.files.map((file) => markup` <a href="./${encodeURIComponent(file)}">${file}</a>`);
  return markup`<!doctype html>
<html lang="en" ${new Markup(SIGNATURE)}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${page.title} · snaplab</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<header><p class="kind">snaplab ${manifest.kind}</p><h1>${page.title}</h1><p>${page.subtitle}</p></header>
${page.warnings.map((warning) => markup`<p class="warning" role="note">${warning}</p>\n`)}
<dl>${page.headlines.map(({ label, figure }) => markup`<div><dt>${label}</dt><dd>${figureHtml(figure)}</dd></div>`)}</dl>
${page.sections.map(sectionHtml)}
<section><h2>Repeat it</h2><pre><code>${commandHtml(manifest.command)}</code></pre></section>
<footer><p>Every interval is a 95% interval. Played by snaplab ${String(manifest.snaplab_version)}.</p>
<p>Data:${files} <a href="run.json">run.json</a></p></footer>
</main></body>
</html>
`.text;
}
