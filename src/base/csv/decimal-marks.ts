/** Tells a decimal mark from a thousands separator. */
import { type DecimalMark, labelOf, normaliseNumbers, parseNumberCell } from './cells.js';

export const MARKS = ['.', ','] as const;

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
