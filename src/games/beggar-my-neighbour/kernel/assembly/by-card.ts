/** Plays one card at a time: for listeners, for large packs, and for what `by-court.ts` leaves undecided. */
import { beginVisit, forgetPositions, hasComeBack, visitNumber } from '../../../../kernel/assembly/cycle';
import { MAX_CARDS } from '../../../../kernel/layout';
import { CYCLE, LAY_EVENT, TRICK_EVENT, TURN_END_EVENT, WON } from '../layout';
import { playByCourtCards } from './by-court';
import { dealtCards, dealtSize, storeResult } from './deal';
import { report } from './host';

/** Most games are over by now, so only later tricks pay for the search for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 1024;

/** A queue of cards in a ring that follows these fields. */
@unmanaged
class Queue {
  front: i32;
  size: i32;

  // @inline
  address(i: i32): usize {
    return changetype<usize>(this) + offsetof<Queue>() + ((this.front + i) & (MAX_CARDS - 1));
  }
}

/** The pile is queue 2, and its front is always 0. */
const PILE = 2;
const QUEUE_BYTES = i32(offsetof<Queue>()) + MAX_CARDS;
const QUEUES = memory.data(3 * QUEUE_BYTES, 8);

let mover = 0;
/** The cards that the mover still owes. */
let debt = 0;
let turns = 0;
let tricks = 0;
let events = 0;

// @inline
function queue(which: i32): Queue {
  return changetype<Queue>(QUEUES + which * QUEUE_BYTES);
}

export function handSize(seat: i32): i32 {
  return queue(seat).size;
}

export function handCard(seat: i32, i: i32): i32 {
  return load<u8>(queue(seat).address(i));
}

/** After a trick, the seat that took it. */
export function seatToLay(): i32 {
  return mover;
}

/** Takes up the deal. `eventTypes` are the ones to report. */
export function start(eventTypes: i32): void {
  for (let seat = 0; seat < 2; seat++) {
    queue(seat).front = 0;
    queue(seat).size = dealtSize(seat);
    memory.copy(queue(seat).address(0), dealtCards(seat), dealtSize(seat));
  }
  queue(PILE).size = mover = debt = turns = tricks = 0;
  events = eventTypes;
}

function takeTrick(taker: i32): void {
  const hand = queue(taker);
  const cards = queue(PILE).size;
  for (let i = 0; i < cards; i++) store<u8>(hand.address(hand.size + i), handCard(PILE, i));
  hand.size += cards;
  queue(PILE).size = debt = 0;
  mover = taker;
  tricks++;
  if (events & TRICK_EVENT) report(TRICK_EVENT, turns, taker, cards);
}

/** False once the game is over. The winner has then taken the last trick, and so is the mover. */
// @inline
function playTurn(): bool {
  const hand = queue(mover);
  const card = load<u8>(hand.address(0));
  hand.front = (hand.front + 1) & (MAX_CARDS - 1);
  hand.size--;
  store<u8>(queue(PILE).address(queue(PILE).size++), card);
  turns++;
  if (events & LAY_EVENT) report(LAY_EVENT, turns, mover, card);
  const isPaid = card === 0 && debt === 1;
  if (card !== 0 || debt === 0) {
    debt = card;
    mover ^= 1;
  } else {
    debt--;
  }
  const isOver = queue(mover).size === 0;
  if (isPaid || isOver) takeTrick(mover ^ 1);
  if (events & TURN_END_EVENT) report(TURN_END_EVENT, turns, 0, 0);
  return !isOver;
}

/** Returns how many cards the trick had, or 0 if it ended the game. */
export function playTrick(): i32 {
  const before = turns;
  do if (!playTurn()) return 0;
  while (queue(PILE).size > 0);
  return turns - before;
}

/** Between two tricks. Where a hand starts in its ring is no part of the position. */
function isBack(): bool {
  beginVisit();
  visitNumber(mover);
  visitNumber(handSize(0));
  for (let seat = 0; seat < 2; seat++) for (let i = 0; i < handSize(seat); i++) visitNumber(handCard(seat, i));
  return hasComeBack();
}

function stop(ending: i32): i32 {
  storeResult(ending === WON ? mover + 1 : 0, turns, tricks);
  return ending;
}

/** Plays the game that `start` took up. Returns the ending, and writes `RESULT`. */
export function finish(maxTurns: i32): i32 {
  forgetPositions();
  while (turns < maxTurns) {
    if (!playTurn()) return stop(WON);
    if (turns > TURNS_BEFORE_CYCLE_SEARCH && queue(PILE).size === 0 && isBack()) return stop(CYCLE);
  }
  // A game that ends some time after the cap is in no cycle.
  return playByCourtCards(maxTurns);
}
