/** The one turn of every game, real or imagined: `beginTurn`, then `finishTurn` with a legal move. */
import { below, shuffle, swap } from '../../../../kernel/assembly/random';
import {
  DERVISH_WON,
  DRAW_EVENT,
  DRAW_UNTIL_PLAYABLE,
  NOBODY,
  PASS_AFTER_DRAW,
  PLAY_EVENT,
  REFILL_EVENT,
  RESHUFFLE_EVENT,
  ROUND_WON,
  TURN_END_EVENT,
} from '../layout';
import { copyList, DERVISH, DRAW, faceMask, kindOf, RESTART_KIND } from './cards';
import { canFollow, findFollowers, findRow } from './followers';
import { addCard, handSize, removeCard } from './hand';
import { callerBelow, report } from './host';
import { GameMemory, GENERAL, Mode } from './memory';
import { findWinningKinds } from './moves';
import { keyChanceStream } from './seats';

const NO_CARD = -1;

// @inline
function tell(game: GameMemory, type: i32, first: i32, second: i32, mode: Mode): void {
  if (mode === GENERAL && i32(game.events) & type) report(game.address, type, first, second);
}

/** What a user's `Random` answers is kept in range, so that it cannot reach outside the stock. */
// @inline
function askCaller(count: i32): i32 {
  return i32(min<u32>(callerBelow(count), count - 1));
}

// @inline
function pickFromStock(game: GameMemory, cards: i32, mode: Mode): i32 {
  return mode === GENERAL && game.usesCallerRandom ? askCaller(cards) : below(game.stream(game.stockStream), cards);
}

/** The last card fills the gap. */
// @inline
export function takeFromStock(game: GameMemory, mode: Mode): i32 {
  const last = --game.stockSize;
  const at = game.isStockOpen ? pickFromStock(game, last + 1, mode) : last;
  const card = load<u8>(game.stock + at);
  store<u8>(game.stock + at, load<u8>(game.stock + last));
  return card;
}

/** Makes the pile, less its top card, the stock. False when that leaves no card. */
function reshuffle(game: GameMemory, drawnBefore: i32): bool {
  const size = game.pileSize - 1;
  if (size === 0) return false;
  copyList(game.stock, game.pile);
  store<u8>(game.pile, game.top);
  game.pileSize = 1;
  game.stockSize = size;
  game.isStockOpen = false;
  // Reported first, so that the event can list the cards from the stock in the order in which they were played.
  tell(game, RESHUFFLE_EVENT, drawnBefore, 0, GENERAL);
  keyChanceStream(game);
  if (!game.usesCallerRandom) shuffle<u8>(game.stream(game.shuffleStream), game.stock, size);
  else for (let last = size - 1; last > 0; last--) swap<u8>(game.stock, last, askCaller(last + 1));
  return true;
}

// @inline
function drawCard(game: GameMemory, mover: i32, drawnBefore: i32, mode: Mode): i32 {
  if (game.stockSize === 0 && !reshuffle(game, drawnBefore)) return NO_CARD;
  const card = takeFromStock(game, mode);
  addCard(game.hand(mover), card);
  return card;
}

function refill(game: GameMemory): void {
  if (game.refillBreaksRound) game.leader = NOBODY;
  let cards = 0;
  while (cards < i32(game.handSize) && drawCard(game, game.mover, cards, GENERAL) !== NO_CARD) cards++;
  tell(game, REFILL_EVENT, cards, 0, GENERAL);
}

// @inline
function playCard(game: GameMemory, mover: i32, card: i32, isDrawn: bool, mode: Mode): void {
  const kind = kindOf(card);
  // Only a leader or a Dervish can win, which is quicker to rule out.
  if (i32(game.leader === mover) | i32(card === DERVISH) && kind & findWinningKinds(game)) {
    game.winner = mover;
    game.ending = u16(select(DERVISH_WON, ROUND_WON, kind & i32(game.explodingKinds) & faceMask(game.top)));
  } else {
    // The mover takes the lead if nobody has it, or if the card restarts the round. `|` spares a branch.
    game.leader = select(mover, game.leader, (game.leader >> 31) | (kind & RESTART_KIND));
  }
  removeCard(game.hand(mover), card);
  store<u8>(game.pile + game.pileSize++, card);
  game.top = card;
  tell(game, PLAY_EVENT, card, i32(isDrawn), mode);
}

// @inline
function drawOne(game: GameMemory, mover: i32, mode: Mode): i32 {
  const card = drawCard(game, mover, 0, mode);
  tell(game, DRAW_EVENT, i32(card !== NO_CARD), i32(!game.mayDraw), mode);
  return card;
}

/** Under the rule `afterDraw`, a mover who had no legal card may go on to play one that it draws. */
function drawToPlay(game: GameMemory, mover: i32): void {
  const hand = game.hand(mover);
  const isForced =
    game.top === DERVISH ? handSize(hand) === 0 : findFollowers(hand, game.top, findRow(game, game.top)) === 0;
  let card = drawOne(game, mover, GENERAL);
  if (!isForced) return;
  while (card !== NO_CARD && !canFollow(game, card)) {
    card = i32(game.afterDraw) === DRAW_UNTIL_PLAYABLE ? drawOne(game, mover, GENERAL) : NO_CARD;
  }
  if (card !== NO_CARD) playCard(game, mover, card, true, GENERAL);
}

/** `mover` is `game.mover`, which a loop keeps in a register. */
// @inline
export function beginTurn(game: GameMemory, mover: i32): void {
  game.turns++;
  if (handSize(game.hand(mover)) === 0) refill(game);
}

/** Returns the next mover. */
// @inline
export function finishTurn(game: GameMemory, mover: i32, move: i32, mode: Mode): i32 {
  game.moveCount = 0;
  if (move !== DRAW) {
    playCard(game, mover, move, false, mode);
  } else {
    game.leader = NOBODY;
    if (i32(game.afterDraw) === PASS_AFTER_DRAW) drawOne(game, mover, mode);
    else drawToPlay(game, mover);
  }
  const next = game.leftOf(mover);
  game.mover = next;
  tell(game, TURN_END_EVENT, 0, 0, mode);
  return next;
}
