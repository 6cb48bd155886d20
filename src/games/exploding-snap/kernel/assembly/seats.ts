/** What a game's index decides, as in `Seating`: who sits where, and the random streams. */
import { CHANCE_STREAM, DEAL_STREAM, FIRST_SEAT_STREAM } from '../../../../kernel/assembly/random';
import { TableMemory } from './table';

/** The sets of entrants are bits: those that the kernel plays, those of them that are `greedy`, and the pure ones. */
export function setEntrants(table: TableMemory, rotations: i32, kernel: u16, greedy: u16, pure: u16): void {
  table.rotations = rotations;
  table.kernelEntrants = table.kernelSeats = kernel;
  table.greedyEntrants = table.greedySeats = greedy;
  table.pureEntrants = table.pureSeats = pure;
  table.stockStream = u8(DEAL_STREAM);
  table.shuffleStream = u8(CHANCE_STREAM);
}

export function setGameKey(table: TableMemory, k0: i32, k1: i32, k2: i32, k3: i32): void {
  v128.store(table.key, i32x4(k0, k1, k2, k3));
}

// @inline
function rotate(entrants: i32, rotation: i32, players: i32): u16 {
  return u16(((entrants << rotation) | (entrants >> (players - rotation))) & ((1 << players) - 1));
}

// @inline
function mixFour(input: v128): v128 {
  let x = i32x4.mul(v128.xor(input, i32x4.shr_u(input, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** `rekey` for streams `first` to `first + 3` at once, since keying them one by one is a fifth of a short game. */
// @inline
function rekeyFour(table: TableMemory, first: i32, lowWords: v128, highWords: v128): void {
  const low = mixFour(v128.xor(lowWords, v128.load32_splat(table.key)));
  const names = v128.or(i32x4.shl(highWords, 8), i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3)));
  const a = mixFour(v128.xor(i32x4.add(low, names), v128.load32_splat(table.key, 4)));
  const b = mixFour(v128.xor(i32x4.add(a, low), v128.load32_splat(table.key, 8)));
  const c = v128.xor(i32x4.sub(a, low), v128.load32_splat(table.key, 12));
  // From a vector for each word to a vector for each stream: a, b, c and a counter of 0.
  const ab01 = i32x4.shuffle(a, b, 0, 4, 1, 5);
  const ab23 = i32x4.shuffle(a, b, 2, 6, 3, 7);
  const c01 = i64x2.extend_low_i32x4_u(c);
  const c23 = i64x2.extend_high_i32x4_u(c);
  v128.store(table.stream(first), i64x2.shuffle(ab01, c01, 0, 2));
  v128.store(table.stream(first + 1), i64x2.shuffle(ab01, c01, 1, 3));
  v128.store(table.stream(first + 2), i64x2.shuffle(ab23, c23, 0, 2));
  v128.store(table.stream(first + 3), i64x2.shuffle(ab23, c23, 1, 3));
}

/** The games of one set of rotations share a deal. */
export function prepareGame(table: TableMemory, gameIndex: f64): void {
  const index = i64(gameIndex);
  let dealIndex = index;
  if (table.rotations > 1) {
    dealIndex = i64(gameIndex / f64(table.rotations));
    const rotation = i32(index - dealIndex * table.rotations);
    table.kernelSeats = rotate(table.kernelEntrants, rotation, table.players);
    table.greedySeats = rotate(table.greedyEntrants, rotation, table.players);
    table.pureSeats = rotate(table.pureEntrants, rotation, table.players);
  }
  const lowWords = i32x4.splat(i32(index));
  const highWords = i32x4.splat(i32(index >> 32));
  const dealLowWords = i32x4.replace_lane(lowWords, u8(DEAL_STREAM), i32(dealIndex));
  rekeyFour(table, 0, dealLowWords, i32x4.replace_lane(highWords, u8(DEAL_STREAM), i32(dealIndex >> 32)));
  if (table.kernelSeats === 0) return;
  for (let first = 4; first < FIRST_SEAT_STREAM + table.players; first += 4)
    rekeyFour(table, first, lowWords, highWords);
}

/** Whether the game has drawn from its chance stream, or from the stream of a seat that the kernel plays. */
export function hasUsedRandom(table: TableMemory): bool {
  let streams = (1 << CHANCE_STREAM) | (i32(table.kernelSeats) << FIRST_SEAT_STREAM);
  // A stream's last word counts its draws.
  while (streams !== 0 && load<u32>(table.stream(ctz(streams)), 12) === 0) streams &= streams - 1;
  return streams !== 0;
}
