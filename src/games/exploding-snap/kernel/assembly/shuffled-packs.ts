/**
 * The packs of four deals in a row, shuffled together and kept until others are needed. Each step of one shuffle waits
 * for the step before it, so four take little longer than one. The rotations of a deal also share its shuffle.
 */
import { DEAL_STREAM, rekey, STREAM_BYTES, shuffleTop, swap } from '../../../../kernel/assembly/random';
import { copyList, LIST_BYTES, PACK, PACK_SIZE } from './cards';
import { countFrom, four, rekeyFour, storeFour } from './four-streams';
import { GameMemory } from './memory';

/** Each pack is followed by its deal's stream, as the shuffle left it. */
const PACK_BYTES = LIST_BYTES + STREAM_BYTES;
const PACKS = memory.data(4 * PACK_BYTES, 16);

/** What the packs were shuffled for: the key, the index of the first deal, and how many cards are dealt. */
const KEY = memory.data(16, 16);
let firstIndex: i64 = -1;
let dealtCards = 0;

/** Swaps the card at `place` of each pack with the one that the upper half of its lane of `products` names. */
// @inline
function swapInEach(products: v128, place: i32): void {
  swap<u8>(PACKS, i16x8.extract_lane_u(products, 1), place);
  swap<u8>(PACKS + PACK_BYTES, i16x8.extract_lane_u(products, 3), place);
  swap<u8>(PACKS + 2 * PACK_BYTES, i16x8.extract_lane_u(products, 5), place);
  swap<u8>(PACKS + 3 * PACK_BYTES, i16x8.extract_lane_u(products, 7), place);
}

/** `shuffleTop` for all four, but with no draw rejected. Returns the set of packs for which one might have been. */
// @inline
function shuffleTogether(): i32 {
  let a = four.a;
  let b = four.b;
  let c = four.c;
  let counter = 0;
  let smallest = i32x4.splat(-1);
  for (let left = PACK_SIZE; left > PACK_SIZE - dealtCards; left -= 2) {
    const bits = i32x4.add(i32x4.add(a, b), i32x4.splat(++counter));
    a = v128.xor(b, i32x4.shr_u(b, 9));
    b = i32x4.add(c, i32x4.shl(c, 3));
    c = i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), bits);
    const first = i32x4.mul(i32x4.shr_u(bits, 16), i32x4.splat(left));
    const second = i32x4.mul(i32x4.shr_u(i32x4.shl(bits, 16), 16), i32x4.splat(left - 1));
    smallest = i16x8.min_u(smallest, i16x8.min_u(first, second));
    swapInEach(first, left - 1);
    swapInEach(second, left - 2);
  }
  four.a = a;
  four.b = b;
  four.c = c;
  storeFour(PACKS + LIST_BYTES, PACK_BYTES, counter);
  // Only a product whose lower half is less than the number of cards can be unfair.
  return i32x4.bitmask(i32x4.lt_s(v128.and(smallest, i32x4.splat(0xffff)), i32x4.splat(PACK_SIZE)));
}

function shufflePacks(game: GameMemory, first: i64, dealt: i32): void {
  v128.store(KEY, v128.load(game.key));
  firstIndex = first;
  dealtCards = dealt;
  rekeyFour(game.key, countFrom(i32(first)), first, i32x4.splat(DEAL_STREAM));
  for (let i = 0; i < 4; i++) copyList(PACKS + i * PACK_BYTES, PACK);
  for (let rest = shuffleTogether(); rest !== 0; rest &= rest - 1) {
    const pack = PACKS + ctz(rest) * PACK_BYTES;
    game.useKey();
    rekey(pack + LIST_BYTES, first + ctz(rest), DEAL_STREAM);
    copyList(pack, PACK);
    shuffleTop<u8>(pack + LIST_BYTES, pack, PACK_SIZE, dealt);
  }
}

/** Makes the stock the pack of deal `index`, of which the last `dealt` cards are a fair draw, and sets the deal's stream. */
// @inline
export function takeShuffledPack(game: GameMemory, index: i64, dealt: i32): void {
  if (
    (index & ~3) !== firstIndex ||
    dealt !== dealtCards ||
    v128.any_true(v128.xor(v128.load(KEY), v128.load(game.key)))
  ) {
    shufflePacks(game, index & ~3, dealt);
  }
  const pack = PACKS + (i32(index) & 3) * PACK_BYTES;
  copyList(game.stock, pack);
  v128.store(game.stream(DEAL_STREAM), v128.load(pack, LIST_BYTES));
}
