/** Who calls first. */
import { drawLot } from './chance';
import { askForTimes, onRace, rejectCall } from './host';
import { react } from './players';
import { DUEL, has, MAX_SEATS, Mode, PLAIN, RACE, rules, wants } from './rules';
import { Seat, table } from './table';

/** What a race gives in place of a winning seat. */
export const NOBODY_CALLED = -1;
export const TIED = -2;

/** Each seat's time in the latest race. */
export const TIMES = memory.data(MAX_SEATS * 8, 8);

// @inline
function timeAddress(index: i32): usize {
  return TIMES + (index << 3);
}

/**
 * A seat's time, as the bits of its float. Times are never negative, so their bits are in the same order, and
 * integers can be compared and chosen without a branch.
 */
// @inline
function timeBits(seat: Seat): i64 {
  const player = seat.player;
  if (player.isExternal) return load<i64>(timeAddress(seat.index)) & i64.MAX_VALUE;
  const ms = react(seat, player);
  store<f64>(timeAddress(seat.index), ms);
  return reinterpret<i64>(ms);
}

// @inline
function isTied(ms: f64, fastest: f64): bool {
  return ms - fastest <= rules.tieMs && ms <= rules.turnMs;
}

/** Runs a race for `rank`, and returns the winning seat's index, `TIED` or `NOBODY_CALLED`. */
// @inline
export function race(rank: i32, mode: Mode): i32 {
  const external = table.externalSeats & table.livingSeats;
  if (external !== 0) {
    table.matchRank = rank;
    askForTimes(external, table.turn);
    table.matchRank = 0;
  }
  let seat = table.firstLiving;
  let result = seat.index;
  let first = timeBits(seat);
  let second = i64.MAX_VALUE;
  let others = table.livingCount - 1;
  do {
    seat = seat.left;
    const time = timeBits(seat);
    result = select(seat.index, result, time < first);
    second = min(second, max(first, time));
    first = min(first, time);
  } while (!has(mode, DUEL) && --others > 0);

  const fastest = reinterpret<f64>(first);
  if (fastest > rules.turnMs) result = NOBODY_CALLED;
  else if (!has(mode, PLAIN) && (table.silentSeats >> result) & 1) rejectCall(result, table.turn);
  else if (isTied(reinterpret<f64>(second), fastest)) result = rules.drawsLots ? drawAmongTied(fastest) : TIED;
  if (wants(mode, RACE)) onRace(table.turn, rank, table.livingSeats, result);
  return result;
}

/** Each tied caller in turn replaces the choice with chance 1/k, which leaves all equally likely. */
function drawAmongTied(fastest: f64): i32 {
  let winner = NOBODY_CALLED;
  let tied = 0;
  for (let rest = table.livingSeats; rest !== 0; rest &= rest - 1) {
    if (isTied(load<f64>(timeAddress(ctz(rest))), fastest) && drawLot(++tied) === 0) winner = ctz(rest);
  }
  table.chanceEvents++;
  return winner;
}
