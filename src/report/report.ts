/** `snaplab report`: a folder of results as one HTML page, with each plot also saved as SVG and its points as CSV. */

import { existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { InputError } from '../base/errors.js';
import { cannotWrite, writeWhole, writing } from '../base/files.js';
import {
  isOldReportFile,
  isReportFile,
  PLOTS_FOLDER,
  REPORT_FILE,
  removeReport,
  SIGNATURE,
  sign,
  signPoints,
} from '../base/report-files.js';
import { listOf, plural, quote } from '../base/text.js';
import { toCsv } from '../store/csv.js';
import { type Manifest, readManifest } from '../store/manifest.js';
import { withoutFullPaths } from '../store/paths.js';
import {
  readBenchmark,
  readComparison,
  readDiff,
  readExperiment,
  readRun,
  readTournament,
} from '../study/stored/results.js';
import { chartSvg, WIDTHS } from './charts/svg.js';
import type { Document } from './document.js';
import { benchmarkDocument } from './documents/benchmark.js';
import { compareDocument } from './documents/compare.js';
import { diffDocument } from './documents/diff.js';
import { experimentDocument } from './documents/experiment.js';
import { runDocument } from './documents/run.js';
import { tournamentDocument } from './documents/tournament.js';
import { renderPage } from './html/page.js';
import { capitalise } from './wording.js';

const OLD_REPORT_FOLDER = 'old-report';

type Reader<Result> = (folder: string, manifest: Manifest) => Promise<Result>;

/** The caveats that come with the result of an earlier release are its first warnings. */
function describing<Result extends object>(
  read: Reader<Result>,
  describe: (result: Result) => Document,
): Reader<Document> {
  return async (folder, manifest) => {
    const result: Result & { caveats?: readonly string[] } = await read(folder, manifest);
    const document = describe(result);
    return { ...document, warnings: [...(result.caveats ?? []), ...(document.warnings ?? [])] };
  };
}

const KINDS = new Map([
  ['run', describing(readRun, runDocument)],
  ['compare', describing(readComparison, compareDocument)],
  ['tournament', describing(readTournament, tournamentDocument)],
  ['experiment', describing(readExperiment, experimentDocument)],
  ['diff', describing(readDiff, diffDocument)],
  ['benchmark', describing(readBenchmark, benchmarkDocument)],
]);

export interface ReportOptions {
  /** Replace a report.html or a plot that was edited. */
  readonly force?: boolean;
}

export interface ReportResult {
  readonly kind: string;
  /** The paths of the files written. */
  readonly report: string;
  readonly plots: readonly string[];
  /** For each plot, the CSV file of its points. */
  readonly points: readonly string[];
  /** The warnings at the head of the page, and any about the folder. */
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

/** Refuses to replace an edited file with one of `files`. An old release's report is moved aside, with a warning. */
function keepUsersFiles(folder: string, files: ReadonlyMap<string, string>): string[] {
  const isSame = (file: string): boolean => statSync(file).isFile() && readFileSync(file, 'utf8') === files.get(file);
  const inTheWay = [...files.keys()].filter((file) => existsSync(file) && !isReportFile(file));
  const aside = join(folder, OLD_REPORT_FOLDER);
  const old = existsSync(aside) ? [] : inTheWay.filter(isOldReportFile);
  const edited = inTheWay.filter((file) => !old.includes(file) && !isSame(file));
  if (edited.length > 0) {
    const others = edited.length > 1 ? ` and ${plural(edited.length - 1, 'more file')}` : '';
    throw new InputError(
      `the report would replace ${quote(edited.at(-1))}${others}, edited or not snaplab's; move what you want to keep, or add --force`,
    );
  }
  if (old.length === 0) return [];
  writing(aside, () => {
    mkdirSync(join(aside, PLOTS_FOLDER), { recursive: true });
    for (const file of old) renameSync(file, join(aside, relative(folder, file)));
  });
  return [`The report of an earlier snaplab is now in ${quote(aside)}, in case you had edited it.`];
}

/** `path` is a folder that `--out` wrote, or a file in one. */
export async function report(path: string, { force }: ReportOptions = {}): Promise<ReportResult> {
  const folder = existsSync(path) && statSync(path).isFile() ? dirname(path) : path;
  const manifest = withoutFullPaths(readManifest(folder), folder);
  const readDocument = KINDS.get(manifest.kind);
  if (readDocument === undefined) {
    throw new InputError(
      `${quote(folder)} holds a ${quote(manifest.kind)}, which has no report; name a folder from ${listOf([...KINDS.keys()], 'or')}`,
    );
  }
  const document = await readDocument(folder, manifest);
  const pagePath = join(folder, REPORT_FILE);
  const { html, charts } = renderPage(document, manifest);
  const [plots, points] = ['svg', 'csv'].map((type) =>
    charts.map(({ name }) => join(folder, PLOTS_FOLDER, `${name}.${type}`)),
  );
  const files = new Map<string, string>();
  for (const [i, chart] of charts.entries()) {
    const csv = toCsv(chart.points);
    const svg = chartSvg(chart, WIDTHS.wide, `${SIGNATURE} ${signPoints(points[i], csv)}`).text;
    files.set(plots[i], sign(plots[i], svg)).set(points[i], csv);
  }
  files.set(pagePath, sign(pagePath, html));
  const notes = force ? [] : keepUsersFiles(folder, files);
  prepareFolder(folder);
  for (const [file, content] of files) writeWhole(file, content);
  const warnings = [...(document.warnings ?? []).map(capitalise), ...notes];
  return { kind: manifest.kind, report: pagePath, plots, points, warnings };
}
