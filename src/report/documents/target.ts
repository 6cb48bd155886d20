/** What `tune --target` found. */
import { plural, shellCommand } from '../../base/text.js';
import { summariseGame } from '../../plugins/load-game.js';
import { estimateIn } from '../../results/results.js';
import type { TargetResult } from '../../study/tune/target.js';
import { isRate } from '../../study/tune/target.js';
import type { Document } from '../document.js';
import { command } from '../document.js';
import { describeTurnLength, figure, inline, minutesFigure } from '../figures.js';
import { cappedWarnings, describeMeasure, describeTable, listEntrants, SCORE_NOTE, tableWarnings } from '../wording.js';

export function targetDocument(result: TargetResult): Document {
  const { table, setting, measure, target, reached, low, high } = result;
  const unit = isRate(measure) ? '%' : '';
  const estimate = estimateIn(result, 'found');
  const found = inline(measure.startsWith('minutes') ? minutesFigure(estimate) : figure(estimate, unit));
  const aim = `${Number((unit ? 100 * target : target).toPrecision(4))}${unit}`;
  const what = describeMeasure(measure === 'score' || measure === 'win_rate' ? `entrant_1_${measure}` : measure);
  const value = setting === 'handicap' ? `a handicap of ${table.handicap?.join(',')}` : `${setting}=${result.value}`;
  const verdict = reached
    ? `Use ${value}.`
    : result.in_range
      ? `No ${result.is_whole ? 'whole ' : ''}value was found that gives ${aim}${result.is_whole ? '' : ', though more --games may find one'}. The nearest is ${value}.`
      : `No value of ${setting} from ${low} to ${high} reaches ${aim}. The nearest is ${value}.`;
  const turnMs = summariseGame(table).turnMs?.(table.rules);
  // The flags come last, so the warnings are part of the body.
  const warnings = [...tableWarnings(table), ...cappedWarnings(result.capped, table.max_turns)];
  return {
    answer: [
      verdict,
      `On ${plural(result.check_games, 'fresh game')}, ${what} is then ${found}, for a target of ${aim}.`,
    ],
    body: [
      [
        describeTable(table),
        `Entrants: ${listEntrants(table)}`,
        measure === 'score' && SCORE_NOTE,
        measure.startsWith('minutes') && turnMs !== undefined && describeTurnLength([turnMs]),
      ],
      warnings.map((warning) => `Warning: ${warning}`),
      ['To play it, give "snaplab run" these flags:', command('', shellCommand(result.flags))],
    ],
  };
}
