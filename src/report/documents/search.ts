/** What a search found. */
import { plural } from '../../base/text.js';
import { summariseGame } from '../../plugins/load-game.js';
import type { SearchResult } from '../../study/search/search.js';
import { command, type Document, grid } from '../document.js';
import { describeTable, explainReasons, nameOf } from '../wording.js';

function answer({ goal, games, deals: [best, ...others] }: SearchResult): string {
  const tried = plural(games, 'game');
  if (best === undefined) {
    return `None of the ${tried} tried ${goal === 'longest' ? 'finished' : 'was endless'}. That does not prove that there are none.`;
  }
  if (goal === 'endless') return `Found ${plural(others.length + 1, 'endless deal')} in ${tried}.`;
  return `The longest finished game found in ${tried} takes ${plural(Number(best.turns), 'turn')}.`;
}

export function searchDocument(result: SearchResult): Document {
  const { table, goal, deals, also, capped } = result;
  const { strategies, counter, meanings } = summariseGame(table);
  const found = also === null ? deals : [...deals, also];
  return {
    answer: answer(result),
    body: [
      [
        describeTable({ ...table, deal: null }),
        strategies !== null && `By seat: ${table.entrants.map(nameOf).join(', ')}`,
        table.deal !== null && `Rearranging ${table.deal}`,
      ],
      deals.length > 0 &&
        grid(deals, [
          goal === 'endless' ? ['proof', (row) => row.reason] : ['turns', (row) => Number(row.turns)],
          goal !== 'endless' && counter !== undefined && [counter, (row) => Number(row[counter as 'turns'])],
          ['deal', (row) => row.deal],
        ]),
      deals.length > 0 && ['To see the first:', command('  ', deals[0].replay)],
      also !== null && [
        `It also met ${also.turns === null ? `an endless game (${also.reason})` : `a game of ${plural(also.turns, 'turn')}`}:`,
        `  ${also.deal}`,
      ],
      explainReasons(
        meanings,
        found.filter(({ turns }) => turns === null),
      ),
    ],
    warnings: [
      found.some(({ needs_seed }) => needs_seed) &&
        'the players or the rules draw random numbers, so the deal alone does not decide a game, and the search ' +
          `has picked lucky draws too. These results hold for game 0 of seed ${table.seed} with fixed seats, as replayed above.`,
      capped > 0 &&
        `${plural(capped, 'game')} capped at ${plural(table.max_turns, 'turn')}, with nothing proved, and left out. ` +
          'Each is longer than any above, or endless. Raise --max-turns to settle them.',
    ].filter((warning) => warning !== false),
  };
}
