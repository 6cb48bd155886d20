/**
 * Plays from one court card to the next, with the whole game in registers. (An ace counts as a court card here.)
 * That is 3.8 times as fast as `by-card.ts`.
 *
 * A hand is two queues of bits, each with its top card lowest. *Places* has a bit for each card, set for a court card,
 * so counting trailing zeros skips all the plain cards before the next. *Debts* has two bits for each court card. Each
 * queue ends with a set bit, which makes the end of a hand stop a skip as a court card would.
 */
import { UNDECIDED } from '../../../../kernel/layout';
import { CAPPED, WON } from '../layout';
import { dealtCards, dealtSize, storeResult } from './deal';

const EMPTY: u64 = 1;
const MAX_CARDS = 63;
const MAX_COURT_CARDS: u64 = 31;
/** Longer than any game of the whole pack that is known to end. */
const LONGEST_GAME: u64 = 10_000;

// @inline
function length(queue: u64): u64 {
  return 63 - clz(queue);
}

/** Adding the items over the queue's end bit, less one, clears that bit. `items` has an end bit of its own. */
// @inline
function append(queue: u64, items: u64): u64 {
  return queue + ((items - 1) << length(queue));
}

// @inline
function readPlaces(seat: i32): u64 {
  let places: u64 = 0;
  for (let at = 0; at < dealtSize(seat); at += 16) {
    places |= u64(i8x16.bitmask(i8x16.gt_s(v128.load(dealtCards(seat) + at), i8x16.splat(0)))) << u64(at);
  }
  const end = EMPTY << u64(dealtSize(seat));
  return (places & (end - 1)) | end;
}

// @inline
function readDebts(seat: i32, places: u64): u64 {
  let debts: u64 = 0;
  let end = EMPTY;
  for (let rest = places; rest & (rest - 1); rest &= rest - 1, end <<= 2) {
    debts |= end * (u64(load<u8>(dealtCards(seat) + usize(ctz(rest)))) - 1);
  }
  return debts | end;
}

/** `a` if all bits of the mask are set, and `b` if none is: a choice that is never compiled as a branch. */
// @inline
function pick(mask: u64, a: u64, b: u64): u64 {
  return b ^ ((a ^ b) & mask);
}

/** Plays to the game's end, whatever the cap. `UNDECIDED` if the deal does not fit the queues, or may never end. */
export function playByCourtCards(maxTurns: i32): i32 {
  if (dealtSize(0) + dealtSize(1) > MAX_CARDS) return UNDECIDED;
  // The mover is the one who is to lay a card.
  let places = readPlaces(0);
  let otherPlaces = readPlaces(1);
  if (popcnt(places) + popcnt(otherPlaces) - 2 > MAX_COURT_CARDS) return UNDECIDED;
  let debts = readDebts(0, places);
  let otherDebts = readDebts(1, otherPlaces);
  let mover: u64 = 0;
  let turns: u64 = 0;
  let tricks = 0;
  let tricksByCap = 0;

  while (true) {
    // Plain cards are laid in turn until one of the two comes to a court card, or to the end of their hand.
    const leaderPlain = ctz(places);
    const otherPlain = ctz(otherPlaces);
    const isOtherFirst = u64(i64(otherPlain - leaderPlain) >> 63);
    const rounds = pick(isOtherFirst, otherPlain, leaderPlain);
    const leaderLeft = places >> (rounds - isOtherFirst);
    const otherLeft = otherPlaces >> rounds;
    const leaderDebts = debts;
    places = pick(isOtherFirst, otherLeft, leaderLeft);
    otherPlaces = leaderLeft ^ otherLeft ^ places;
    debts = pick(isOtherFirst, otherDebts, leaderDebts);
    otherDebts ^= leaderDebts ^ debts;
    mover -= isOtherFirst;

    // The pile has no end bits yet: `nextPlace` and `nextDebt` are where they would be.
    let nextPlace = EMPTY << (2 * rounds - isOtherFirst);
    let nextDebt = EMPTY;
    let pilePlaces: u64 = 0;
    let pileDebts: u64 = 0;
    while (places !== EMPTY) {
      // The mover lays a court card, and the other pays until the debt is paid or a court card turns it round.
      const debt = (debts & 3) + 1;
      pilePlaces |= nextPlace;
      pileDebts |= nextDebt * (debt - 1);
      nextDebt <<= 2;
      const creditorPlaces = places >> 1;
      const creditorDebts = debts >> 2;
      const plain = ctz(otherPlaces);
      places = otherPlaces;
      debts = otherDebts;
      otherPlaces = creditorPlaces;
      otherDebts = creditorDebts;
      mover++;
      if (plain >= debt) {
        places >>= debt;
        nextPlace <<= debt + 1;
        break;
      }
      places >>= plain;
      nextPlace <<= plain + 1;
    }

    turns += ctz(nextPlace);
    tricks++;
    if (places === EMPTY) break;

    // The creditor takes the pile and leads.
    const payerPlaces = places;
    const payerDebts = debts;
    places = append(otherPlaces, pilePlaces | nextPlace);
    debts = append(otherDebts, pileDebts | nextDebt);
    otherPlaces = payerPlaces;
    otherDebts = payerDebts;
    mover++;

    if (turns <= u64(maxTurns)) tricksByCap = tricks;
    if (turns > LONGEST_GAME) return UNDECIDED;
  }

  if (turns > u64(maxTurns)) {
    storeResult(0, maxTurns, tricksByCap);
    return CAPPED;
  }
  storeResult(2 - i32(mover & 1), i32(turns), tricks);
  return WON;
}
