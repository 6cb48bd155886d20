/** Says why a table's games hit the cap on turns, and what to do about it. */
import { listOf, quote } from '../base/text.js';
import { hashHoldings } from '../engine/no-transfer.js';
import { readCounter } from '../rules/state/position.js';
import type { Match } from './match.js';

/** So many turns of a capped game are watched, in spans that double in length. */
const TURNS = 32_768;
const SPANS = 4;

const LOWER_THE_CAP = 'lower --max-turns to stop such games sooner';

/** The counters that reach further in every span, and whether cards change hands in the last. */
function watchGame({ engine, table }: Match, index: number): { growing: string[]; cardsMove: boolean } {
  const { state } = engine;
  const furthest = state.counters.map(() => 0);
  const records = state.counters.map(() => 0);
  let cardsMove = false;
  engine.begin(index);
  for (let span = SPANS - 1; span >= 0; span--) {
    const [before, holdings] = [[...furthest], hashHoldings(state)];
    while (state.turn < Math.min(TURNS, table.max_turns) >> span && engine.playTurn()) {
      for (const [i, counter] of state.counters.entries()) {
        furthest[i] = Math.max(furthest[i], Math.abs(readCounter(counter)));
      }
      cardsMove ||= span === 0 && hashHoldings(state) !== holdings;
    }
    for (const i of records.keys()) records[i] += Number(furthest[i] > before[i]);
  }
  const growing = state.counters.filter((_, i) => records[i] >= SPANS - 1 && furthest[i] > state.pack.length);
  return { growing: [...new Set(growing.map(({ name }) => name))], cardsMove };
}

/** For the first capped game from index `from` up to `to`. */
export function explainCap(match: Match, from: number, to: number): string {
  let index = from;
  while (index < to - 1 && match.game.endings[match.playOnKernel(index).ending[0]].outcome !== 'capped') index++;
  const { growing, cardsMove } = watchGame(match, index);
  if (growing.length > 0) {
    const counters = `the counter${growing.length > 1 ? 's' : ''} ${listOf(growing.map(quote))}`;
    return `In game ${index}, ${counters} keep${growing.length > 1 ? '' : 's'} growing, so no position comes back and nothing can be proved; hold it within bounds, as with % or Math.min, or ${LOWER_THE_CAP}`;
  }
  if (!cardsMove && match.table.entrants.some(({ guesses, traits }) => guesses && !traits.guessesRight)) {
    return `In game ${index}, no card changes hands, but a blind call might yet change that; declare "guessesRight" in a strategy that calls only on a sure match, or ${LOWER_THE_CAP}`;
  }
  const cause = cardsMove
    ? 'cards go on changing hands, so it may only be very long'
    : 'no card changes hands for a long time, but a call, a choice or a shuffle might yet change that';
  return `In game ${index}, ${cause}; ${LOWER_THE_CAP}`;
}
