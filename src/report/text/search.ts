/** What a search found, for the terminal. */

import { plural, printable } from '../../base/text.js';
import { summariseGame } from '../../plugins/load-game.js';
import type { DealRow, SearchResult } from '../../study/search/search.js';
import { explainReasons } from '../wording.js';
import { describeTable } from './run.js';
import { textTable } from './table.js';
import { markedLabel } from './terminal.js';

function answer({ goal, games, deals: [best, ...others] }: SearchResult): string {
  const tried = plural(games, 'game');
  if (best === undefined) {
    return `None of the ${tried} tried ${goal === 'longest' ? 'finished' : 'was endless'}. That does not prove that there are none.`;
  }
  if (goal === 'endless') return `Found ${plural(others.length + 1, 'endless deal')} in ${tried}.`;
  return `The longest finished game found in ${tried} takes ${plural(Number(best.turns), 'turn')}.`;
}

function heading({ table }: SearchResult): string {
  const players = table.entrants.map(({ label, traits }) => markedLabel(label, traits.cheats));
  return [
    describeTable({ ...table, deal: null }),
    ...(summariseGame(table).strategies === null ? [] : [printable(`By seat: ${players.join(', ')}`)]),
    ...(table.deal === null ? [] : [`Rearranging ${table.deal}`]),
  ].join('\n');
}

function dealTable({ table, goal, deals }: SearchResult): string {
  const { counter } = summariseGame(table);
  if (goal === 'endless') return textTable([['proof', 'deal'], ...deals.map((row) => [row.reason, row.deal])], 'll');
  const lengths = counter === undefined ? ['turns'] : ['turns', counter];
  const cells = (row: DealRow): (string | number)[] => lengths.map((key) => Number(row[key as 'turns']));
  const rows = deals.map((row) => [...cells(row), row.deal]);
  return textTable([[...lengths, 'deal'], ...rows], `${'r'.repeat(lengths.length)}l`);
}

function notes({ table, deals, also, capped }: SearchResult): string[] {
  const lines: string[] = [];
  const proofs = [...deals, also].flatMap((row) => (row?.turns === null ? [row.reason] : []));
  if (also !== null) {
    const what = also.turns === null ? `an endless game (${also.reason})` : `a game of ${plural(also.turns, 'turn')}`;
    lines.push(`It also met ${what}:\n  ${also.deal}`);
  }
  if (proofs.length > 0) lines.push(explainReasons(summariseGame(table).meanings, proofs).join('\n'));
  if ([...deals, also].some((row) => row?.needs_seed)) {
    lines.push(
      'Warning: the players or the rules draw random numbers, so the deal alone does not decide a game, and the search ' +
        `has picked lucky draws too. These results hold for game 0 of seed ${printable(table.seed)} with fixed seats, as replayed above.`,
    );
  }
  if (capped > 0) {
    lines.push(
      `Warning: ${plural(capped, 'game')} capped at ${plural(table.max_turns, 'turn')}, with nothing proved, and left out. ` +
        'Each is longer than any above, or endless. Raise --max-turns to settle them.',
    );
  }
  return lines;
}

export function searchText(result: SearchResult): string {
  const [best] = result.deals;
  const found = best === undefined ? [] : [dealTable(result), `To see the first:\n  ${best.replay}`];
  return [answer(result), heading(result), ...found, ...notes(result)].join('\n\n');
}
