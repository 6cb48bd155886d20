/** Finds a sum, a mean or a count that somebody has worked out below a column of times, under any label or none. */
import { isSummaryLabel } from './names.js';
import type { Row } from './sheet.js';

const LAST_ROWS = 8;
const MIN_TIMES_ABOVE = 3;

interface Entry {
  readonly row: number;
  readonly value: number;
  /** Whether it looks unlike a trial. A trial may equal the mean by chance. */
  readonly isSetApart: boolean;
  /** Of the times above it. */
  readonly sum: number;
  readonly count: number;
}

/** Whether `exact` may have been written as `value`. */
function roundsTo(exact: number, value: number): boolean {
  const decimals = String(value).split('.')[1]?.length ?? 0;
  return Math.abs(exact - value) <= Math.min(0.5 * 10 ** -decimals + 1e-9 * value, value / 500);
}

function nameSummary({ value, isSetApart, sum, count }: Entry): string | undefined {
  if (count < MIN_TIMES_ABOVE) return undefined;
  if (roundsTo(sum, value) && (isSetApart || count >= LAST_ROWS)) return 'sum';
  if (!isSetApart) return undefined;
  return roundsTo(sum / count, value) ? 'mean' : value === count ? 'count' : undefined;
}

export class ClosingRows {
  private readonly last: Entry[] = [];
  private sum = 0;
  private count = 0;
  private areWhole = true;
  private haveLabels = true;

  constructor(private readonly isLoneColumn: boolean) {}

  add(row: Row, value: number): void {
    const { last, sum, count } = this;
    const label = String(row.cell(0)).trim();
    const isSetApart =
      (this.areWhole && !Number.isInteger(value)) ||
      (this.isLoneColumn
        ? row.number > (last.at(-1)?.row ?? Infinity) + 1
        : (label === '' && this.haveLabels) || /^n:?$/i.test(label) || isSummaryLabel(label));
    if (last.push({ row: row.number, value, isSetApart, sum, count }) > LAST_ROWS) last.shift();
    this.sum += value;
    this.count++;
    this.areWhole &&= Number.isInteger(value);
    this.haveLabels &&= label !== '';
  }

  /** The first such row, and what it holds. */
  find(): { readonly row: number; readonly what: string } | undefined {
    const entry = this.last.find(nameSummary);
    return entry && { row: entry.row, what: nameSummary(entry) as string };
  }
}
