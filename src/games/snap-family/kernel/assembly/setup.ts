/** What stays the same from game to game, and the modes that the game loop is compiled in. */

/**
 * Functions on the hot path are inlined and take a `Mode`: a game, and flags. Where it is a constant, the compiler drops
 * whatever that mode cannot reach, so one text gives both a general loop and a short one for each game.
 */
export type Mode = i32;
export const SNAP: Mode = 1;
export const SPEED_SNAP: Mode = 2;
export const EASY_SNAP: Mode = 4;
/** Piles keep their order and are turned over when needed, no event is wanted, and no player is pure or never calls. */
export const PLAIN: Mode = 8;
/** Just two players are in. */
export const DUEL: Mode = 16;

@unmanaged
class Setup {
  turnMs: f64;
  tieMs: f64;
  mode: Mode;
  players: i32;
  maxTurns: i32;
  penalty: i32;
  shufflesOverturn: bool;
  overturnsAtOnce: bool;
  shufflesPickup: bool;
  drawsLots: bool;
  poolWinTakesPile: bool;
  /** Whether any option draws on the chance stream. */
  hasChance: bool;
  /** Whether every rank of the pack has a mark of its own. */
  areMarksExact: bool;
  /** The events that somebody wants. */
  events: i32;
  /** Whether a listener watches, and whether anybody must hear of the turns in which only a card is turned. */
  isWatched: bool;
  tellsQuietTurns: bool;
}

export const setup = changetype<Setup>(memory.data(offsetof<Setup>(), 8));

export function setRules(
  mode: Mode,
  players: i32,
  maxTurns: i32,
  turnMs: f64,
  tieMs: f64,
  penalty: i32,
  shufflesOverturn: bool,
  overturnsAtOnce: bool,
  shufflesPickup: bool,
  drawsLots: bool,
  poolWinTakesPile: bool,
): void {
  setup.mode = mode;
  setup.players = players;
  setup.maxTurns = maxTurns;
  setup.turnMs = turnMs;
  setup.tieMs = tieMs;
  setup.penalty = penalty;
  setup.shufflesOverturn = shufflesOverturn;
  setup.overturnsAtOnce = overturnsAtOnce;
  setup.shufflesPickup = shufflesPickup;
  setup.drawsLots = drawsLots;
  setup.poolWinTakesPile = poolWinTakesPile;
  setup.hasChance = shufflesOverturn || shufflesPickup || drawsLots;
}

// @inline
export function has(mode: Mode, flag: Mode): bool {
  return (mode & flag) !== 0;
}

// @inline
export function wants(mode: Mode, event: i32): bool {
  return !has(mode, PLAIN) && (setup.events & event) !== 0;
}

/** Whether turning a pile over is no more than starting again from its front. */
// @inline
export function pilesComeRound(mode: Mode): bool {
  return has(mode, PLAIN) || !(setup.shufflesOverturn || setup.overturnsAtOnce);
}
