import { plural, printable } from '../../base/text.js';
import { changedRules, type Table } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import type { SolveResult } from '../../study/solve.js';
import { textTable } from './terminal.js';

const chance = (probability: number): string => String(Number(probability.toPrecision(4)));

export function solveText(result: SolveResult): string {
  const { players, deal, race, tie, wins, turns_mean, states, deals } = result;
  const rules = changedRules(result as SolveResult & Table).map(([key, value]) => `${key}=${value}`);
  const outcomes: [string, number][] = [
    ...wins.map((probability, i): [string, number] => [`seat ${i + 1} wins`, probability]),
    ['draw', result.draw],
    ['endless', result.endless],
  ];
  return [
    `${printable(summariseGame(result).title)}, ${players} players, ${rules.join(' ') || 'default rules'}`,
    ...(result.handicap ? [`Handicap, in cards by seat: ${result.handicap.join(', ')}`] : []),
    ...(deal === null ? [] : [`For this deal only: ${printable(deal)}`]),
    `A race is tied with chance ${tie}, and otherwise won by seat with ${race.map(chance).join(' / ')}`,
    '',
    textTable(
      [['outcome', 'probability'], ...outcomes.map(([name, probability]) => [name, probability.toFixed(9)])],
      'lr',
    ),
    '',
    turns_mean === null
      ? 'No game finishes.'
      : `A finished game (a win or a draw) takes ${turns_mean.toFixed(7)} turns on average.`,
    `Exact, from ${plural(states, 'state')}${deal === null ? ` and ${plural(deals, 'different deal')}` : ''}.`,
  ].join('\n');
}
