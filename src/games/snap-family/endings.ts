import type { Ending } from '../../engine/game.js';

/** Indices into `ENDINGS`. Each game of the family has a prefix of the list. */
export const ENDING = {
  win: 0,
  capped: 1,
  cycle: 2,
  draw: 3,
  closedClass: 4,
  noMatch: 5,
  deadLoop: 6,
  noCaller: 7,
  neverTogether: 8,
} as const;

export const ENDINGS: readonly Ending[] = [
  { outcome: 'win', reason: 'last-player' },
  { outcome: 'capped', reason: 'max-turns' },
  { outcome: 'endless', reason: 'cycle' },
  { outcome: 'draw', reason: 'nobody-left' },
  { outcome: 'endless', reason: 'closed-class' },
  { outcome: 'endless', reason: 'no-match' },
  { outcome: 'endless', reason: 'dead-loop' },
  { outcome: 'endless', reason: 'no-caller' },
  { outcome: 'endless', reason: 'never-together' },
];

const NO_WRONG_CALL = 'Nobody can make a wrong call that costs a card, so no card will ever change hands.';

export const EXPLANATIONS: Readonly<Record<string, string>> = {
  'no-match': `No rank is held by two players, and nobody holds the rank on top of the pool, so no match can show however the piles are shuffled. ${NO_WRONG_CALL}`,
  'dead-loop': `The piles come round in a fixed order, and in a whole lap no two cards of one rank are on show together. ${NO_WRONG_CALL}`,
  'closed-class':
    'Cards still change hands, but the players always call alike in the same position. Every outcome of every shuffle or lot from here on has been tried, and none ends the game.',
  'never-together': `Only players with a single card share a rank, and each turns that card over again before the next is shown. ${NO_WRONG_CALL}`,
  'no-caller': `Matches still show, but every player who is left has declared that it never calls in time. ${NO_WRONG_CALL}`,
};
