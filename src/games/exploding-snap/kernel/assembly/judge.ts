/**
 * The `MoveJudge` of `strategies/lib/move-judge.ts`, with all its parts switched on and no beliefs. Every sum is taken
 * in the same order as there, because equal scores are settled by lot and a last bit would change the draws.
 */
import { pow } from '../../../../kernel/assembly/math';
import { below, Stream } from '../../../../kernel/assembly/random';
import { NOBODY } from '../layout';
import {
  DERVISH,
  DRAW,
  FIVE,
  faceMask,
  handWith,
  kindOf,
  PACK_SIZE,
  RANKS,
  RESTART_KIND,
  SCEPTRE,
  suitOf,
} from './cards';
import { countDervishes, handSize, suitBits } from './hand';
import { GameMemory } from './memory';

/** In the order of `PlayoutWeights`. */
@unmanaged
class Weights {
  keepDervish: f64;
  keepRestart: f64;
  keepEscort: f64;
  keepSuits: f64;
  cover: f64;
  round: f64;
  takeover: f64;
  threat: f64;
  explosion: f64;
}

const MISS = 0.68;
const TYPICAL_TAKEOVER = 0.2;
const TYPICAL_TAKEOVER_AFTER_DERVISH = 0.6;
const TYPICAL_DERVISH = 0.2;
const RESTART_BITS = (1 << FIVE) | (1 << SCEPTRE);

/** By hand size, the chance of being able to follow. */
const TYPICAL_FOLLOW = memory.data((PACK_SIZE + 1) * 8, 8);
for (let size = 0; size <= PACK_SIZE; size++) store<f64>(size << 3, 1 - pow(MISS, size), TYPICAL_FOLLOW);

/** The mover's hand without the card that is being scored. */
const REMAINDER = memory.data(16, 16);

export function setWeight(game: GameMemory, i: i32, weight: f64): void {
  store<f64>(game.weights + (i << 3), weight);
}

/** That nobody draws, up to and including `lastSeat`. Only a Dervish bears on it: the next seat can follow that. */
function chanceAllFollow(game: GameMemory, card: i32, lastSeat: i32): f64 {
  let all = 1.0;
  let isOnDervish = card === DERVISH;
  for (let seat = game.mover; seat !== lastSeat; isOnDervish = false) {
    seat = game.leftOf(seat);
    const size = handSize(game.hand(seat));
    const cards = size > 0 || game.refillBreaksRound ? size : i32(game.handSize);
    const typical = load<f64>(cards << 3, TYPICAL_FOLLOW);
    all *= isOnDervish && size > 0 ? typical + (1 - typical) : typical;
  }
  return all;
}

// @inline
function explosionCost(game: GameMemory, weights: Weights, top: i32): f64 {
  return weights.explosion * TYPICAL_DERVISH * f64((faceMask(top) & i32(game.explodingKinds)) !== 0);
}

// @inline
function leadWorth(game: GameMemory, weights: Weights, card: i32, suits: i32, sameSuit: i32): f64 {
  const ranks = suitBits(REMAINDER, 0) | suitBits(REMAINDER, 1) | suitBits(REMAINDER, 2) | suitBits(REMAINDER, 3);
  const byRank = f64(popcnt(ranks)) / RANKS;
  const hasDervish = countDervishes(REMAINDER) > 0;
  const cover = hasDervish ? 1.0 : 1 - (1 - f64(suits) / 4) * (1 - byRank);
  const coverOfSuit = hasDervish || card === DERVISH ? cover : sameSuit !== 0 ? 1.0 : byRank;
  const circle = chanceAllFollow(game, card, (game.mover === 0 ? i32(game.players) : game.mover) - 1);
  const taken = card === DERVISH ? TYPICAL_TAKEOVER_AFTER_DERVISH : TYPICAL_TAKEOVER;
  return weights.cover * cover + weights.round * circle * ((cover + coverOfSuit) / 2) - weights.takeover * taken;
}

/** Each cost is multiplied by 0 or 1, to spare a branch. */
// @inline
function handWorth(weights: Weights, card: i32, suits: i32, sameSuit: i32): f64 {
  return (
    weights.keepSuits * f64(select(suits, 0, countDervishes(REMAINDER))) -
    weights.keepDervish * f64(card === DERVISH) -
    weights.keepRestart * f64(kindOf(card) === RESTART_KIND) -
    weights.keepEscort * f64((sameSuit & RESTART_BITS) !== 0)
  );
}

// @inline
function score(game: GameMemory, weights: Weights, move: i32): f64 {
  if (move === DRAW) return -explosionCost(game, weights, game.top);
  const remainder = i32x4.sub(v128.load(game.hand(game.mover)), handWith(move));
  v128.store(REMAINDER, remainder);
  const suits = popcnt(i32x4.bitmask(i32x4.ne(i32x4.shl(remainder, 32 - RANKS), i32x4.splat(0))));
  const sameSuit = select(0, suitBits(REMAINDER, suitOf(move)), move === DERVISH);
  const round =
    game.leader === NOBODY || kindOf(move) === RESTART_KIND
      ? leadWorth(game, weights, move, suits, sameSuit)
      : -(weights.threat * chanceAllFollow(game, move, game.leader));
  return round + handWorth(weights, move, suits, sameSuit) - explosionCost(game, weights, move);
}

/** The listed move with the best score. Ties go by lot. */
export function findBestMove(game: GameMemory, lots: Stream): i32 {
  const weights = changetype<Weights>(game.weights);
  let best = game.move(0);
  let bestScore = -Infinity;
  let ties = 0;
  for (let i = 0; i < game.moveCount; i++) {
    const move = game.move(i);
    const worth = score(game, weights, move);
    if (worth < bestScore) continue;
    ties = worth === bestScore ? ties + 1 : 1;
    if (ties === 1 || below(lots, ties) === 0) best = move;
    bestScore = worth;
  }
  return best;
}
