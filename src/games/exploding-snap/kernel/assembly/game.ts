/** Whole games. A game runs until it ends or a player in JavaScript has a choice, and is resumed with the move. */
import { beginVisit, forgetPositions, hasComeBack, visitList, visitNumber } from '../../../../kernel/assembly/cycle';
import { UNDECIDED } from '../../../../kernel/layout';
import { CAPPED, CYCLE, HAND_BYTES, ILLEGAL, NOBODY } from '../layout';
import { dealGiven, dealShuffled } from './deal';
import { GameMemory, GENERAL, Mode, PLAYOUT, QUIET } from './memory';
import { isListed, NO_MOVE } from './moves';
import { chooseMove } from './players';
import { countRandomNumbers, hasSeat, prepareGame } from './seats';
import { beginTurn, finishTurn } from './turn';

/** Nearly every game is over by now, so only later turns are checked for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 200;
const GOING_ON = -1;

export function setCap(game: GameMemory, maxTurns: i32): void {
  game.maxTurns = maxTurns;
  game.uncheckedTurns = min(maxTurns, TURNS_BEFORE_CYCLE_SEARCH);
}

/** Deals game `index`. `events` are the types to report. */
export function startGame(game: GameMemory, index: f64, isDealGiven: bool, events: u8): void {
  const dealIndex = prepareGame(game, index);
  game.events = events;
  game.impureChoices = 0;
  game.visitedChance = -1;
  if (isDealGiven) dealGiven(game);
  else dealShuffled(game, dealIndex);
}

/** All games share one saved position. A game only waits for its caller's move, which counts as chance. */
function isBack(game: GameMemory): bool {
  const chance = game.impureChoices + countRandomNumbers(game);
  if (chance !== game.visitedChance) forgetPositions();
  game.visitedChance = chance;
  beginVisit();
  visitNumber(game.mover);
  visitNumber(game.leader);
  visitList(game.stock, game.stockSize);
  visitList(game.pile, game.pileSize);
  visitList(game.hand(0), i32(game.players) * HAND_BYTES);
  return hasComeBack();
}

function checkCapAndCycle(game: GameMemory): i32 {
  // The pile only shrinks by a reshuffle, which is chance unless it is of one card. So a cycle has few loose cards.
  const mayBeInCycle = game.stockSize + game.pileSize <= 2;
  if (game.turns >= game.maxTurns) return mayBeInCycle ? UNDECIDED : CAPPED;
  return mayBeInCycle && isBack(game) ? CYCLE : GOING_ON;
}

/**
 * Plays from between two turns, or from `firstMove` in a turn that has begun. Returns the ending, or `~mover` when a
 * player in JavaScript has a choice. A playout looks for no cycle, and stops after `uncheckedTurns`.
 */
// @inline
export function playTurns(game: GameMemory, firstMove: i32, mode: Mode): i32 {
  let mover = game.mover;
  if (mode === PLAYOUT) game.isStockOpen = true;
  if (firstMove !== NO_MOVE) mover = finishTurn(game, mover, firstMove, mode);
  while (game.winner === NOBODY) {
    if (game.turns >= game.uncheckedTurns) {
      const ending = mode === PLAYOUT ? CAPPED : checkCapAndCycle(game);
      if (ending !== GOING_ON) return ending;
    }
    beginTurn(game, mover);
    const move = chooseMove(game, mover, game.top, mode);
    if (move === NO_MOVE) return ~mover;
    if (mode === PLAYOUT) game.isStockOpen = true;
    mover = finishTurn(game, mover, move, mode);
  }
  return game.ending;
}

function playOn(game: GameMemory, move: i32): i32 {
  return game.events === 0 ? playTurns(game, move, QUIET) : playTold(game, move);
}

function playTold(game: GameMemory, move: i32): i32 {
  return playTurns(game, move, GENERAL);
}

export function runGame(game: GameMemory): i32 {
  return playOn(game, NO_MOVE);
}

/** `startGame` and `runGame` in one call, for a game that nobody needs to see as dealt. */
export function startAndRunGame(game: GameMemory, index: f64, isDealGiven: bool): i32 {
  startGame(game, index, isDealGiven, 0);
  return runGame(game);
}

/** Makes the move that the game waits for, and runs on. `ILLEGAL` leaves the game as it was. */
export function resumeGame(game: GameMemory, move: i32): i32 {
  if (!isListed(game, move)) return ILLEGAL;
  game.impureChoices += i32(!hasSeat(game.pureSeats, game.mover));
  return playOn(game, move);
}
