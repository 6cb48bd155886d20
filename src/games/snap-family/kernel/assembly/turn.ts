/** The course of a turn: turn cards, look, settle calls, see who is out. */

import { OUT, TURN_END } from '../layout';
import { duelInOrder, duelTogether } from './duel';
import { logOut, logTurnEnd } from './event-log';
import { settleCentre, settleDuel, settleMatches } from './matches';
import { countLiving, game, lowestSeat } from './memory';
import { overturn } from './piles';
import { DUEL, EASY_SNAP, has, Mode, PLAIN, pilesComeRound, SNAP, SPEED_SNAP, setup, wants } from './setup';
import { turnInOrder, turnOntoCentre, turnTogether } from './turning';
import { findNextWrongLook, settleWrongCalls } from './wrong-calls';

// @inline
function turnAndRaceAtCentre(extra: i32, mode: Mode): bool {
  const isMatch = turnOntoCentre(extra, mode);
  if (isMatch) settleCentre(mode);
  return isMatch;
}

/** Turns cards and races for the matches. Returns whether there was one. */
// @inline
function turnAndRace(extra: i32, mode: Mode): bool {
  if (has(mode, EASY_SNAP)) return turnAndRaceAtCentre(extra, mode);
  const scans = has(mode, DUEL) && (has(mode, PLAIN) || (pilesComeRound(mode) && !setup.tellsQuietTurns));
  let repeated = 0;
  if (has(mode, SNAP)) {
    if (scans) duelInOrder(extra);
    else repeated = turnInOrder(extra, mode);
  } else if (scans) duelTogether(extra);
  else repeated = turnTogether(extra, mode);
  return has(mode, DUEL) ? settleDuel(mode) : repeated !== 0 && settleMatches(repeated, mode);
}

function retireEmptySeats(mode: Mode): void {
  const before = game.livingSeats;
  game.formerSeats = before;
  countLiving();
  if (game.wrongCallers !== 0) findNextWrongLook();
  if (wants(mode, OUT)) logOut(before & ~game.livingSeats);
}

function overturnSpentPiles(mode: Mode): void {
  for (let rest = game.livingSeats; rest !== 0; rest &= rest - 1) {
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
  game.turn++;
  const isMatch = turnAndRace(extra, mode);
  if (isMatch) game.looksWithMatch++;
  else if (game.wrongCallers !== 0 && game.turn - game.looksWithMatch === game.nextWrongLook) {
    settleWrongCalls(mode);
  }
  if (game.someoneEmptied) retireEmptySeats(mode);
  if (!has(mode, PLAIN) && setup.overturnsAtOnce) overturnSpentPiles(mode);
  // In Speed Snap nobody is to move, so the lowest seat always is: otherwise equal positions could look different.
  game.mover = has(mode, SPEED_SNAP) ? game.firstLiving : game.mover.left;
  if (wants(mode, TURN_END)) logTurnEnd();
  return isMatch;
}

/** `playTurns` for any table. */
export function playGeneralTurns(extra: i32): bool {
  return game.livingCount === 2 ? playGeneralDuel(extra) : playTurns(extra, setup.mode & ~(PLAIN | DUEL));
}

function playGeneralDuel(extra: i32): bool {
  return playTurns(extra, (setup.mode & ~PLAIN) | DUEL);
}
