/** The outcome of tuning. */
import { plural, shellCommand } from '../../base/text.js';
import type { TuneResult } from '../../study/tune/tune.js';
import { type Block, command, type Document, grid } from '../document.js';
import { markedLabel } from '../figures.js';
import { describeTable, IF_CAPPED_ARE_UNWON } from '../wording.js';
import { comparisonTables, comparisonWarnings, describeField, describeOpenGames, isLeftOpen } from './compare.js';

/** A value this close to an end of its range, as a share of the range, was probably stopped by it. */
const NEAR_END = 0.02;
const NAMES = { a: 'tuned', b: 'start' };

function isAtEnd({ low, high, value }: TuneResult['params'][number]): boolean {
  return Math.min(value - low, high - value) <= NEAR_END * (high - low);
}

function answer(result: TuneResult): Block {
  const flag = command('  ', shellCommand(['--player', result.spec]));
  const isOpen = isLeftOpen(result);
  const end = isOpen ? `${IF_CAPPED_ARE_UNWON}. ${describeOpenGames(result)}` : '.';
  if (result.improved) return [`The tuned player is better than the starting point${end} To use it:`, flag];
  const finding =
    result.verdict === 'b-better'
      ? 'No gain: the tuned player is worse than the starting point'
      : 'No gain shown: the interval of the difference includes zero';
  return [
    `${finding}${end} Keep the starting point${isOpen ? '' : ', or try more --games'}. The search ended at:`,
    flag,
  ];
}

export function tuneDocument(result: TuneResult): Document {
  const name = markedLabel(result.label_b, result.cheats_b);
  return {
    answer: answer(result),
    body: [
      [describeTable(result.a), `Tuned ${name} in ${plural(result.search_games, 'game')}`],
      grid(result.params, [
        ['parameter', ({ key }) => key],
        ['range', ({ low, high }) => `${low} to ${high}`],
        ['start', ({ start }) => [String(start), '']],
        ['tuned', ({ value }) => [String(value), '']],
        ['', (param) => (isAtEnd(param) ? 'at the end of its range' : '')],
      ]),
      `Checked on fresh deals: ${describeField(result)}`,
      ...comparisonTables(result, NAMES),
    ],
    warnings: comparisonWarnings(result, NAMES),
  };
}
