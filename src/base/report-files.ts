/**
 * The files that `snaplab report` adds to a folder of results. Each is signed with a hash of its name and content, and
 * only a file that still fits its signature is replaced or removed unasked.
 */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

export const REPORT_FILE = 'report.html';
export const PLOTS_FOLDER = 'plots';
/** The attribute of a page or a plot after which its signature goes. */
export const SIGNATURE = 'data-generator="snaplab"';
const OWN_HASH = / data-sha256="\w+"/;

function hashOf(path: string, content: string): string {
  return createHash('sha256')
    .update(`${basename(path)}\n${content}`)
    .digest('hex')
    .slice(0, 16);
}

/** A CSV file has no room for a signature, so the plot beside it carries this one. */
export function signPoints(path: string, points: string): string {
  return `data-points="${hashOf(path, points)}"`;
}

/** The text of a page or a plot, signed for the file at `path`. */
export function sign(path: string, text: string): string {
  return text.replace(SIGNATURE, `${SIGNATURE} data-sha256="${hashOf(path, text)}"`);
}

export function isReportFile(path: string): boolean {
  const read = (file: string): string => (statSync(file).isFile() ? readFileSync(file, 'utf8') : '');
  try {
    const text = read(path);
    if (path.endsWith('.csv')) return read(path.replace(/csv$/, 'svg')).includes(signPoints(path, text));
    return text.includes(SIGNATURE) && sign(path, text.replace(OWN_HASH, '')) === text;
  } catch {
    return false;
  }
}

/** Releases before 0.3.0 marked their reports without a hash, so it cannot be told whether one was edited. */
export function isOldReportFile(path: string): boolean {
  const marked = path.replace(/csv$/, 'svg');
  const text = statSync(marked, { throwIfNoEntry: false })?.isFile() ? readFileSync(marked, 'utf8') : '';
  return text.includes(SIGNATURE) && !OWN_HASH.test(text);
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
