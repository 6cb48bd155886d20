/** When each proof that a game never ends is tried. */
import { CAPPED, CLOSED_CLASS, CYCLE, DEAD_LOOP, NO_ENDING } from './endings';
import { hasRepeated, isInClosedClass, isOnCycle } from './host';
import { rules } from './rules';
import { lowestSeat, table } from './table';
import { areCallsDetermined, findTrap } from './traps';
import { playGeneralTurns } from './turn';

const TURNS_BEFORE_REPEAT_SEARCH = 512;

export function checkForTrap(): i32 {
  table.trapCheckTurn = i32.MAX_VALUE;
  const trap = table.wrongCallers === 0 ? findTrap(false) : NO_ENDING;
  // A listener sees the game up to the position that its certificate shows, in which every pile has a card on show.
  if (trap === DEAD_LOOP && rules.isWatched && !rules.overturnsAtOnce) while (isAnyPileBare()) playGeneralTurns(0);
  return trap;
}

function isAnyPileBare(): bool {
  for (let rest = table.livingSeats; rest !== 0; rest &= rest - 1) if (lowestSeat(rest).top === 0) return true;
  return false;
}

/** The proofs for pure players, tried after a race. Closed classes are costly, so they wait ever longer. */
export function searchForRepeats(): i32 {
  if (table.turn <= TURNS_BEFORE_REPEAT_SEARCH || !areCallsDetermined()) return NO_ENDING;
  if (hasRepeated()) return CYCLE;
  if (table.turn < table.classSearchTurn) return NO_ENDING;
  table.classSearchTurn = 2 * table.turn;
  const trap = checkForTrap();
  return trap === NO_ENDING && isClassClosed() ? CLOSED_CLASS : trap;
}

export function judgeAtCap(): i32 {
  const trap = checkForTrap();
  if (trap !== NO_ENDING) return trap;
  if (!areCallsDetermined()) return CAPPED;
  if (isClassClosed()) return CLOSED_CLASS;
  const lastResort = findTrap(true);
  const livingSeats = table.livingSeats;
  if (isOnCycle()) return CYCLE;
  // That played on past the cap, where nobody counts as going out.
  table.livingSeats = livingSeats;
  return lastResort === NO_ENDING ? CAPPED : lastResort;
}

/** Looks ahead, and puts back the counters, which a position leaves out. A closed class needs chance. */
function isClassClosed(): bool {
  if (!rules.hasChance) return false;
  const turn = table.turn;
  const chanceEvents = table.chanceEvents;
  const looksWithMatch = table.looksWithMatch;
  const trapCheckTurn = table.trapCheckTurn;
  const isClosed = isInClosedClass();
  table.turn = turn;
  table.chanceEvents = chanceEvents;
  table.looksWithMatch = looksWithMatch;
  table.trapCheckTurn = trapCheckTurn;
  return isClosed;
}
