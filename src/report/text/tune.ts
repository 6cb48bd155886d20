/** The outcome of tuning, for the terminal. */

import { plural, printable, shellCommand } from '../../base/text.js';
import type { TuneResult } from '../../study/tune/tune.js';
import { asWarnings, cappedWarnings, describeOpenGames, IF_CAPPED_ARE_UNWON, isLeftOpen } from '../wording.js';
import { comparisonSections, describeField } from './compare.js';
import { describeTable } from './run.js';
import { textTable } from './table.js';
import { markedLabel } from './terminal.js';

/** A value this close to an end of its range, as a share of the range, was probably stopped by it. */
const NEAR_END = 0.02;

function paramRow({ key, low, high, start, value }: TuneResult['params'][number]): string[] {
  const isAtEnd = Math.min(value - low, high - value) <= NEAR_END * (high - low);
  return [key, `${low} to ${high}`, String(start), String(value), isAtEnd ? 'at the end of its range' : ''];
}

function conclusion(result: TuneResult): string {
  const flag = shellCommand(['--player', result.spec]);
  const isOpen = isLeftOpen(result);
  const end = isOpen ? `${IF_CAPPED_ARE_UNWON}. ${describeOpenGames(result)}` : '.';
  if (result.improved) return `The tuned player is better than the starting point${end} To use it:\n  ${flag}`;
  const finding =
    result.verdict === 'b-better'
      ? 'No gain: the tuned player is worse than the starting point'
      : 'No gain shown: the interval of the difference includes zero';
  return `${finding}${end} Keep the starting point${isOpen ? '' : ', or try more --games'}. The search ended at:\n  ${flag}`;
}

export function tuneText(result: TuneResult): string {
  const name = printable(markedLabel(result.label_b, result.cheats_b));
  return [
    conclusion(result),
    `${describeTable(result.a)}\nTuned ${name} in ${plural(result.search_games, 'game')}`,
    textTable([['parameter', 'range', 'start', 'tuned', ''], ...result.params.map(paramRow)], 'llrrl'),
    `Checked on fresh deals: ${describeField(result.a, result)}`,
    ...comparisonSections(result, ['tuned', 'start']),
    ...asWarnings(cappedWarnings(result.capped, result.a.max_turns, result.turns_max)),
  ].join('\n\n');
}
