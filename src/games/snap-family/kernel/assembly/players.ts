/** The entrants, and the ex-Gaussian player of `strategies/lib/`, which a test holds equal to its module. */
import { log1p, pow } from '../../../../kernel/assembly/math';
import { float } from '../../../../kernel/assembly/random';
import { exGaussian, exponential } from '../../../../kernel/assembly/ziggurat';
import { MAX_SEATS } from '../../../../kernel/layout';
import { game, Player, pilesShowing, Seat } from './memory';

const PLAYERS = memory.data(MAX_SEATS * offsetof<Player>(), 8);

// @inline
export function playerAt(entrant: i32): Player {
  return changetype<Player>(PLAYERS + entrant * offsetof<Player>());
}

/** A `share` of 0 means an equal one. The player is called in JavaScript, unless `setExGaussian` follows. */
export function setEntrant(entrant: i32, share: i32, isPure: bool, neverCalls: bool, mayCallWrongly: bool): void {
  const player = playerAt(entrant);
  player.share = share;
  player.isPure = isPure;
  player.neverCalls = neverCalls;
  player.mayCallWrongly = mayCallWrongly;
  player.isExternal = true;
  player.isSimple = false;
}

export function setExGaussian(
  entrant: i32,
  mu: f64,
  sigma: f64,
  tau: f64,
  miss: f64,
  falseCall: f64,
  ownCard: f64,
  perPile: f64,
  fatigue: f64,
  fatigueTurns: f64,
): void {
  const player = playerAt(entrant);
  player.isExternal = false;
  player.mu = mu;
  player.sigma = sigma;
  player.tau = tau;
  player.miss = miss;
  player.falseCall = falseCall;
  player.mayCallWrongly = falseCall > 0;
  player.ownCard = ownCard;
  player.perPile = perPile;
  player.fatigue = fatigue;
  player.fatigueTurns = fatigueTurns;
  player.isSimple = miss === 0 && ownCard === 0 && perPile === 0 && fatigue === 0;
}

/** A draw from a player's distribution, which may be below 0. */
// @inline
export function sampleTime(seat: Seat): f64 {
  const player = seat.player;
  return exGaussian(seat.stream, player.mu, player.sigma, player.tau);
}

// @inline
export function react(seat: Seat): f64 {
  const player = seat.player;
  if (player.miss > 0 && float(seat.stream) < player.miss) return Infinity;
  let delay: f64 = game.turners & seat.bit ? player.ownCard : 0;
  if (player.perPile > 0) delay += player.perPile * f64(max(pilesShowing() - 2, 0));
  if (player.fatigue > 0) delay += player.fatigue * (1 - pow(0.5, f64(game.turn) / player.fatigueTurns));
  return max(sampleTime(seat) + delay, 0);
}

// @inline
export function looksUntilWrongCall(seat: Seat): f64 {
  return floor(exponential(seat.stream) / -log1p(-seat.player.falseCall));
}
