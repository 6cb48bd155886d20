/** Hands as bit sets, which `layout.ts` describes. Each function takes the address of a hand. */
import { DERVISHES_SHIFT, RANK_BITS, SIZE_SHIFT } from '../layout';
import { DERVISH, handWith, RANKS } from './cards';

// @inline
export function addCard(hand: usize, card: i32): void {
  v128.store(hand, i32x4.add(v128.load(hand), handWith(card)));
}

// @inline
export function removeCard(hand: usize, card: i32): void {
  v128.store(hand, i32x4.sub(v128.load(hand), handWith(card)));
}

// @inline
export function handSize(hand: usize): i32 {
  return load<u32>(hand) >>> SIZE_SHIFT;
}

// @inline
export function countDervishes(hand: usize): i32 {
  return (load<u32>(hand) >>> DERVISHES_SHIFT) & 7;
}

// @inline
export function suitBits(hand: usize, suit: i32): i32 {
  return load<i32>(hand + (suit << 2)) & RANK_BITS;
}

/** For each set of six bits, the places of those that are set, a byte each. */
const PLACES = memory.data(64 * 8, 8);
for (let bits = 0; bits < 64; bits++) {
  for (let rest = bits, at = bits * 8; rest !== 0; rest &= rest - 1) store<u8>(at++, ctz(rest), PLACES);
}
const EACH_BYTE: u64 = u64.MAX_VALUE / 255;

/** Writes the cards from `first` on that the lowest six of `bits` stand for, and returns the new end of the list. */
// @inline
function listSix(end: usize, bits: i32, first: i32): usize {
  store<u64>(end, load<u64>((bits & 63) << 3, PLACES) + u64(first) * EACH_BYTE);
  return end + popcnt(bits & 63);
}

// @inline
function listSuit(end: usize, hand: usize, suit: i32): usize {
  const bits = suitBits(hand, suit);
  const first = suit * RANKS;
  return listSix(listSix(listSix(end, bits, first), bits >> 6, first + 6), bits >> 12, first + 12);
}

/**
 * Writes the cards in order of their codes, and returns how many there are. It has no loop, whose end the processor
 * could not predict, and may write up to eight bytes past the last suited card.
 */
export function listHand(hand: usize, list: usize): i32 {
  const end = listSuit(listSuit(listSuit(listSuit(list, hand, 0), hand, 1), hand, 2), hand, 3);
  store<u64>(end, u64(DERVISH) * EACH_BYTE);
  return handSize(hand);
}
