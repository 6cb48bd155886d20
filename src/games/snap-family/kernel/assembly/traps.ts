/**
 * Whether a match can ever show again while no card changes hands, decided from the piles without playing on.
 * Every answer is exact.
 */

import { MAX_CARDS } from '../../../../kernel/layout';
import { DEAD_LOOP, NEVER_TOGETHER, NO_CALLER, NO_ENDING, NO_MATCH } from '../layout';
import { CARD, countCards, game, lowestSeat, rankAt, Seat } from './memory';
import { EASY_SNAP, SNAP, SPEED_SNAP, setup } from './setup';

/** A set of ranks that is emptied in constant time: its members are those that bear the latest stamp. */
const STAMPS = memory.data((MAX_CARDS + 1) * 8, 8);
let latestStamp: u64 = 0;

/** Whether two runs of cards have a rank in common, taking one card in every `step` bytes of each. */
// @inline
function haveCommonRank(first: usize, firstEnd: usize, second: usize, secondEnd: usize, step: usize): bool {
  const stamp = ++latestStamp;
  for (let at = first; at < firstEnd; at += step) store<u64>(rankAt(at) << 3, stamp, STAMPS);
  let at = second;
  while (at < secondEnd && load<u64>(rankAt(at) << 3, STAMPS) !== stamp) at += step;
  return at < secondEnd;
}

function gcd(a: u32, b: u32): u32 {
  return b === 0 ? a : gcd(b, a % b);
}

/** Tries every two players who are in, in the order in which they will turn. */
function somePair(test: (first: Seat, second: Seat) => bool): bool {
  const mover = game.mover;
  for (let first = mover; first.left !== mover; first = first.left) {
    for (let second = first.left; second !== mover; second = second.left) if (test(first, second)) return true;
  }
  return false;
}

function shareRank(first: Seat, second: Seat): bool {
  return haveCommonRank(first.start, first.end, second.start, second.end, CARD);
}

/** With shuffles any two cards can meet, except two single cards that are each put away before the other is shown. */
function meetShuffled(first: Seat, second: Seat): bool {
  const singlesMiss = setup.overturnsAtOnce && setup.mode === SNAP;
  return !(singlesMiss && first.size === 1 && second.size === 1) && shareRank(first, second);
}

/** At the look of `second` both have turned equally often; at the look of `first`, it is one card ahead. */
function meetInOrder(first: Seat, second: Seat): bool {
  if (setup.mode === SPEED_SNAP) return meet(first, second, 0, false);
  return meet(first, second, 0, setup.overturnsAtOnce) || meet(second, first, 1, setup.overturnsAtOnce);
}

/**
 * Whether a card that `shower` has on show is ever matched by the card that `turner` turns, `lead` cards ahead.
 * By the Chinese remainder theorem, two places in the two piles come up together exactly when their distances
 * from the next card agree modulo the greatest common divisor of the piles' sizes.
 */
function meet(shower: Seat, turner: Seat, lead: i32, isLastCardHidden: bool): bool {
  const period = gcd(shower.size, turner.size);
  const shownEnd = isLastCardHidden ? shower.end - CARD : shower.end;
  let shown = u32(countCards(shower.start, shower.next)) % period;
  let turned = u32(countCards(turner.start, turner.next) + lead) % period;
  for (let phase: u32 = 0; phase < period; phase++) {
    const shownFrom = shower.start + shown * CARD;
    if (haveCommonRank(shownFrom, shownEnd, turner.start + turned * CARD, turner.end, period * CARD)) return true;
    if (++shown === period) shown = 0;
    if (++turned === period) turned = 0;
  }
  return false;
}

/** A card of the pool's rank comes up sooner or later, whoever holds it. */
function isPoolRankHeld(): bool {
  if (game.poolTop === 0) return false;
  for (let rest = game.livingSeats; rest !== 0; rest &= rest - 1) {
    const seat = lowestSeat(rest);
    for (let at = seat.start; at < seat.end; at += CARD) if (rankAt(at) === game.poolTop) return true;
  }
  return false;
}

function canAnyoneShuffle(): bool {
  if (!setup.shufflesOverturn) return false;
  for (let rest = game.livingSeats; rest !== 0; rest &= rest - 1) if (lowestSeat(rest).size > 1) return true;
  return false;
}

/** Whether the position alone decides every call from here on. */
export function areCallsDetermined(): bool {
  return game.wrongCallers === 0 && (game.livingSeats & ~game.pureSeats) === 0;
}

/** The ending that the piles prove, given that nobody can make a costly wrong call; or `NO_ENDING`. */
export function findTrap(): i32 {
  // Every turn of Easy Snap spends a card, so only a cycle of races can keep it going.
  if (setup.mode === EASY_SNAP) return NO_ENDING;
  const shuffles = canAnyoneShuffle();
  if (!isPoolRankHeld() && !somePair(shuffles ? meetShuffled : meetInOrder)) {
    if (!somePair(shareRank)) return NO_MATCH;
    return shuffles ? NEVER_TOGETHER : DEAD_LOOP;
  }
  // Silent pure players whose piles keep their order go round a cycle, and that proof comes first.
  const isLeftToCycleSearch = !shuffles && areCallsDetermined();
  return (game.livingSeats & ~game.silentSeats) === 0 && !isLeftToCycleSearch ? NO_CALLER : NO_ENDING;
}
