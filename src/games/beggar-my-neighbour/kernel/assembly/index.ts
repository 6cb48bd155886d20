/** The kernel of Beggar-my-neighbour. `../index.ts` declares these exports for JavaScript. */
import { UNDECIDED } from '../../../../kernel/layout';
import { finish, start } from './by-card';
import { playByCourtCards } from './by-court';

export { GIVEN_CARDS, GIVEN_SIZES } from '../../../../kernel/assembly/given-deal';
export { setKey } from '../../../../kernel/assembly/random';
export { finish, handCard, handSize, playTrick, seatToLay, start } from './by-card';
export { dealGiven, dealShuffled, RESULT } from './deal';

/** Plays a deal that nobody listens to. Returns the ending, and writes `RESULT`. */
export function play(maxTurns: i32): i32 {
  const ending = playByCourtCards(maxTurns);
  if (ending !== UNDECIDED) return ending;
  start(0);
  return finish(maxTurns);
}
