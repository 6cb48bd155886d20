/** Four of the streams of `src/kernel/assembly/random.ts` side by side, one in each lane of a vector. */
import { Stream } from '../../../../kernel/assembly/random';

@unmanaged
class FourStreams {
  a: v128;
  b: v128;
  c: v128;
}

export const four = changetype<FourStreams>(memory.data(offsetof<FourStreams>(), 16));

// @inline
function mixFour(input: v128): v128 {
  let x = i32x4.mul(v128.xor(input, i32x4.shr_u(input, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** `first` and the three numbers after it. */
// @inline
export function countFrom(first: i32): v128 {
  return i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
}

/**
 * `rekey` into `four`, under the key at the address `key`. The games' indices have the low words `lows`, and the high
 * word of `index`. `numbers` are those of the streams.
 */
// @inline
export function rekeyFour(key: usize, lows: v128, index: i64, numbers: v128): void {
  const low = mixFour(v128.xor(lows, v128.load32_splat(key)));
  const names = v128.or(i32x4.splat(i32(index >> 32) << 8), numbers);
  const a = mixFour(v128.xor(i32x4.add(low, names), v128.load32_splat(key, 4)));
  four.a = a;
  four.b = mixFour(v128.xor(i32x4.add(a, low), v128.load32_splat(key, 8)));
  four.c = v128.xor(i32x4.sub(a, low), v128.load32_splat(key, 12));
}

/** Writes `four` as separate streams that lie `stride` bytes apart, and have each given `counter` numbers. */
// @inline
export function storeFour(first: Stream, stride: i32, counter: i32): void {
  const ab01 = i32x4.shuffle(four.a, four.b, 0, 4, 1, 5);
  const ab23 = i32x4.shuffle(four.a, four.b, 2, 6, 3, 7);
  const rest01 = i32x4.shuffle(four.c, i32x4.splat(counter), 0, 4, 1, 5);
  const rest23 = i32x4.shuffle(four.c, i32x4.splat(counter), 2, 6, 3, 7);
  v128.store(first, i64x2.shuffle(ab01, rest01, 0, 2));
  v128.store(first + stride, i64x2.shuffle(ab01, rest01, 1, 3));
  v128.store(first + 2 * stride, i64x2.shuffle(ab23, rest23, 0, 2));
  v128.store(first + 3 * stride, i64x2.shuffle(ab23, rest23, 1, 3));
}
