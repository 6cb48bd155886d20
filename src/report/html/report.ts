/** `snaplab report`: a folder of results as one HTML page, with each plot also saved as SVG and its points as CSV. */

import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../base/errors.js';
import { cannotWrite, writeWhole } from '../../base/files.js';
import {
  isReportFile,
  PLOTS_FOLDER,
  REPORT_FILE,
  removeReport,
  SIGNATURE,
  sign,
  signPoints,
} from '../../base/report-files.js';
import { listOf, plural, quote } from '../../base/text.js';
import { toCsv } from '../../store/csv.js';
import { type Manifest, readManifest } from '../../store/manifest.js';
import { withoutFullPaths } from '../../store/paths.js';
import { chartSvg, WIDTHS } from './charts/svg.js';
import { type Page, pageHtml } from './page.js';
import { comparePage } from './pages/compare.js';
import { diffPage } from './pages/diff.js';
import { experimentPage } from './pages/experiment.js';
import { runPage } from './pages/run.js';
import { tournamentPage } from './pages/tournament.js';

const PAGES = new Map<string, (folder: string, manifest: Manifest) => Promise<Page>>([
  ['run', runPage],
  ['compare', comparePage],
  ['tournament', tournamentPage],
  ['experiment', experimentPage],
  ['diff', diffPage],
]);

export interface ReportOptions {
  /** Replace a report.html or a plot that snaplab did not write. */
  readonly force?: boolean;
}

export interface ReportResult {
  readonly kind: string;
  /** The paths of the files written. */
  readonly report: string;
  readonly plots: readonly string[];
  /** For each plot, the CSV file of its points. */
  readonly points: readonly string[];
  /** The warnings at the head of the page. */
  readonly warnings: readonly string[];
}

/** Removes an earlier report, which may have other plots, and makes the folder for the new ones. */
function prepareFolder(folder: string): void {
  try {
    removeReport(folder);
    mkdirSync(join(folder, PLOTS_FOLDER), { recursive: true });
  } catch (error) {
    throw cannotWrite(join(folder, PLOTS_FOLDER), error);
  }
}

/** `path` is a folder that `--out` wrote, or a file in one. */
export async function report(path: string, { force }: ReportOptions = {}): Promise<ReportResult> {
  const folder = existsSync(path) && statSync(path).isFile() ? dirname(path) : path;
  const manifest = withoutFullPaths(readManifest(folder), folder);
  const pageOf = PAGES.get(manifest.kind);
  if (pageOf === undefined) {
    throw new InputError(
      `${quote(folder)} holds a ${quote(manifest.kind)}, which has no report; name a folder from ${listOf([...PAGES.keys()], 'or')}`,
    );
  }
  const page = await pageOf(folder, manifest);
  const pagePath = join(folder, REPORT_FILE);
  const charts = page.sections.flatMap((section) => section.charts ?? []);
  const [plots, points] = ['svg', 'csv'].map((type) =>
    charts.map(({ name }) => join(folder, PLOTS_FOLDER, `${name}.${type}`)),
  );
  const files = new Map<string, string>();
  for (const [i, chart] of charts.entries()) {
    const csv = toCsv(chart.points);
    const svg = chartSvg(chart, WIDTHS.wide, `${SIGNATURE} ${signPoints(points[i], csv)}`).text;
    files.set(plots[i], sign(plots[i], svg)).set(points[i], csv);
  }
  files.set(pagePath, sign(pagePath, pageHtml(page, manifest)));
  const isLost = (file: string): boolean =>
    existsSync(file) &&
    !isReportFile(file) &&
    !(statSync(file).isFile() && readFileSync(file, 'utf8') === files.get(file));
  const foreign = force ? [] : [...files.keys()].filter(isLost);
  if (foreign.length > 0) {
    const others = foreign.length > 1 ? ` and ${plural(foreign.length - 1, 'more file')}` : '';
    throw new InputError(
      `the report would replace ${quote(foreign.at(-1))}${others}, edited or else written before snaplab 0.3.0; move what you want to keep, or add --force`,
    );
  }
  prepareFolder(folder);
  for (const [file, content] of files) writeWhole(file, content);
  return { kind: manifest.kind, report: pagePath, plots, points, warnings: page.warnings };
}
