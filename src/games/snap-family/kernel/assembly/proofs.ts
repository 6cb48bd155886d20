/** When each proof that a game never ends is tried. */
import { beginVisit, hasComeBack, visitList, visitNumber } from '../../../../kernel/assembly/cycle';
import { UNDECIDED } from '../../../../kernel/layout';
import { CAPPED, CYCLE, DEAD_LOOP, NO_ENDING } from '../layout';
import { game, lowestSeat, POOL, seatAt } from './memory';
import { setup } from './setup';
import { areCallsDetermined, findTrap } from './traps';
import { playGeneralTurns } from './turn';

const TURNS_BEFORE_REPEAT_SEARCH = 512;

export function checkForTrap(): i32 {
  game.trapCheckTurn = i32.MAX_VALUE;
  const trap = game.wrongCallers === 0 ? findTrap() : NO_ENDING;
  // A listener sees the game up to the position that its certificate shows, in which every pile has a card on show.
  if (trap === DEAD_LOOP && setup.isWatched && !setup.overturnsAtOnce) while (isAnyPileBare()) playGeneralTurns(0);
  return trap;
}

function isAnyPileBare(): bool {
  for (let rest = game.livingSeats; rest !== 0; rest &= rest - 1) if (lowestSeat(rest).top === 0) return true;
  return false;
}

function isBack(): bool {
  beginVisit();
  visitNumber(game.mover.index);
  for (let i = 0; i < setup.players; i++) {
    const seat = seatAt(i);
    visitNumber(i32(seat.next - seat.start));
    visitList(seat.start, seat.end - seat.start);
  }
  visitList(POOL, game.poolEnd - POOL);
  return hasComeBack();
}

/**
 * Tried after a race among pure players. Where the rules draw chance, a position that comes back proves nothing. But
 * in a closed class one must, so it is the sign to hand the game over.
 */
export function searchForRepeats(): i32 {
  if (game.turn <= TURNS_BEFORE_REPEAT_SEARCH || !areCallsDetermined() || !isBack()) return NO_ENDING;
  return setup.hasChance ? UNDECIDED : CYCLE;
}

export function judgeAtCap(): i32 {
  const trap = checkForTrap();
  if (trap !== NO_ENDING) return trap;
  return areCallsDetermined() ? UNDECIDED : CAPPED;
}
