/** `snaplab report`: a folder of results as one HTML page, with each plot also saved as SVG. */
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../base/errors.js';
import { cannotWrite, writeWhole } from '../../base/files.js';
import { isReportFile, PLOTS_FOLDER, REPORT_FILE, removeReport } from '../../base/report-files.js';
import { listOf, quote } from '../../base/text.js';
import { type Manifest, readManifest } from '../../store/manifest.js';
import { chartSvg } from './charts/svg.js';
import { type Page, pageHtml } from './page.js';
import { comparePage } from './pages/compare.js';
import { experimentPage } from './pages/experiment.js';
import { runPage } from './pages/run.js';
import { tournamentPage } from './pages/tournament.js';

const PAGES = new Map<string, (folder: string, manifest: Manifest) => Promise<Page>>([
  ['run', runPage],
  ['compare', comparePage],
  ['tournament', tournamentPage],
  ['experiment', experimentPage],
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
  const manifest = readManifest(folder);
  const pageOf = PAGES.get(manifest.kind);
  if (pageOf === undefined) {
    throw new InputError(
      `${quote(folder)} holds a ${quote(manifest.kind)}, which has no report; name a folder from ${listOf([...PAGES.keys()], 'or')}`,
    );
  }
  const page = await pageOf(folder, manifest);
  const pagePath = join(folder, REPORT_FILE);
  const charts = page.sections.flatMap((section) => section.charts ?? []);
  const plots = new Map(charts.map((chart) => [join(folder, PLOTS_FOLDER, `${chart.name}.svg`), chartSvg(chart).text]));
  const files = new Map([...plots, [pagePath, pageHtml(page, manifest)]]);
  const foreign = [...files.keys()].find((file) => existsSync(file) && !isReportFile(file));
  if (foreign !== undefined && !force) {
    throw new InputError(`${quote(foreign)} is not from snaplab; move it, or add --force to replace it`);
  }
  prepareFolder(folder);
  for (const [file, content] of files) writeWhole(file, content);
  return { kind: manifest.kind, report: pagePath, plots: [...plots.keys()], warnings: page.warnings };
}
