/** What the header of a table of reaction times looks like. */
import type { CsvLine, HeaderScorer } from '../../base/csv/header.js';
import { readCell, unitNamed } from './cells.js';

type Kind = 'empty' | 'missing' | 'number' | 'unit' | 'label';

function kindOf(cell: string): Kind {
  if (cell === '') return 'empty';
  const reading = readCell(cell);
  if (reading === 'text') return unitNamed(cell) ? 'unit' : 'label';
  return reading === 'missing' ? 'missing' : 'number';
}

/** Picks the first row of a table that has no header: it holds a number, and is as wide as the rows below. */
export const scoreFirstDataRow: HeaderScorer = ({ cells, row }, _below, offset, fits) =>
  fits && offset === 0 && cells.length > 1 && cells.map(kindOf).includes('number') ? [1, 1 / row] : undefined;

/** `isWanted` says whether a name may be that of the times. */
export function createHeaderScorer(isWanted: (name: string) => boolean): HeaderScorer {
  const known = new WeakMap<CsvLine, Kind[]>();
  const kinds = (line: CsvLine): Kind[] =>
    known.get(line) ?? (known.set(line, line.cells.map(kindOf)).get(line) as Kind[]);
  return (line, below, offset, fits) => {
    // A lone column may be headed by its unit.
    const own: Kind[] = kinds(line).join() === 'unit' ? ['label'] : kinds(line);
    const kindsBelow = (at: number): Kind[] => below.map((other) => kinds(other)[at + offset]);
    const labels = new Set(line.cells.filter((_, at) => own[at] === 'label')).size;
    const overNumbers = line.cells.filter(
      (_, at) =>
        own[at] === 'label' && kindsBelow(at).find((kind) => kind === 'number' || kind === 'label') === 'number',
    );
    // "Reaction times" over text is a title, but a one-word name such as "rt" is a header whose first value is spoilt.
    const overSomeNumbers = line.cells.filter(
      (name, at) => /^[^\s,;|]+$/.test(name) && kindsBelow(at).includes('number'),
    );
    const wanted = overNumbers.some(isWanted) || (2 * labels > line.cells.length && overSomeNumbers.some(isWanted));
    if (labels === 0 || (!wanted && own.includes('number'))) return undefined;
    return [wanted, overNumbers.length > 0, fits, labels, overNumbers.length].map(Number);
  };
}
