/** Where JavaScript writes a deal. Every kernel exports both. */
import { MAX_CARDS, MAX_SEATS } from '../layout';

/** The piles one after another, each with its top card first, at two bytes a card. Vectors may read past the end. */
export const GIVEN_CARDS = memory.data(2 * MAX_CARDS + 128, 16);
export const GIVEN_SIZES = memory.data(4 * MAX_SEATS, 4);

// @inline
export function givenCard(i: i32): i32 {
  return load<u16>(i << 1, GIVEN_CARDS);
}

// @inline
export function givenSize(pile: i32): i32 {
  return load<i32>(pile << 2, GIVEN_SIZES);
}
