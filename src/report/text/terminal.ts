/** The pieces that terminal reports are made of. */
import type { Estimate } from '../../stats/intervals.js';

/** Enough decimals to show two digits of the interval's width. */
function decimalsFor({ value, low, high }: Estimate, scale: number): number {
  if ([value, low, high].every((x) => x === null || Number.isInteger(x * scale))) return 0;
  const width = (Number(high ?? value) - Number(low ?? value)) * scale;
  return width > 0 ? Math.min(12, Math.max(1, 1 - Math.floor(Math.log10(width)))) : 2;
}

/** An estimate as two cells: "12.40%" and "12.33% to 12.46%". */
export function estimateCells(estimate: Estimate, unit: '%' | '' = ''): [value: string, interval: string] {
  const scale = unit === '%' ? 100 : 1;
  const decimals = decimalsFor(estimate, scale);
  const show = (x: number | null): string => (x === null ? '?' : (x * scale).toFixed(decimals) + unit);
  const { value, low, high } = estimate;
  if (value === null) return ['-', ''];
  return [show(value), low === null && high === null ? 'too little data' : `${show(low)} to ${show(high)}`];
}

/** An estimate within a sentence: "12.40% (12.33% to 12.46%)". */
export function estimateText(estimate: Estimate, unit: '%' | '' = ''): string {
  const [value, interval] = estimateCells(estimate, unit);
  return interval === '' ? value : `${value} (${interval})`;
}

/** An entrant's label as every report shows it. */
export function markedLabel(label: string, cheats: boolean): string {
  return cheats ? `${label} [cheats]` : label;
}
