/** The CSV files of a run, besides games.csv. */

import type { Table } from '../play/table.js';
import type { Results } from '../results/results.js';
import { toCsv } from '../store/csv.js';

export function runFileNames(table: Table): string[] {
  return [
    'summary.csv',
    'wins.csv',
    'seats.csv',
    'endings.csv',
    'lengths.csv',
    ...(table.observer ? ['measures.csv'] : []),
  ];
}

/** Each file's content, by name. */
export function runFiles({ summary, wins, seats, endings, lengths, measures }: Results): Record<string, string> {
  return {
    'summary.csv': toCsv([summary]),
    'wins.csv': toCsv(wins),
    'seats.csv': toCsv(seats),
    'endings.csv': toCsv(endings),
    'lengths.csv': toCsv(lengths, ['turns', 'turns_to', 'games']),
    ...(measures.length > 0 && { 'measures.csv': toCsv(measures) }),
  };
}
