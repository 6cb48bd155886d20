import { listOf, plural, printable } from '../../base/text.js';
import { changedRules, type Table } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import type { SolveResult } from '../../study/solve.js';
import { textTable } from './table.js';

const chance = (probability: number): string => String(Number(probability.toPrecision(4)));

export function solveText(result: SolveResult): string {
  const { players, deal, race, tie, wins, turns_mean, states, deals } = result;
  const rules = changedRules(result as SolveResult & Table).map(([key, value]) => `${key}=${value}`);
  const outcomes: [string, number][] = [
    ...wins.map((probability, i): [string, number] => [`seat ${i + 1} wins`, probability]),
    ['draw', result.draw],
    ['endless', result.endless],
  ];
  const length =
    turns_mean === null
      ? 'No game finishes.'
      : `A finished game (a win or a draw) takes ${turns_mean.toFixed(7)} turns on average.`;
  return [
    `${chance(100 * result.endless)}% of games never end.`,
    length,
    '',
    `${printable(summariseGame(result).title)}, ${players} players, ${rules.join(' ') || 'default rules'}`,
    ...(result.handicap ? [`Handicap, in cards by seat: ${result.handicap.join(', ')}`] : []),
    ...(deal === null ? [] : [`For this deal only: ${printable(deal)}`]),
    `A race is tied with chance ${tie}. Otherwise the seats' chances of winning it are ${listOf(race.map(chance))}.`,
    'Nobody misses a match or calls wrongly.',
    '',
    textTable(
      [['outcome', 'probability'], ...outcomes.map(([name, probability]) => [name, probability.toFixed(9)])],
      'lr',
    ),
    '',
    `Exact, from ${plural(states, 'state')}${deal === null ? ` and ${plural(deals, 'different deal')}` : ''}.`,
  ].join('\n');
}
