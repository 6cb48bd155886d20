/** The rules of one turn. A turn is `beginTurn`, then `finishTurn` with one of the listed moves. */
import { below, shuffle, swap } from '../../../../kernel/assembly/random';
import {
  DERVISH_WON,
  DRAW_EVENT,
  DRAW_UNTIL_PLAYABLE,
  NOBODY,
  PASS_AFTER_DRAW,
  PLAY_EVENT,
  REFILL_EVENT,
  RESHUFFLE_EVENT,
  ROUND_WON,
  TURN_END_EVENT,
} from '../layout';
import { copyList, DRAW, faceMask, kindOf, RESTART_KIND } from './cards';
import { canFollow } from './followers';
import { addCard, handSize, removeCard } from './hand';
import { callerBelow, report } from './host';
import { findWinningKinds, listMoves, wins } from './moves';
import { keyChanceStream } from './seats';
import { TableMemory } from './table';

export const NO_CARD = -1;

// @inline
function tell(table: TableMemory, type: i32, first: i32, second: i32): void {
  if (i32(table.events) & type) report(table.address, type, first, second);
}

/** What a user's `Random` answers is kept in range, so that it cannot reach outside the stock. */
// @inline
function pickBelow(table: TableMemory, stream: i32, count: i32): i32 {
  return table.usesCallerRandom ? i32(min<u32>(callerBelow(count), count - 1)) : below(table.stream(stream), count);
}

/** The last card fills the gap. */
// @inline
export function removeFromStock(table: TableMemory, at: i32): i32 {
  const card = load<u8>(table.stock + at);
  store<u8>(table.stock + at, load<u8>(table.stock + --table.stockSize));
  return card;
}

// @inline
export function takeFromStock(table: TableMemory): i32 {
  const cards = table.stockSize;
  return removeFromStock(table, table.isStockOpen ? pickBelow(table, table.stockStream, cards) : cards - 1);
}

/** Makes the pile, less its top card, the stock. False when that leaves no card. */
export function reshuffle(table: TableMemory, drawnBefore: i32): bool {
  const size = table.pileSize - 1;
  if (size === 0) return false;
  copyList(table.stock, table.pile);
  store<u8>(table.pile, table.top);
  table.pileSize = 1;
  table.stockSize = size;
  table.isStockOpen = false;
  // Reported first, so that the event can list the cards from the stock in the order in which they were played.
  tell(table, RESHUFFLE_EVENT, drawnBefore, 0);
  keyChanceStream(table);
  if (!table.usesCallerRandom) shuffle<u8>(table.stream(table.shuffleStream), table.stock, size);
  else
    for (let last = size - 1; last > 0; last--)
      swap<u8>(table.stock, last, pickBelow(table, table.shuffleStream, last + 1));
  if (size > 1) table.chanceEvents++;
  return true;
}

// @inline
function drawCard(table: TableMemory, drawnBefore: i32): i32 {
  if (table.stockSize === 0 && !reshuffle(table, drawnBefore)) return NO_CARD;
  const card = takeFromStock(table);
  addCard(table.hand(table.mover), card);
  return card;
}

function refill(table: TableMemory): void {
  if (table.refillBreaksRound) table.leader = NOBODY;
  let cards = 0;
  while (cards < i32(table.handSize) && drawCard(table, cards) !== NO_CARD) cards++;
  tell(table, REFILL_EVENT, cards, 0);
}

// @inline
export function layOnPile(table: TableMemory, hand: usize, card: i32): void {
  removeCard(hand, card);
  store<u8>(table.pile + table.pileSize++, card);
  table.top = card;
}

/** The mover takes the lead if nobody has it, or if the card restarts the round. `|` spares a branch. */
// @inline
export function findNextLeader(leader: i32, mover: i32, card: i32): i32 {
  return select(mover, leader, (leader >> 31) | (kindOf(card) & RESTART_KIND));
}

// @inline
function playCard(table: TableMemory, card: i32, isDrawn: bool): void {
  const mover = table.mover;
  if (wins(table, card)) {
    table.winner = mover;
    table.ending = u16(select(DERVISH_WON, ROUND_WON, kindOf(card) & i32(table.explodingKinds) & faceMask(table.top)));
  } else {
    table.leader = findNextLeader(table.leader, mover, card);
  }
  layOnPile(table, table.hand(mover), card);
  tell(table, PLAY_EVENT, card, i32(isDrawn));
}

// @inline
function drawOne(table: TableMemory): i32 {
  const card = drawCard(table, 0);
  tell(table, DRAW_EVENT, i32(card !== NO_CARD), i32(!table.mayDraw));
  return card;
}

function playDrawnCard(table: TableMemory, first: i32): void {
  let card = first;
  while (card !== NO_CARD && !canFollow(table, card)) {
    card = i32(table.afterDraw) === DRAW_UNTIL_PLAYABLE ? drawOne(table) : NO_CARD;
  }
  if (card === NO_CARD) return;
  table.winningKinds = findWinningKinds(table, false, table.top);
  playCard(table, card, true);
}

// @inline
function drawInsteadOfPlaying(table: TableMemory): void {
  table.leader = NOBODY;
  const card = drawOne(table);
  if (i32(table.afterDraw) !== PASS_AFTER_DRAW && !table.canPlay) playDrawnCard(table, card);
}

/** Refills an empty hand and lists the legal moves. */
// @inline
export function beginTurn(table: TableMemory): void {
  table.turns++;
  if (handSize(table.hand(table.mover)) === 0) refill(table);
  listMoves(table);
}

// @inline
export function finishTurn(table: TableMemory, move: i32): void {
  table.moveCount = 0;
  if (move === DRAW) drawInsteadOfPlaying(table);
  else playCard(table, move, false);
  table.mover = table.leftOf(table.mover);
  tell(table, TURN_END_EVENT, 0, 0);
}
