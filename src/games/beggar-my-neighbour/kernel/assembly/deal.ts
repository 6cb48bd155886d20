/** The deal of the present game, which playing leaves unchanged, and its result. A card is the debt that it imposes. */
import { givenCard, givenSize } from '../../../../kernel/assembly/given-deal';
import { DEAL_STREAM, rekey, STREAM_BYTES, shuffle } from '../../../../kernel/assembly/random';
import { MAX_CARDS } from '../../../../kernel/layout';

/** The two hands, top card first; and their sizes, as two words. */
const DEAL = memory.data(2 * MAX_CARDS, 16);
const DEAL_SIZES = memory.data(8, 8);
/** The winner (from 1; 0 for nobody), the turns and the tricks. */
export const RESULT = memory.data(12, 4);

const PACK_SIZE = 52;
const PACK = memory.data(64, 16);
const STREAM = memory.data(STREAM_BYTES, 16);

// @inline
export function dealtCards(seat: i32): usize {
  return DEAL + seat * MAX_CARDS;
}

// @inline
export function dealtSize(seat: i32): i32 {
  return load<i32>(seat << 2, DEAL_SIZES);
}

/** Deals 32 cards of the pack in turn, starting with card `2 * at`. */
// @inline
function dealInTurn(at: usize): void {
  const low = v128.load(PACK + 2 * at);
  const high = v128.load(PACK + 2 * at, 16);
  const lowBytes = i16x8.splat(0xff);
  v128.store(dealtCards(0) + at, i8x16.narrow_i16x8_u(v128.and(low, lowBytes), v128.and(high, lowBytes)));
  v128.store(dealtCards(1) + at, i8x16.narrow_i16x8_u(i16x8.shr_u(low, 8), i16x8.shr_u(high, 8)));
}

export function dealShuffled(dealIndex: f64): void {
  // Four each of the cards that impose 1 to 4, and then plain ones.
  v128.store(PACK, i32x4.splat(0x04030201));
  for (let at = 16; at < 64; at += 16) v128.store(PACK + at, i32x4.splat(0));
  rekey(STREAM, u64(i64(dealIndex)), DEAL_STREAM);
  shuffle<u8>(STREAM, PACK, PACK_SIZE);
  dealInTurn(0);
  dealInTurn(16);
  store<i32>(DEAL_SIZES, PACK_SIZE / 2);
  store<i32>(DEAL_SIZES, PACK_SIZE / 2, 4);
}

export function dealGiven(): void {
  for (let seat = 0, at = 0; seat < 2; seat++) {
    store<i32>(seat << 2, givenSize(seat), DEAL_SIZES);
    for (let i = 0; i < givenSize(seat); i++) store<u8>(dealtCards(seat) + i, givenCard(at++));
  }
}

// @inline
export function storeResult(winner: i32, turns: i32, tricks: i32): void {
  store<i32>(RESULT, winner);
  store<i32>(RESULT, turns, 4);
  store<i32>(RESULT, tricks, 8);
}
