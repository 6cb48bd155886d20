/** Plays a game that has been dealt to its end. */
import { CAPPED, DRAW, NO_ENDING, WIN } from './endings';
import { sendEvents } from './event-log';
import { checkForTrap, judgeAtCap, searchForRepeats } from './proofs';
import { DUEL, EASY_SNAP, has, Mode, PLAIN, pilesComeRound, rules, SNAP, SPEED_SNAP } from './rules';
import { table } from './table';
import { playGeneralTurns, playTurns } from './turn';
import { scheduleFirstWrongCalls } from './wrong-calls';

/** How many turns come before the next that must be played in full, even if it shows no match. Below 0, `judge` is due. */
// @inline
function turnsToSpare(): i32 {
  let busyTurn = min(rules.maxTurns, table.trapCheckTurn);
  if (table.wrongCallers !== 0) {
    busyTurn = min(busyTurn - table.looksWithMatch, table.nextWrongLook) + table.looksWithMatch;
  }
  return busyTurn - table.turn - 1;
}

/** The ending of a game that is trapped or at the cap, or `NO_ENDING`. */
// @inline
function judge(): i32 {
  const trap = table.turn >= table.trapCheckTurn ? checkForTrap() : NO_ENDING;
  return trap === NO_ENDING && table.turn >= rules.maxTurns ? judgeAtCap() : trap;
}

function playGeneral(): i32 {
  while (true) {
    let ending = judge();
    if (ending !== NO_ENDING) return ending;
    const isMatch = playGeneralTurns(rules.tellsQuietTurns ? 0 : turnsToSpare());
    if (table.livingCount < 2) return NO_ENDING;
    if (isMatch && table.pureSeats !== 0) ending = searchForRepeats();
    if (ending !== NO_ENDING) return ending;
  }
}

/** Plays until the game is stopped, or too few players are left for the mode. */
// @inline
function playPlainStage(mode: Mode): i32 {
  while (table.livingCount > (has(mode, DUEL) ? 1 : 2)) {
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
  const stage = 2 * ctz(rules.game);
  const ending = table.livingCount > 2 ? PLAIN_STAGES[stage]() : NO_ENDING;
  return ending === NO_ENDING ? PLAIN_STAGES[stage + 1]() : ending;
}

// @inline
function isPlain(): bool {
  const needsChecks = rules.isWatched || (rules.events | table.pureSeats | table.silentSeats) !== 0;
  return !needsChecks && pilesComeRound(rules.game) && !rules.shufflesPickup;
}

/** The last game's winning seat (from 1; 0 for none), its length (0 if it is endless), and an engine's `seatsOut`. */
export const RESULT = memory.data(12, 4);

/** Returns the game's ending, and writes `RESULT`. */
export function play(): i32 {
  scheduleFirstWrongCalls();
  let ending = isPlain() ? playPlain() : playGeneral();
  let turns = ending === CAPPED ? rules.maxTurns : 0;
  if (ending === NO_ENDING) {
    ending = table.livingCount === 1 ? WIN : DRAW;
    turns = table.turn;
  }
  store<i32>(RESULT, ending === WIN ? table.firstLiving.index + 1 : 0);
  store<i32>(RESULT, turns, 4);
  store<i32>(RESULT, ((1 << rules.players) - 1) & ~(ending === DRAW ? table.formerSeats : table.livingSeats), 8);
  sendEvents();
  return ending;
}
