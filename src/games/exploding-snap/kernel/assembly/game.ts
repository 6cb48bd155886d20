/** Whole games. A game runs until it ends or a player in JavaScript has a choice, and is resumed with the move. */
import { below, FIRST_SEAT_STREAM } from '../../../../kernel/assembly/random';
import { CAPPED, ILLEGAL, NOBODY } from '../layout';
import { checkCapAndCycle, endAtCap, GOING_ON, resetCycleSearch } from './cycle';
import { dealGiven, dealShuffled } from './deal';
import { isListed } from './moves';
import { findWinningMove, includesMover, NO_MOVE } from './players';
import {
  allowsQuickTurns,
  BETWEEN_TURNS,
  CHOICE_OFFERED,
  limitQuickTurns,
  MOVES_LISTED,
  playQuickTurns,
  resumeQuickTurns,
} from './quick-turns';
import { prepareGame } from './seats';
import { TableMemory } from './table';
import { beginTurn, finishTurn } from './turn';

/** Nearly every game is over by now, so only later turns are checked for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 200;

export function setCap(table: TableMemory, maxTurns: i32): void {
  table.maxTurns = maxTurns;
  table.uncheckedTurns = min(maxTurns, TURNS_BEFORE_CYCLE_SEARCH);
}

/** Deals game `index`. `events` are the types to report. */
export function startGame(table: TableMemory, index: f64, isDealGiven: bool, events: u8): void {
  const dealIndex = prepareGame(table, index);
  table.events = events;
  limitQuickTurns(table);
  resetCycleSearch(table);
  if (isDealGiven) dealGiven(table);
  else dealShuffled(table, dealIndex);
}

// @inline
function chooseInKernel(table: TableMemory): i32 {
  table.chanceEvents++;
  const win = includesMover(table.greedySeats, table) ? findWinningMove(table) : NO_MOVE;
  return win !== NO_MOVE ? win : table.move(below(table.stream(FIRST_SEAT_STREAM + table.mover), table.moveCount));
}

/** Goes on from a result of `playQuickTurns`. Returns the ending, or `~mover` when a player in JavaScript has a choice. */
function playOn(table: TableMemory, from: i32): i32 {
  for (let move = from; move !== CHOICE_OFFERED; move = playQuickTurns(table)) {
    if (move === BETWEEN_TURNS) {
      const ending = table.turns < table.uncheckedTurns ? GOING_ON : checkCapAndCycle(table);
      if (ending !== GOING_ON) return ending;
      beginTurn(table);
      move = MOVES_LISTED;
    }
    if (move === MOVES_LISTED) {
      if (!table.hasChoice) move = table.move(0);
      else if (table.turns > table.maxTurns && !includesMover(table.pureSeats, table)) return endAtCap(table, CAPPED);
      else if (includesMover(table.kernelSeats, table)) move = chooseInKernel(table);
      else return ~table.mover;
    }
    finishTurn(table, move);
    if (table.winner === NOBODY) continue;
    return table.turns <= table.maxTurns ? table.ending : endAtCap(table, CAPPED);
  }
  return ~table.mover;
}

/** Plays a game that has been dealt, as far as `playOn` does. */
export function runGame(table: TableMemory): i32 {
  const next = playQuickTurns(table);
  return next === CHOICE_OFFERED ? ~table.mover : playOn(table, next);
}

/** `startGame` and `runGame` in one call, for a game that nobody needs to see as dealt. */
export function startAndRunGame(table: TableMemory, index: f64, isDealGiven: bool): i32 {
  startGame(table, index, isDealGiven, 0);
  return runGame(table);
}

/** Makes the move that the game waits for, and runs on. `ILLEGAL` leaves the game as it was. */
export function resumeGame(table: TableMemory, move: i32): i32 {
  if (!isListed(table, move)) return ILLEGAL;
  // The search for a cycle starts after the quick turns, so they need not count chance.
  if (allowsQuickTurns(table)) {
    const next = resumeQuickTurns(table, move);
    return next === CHOICE_OFFERED ? ~table.mover : playOn(table, next);
  }
  table.chanceEvents += i32(!includesMover(table.pureSeats, table));
  return playOn(table, move);
}
