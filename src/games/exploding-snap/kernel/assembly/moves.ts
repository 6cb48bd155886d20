/** The mover's legal moves, in the order that a view gives them: by suit, by rank, Dervishes, then the draw. */
import { MOVES } from '../layout';
import { DERVISH, DRAW, faceMask, kindOf } from './cards';
import { findFollowers, findRow, firstMove, isChoice, ONLY_DRAW, withDraw } from './followers';
import { countDervishes, listHand } from './hand';
import { GameMemory } from './memory';

/** The kinds of card with which the mover wins. */
// @inline
export function findWinningKinds(game: GameMemory): i32 {
  return select<i32>(game.leaderKinds, 0, game.leader === game.mover) | (i32(game.explodingKinds) & faceMask(game.top));
}

/**
 * Lists the moves on the suited card of `row`. The processor cannot predict how many there are, so the first four are
 * written whether or not they exist.
 */
// @inline
export function listMovesInRow(game: GameMemory, moves: i32, row: i32): void {
  const second = moves & (moves - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  game.setMove(0, firstMove(moves, row));
  game.setMove(1, firstMove(second, row));
  game.setMove(2, firstMove(third, row));
  game.setMove(3, firstMove(fourth, row));
  for (let rest = fourth & (fourth - 1), i = 4; rest !== 0; rest &= rest - 1) game.setMove(i++, firstMove(rest, row));
  game.moveCount = popcnt(moves);
  game.hasChoice = i32(isChoice(moves));
  game.winningKinds = findWinningKinds(game);
}

export function listMovesOnDervish(game: GameMemory): void {
  const hand = game.hand(game.mover);
  const cards = listHand(hand, game.address + MOVES);
  game.setMove(cards, DRAW);
  game.moveCount = max(cards + i32(game.mayDraw), 1);
  game.hasChoice = i32(game.moveCount - max(countDervishes(hand) - 1, 0) > 1);
  game.winningKinds = findWinningKinds(game);
}

export function listMoves(game: GameMemory): void {
  const row = findRow(game, game.top);
  if (game.top === DERVISH) listMovesOnDervish(game);
  else listMovesInRow(game, withDraw(game, findFollowers(game.hand(game.mover), game.top, row)) || ONLY_DRAW, row);
}

/** The place of `move` among the 16 listed from `at` on, or 32 if it is not there. */
// @inline
function findMove(game: GameMemory, at: i32, move: i32): i32 {
  return ctz(i8x16.bitmask(i8x16.eq(v128.load(game.address + at, MOVES), i8x16.splat(i8(move)))));
}

function isListedLater(game: GameMemory, move: i32): bool {
  for (let at = 16; at < game.moveCount; at += 16)
    if (findMove(game, at, move) < min(game.moveCount - at, 16)) return true;
  return false;
}

/** `move` is below 256. */
// @inline
export function isListed(game: GameMemory, move: i32): bool {
  return findMove(game, 0, move) < min(game.moveCount, 16) || isListedLater(game, move);
}

export const NO_MOVE = -1;

/** The first listed move that wins at once, or `NO_MOVE`. */
export function findWinningMove(game: GameMemory): i32 {
  if (game.winningKinds === 0) return NO_MOVE;
  for (let i = 0; i < game.moveCount; i++) if (kindOf(game.move(i)) & game.winningKinds) return game.move(i);
  return NO_MOVE;
}
