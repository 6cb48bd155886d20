/** Most games are over by now, so only later tricks pay for the search for a cycle. */
export const TURNS_BEFORE_CYCLE_SEARCH = 1024;

/** `winner` counts from 1, with 0 for nobody. */
// @inline
export function storeResult(result: usize, ending: i32, winner: i32, turns: i32, tricks: i32): void {
  store<i32>(result, ending);
  store<i32>(result, winner, 4);
  store<i32>(result, turns, 8);
  store<i32>(result, tricks, 12);
}
