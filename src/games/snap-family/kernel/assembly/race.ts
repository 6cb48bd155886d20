/** Who calls first. */

import { below } from '../../../../kernel/assembly/random';
import { MAX_SEATS } from '../../../../kernel/layout';
import { NOBODY_CALLED, RACE, TIED } from '../layout';
import { logRace } from './event-log';
import { askForTimes, rejectCall } from './host';
import { CHANCE, game, lowestSeat, Seat } from './memory';
import { react, sampleTime } from './players';
import { DUEL, has, Mode, PLAIN, setup, wants } from './setup';

/** Each seat's time in the latest race. */
export const TIMES = memory.data(MAX_SEATS * 8, 8);

// @inline
function timeAddress(index: i32): usize {
  return TIMES + (index << 3);
}

// @inline
function isTied(ms: f64, fastest: f64): bool {
  return ms - fastest <= setup.tieMs && ms <= setup.turnMs;
}

/**
 * A seat's time, from 0 up, as the bits of its float. The bits of such floats are in the same order as their values,
 * and integers can be compared and chosen without a branch.
 */
// @inline
function timeBits(seat: Seat, isStored: bool): i64 {
  return max<i64>(isStored ? load<i64>(timeAddress(seat.index)) : reinterpret<i64>(sampleTime(seat)), 0);
}

/** Compares the times that are stored in `TIMES`, or else draws each as it is needed. */
// @inline
function compareTimes(areStored: bool, mode: Mode): i32 {
  let seat = game.firstLiving;
  let winner = seat.index;
  let first = timeBits(seat, areStored);
  let second = i64.MAX_VALUE;
  do {
    seat = seat.left;
    const time = timeBits(seat, areStored);
    winner = select(seat.index, winner, time < first);
    second = has(mode, DUEL) ? max(first, time) : min(second, max(first, time));
    first = min(first, time);
  } while (!has(mode, DUEL) && seat.left !== game.firstLiving);

  const fastest = reinterpret<f64>(first);
  if (fastest > setup.turnMs) return NOBODY_CALLED;
  if (!has(mode, PLAIN) && (game.silentSeats >> winner) & 1) rejectCall(winner, game.turn);
  if (reinterpret<f64>(second) - fastest > setup.tieMs) return winner;
  if (reinterpret<f64>(second) > setup.turnMs) return winner;
  return areStored && setup.drawsLots ? drawAmongTied(fastest) : TIED;
}

function storeInternalTimes(seats: i32): void {
  for (let rest = seats; rest !== 0; rest &= rest - 1) store<f64>(timeAddress(ctz(rest)), react(lowestSeat(rest)));
}

/** Runs a race for `rank`, and returns the winning seat's index, `TIED` or `NOBODY_CALLED`. */
// @inline
export function race(rank: i32, mode: Mode): i32 {
  const living = game.livingSeats;
  if (((living & ~game.simpleSeats) | i32(setup.drawsLots) | i32(wants(mode, RACE))) === 0) {
    return compareTimes(false, mode);
  }
  const external = living & game.externalSeats;
  if (external !== living) storeInternalTimes(living & ~external);
  if (external !== 0) {
    game.matchRank = rank;
    askForTimes(external, game.turn);
    game.matchRank = 0;
  }
  const result = compareTimes(true, mode);
  if (wants(mode, RACE)) logRace(rank, game.livingSeats, result, TIMES);
  return result;
}

/** Each tied caller in turn replaces the choice with chance 1/k, which leaves all equally likely. */
function drawAmongTied(fastest: f64): i32 {
  let winner = NOBODY_CALLED;
  let tied = 0;
  for (let rest = game.livingSeats; rest !== 0; rest &= rest - 1) {
    if (isTied(load<f64>(timeAddress(ctz(rest))), fastest) && below(CHANCE, ++tied) === 0) winner = ctz(rest);
  }
  return winner;
}
