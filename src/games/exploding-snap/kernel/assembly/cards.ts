/** The cards of `../../cards.ts`, with what a turn needs to know about each in tables. */
import { DERVISHES_SHIFT, SIZE_SHIFT } from '../layout';

export const RANKS = 18;
export const DERVISH = 72;
export const DRAW = 73;
export const PACK_SIZE = 76;
/** Ranks count from 0 here. */
export const FIVE = 4;
export const WARLOCK = 13;
export const SCEPTRE = 16;

/** The kinds of card that the rules for winning tell apart, as bits. */
export const PLAIN_KIND = 1;
export const RESTART_KIND = 2;
export const DERVISH_KIND = 4;

/** A list has room for the pack and a draw, and is copied 16 bytes at a time. */
export const LIST_BYTES = 80;

/** The kind of each move; 0 for the draw, and for any other number below 128. */
export const KINDS = memory.data(128, 16);
export const PACK = memory.data(LIST_BYTES, 16);
const SUIT_TABLE = memory.data(LIST_BYTES);
const RANK_TABLE = memory.data(LIST_BYTES);
const FACE_TABLE = memory.data(LIST_BYTES);
const UNITS = memory.data((DERVISH + 1) * 16, 16);

/** 0 for a Dervish, so that it always names a word of a hand. */
// @inline
export function suitOf(card: i32): i32 {
  return load<u8>(card, SUIT_TABLE);
}

// @inline
export function rankOf(card: i32): i32 {
  return load<u8>(card, RANK_TABLE);
}

// @inline
export function kindOf(move: i32): i32 {
  return load<u8>(move, KINDS);
}

/** All bits for a Warlock, Lady, Lord or Sceptre, and none for another card. */
// @inline
export function faceMask(card: i32): i32 {
  return load<i8>(card, FACE_TABLE);
}

/** The hand that holds just this card. */
// @inline
export function handWith(card: i32): v128 {
  return v128.load(card << 4, UNITS);
}

// @inline
export function copyList(to: usize, from: usize): void {
  // Written out, because `memory.copy` is a call into the runtime.
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  v128.store(to, v128.load(from, 64), 64);
}

function fillTables(): void {
  for (let i = 0; i < PACK_SIZE; i++) store<u8>(PACK + i, min(i, DERVISH));
  for (let card = 0; card < DERVISH; card++) {
    const suit = card / RANKS;
    const rank = card % RANKS;
    store<u8>(SUIT_TABLE + card, suit);
    store<u8>(RANK_TABLE + card, rank);
    store<u8>(KINDS + card, rank === FIVE || rank === SCEPTRE ? RESTART_KIND : PLAIN_KIND);
    store<i8>(FACE_TABLE + card, rank >= WARLOCK && rank <= SCEPTRE ? -1 : 0);
    v128.store(UNITS + card * 16, i32x4.splat(1 << SIZE_SHIFT));
    store<i32>(UNITS + card * 16 + suit * 4, (1 << SIZE_SHIFT) | (1 << rank));
  }
  store<u8>(KINDS + DERVISH, DERVISH_KIND);
  v128.store(UNITS + DERVISH * 16, i32x4.splat((1 << SIZE_SHIFT) | (1 << DERVISHES_SHIFT)));
}

fillTables();
