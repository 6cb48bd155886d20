/** The streams of `src/random/random.ts`, bit for bit. */

/** The streams of one game, as in `src/random/keys.ts`. */
export const DEAL_STREAM = 0;
export const CHANCE_STREAM = 1;
export const FIRST_SEAT_STREAM = 2;

/** The address of sfc32's four words: a, b, c and the counter. */
export type Stream = usize;
export const STREAM_BYTES = 16;

const KEY = memory.data(16, 16);
const UNUSED_STREAM = memory.data(STREAM_BYTES, 16);

export function setKey(k0: i32, k1: i32, k2: i32, k3: i32): void {
  v128.store(KEY, i32x4(k0, k1, k2, k3));
}

// @inline
function mix(input: u32): u32 {
  let x = (input ^ (input >>> 16)) * 0x7feb352d;
  x = (x ^ (x >>> 15)) * 0x846ca68b;
  return x ^ (x >>> 16);
}

/** Moves to the start of stream `number` of game `index`. */
// @inline
export function rekey(stream: Stream, index: u64, number: i32): void {
  const low = mix(u32(index) ^ load<u32>(KEY));
  const high = mix((low + ((u32(index >>> 32) << 8) | number)) ^ load<u32>(KEY, 4));
  store<u32>(stream, high);
  store<u32>(stream, mix((high + low) ^ load<u32>(KEY, 8)), 4);
  store<u32>(stream, (high - low) ^ load<u32>(KEY, 12), 8);
  store<u32>(stream, 0, 12);
}

/** How many numbers were drawn since `rekey`. */
// @inline
export function countDrawn(stream: Stream): i32 {
  return load<i32>(stream, 12);
}

/** 32 random bits. The stream moves on only if `isDrawn`, and no branch depends on that. */
// @inline
export function nextBits(stream: Stream, isDrawn: bool = true): u32 {
  const b = load<u32>(stream, 4);
  const c = load<u32>(stream, 8);
  const counter = load<u32>(stream, 12) + 1;
  const bits = load<u32>(stream) + b + counter;
  const after = select(stream, UNUSED_STREAM, isDrawn);
  store<u32>(after, b ^ (b >>> 9));
  store<u32>(after, c * 9, 4);
  store<u32>(after, rotl<u32>(c, 21) + bits, 8);
  store<u32>(after, counter, 12);
  return bits;
}

/** Uniform between 0 and 1, and never either. */
// @inline
export function float(stream: Stream): f64 {
  return (f64(nextBits(stream)) + 0.5) * (1.0 / 4294967296.0);
}

/** A whole number from 0 to `count` - 1, where `count` is below 2^21. */
// @inline
export function below(stream: Stream, count: i32, isDrawn: bool = true): i32 {
  return i32((u64(nextBits(stream, isDrawn)) * u64(u32(count))) >>> 32);
}

// @inline
export function swap<Card>(cards: usize, i: u32, j: u32): void {
  const first = cards + i * sizeof<Card>();
  const second = cards + j * sizeof<Card>();
  const card = load<Card>(first);
  store<Card>(first, load<Card>(second));
  store<Card>(second, card);
}

/** Shuffles the `count` cards that start at the address `cards`. */
export function shuffle<Card>(stream: Stream, cards: usize, count: i32): void {
  for (let i = count - 1; i > 0; i--) swap<Card>(cards, i, below(stream, i + 1));
}

/**
 * Shuffles `size` cards (1,024 at most), but only so far that the last `count` are a fair draw. The generator's step is
 * written out to keep its state in registers, and each step gives two places by Lemire's multiply-and-reject.
 */
export function shuffleTop<Card>(stream: Stream, cards: usize, size: i32, count: i32): void {
  let a = load<u32>(stream);
  let b = load<u32>(stream, 4);
  let c = load<u32>(stream, 8);
  let counter = load<u32>(stream, 12);
  const stop: u32 = max(size - count, 1);
  for (let left: u32 = size; left > stop; ) {
    counter++;
    const bits = a + b + counter;
    a = b ^ (b >>> 9);
    b = c * 9;
    c = rotl<u32>(c, 21) + bits;
    const last = left - 1;
    const first = (bits >>> 16) * left;
    const second = (bits & 0xffff) * last;
    // Fewer than `left` values are ever unfair, so the divisions are rarely needed.
    if (min(first & 0xffff, second & 0xffff) < left) {
      if ((first & 0xffff) < 65536 % left || (second & 0xffff) < 65536 % last) continue;
    }
    left -= 2;
    swap<Card>(cards, first >>> 16, last);
    swap<Card>(cards, second >>> 16, left);
  }
  store<u32>(stream, a);
  store<u32>(stream, b, 4);
  store<u32>(stream, c, 8);
  store<u32>(stream, counter, 12);
}
