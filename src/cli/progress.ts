import { grouped } from '../base/text.js';
import type { Progress } from '../workers/limits.js';
import { clearStatus, showStatus } from './output.js';

const BAR_WIDTH = 20;
const MIN_BAR_WIDTH = 5;
const REDRAW_MS = 100;
/** For a terminal that does not report its width. */
const DEFAULT_COLUMNS = 80;
/** Room for the "^C" that the terminal echoes, and the cursor. A line that has wrapped cannot be erased. */
const MARGIN = 3;

export interface ProgressBar {
  update(progress: Progress): void;
  close(): void;
}

/** "45s", "3m05s", "2h07m" */
function formatDuration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const twoDigits = (count: number): string => String(count % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m${twoDigits(seconds)}s` : `${Math.floor(minutes / 60)}h${twoDigits(minutes)}m`;
}

/** The bar's line. To fit, it shortens the bar and then drops whole figures. `rate` is games a second, or 0. */
export function formatProgress(played: number, planned: number, rate: number, columns: number): string {
  const width = columns - MARGIN;
  const share = planned > 0 ? Math.min(1, played / planned) : 0;
  const percent = `${Math.floor(100 * share)}%`;
  const games = `${grouped(played)} games`;
  const speed = `${rate > 0 ? grouped(rate < 10 ? Number(rate.toPrecision(2)) : Math.round(rate)) : '?'}/s`;
  const left = `${rate > 0 ? formatDuration(Math.ceil(Math.max(0, planned - played) / rate)) : '?'} left`;
  for (const figures of [[percent, games, speed, left], [percent, games, left], [percent, left], [percent]]) {
    const text = figures.join('  ');
    const size = Math.min(BAR_WIDTH, width - '[] '.length - text.length);
    if (size >= MIN_BAR_WIDTH) return `[${'='.repeat(Math.round(share * size)).padEnd(size, '-')}] ${text}`;
  }
  return percent.length <= width ? percent : '';
}

/** A bar with the rate and the time left, on stderr. A pipe gets none, nor a terminal that cannot erase a line. */
export function openProgressBar(): ProgressBar | null {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return null;
  let first: { fresh: number; at: number } | undefined;
  let drawnAt = -Infinity;
  let isClosed = false;
  return {
    update({ played, planned, recalled }) {
      const at = performance.now();
      // Games taken from earlier work arrive in an instant, and say nothing of the rate.
      const fresh = played - recalled;
      const rate = first === undefined ? 0 : ((fresh - first.fresh) * 1000) / (at - first.at + 1);
      if (first === undefined || first.fresh === 0) first = { fresh, at };
      if (isClosed || (at - drawnAt < REDRAW_MS && played < planned)) return;
      drawnAt = at;
      showStatus(formatProgress(played, planned, rate, process.stderr.columns || DEFAULT_COLUMNS));
    },
    close() {
      isClosed = true;
      clearStatus();
    },
  };
}
