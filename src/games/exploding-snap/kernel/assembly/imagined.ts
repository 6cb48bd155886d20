/** Imagined games: worlds, which are set up card by card and stepped one turn at a time, and playouts of them. */
import { rekey } from '../../../../kernel/assembly/random';
import { DERVISHES_SHIFT, NOBODY, RANK_BITS, SIZE_SHIFT } from '../layout';
import { LIST_BYTES } from './cards';
import { playTurns } from './game';
import { addCard } from './hand';
import { copyPosition, GameMemory, GENERAL, PLAYOUT } from './memory';
import { isListed, listMoves } from './moves';
import { chooseListed, DRAWS, useLuckKey } from './players';
import { beginTurn, finishTurn } from './turn';

/** The input of `placeHiddenCards`: the cards, and for each the seat (from 1) that holds it, or 0 for the stock. */
export const HIDDEN_CARDS = memory.data(LIST_BYTES, 16);
export const HOLDERS = memory.data(LIST_BYTES, 16);
/** Pairs of a card and its holder. */
const HELD = memory.data(2 * LIST_BYTES, 16);

export function setUpWorld(game: GameMemory): void {
  game.usesCallerRandom = true;
}

/** Gives the mover these suits and Dervishes, and lists its moves. The other hands and the stock are left empty. */
export function setOwnHand(game: GameMemory, s0: i32, s1: i32, s2: i32, s3: i32, dervishes: i32): void {
  const suits = v128.and(i32x4(s0, s1, s2, s3), i32x4.splat(RANK_BITS));
  const size = popcnt(s0) + popcnt(s1) + popcnt(s2) + popcnt(s3) + dervishes;
  const counts = i32x4.splat((size << SIZE_SHIFT) | (dervishes << DERVISHES_SHIFT));
  for (let seat = 0; seat < i32(game.players); seat++) v128.store(game.hand(seat), i32x4.splat(0));
  game.stockSize = 0;
  v128.store(game.hand(game.mover), v128.or(suits, counts));
  listMoves(game);
}

/** Makes the stock and the other seats' hands from the first `count` hidden cards. */
export function placeHiddenCards(game: GameMemory, count: i32): void {
  // Which cards are held cannot be predicted, so every card is written to both lists and counted in one.
  let stockSize = 0;
  for (let i = 0; i < count; i++) {
    const card = load<u8>(i, HIDDEN_CARDS);
    const holder = load<u8>(i, HOLDERS);
    store<u8>(game.stock + stockSize, card);
    store<u16>((i - stockSize) << 1, card | (i32(holder) << 8), HELD);
    stockSize += i32(holder === 0);
  }
  game.stockSize = stockSize;
  for (let i = 0; i < count - stockSize; i++) {
    addCard(game.hand(i32(load<u8>(i << 1, HELD + 1)) - 1), load<u8>(i << 1, HELD));
  }
}

/** An imagined game waits in a turn that has begun, with its moves listed. */
function beginNextTurn(game: GameMemory): void {
  if (game.winner !== NOBODY) return;
  beginTurn(game, game.mover);
  listMoves(game);
}

/** Plays a move and begins the next turn. False, and nothing is played, if the move is not legal. */
export function stepWorld(game: GameMemory, move: i32): bool {
  if (!isListed(game, move)) return false;
  // An imagined stock has no order, except just after a reshuffle.
  game.isStockOpen = true;
  finishTurn(game, game.mover, move, GENERAL);
  beginNextTurn(game);
  return true;
}

/** The mover will play by the judge's scores, and the others as `greedy` does. */
export function startPlayout(game: GameMemory, world: GameMemory, luck: u32): void {
  copyPosition(game, world);
  game.kernelSeats = game.greedySeats = u16(~(i32(1) << world.mover));
  game.luck = luck;
  game.stockStream = game.shuffleStream = u8(DRAWS);
  useLuckKey();
  rekey(game.stream(DRAWS), luck, 0);
}

export function suggestMove(game: GameMemory): i32 {
  useLuckKey();
  return chooseListed(game, game.mover, PLAYOUT);
}

/** Plays as `suggestMove` and `stepWorld` would. Returns the winner, from 1; or 0 after `maxTurns` more turns. */
export function finishPlayout(game: GameMemory, maxTurns: i32): i32 {
  if (game.winner === NOBODY && maxTurns > 0) {
    game.uncheckedTurns = game.turns + maxTurns - 1;
    playTurns(game, suggestMove(game), PLAYOUT);
    beginNextTurn(game);
  }
  return game.winner + 1;
}
