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

/** Writes the cards in order of their codes, and returns how many there are. Two suits at a time fit 64 bits. */
export function listHand(hand: usize, list: usize): i32 {
  let low = u64(suitBits(hand, 0)) | (u64(suitBits(hand, 1)) << RANKS);
  let high = u64(suitBits(hand, 2)) | (u64(suitBits(hand, 3)) << RANKS);
  const size = handSize(hand);
  // One loop without a branch inside costs one wrong prediction, where a loop for each suit would cost four.
  for (let i = 0; i < size; i++) {
    const isLow = low !== 0;
    store<u8>(list + i, select(i32(ctz(low)), min(i32(ctz(high)) + 2 * RANKS, DERVISH), isLow));
    high &= high - u64(!isLow);
    low &= low - 1;
  }
  return size;
}
