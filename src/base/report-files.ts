/** The files that `snaplab report` adds to a folder of results. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const REPORT_FILE = 'report.html';
export const PLOTS_FOLDER = 'plots';
/** Marks the files that a report wrote, which are the only ones that snaplab replaces or removes unasked. */
export const SIGNATURE = 'data-generator="snaplab"';

/** A CSV file has no room for a mark, so the plot beside it carries the hash of its content. */
export function signPlot(points: string | Buffer): string {
  return `${SIGNATURE} data-points="${createHash('sha256').update(points).digest('hex').slice(0, 16)}"`;
}

export function isReportFile(path: string): boolean {
  const isSigned = (file: string, signature: string): boolean =>
    statSync(file).isFile() && readFileSync(file).subarray(0, 200).includes(signature);
  try {
    if (!path.endsWith('.csv')) return isSigned(path, SIGNATURE);
    return statSync(path).isFile() && isSigned(path.replace(/csv$/, 'svg'), signPlot(readFileSync(path)));
  } catch {
    return false;
  }
}

/** Removes the page and plots of an earlier report, and the folder of plots if nothing else is in it. */
export function removeReport(folder: string): void {
  const plots = join(folder, PLOTS_FOLDER);
  const names = statSync(plots, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(plots) : [];
  const ours = names.map((name) => join(plots, name)).filter((path) => /\.(svg|csv)$/.test(path) && isReportFile(path));
  for (const path of ours) rmSync(path);
  if (isReportFile(join(folder, REPORT_FILE))) rmSync(join(folder, REPORT_FILE));
  try {
    if (ours.length > 0) rmdirSync(plots);
  } catch {
    // It holds the user's files too, or is a link.
  }
}
