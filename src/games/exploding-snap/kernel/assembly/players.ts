/** Who moves: the kernel plays `random` and `greedy` itself, and every seat of a playout. */
import { below, FIRST_SEAT_STREAM, rekey, Stream, setKey } from '../../../../kernel/assembly/random';
import { DERVISH, DERVISH_KIND, DRAW } from './cards';
import { findFollowers, findRow, firstMove, isChoice, nthMove, withDraw } from './followers';
import { countDervishes } from './hand';
import { findBestMove } from './judge';
import { GameMemory, Mode, PLAYOUT } from './memory';
import { findWinningKinds, findWinningMove, listMovesInRow, listMovesOnDervish, NO_MOVE } from './moves';
import { hasSeat } from './seats';

/** The streams of a playout: for the cards drawn, and for the present turn's choice. */
export const DRAWS = 0;
const LOTS = 1;

/** Every call into the kernel for a playout starts with this, since games set their own key. */
// @inline
export function useLuckKey(): void {
  setKey(0x452821e6, 0x38d01377, 0x34e90c6c, 0x3f84d5b5);
}

/** A playout keys it by the turn, so that two playouts of one deal make the same choices wherever they can. */
// @inline
function moverStream(game: GameMemory, mover: i32, mode: Mode): Stream {
  if (mode !== PLAYOUT) return game.stream(FIRST_SEAT_STREAM + mover);
  rekey(game.stream(LOTS), game.luck, 1 + (game.turns & 127));
  return game.stream(LOTS);
}

/** One of the listed moves, or `NO_MOVE` if the choice is for a player in JavaScript. */
// @inline
export function chooseListed(game: GameMemory, mover: i32, mode: Mode): i32 {
  if (!game.hasChoice) return game.move(0);
  const isKernelSeat = hasSeat(game.kernelSeats, mover);
  if (!isKernelSeat && mode !== PLAYOUT) return NO_MOVE;
  const win = mode === PLAYOUT || hasSeat(game.greedySeats, mover) ? findWinningMove(game) : NO_MOVE;
  if (win !== NO_MOVE) return win;
  const stream = moverStream(game, mover, mode);
  return isKernelSeat ? game.move(below(stream, game.moveCount)) : findBestMove(game, stream);
}

/** The seats that would pick at random in the mover's place: `greedy` does, unless it holds a kind of card that wins. */
// @inline
function findRandomSeats(game: GameMemory, mover: i32): i32 {
  if (game.greedySeats === 0) return game.kernelSeats;
  const mayWin = findWinningKinds(game) & select(-1, ~DERVISH_KIND, countDervishes(game.hand(mover)));
  return i32(game.kernelSeats) & ~select<i32>(game.greedySeats, 0, mayWin);
}

/** As `chooseListed`, in a turn that has just begun. Most moves are forced or picked at random, and need no list. */
// @inline
export function chooseMove(game: GameMemory, mover: i32, top: i32, mode: Mode): i32 {
  if (top === DERVISH) {
    listMovesOnDervish(game);
  } else {
    const row = findRow(game, top);
    const followers = findFollowers(game.hand(mover), top, row);
    if (followers === 0) return DRAW;
    const moves = withDraw(game, followers);
    const hasChoice = isChoice(moves);
    if (hasSeat(findRandomSeats(game, mover), mover)) {
      // Whether there is a choice is a toss-up, which a branch would often guess wrong.
      return nthMove(moves, below(moverStream(game, mover, mode), popcnt(moves), hasChoice), row);
    }
    if (!hasChoice) return firstMove(moves, row);
    listMovesInRow(game, moves, row);
  }
  return chooseListed(game, mover, mode);
}
