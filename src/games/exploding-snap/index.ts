import { InputError } from '../../base/errors.js';
import type { Deal, Game } from '../../engine/game.js';
import type { State } from '../../rules/state/state.js';
import { createGame } from '../create-game.js';
import { cardName, DERVISH, DERVISHES } from './cards.js';
import { createExplodingEncoder, OBSERVATION_VERSIONS } from './encoding/encoder.js';
import rules from './exploding-snap.js';
import { ExplodingKernel } from './kernel/index.js';

/** Nearly every game is over by now, so only later turns are searched for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 200;

/** The pile only shrinks by a reshuffle, which is chance unless it is of one card. So a cycle has few loose cards. */
function mayBeInCycle({ piles }: State): boolean {
  return piles.reduce((loose, { seat, size }) => (seat === 0 ? loose + size : loose), 0) <= 2;
}

/** The kernel has room for no more of a card than the pack holds. */
function checkCopies(deal: Deal): void {
  const cards = deal.flat();
  for (const card of new Set(cards)) {
    const [count, most] = [cards.filter((other) => other === card).length, card === DERVISH ? DERVISHES : 1];
    if (count <= most) continue;
    throw new InputError(`the deal has ${count} of ${cardName(card)}, but the pack has ${most}; remove one`);
  }
}

const game = createGame('exploding-snap', rules, {
  version: 1,
  title: 'Exploding Snap',
  description: 'Follow suit or rank, and win by leading a round that nobody breaks. Rules by Josh Cohen (2005).',
  endings: [
    { outcome: 'win', reason: 'round' },
    { outcome: 'win', reason: 'dervish' },
    { outcome: 'endless', reason: 'cycle' },
    { outcome: 'capped', reason: 'max-turns' },
  ],
  adapter: {
    notation: {
      aliases: [['dervish', DERVISH]],
      advice: 'a card is 1 to 13, Warlock, Lady, Lord, Sceptre or Ace, then S, W, C or G, and D is a Dervish',
      example: '5W LadyG/D 13S/AceC 2G',
      check: checkCopies,
    },
    meanings: {
      round: 'the round comes back to its leader, and the pile explodes',
      dervish: 'a Dervish lands on a face card, and the pile explodes',
    },
  },
  schedule: (state) => state.turn >= TURNS_BEFORE_CYCLE_SEARCH && mayBeInCycle(state),
});

export const explodingSnap: Game = {
  ...game,
  learning: {
    observations: OBSERVATION_VERSIONS,
    prepareEncoders:
      ({ players }, version) =>
      () =>
        createExplodingEncoder(players, version),
    createSteppedGame: (setup, seating) =>
      seating.contestants.some(({ needsChoiceView }) => needsChoiceView)
        ? game.createEngine(setup, seating)
        : new ExplodingKernel(game, setup, seating, null),
  },
  createKernel: (setup, seating, deal) => new ExplodingKernel(game, setup, seating, deal),
};
