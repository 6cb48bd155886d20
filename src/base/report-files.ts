/** The files that `snaplab report` adds to a folder of results. */
import { readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const REPORT_FILE = 'report.html';
export const PLOTS_FOLDER = 'plots';
/** Marks the files that a report wrote, which are the only ones that snaplab replaces or removes unasked. */
export const SIGNATURE = 'data-generator="snaplab"';

export function isReportFile(path: string): boolean {
  try {
    return statSync(path).isFile() && readFileSync(path).subarray(0, 200).includes(SIGNATURE);
  } catch {
    return false;
  }
}

/** Removes the page and plots of an earlier report, and the folder of plots if nothing else is in it. */
export function removeReport(folder: string): void {
  const plots = join(folder, PLOTS_FOLDER);
  const names = statSync(plots, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(plots) : [];
  const ours = names.map((name) => join(plots, name)).filter((path) => path.endsWith('.svg') && isReportFile(path));
  for (const path of ours) rmSync(path);
  if (isReportFile(join(folder, REPORT_FILE))) rmSync(join(folder, REPORT_FILE));
  try {
    if (ours.length > 0) rmdirSync(plots);
  } catch {
    // It holds the user's files too, or is a link.
  }
}
