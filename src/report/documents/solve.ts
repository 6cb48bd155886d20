/** The exact chances of a small game. */
import { listOf, plural } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import type { SolveResult } from '../../study/solve.js';
import { type Document, pairs } from '../document.js';
import { formatGame } from '../wording.js';

const chance = (probability: number): string => String(Number(probability.toPrecision(4)));

export function solveDocument(result: SolveResult): Document {
  const { deal, handicap, race, tie, wins, draw, endless, turns_mean, states, deals } = result;
  const outcomes = { ...Object.fromEntries(wins.map((won, i) => [`seat ${i + 1} wins`, won])), draw, endless };
  return {
    answer: [
      `${chance(100 * endless)}% of games never end.`,
      turns_mean === null
        ? 'No game finishes.'
        : `A finished game (a win or a draw) takes ${turns_mean.toFixed(7)} turns on average.`,
    ],
    body: [
      [
        formatGame(result as SolveResult & Table),
        handicap ? `Handicap, in cards by seat: ${handicap.join(', ')}` : false,
        deal !== null && `For this deal only: ${deal}`,
        race.length > 0 &&
          `A race is tied with chance ${tie}. Otherwise the seats' chances of winning it are ${listOf(race.map(chance))}.`,
        race.length > 0 && 'Nobody misses a match or calls wrongly.',
      ],
      pairs(
        Object.entries(outcomes).map(([name, probability]) => [name, [probability.toFixed(9), '']]),
        ['outcome', 'probability'],
      ),
      `Exact, from ${plural(states, 'state')}${deal === null ? ` and ${plural(deals, 'different deal')}` : ''}.`,
    ],
  };
}
