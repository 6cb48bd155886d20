/** The kernel of Beggar-my-neighbour. `../instance.ts` declares these exports for JavaScript. */
import { MAX_RESULTS } from '../layout';
import { finish, start } from './by-card';
import { playByCourtCards } from './by-court';
import { dealShuffled } from './deal';

export { setKey } from '../../../../kernel/assembly/random';
export { finish, handCard, handSize, playTrick, seatToLay, start } from './by-card';
export { DEAL, DEAL_SIZES, dealShuffled } from './deal';

export const RESULTS = memory.data(MAX_RESULTS * 16, 16);

/** Playing by court cards always goes on to the game's end. Under a cap this low, stopping at the cap is quicker. */
const LOW_CAP = 24;

/** Plays games that nobody listens to into `RESULTS`. The games of one set of rotations share a deal. */
export function playGames(first: f64, games: i32, rotations: i32, maxTurns: i32, isDealGiven: bool): void {
  for (let i = 0; i < games; i++) {
    const result = RESULTS + (i << 4);
    if (!isDealGiven) dealShuffled(floor((first + f64(i)) / f64(rotations)));
    if (maxTurns > LOW_CAP && playByCourtCards(maxTurns, result)) continue;
    start(0);
    finish(maxTurns, result);
  }
}
