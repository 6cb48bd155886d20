import { MAX_RESULTS } from '../layout';

/** Two words a game: the turns; then the ending, with the winner (from 1) in the second byte. */
export const RESULTS = memory.data(MAX_RESULTS * 8, 8);

/** `winner` counts from 0, or is `NOBODY`. */
// @inline
export function storeResult(number: i32, ending: i32, winner: i32, turns: i32): void {
  store<i32>(number << 3, turns, RESULTS);
  store<i32>(number << 3, ending | ((winner + 1) << 8), RESULTS + 4);
}
