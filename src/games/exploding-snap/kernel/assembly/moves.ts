/** The mover's legal moves, in the order that a view gives them: by suit, by rank, Dervishes, then the draw. */
import { MOVES } from '../layout';
import { DERVISH, DRAW, faceMask, kindOf } from './cards';
import { DERVISH_SHIFT, DRAW_SHIFT, findRow, findSuitedFollowers, firstMove } from './followers';
import { countDervishes, listHand } from './hand';
import { TableMemory } from './table';

/** The processor cannot predict how many moves there are, so the first four are written whether or not they exist. */
// @inline
function listBits(table: TableMemory, moves: i32, row: i32): void {
  const second = moves & (moves - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  table.setMove(0, firstMove(moves, row));
  table.setMove(1, firstMove(second, row));
  table.setMove(2, firstMove(third, row));
  table.setMove(3, firstMove(fourth, row));
  for (let rest = fourth & (fourth - 1), i = 4; rest !== 0; rest &= rest - 1) table.setMove(i++, firstMove(rest, row));
  table.moveCount = popcnt(moves);
}

/** The kinds of card with which the mover wins. */
// @inline
export function findWinningKinds(table: TableMemory, isLeader: bool, top: i32): i32 {
  return select<i32>(table.leaderKinds, 0, isLeader) | (i32(table.explodingKinds) & faceMask(top));
}

function listMovesOnDervish(table: TableMemory, hand: usize): i32 {
  const cards = listHand(hand, table.address + MOVES);
  table.setMove(cards, DRAW);
  table.moveCount = max(cards + i32(table.mayDraw), 1);
  // Dervishes are alike, so only the first counts towards a choice.
  table.hasChoice = i32(table.moveCount - max(countDervishes(hand) - 1, 0) > 1);
  return cards;
}

// @inline
function withDervishes(suited: i32, dervishes: i32): i32 {
  return suited | (((1 << dervishes) - 1) << DERVISH_SHIFT);
}

/** Lists the moves on the suited card of `row`. Without a legal card, the only move is the draw. */
// @inline
function listFollowers(table: TableMemory, suited: i32, dervishes: i32, row: i32): void {
  const cards = withDervishes(suited, dervishes);
  const moves = cards | (select<i32>(table.mayDraw, 1, cards) << DRAW_SHIFT);
  table.canPlay = cards;
  // Dervishes are alike, so only the first counts towards a choice.
  table.hasChoice = i32(popcnt(moves & ~(14 << DERVISH_SHIFT)) > 1);
  listBits(table, moves, row);
}

/** As `listFollowers`, where the mover is known to have a choice of cards, and must play one. */
// @inline
export function listChoice(table: TableMemory, suited: i32, dervishes: i32, row: i32): void {
  table.canPlay = table.hasChoice = 1;
  listBits(table, withDervishes(suited, dervishes), row);
}

// @inline
export function listMoves(table: TableMemory): void {
  const hand = table.hand(table.mover);
  const top = table.top;
  table.winningKinds = findWinningKinds(table, table.leader === table.mover, top);
  if (top === DERVISH) table.canPlay = listMovesOnDervish(table, hand);
  else listFollowers(table, findSuitedFollowers(hand, findRow(table, top)), countDervishes(hand), findRow(table, top));
}

/** The place of `move` among the 16 listed from `at` on, or 32 if it is not there. */
// @inline
function findMove(table: TableMemory, at: i32, move: i32): i32 {
  return ctz(i8x16.bitmask(i8x16.eq(v128.load(table.address + at, MOVES), i8x16.splat(i8(move)))));
}

function isListedLater(table: TableMemory, move: i32): bool {
  for (let at = 16; at < table.moveCount; at += 16)
    if (findMove(table, at, move) < min(table.moveCount - at, 16)) return true;
  return false;
}

/** `move` is below 256. */
// @inline
export function isListed(table: TableMemory, move: i32): bool {
  return findMove(table, 0, move) < min(table.moveCount, 16) || isListedLater(table, move);
}

// @inline
export function wins(table: TableMemory, move: i32): bool {
  return (kindOf(move) & table.winningKinds) !== 0;
}
