/**
 * A shortcut through the turns that make up most of a game: a suited card is on top, and the mover draws one card, or
 * plays its only legal card or one picked at random. It calls nothing, and lists moves only for another's choice.
 * Every other turn, and every card that might win, is left to `turn.ts`.
 */
import { below, FIRST_SEAT_STREAM } from '../../../../kernel/assembly/random';
import { NOBODY, PASS_AFTER_DRAW } from '../layout';
import { DERVISH } from './cards';
import { DERVISH_SHIFT, findFollowersInHalf, findRow, findSuitedFollowers, firstMove, onlyFollower } from './followers';
import { addCard, countDervishes, handSize } from './hand';
import { lotsOfTurn } from './lots';
import { findWinningKinds, listChoice } from './moves';
import { mayWin } from './players';
import { TableMemory } from './table';
import { findNextLeader, layOnPile, removeFromStock } from './turn';

/** Clears the `count` lowest set bits. A loop would be mispredicted, so it only takes over from the fourth. */
// @inline
function dropLowest(bits: i32, count: i32): i32 {
  const second = bits & (bits - 1);
  const third = second & (second - 1);
  let rest = select(select(third & (third - 1), third, count > 2), select(second, bits, count), count > 1);
  if (count > 3) for (let left = count - 3; left > 0; left--) rest &= rest - 1;
  return rest;
}

/** Must follow any change to `events` or `uncheckedTurns`. */
// @inline
export function limitQuickTurns(table: TableMemory): void {
  table.quickTurns = table.events === 0 && !table.mayDraw ? table.uncheckedTurns : 0;
}

// @inline
export function allowsQuickTurns(table: TableMemory): bool {
  return table.turns < table.quickTurns;
}

/** The results of `playQuickTurns` that are no card. With the last, the choice is for a player outside the kernel. */
export const BETWEEN_TURNS = -1;
export const MOVES_LISTED = -2;
export const CHOICE_OFFERED = -3;

// @inline
function picksAtRandom(table: TableMemory, mover: i32, dervishes: i32): bool {
  if (((i32(table.greedySeats) >> mover) & 1) === 0) return true;
  return !mayWin(findWinningKinds(table, table.leader === mover, table.top), dervishes);
}

// @inline
function handOverTurn(table: TableMemory, mover: i32): void {
  table.mover = mover;
  table.turns++;
  table.winningKinds = findWinningKinds(table, table.leader === mover, table.top);
}

// @inline
function cannotWin(table: TableMemory, mover: i32, card: i32): bool {
  return (i32(card === DERVISH) | i32(table.leader === mover)) === 0;
}

// @inline
function playPlainCard(table: TableMemory, mover: i32, card: i32): void {
  table.leader = findNextLeader(table.leader, mover, card);
  layOnPile(table, table.hand(mover), card);
}

// @inline
function playTurns(table: TableMemory, firstMover: i32, top: i32, hasKernelSeats: bool): i32 {
  let mover = firstMover;
  let row = findRow(table, top);
  for (; allowsQuickTurns(table); mover = table.leftOf(mover)) {
    const hand = table.hand(mover);
    const low = findFollowersInHalf(hand, row, 0);
    const high = findFollowersInHalf(hand, row, 1);
    const dervishes = countDervishes(hand);
    if ((low | high) === 0) {
      if (dervishes !== 0) {
        handOverTurn(table, mover);
        return DERVISH;
      }
      const cards = table.stockSize;
      if (cards === 0) break;
      if (handSize(hand) === 0) break;
      if (i32(table.afterDraw) !== PASS_AFTER_DRAW) break;
      addCard(
        hand,
        removeFromStock(table, table.isStockOpen ? below(table.stream(table.stockStream), cards) : cards - 1),
      );
      table.leader = NOBODY;
      table.turns++;
      continue;
    }
    const count = i32(popcnt(low)) + dervishes + i32(popcnt(high));
    let card: i32;
    if (count === 1) {
      card = onlyFollower(low, high);
    } else {
      const suited = findSuitedFollowers(hand, row);
      if (!hasKernelSeats || ((i32(table.kernelSeats) >> mover) & 1) === 0) {
        handOverTurn(table, mover);
        listChoice(table, suited, dervishes, row);
        return CHOICE_OFFERED;
      }
      if (!picksAtRandom(table, mover, dervishes)) {
        handOverTurn(table, mover);
        listChoice(table, suited, dervishes, row);
        return MOVES_LISTED;
      }
      const stream = table.isPlayout ? lotsOfTurn(table, table.turns + 1) : table.stream(FIRST_SEAT_STREAM + mover);
      card = firstMove(dropLowest(suited | (15 << DERVISH_SHIFT), below(stream, count)), row);
    }
    if (!cannotWin(table, mover, card)) {
      handOverTurn(table, mover);
      return card;
    }
    table.turns++;
    playPlainCard(table, mover, card);
    row = findRow(table, card);
  }
  table.mover = mover;
  return BETWEEN_TURNS;
}

/** Inlines `playTurns` twice, so that a table with no player inside the kernel gets a shorter, faster loop. */
// @inline
function playFrom(table: TableMemory, mover: i32, top: i32): i32 {
  return table.kernelSeats === 0 ? playTurns(table, mover, top, false) : playTurns(table, mover, top, true);
}

/**
 * Plays from between two turns, up to turn `table.quickTurns` at most. It stops between two turns, or in a turn
 * whose moves it has listed for a choice, or with the card with which the caller must finish the turn.
 */
// @inline
export function playQuickTurns(table: TableMemory): i32 {
  return table.top === DERVISH ? BETWEEN_TURNS : playFrom(table, table.mover, table.top);
}

/** As `playQuickTurns`, from the card that was chosen in a turn that allows them. */
// @inline
export function resumeQuickTurns(table: TableMemory, card: i32): i32 {
  const mover = table.mover;
  if (!cannotWin(table, mover, card)) return card;
  table.moveCount = 0;
  playPlainCard(table, mover, card);
  return playFrom(table, table.leftOf(mover), card);
}
