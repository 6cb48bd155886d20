/** One cell of a table that a person or a spreadsheet saved. */

export const MARKS = ['.', ','] as const;
export type DecimalMark = (typeof MARKS)[number];

export interface NumberCell {
  readonly value: number;
  /** The decimal mark that the cell uses. */
  readonly mark?: DecimalMark;
  /** As in 1,204: the mark may group thousands instead, which makes the value 1,000 times as large. */
  readonly doubtful?: boolean;
}

const MISSING = /^(?:na|n\/a|n\.a\.?|#n\/a|<na>|#null!|nan|null|nil|none|undefined|missing|\?|\.|[-–—]+)?$/i;
const DECIMAL = /^[+-]?(?:\d+([.,])?\d*|([.,])\d+)(?:e[+-]?\d+)?$/i;
const DOUBTFUL = /^[1-9]\d?[.,]\d{3}$/;
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'’])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?$/;
const SPACE_IN_NUMBER = /(?<=\d) (?=\d{3})/g;

/** A cell as text, without padding, stray quotes or look-alike characters. */
export function labelOf(cell: string | number): string {
  const text = String(cell).normalize('NFKC').replaceAll('\0', '').trim();
  return text.length > 1 && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1).trim() : text;
}

export function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

/** Whether a cell's text says that it has no value. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** Text in which the spaces within numbers, and the typographic minus, are written as `parseNumberCell` takes them. */
export function normaliseNumbers(text: string): string {
  return text.replace(SPACE_IN_NUMBER, "'").replace('−', '-');
}

export function parseNumberCell(text: string): NumberCell | undefined {
  const decimal = DECIMAL.exec(text);
  if (decimal) {
    const mark = (decimal[1] ?? decimal[2]) as DecimalMark | undefined;
    const value = Number(mark === ',' ? text.replace(',', '.') : text);
    return Number.isFinite(value) ? { value, mark, doubtful: DOUBTFUL.test(text) } : undefined;
  }
  const grouped = GROUPED.exec(text);
  if (!grouped) return undefined;
  const [, whole, , mark, fraction = '0'] = grouped;
  return { value: Number(`${whole.replace(/[^\d-]/g, '')}.${fraction}`), mark: mark as DecimalMark | undefined };
}

/** A cell's number under each decimal mark that it allows: 1,204 has two values, and 12 the same under both. */
export function readBothWays(cell: string): Map<DecimalMark, number> {
  const [, text, percent] = /^'?(.*?) ?(%?)$/s.exec(normaliseNumbers(labelOf(cell))) ?? [];
  const number = text.length <= 100 ? parseNumberCell(text) : undefined;
  if (number === undefined) return new Map();
  const mayBeGrouped = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
  const scale = percent ? 100 : 1;
  const read = (mark: DecimalMark): [DecimalMark, number][] => {
    if ((number.mark ?? mark) === mark) return [[mark, number.value / scale]];
    return mayBeGrouped ? [[mark, Math.round(1000 * number.value) / scale]] : [];
  };
  return new Map(MARKS.flatMap(read));
}

/** The decimal marks that these cells show to be in use. A cell such as 1,204 shows neither. */
export function marksIn(cells: readonly string[]): DecimalMark[] {
  const readings = cells.map(readBothWays);
  return MARKS.filter((mark) => readings.some((reading) => reading.size === 1 && reading.has(mark)));
}
