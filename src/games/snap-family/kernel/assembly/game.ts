/** Plays a game that has been dealt to its end. */
import { CAPPED, DRAW, NO_ENDING, WIN } from '../layout';
import { sendEvents } from './event-log';
import { game } from './memory';
import { checkForTrap, judgeAtCap, searchForRepeats } from './proofs';
import { DUEL, EASY_SNAP, has, Mode, PLAIN, pilesComeRound, SNAP, SPEED_SNAP, setup } from './setup';
import { playGeneralTurns, playTurns } from './turn';
import { scheduleFirstWrongCalls } from './wrong-calls';

/** How many turns come before the next that must be played in full, even if it shows no match. Below 0, `judge` is due. */
// @inline
function turnsToSpare(): i32 {
  let busyTurn = min(setup.maxTurns, game.trapCheckTurn);
  if (game.wrongCallers !== 0) {
    busyTurn = min(busyTurn - game.looksWithMatch, game.nextWrongLook) + game.looksWithMatch;
  }
  return busyTurn - game.turn - 1;
}

/** The ending of a game that is trapped or at the cap, or `NO_ENDING`. */
// @inline
function judge(): i32 {
  const trap = game.turn >= game.trapCheckTurn ? checkForTrap() : NO_ENDING;
  return trap === NO_ENDING && game.turn >= setup.maxTurns ? judgeAtCap() : trap;
}

function playGeneral(): i32 {
  while (true) {
    let ending = judge();
    if (ending !== NO_ENDING) return ending;
    const isMatch = playGeneralTurns(setup.tellsQuietTurns ? 0 : turnsToSpare());
    if (game.livingCount < 2) return NO_ENDING;
    if (isMatch && game.pureSeats !== 0) ending = searchForRepeats();
    if (ending !== NO_ENDING) return ending;
  }
}

/** Plays until the game is stopped, or too few players are left for the mode. */
// @inline
function playPlainStage(mode: Mode): i32 {
  while (game.livingCount > (has(mode, DUEL) ? 1 : 2)) {
    const extra = turnsToSpare();
    if (extra >= 0) {
      playTurns(extra, mode | PLAIN);
    } else {
      const ending = judge();
      if (ending !== NO_ENDING) return ending;
    }
  }
  return NO_ENDING;
}

function playSnapTable(): i32 {
  return playPlainStage(SNAP);
}

function playSnapDuel(): i32 {
  return playPlainStage(SNAP | DUEL);
}

function playSpeedSnapTable(): i32 {
  return playPlainStage(SPEED_SNAP);
}

function playSpeedSnapDuel(): i32 {
  return playPlainStage(SPEED_SNAP | DUEL);
}

function playEasySnapTable(): i32 {
  return playPlainStage(EASY_SNAP);
}

function playEasySnapDuel(): i32 {
  return playPlainStage(EASY_SNAP | DUEL);
}

/** Each game's loop for three or more players, and for two. Called through a table, each is compiled on its own. */
const PLAIN_STAGES: StaticArray<() => i32> = [
  playSnapTable,
  playSnapDuel,
  playSpeedSnapTable,
  playSpeedSnapDuel,
  playEasySnapTable,
  playEasySnapDuel,
];

// @inline
function playPlain(): i32 {
  const stage = 2 * ctz(setup.mode);
  const ending = game.livingCount > 2 ? PLAIN_STAGES[stage]() : NO_ENDING;
  return ending === NO_ENDING ? PLAIN_STAGES[stage + 1]() : ending;
}

// @inline
function isPlain(): bool {
  const needsChecks = setup.isWatched || (setup.events | game.pureSeats | game.silentSeats) !== 0;
  return !needsChecks && pilesComeRound(setup.mode) && !setup.shufflesPickup;
}

/** The last game's winning seat (from 1; 0 for none), its length (0 if it is endless), and an engine's `seatsOut`. */
export const RESULT = memory.data(12, 4);

/** Returns the game's ending, and writes `RESULT`. */
export function play(): i32 {
  scheduleFirstWrongCalls();
  let ending = isPlain() ? playPlain() : playGeneral();
  let turns = ending === CAPPED ? setup.maxTurns : 0;
  if (ending === NO_ENDING) {
    ending = game.livingCount === 1 ? WIN : DRAW;
    turns = game.turn;
  }
  store<i32>(RESULT, ending === WIN ? game.firstLiving.index + 1 : 0);
  store<i32>(RESULT, turns, 4);
  store<i32>(RESULT, ((1 << setup.players) - 1) & ~(ending === DRAW ? game.formerSeats : game.livingSeats), 8);
  sendEvents();
  return ending;
}
