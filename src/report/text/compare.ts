/** A comparison for the terminal. */

import { grouped, plural, printable } from '../../base/text.js';
import { estimateIn } from '../../play/results.js';
import type { Table } from '../../play/table.js';
import { scaled } from '../../stats/intervals.js';
import type { CompareResult, Comparison } from '../../study/compare/compare.js';
import { asWarnings, cappedWarnings, describeTest, describeVerdict } from '../wording.js';
import { describeTable } from './run.js';
import { estimateCells, markedLabel, textTable } from './terminal.js';

export function describeField(table: Table, { games, field, cheats_field }: Comparison): string {
  const seats = table.seats === 'rotate' ? 'in every seat' : 'in seat 1';
  return `${plural(games, 'game')} each, on the same deals, ${seats}, against ${printable(markedLabel(field, cheats_field))}`;
}

/** Both win rates and their difference. `names` head the two rows. */
export function comparisonTable(row: Comparison, [a, b]: readonly [string, string]): string {
  const rates = (side: 'a' | 'b'): (string | number)[] => [
    row[`wins_${side}`],
    ...estimateCells(estimateIn(row, `win_rate_${side}`), '%'),
  ];
  return textTable(
    [
      ['', 'wins', 'win rate', '95% interval'],
      [markedLabel(a, row.cheats_a), ...rates('a')],
      [markedLabel(b, row.cheats_b), ...rates('b')],
      ['difference, in points', row.wins_a - row.wins_b, ...estimateCells(scaled(estimateIn(row, 'difference'), 100))],
    ],
    'lrrl',
  );
}

function verdictLine(row: Comparison): string {
  const a = `A (${printable(markedLabel(row.label_a, row.cheats_a))})`;
  const b = `B (${printable(markedLabel(row.label_b, row.cheats_b))})`;
  return `Verdict: ${describeVerdict(row.verdict, a, b)}.`;
}

function pairingLine({ games_saved: saved, games_saved_low: low, games_saved_high: high }: Comparison): string {
  if (saved === null)
    return 'The difference was the same on every deal, so the games that pairing saved are not defined.';
  const range = `${grouped(low ?? 0)} to ${grouped(high ?? 0)}`;
  return `Games saved by pairing: ${grouped(saved)} each (${range}), beside separate deals at the same precision.`;
}

export function compareText(result: CompareResult): string {
  return [
    `${describeTable(result.a)}\n${describeField(result.a, result)}`,
    comparisonTable(result, [`A ${result.label_a}`, `B ${result.label_b}`]),
    [verdictLine(result), ...describeTest(result, result.verdict, result.p_value), pairingLine(result)].join('\n'),
    ...asWarnings(cappedWarnings(result.capped, result.a.max_turns)),
  ].join('\n\n');
}
