/** A comparison for the terminal. */

import { grouped, plural, printable } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import { estimateIn } from '../../results/results.js';
import { scaled } from '../../stats/intervals.js';
import type { CompareResult, Comparison } from '../../study/compare/compare.js';
import { asWarnings, cappedWarnings, describeTest, describeUnwonGap, describeVerdict, SCORE_NOTE } from '../wording.js';
import { describeTable } from './run.js';
import { textTable } from './table.js';
import { estimateCells, markedLabel } from './terminal.js';

export function describeField(table: Table, { games, field, cheats_field }: Comparison): string {
  const seats = table.seats === 'rotate' ? 'in every seat' : 'in seat 1';
  return `${plural(games, 'game')} each, on the same deals, ${seats}, against ${printable(markedLabel(field, cheats_field))}`;
}

type Names = readonly [a: string, b: string];

function rateTable(row: Comparison, [a, b]: Names, name: 'win_rate' | 'score'): string {
  const isWins = name === 'win_rate';
  const count = isWins ? 'wins' : 'unwon';
  const cells = (side: 'a' | 'b'): (string | number)[] => [
    row[`${count}_${side}`],
    ...estimateCells(estimateIn(row, `${name}_${side}`), '%'),
  ];
  const difference = scaled(estimateIn(row, isWins ? 'difference' : 'score_difference'), 100);
  return textTable(
    [
      ['', isWins ? count : 'nobody won', isWins ? 'win rate' : 'score', '95% interval'],
      [markedLabel(a, row.cheats_a), ...cells('a')],
      [markedLabel(b, row.cheats_b), ...cells('b')],
      ['difference, in points', row[`${count}_a`] - row[`${count}_b`], ...estimateCells(difference)],
    ],
    'lrrl',
  );
}

/** The win rates, and the scores where they are not the same thing. `names` head the two rows. */
export function comparisonSections(row: Comparison, names: Names): string[] {
  const wins = rateTable(row, names, 'win_rate');
  if (row.unwon_a + row.unwon_b === 0) return [wins];
  const gap = describeUnwonGap(names, estimateIn(row, 'unwon_rate_a'), estimateIn(row, 'unwon_rate_b'));
  return [wins, rateTable(row, names, 'score'), [SCORE_NOTE, ...(row.unwon_differs ? [gap] : [])].join('\n')];
}

function verdictLine(row: Comparison): string {
  const a = `A (${printable(markedLabel(row.label_a, row.cheats_a))})`;
  const b = `B (${printable(markedLabel(row.label_b, row.cheats_b))})`;
  return `Verdict: ${describeVerdict(row, a, b)}.`;
}

function pairingLine({ games_saved: saved, games_saved_low: low, games_saved_high: high }: Comparison): string {
  if (saved === null)
    return 'The difference was the same on every deal, so the games that pairing saved are not defined.';
  const range = `${grouped(low ?? 0)} to ${grouped(high ?? 0)}`;
  return `Games saved by pairing: on separate deals, each would need ${grouped(saved)} more (${range}) for the same precision.`;
}

export function compareText(result: CompareResult): string {
  return [
    [verdictLine(result), ...describeTest(result)].join('\n'),
    `${describeTable(result.a)}\n${describeField(result.a, result)}`,
    ...comparisonSections(result, ['A', 'B']),
    pairingLine(result),
    ...asWarnings(cappedWarnings(result.capped, result.a.max_turns, result.turns_max)),
  ].join('\n\n');
}
