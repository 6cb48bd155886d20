/** What stays the same from game to game, and the modes that the game loop is compiled in. */

export const MAX_SEATS = 16;
export const MAX_CARDS = 1024;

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
class Rules {
  turnMs: f64;
  tieMs: f64;
  game: Mode;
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

export const rules = changetype<Rules>(memory.data(offsetof<Rules>(), 8));

export function setRules(
  game: Mode,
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
  rules.game = game;
  rules.players = players;
  rules.maxTurns = maxTurns;
  rules.turnMs = turnMs;
  rules.tieMs = tieMs;
  rules.penalty = penalty;
  rules.shufflesOverturn = shufflesOverturn;
  rules.overturnsAtOnce = overturnsAtOnce;
  rules.shufflesPickup = shufflesPickup;
  rules.drawsLots = drawsLots;
  rules.poolWinTakesPile = poolWinTakesPile;
  rules.hasChance = shufflesOverturn || shufflesPickup || drawsLots;
}

// @inline
export function has(mode: Mode, flag: Mode): bool {
  return (mode & flag) !== 0;
}

// @inline
export function wants(mode: Mode, event: i32): bool {
  return !has(mode, PLAIN) && (rules.events & event) !== 0;
}

/** Whether turning a pile over is no more than starting again from its front. */
// @inline
export function pilesComeRound(mode: Mode): bool {
  return has(mode, PLAIN) || !(rules.shufflesOverturn || rules.overturnsAtOnce);
}
