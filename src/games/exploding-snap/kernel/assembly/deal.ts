/** The start of a game, from a shuffled pack or a given deal. */
import { givenCard, givenSize } from '../../../../kernel/assembly/given-deal';
import { DEAL_STREAM, shuffle } from '../../../../kernel/assembly/random';
import { NOBODY } from '../layout';
import { handWith, PACK_SIZE } from './cards';
import { addCard } from './hand';
import { GameMemory, QUIET } from './memory';
import { takeShuffledPack } from './shuffled-packs';
import { takeFromStock } from './turn';

// @inline
function sumOfTwo(cards: usize): v128 {
  return i32x4.add(handWith(load<u8>(cards)), handWith(load<u8>(cards, 1)));
}

// @inline
function fillHand(hand: usize, cards: usize, count: i32): void {
  let sum = i32x4.splat(0);
  // The usual hand needs no loop.
  if (count === 5) sum = i32x4.add(i32x4.add(sumOfTwo(cards), sumOfTwo(cards + 2)), handWith(load<u8>(cards, 4)));
  else for (let i = 0; i < count; i++) sum = i32x4.add(sum, handWith(load<u8>(cards + i)));
  v128.store(hand, sum);
}

// @inline
function startPile(game: GameMemory): void {
  game.top = takeFromStock(game, QUIET);
  store<u8>(game.pile, game.top);
  game.pileSize = 1;
  game.mover = game.turns = game.moveCount = 0;
  game.leader = game.winner = NOBODY;
}

/** The hands come off the end of the pack, and the rest is the stock. */
export function dealShuffled(game: GameMemory, index: i64): void {
  const handSize = i32(game.handSize);
  takeShuffledPack(game, index, i32(game.players) * handSize);
  let left = PACK_SIZE;
  for (let seat = 0; seat < i32(game.players); seat++) {
    left -= handSize;
    fillHand(game.hand(seat), game.stock + left, handSize);
  }
  game.stockSize = left;
  game.isStockOpen = true;
  startPile(game);
}

export function dealGiven(game: GameMemory): void {
  let at = 0;
  for (let seat = 0; seat < i32(game.players); seat++) {
    v128.store(game.hand(seat), i32x4.splat(0));
    for (let left = givenSize(seat); left > 0; left--) addCard(game.hand(seat), givenCard(at++));
  }
  game.stockSize = givenSize(game.players);
  for (let place = game.stockSize - 1; place >= 0; place--) store<u8>(game.stock + place, givenCard(at++));
  game.isStockOpen = false;
  startPile(game);
}

/** Fixes the order of the stock now. The cards come as they would have come anyway. */
export function settleStock(game: GameMemory): void {
  if (game.isStockOpen) shuffle<u8>(game.stream(DEAL_STREAM), game.stock, game.stockSize);
  game.isStockOpen = false;
}
