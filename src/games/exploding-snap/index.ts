import type { Game } from '../../rules/game.js';
import type { State } from '../../rules/state/state.js';
import { createGame } from '../create-game.js';
import rules from './exploding-snap.js';
import { ExplodingKernel } from './kernel/index.js';
import { parseDeal } from './notation.js';

/** Nearly every game is over by now, so only later turns are searched for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 200;

/** The pile only shrinks by a reshuffle, which is chance unless it is of one card. So a cycle has few loose cards. */
function mayBeInCycle({ piles }: State): boolean {
  return piles.reduce((loose, { seat, size }) => (seat === 0 ? loose + size : loose), 0) <= 2;
}

export const explodingSnap: Game = {
  ...createGame('exploding-snap', rules, {
    title: 'Exploding Snap',
    description: 'Follow suit or rank, and win by leading a round that nobody breaks. Rules by Josh Cohen (2005).',
    endings: [
      { outcome: 'win', reason: 'round' },
      { outcome: 'win', reason: 'dervish' },
      { outcome: 'endless', reason: 'cycle' },
      { outcome: 'capped', reason: 'max-turns' },
    ],
    schedule: (state) => state.turn >= TURNS_BEFORE_CYCLE_SEARCH && mayBeInCycle(state),
  }),
  parseDeal,
  createKernel: (setup, seating, deal) => new ExplodingKernel(setup, seating, deal),
};
