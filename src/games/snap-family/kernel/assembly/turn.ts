/** The course of a turn: turn cards, look, settle calls, see who is out. */

import { OUT, TURN_END } from '../layout';
import { layAtSmallTable, layInDuel } from './centre';
import { duelInOrder, duelTogether } from './duel';
import { logOut, logTurnEnd } from './event-log';
import { settleCentre, settleDuel, settleMatches } from './matches';
import { overturn } from './piles';
import { DUEL, EASY_SNAP, has, Mode, PLAIN, pilesComeRound, rules, SNAP, SPEED_SNAP, wants } from './rules';
import { countLiving, lowestSeat, table } from './table';
import { turnInOrder, turnOntoCentre, turnTogether } from './turning';
import { findNextWrongLook, settleWrongCalls } from './wrong-calls';

// @inline
function turnAndRaceAtCentre(extra: i32, mode: Mode): bool {
  let isMatch: bool;
  if ((!has(mode, PLAIN) && rules.tellsQuietTurns) || (!has(mode, DUEL) && table.livingCount > 4)) {
    isMatch = turnOntoCentre(extra, mode);
  } else {
    isMatch = has(mode, DUEL) ? layInDuel(extra, mode) : layAtSmallTable(extra, mode);
  }
  if (isMatch) settleCentre(mode);
  return isMatch;
}

/** Turns cards and races for the matches. Returns whether there was one. */
// @inline
function turnAndRace(extra: i32, mode: Mode): bool {
  if (has(mode, EASY_SNAP)) return turnAndRaceAtCentre(extra, mode);
  const scans = has(mode, DUEL) && (has(mode, PLAIN) || (pilesComeRound(mode) && !rules.tellsQuietTurns));
  let repeated = 0;
  if (has(mode, SNAP)) {
    if (scans) duelInOrder(extra);
    else repeated = turnInOrder(extra, mode);
  } else if (scans) duelTogether(extra);
  else repeated = turnTogether(extra, mode);
  return has(mode, DUEL) ? settleDuel(mode) : repeated !== 0 && settleMatches(repeated, mode);
}

function retireEmptySeats(mode: Mode): void {
  const before = table.livingSeats;
  table.formerSeats = before;
  countLiving();
  if (table.wrongCallers !== 0) findNextWrongLook();
  if (wants(mode, OUT)) logOut(before & ~table.livingSeats);
}

function overturnSpentPiles(mode: Mode): void {
  for (let rest = table.livingSeats; rest !== 0; rest &= rest - 1) {
    const seat = lowestSeat(rest);
    if (seat.next === seat.end) overturn(seat, mode);
  }
}

/**
 * Plays up to `extra` turns in which cards are turned and nothing else happens, and then one in full.
 * Returns whether that one showed a match.
 */
// @inline
export function playTurns(extra: i32, mode: Mode): bool {
  table.turn++;
  const isMatch = turnAndRace(extra, mode);
  if (isMatch) table.looksWithMatch++;
  else if (table.wrongCallers !== 0 && table.turn - table.looksWithMatch === table.nextWrongLook) {
    settleWrongCalls(mode);
  }
  if (table.someoneEmptied) retireEmptySeats(mode);
  if (!has(mode, PLAIN) && rules.overturnsAtOnce) overturnSpentPiles(mode);
  // In Speed Snap nobody is to move, so the lowest seat always is: otherwise equal positions could look different.
  table.mover = has(mode, SPEED_SNAP) ? table.firstLiving : table.mover.left;
  if (wants(mode, TURN_END)) logTurnEnd();
  return isMatch;
}

/** `playTurns` for any table. */
export function playGeneralTurns(extra: i32): bool {
  return table.livingCount === 2 ? playGeneralDuel(extra) : playTurns(extra, rules.game & ~(PLAIN | DUEL));
}

function playGeneralDuel(extra: i32): bool {
  return playTurns(extra, (rules.game & ~PLAIN) | DUEL);
}
