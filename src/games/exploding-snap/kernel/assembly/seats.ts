/** What a game's index decides, as in `Seating`: who sits where, and the random streams. */
import {
  CHANCE_STREAM,
  DEAL_STREAM,
  FIRST_SEAT_STREAM,
  isUsed,
  rekey,
  setKey,
} from '../../../../kernel/assembly/random';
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

/** The `mix` of `rekey`, for four words. */
// @inline
function mixFour(input: v128): v128 {
  let x = i32x4.mul(v128.xor(input, i32x4.shr_u(input, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** `rekey` for streams `first` to `first + 3` at once, since keying the seats one by one is much of a short game. */
// @inline
function rekeyFour(table: TableMemory, first: i32, index: i64): void {
  const low = mixFour(i32x4.splat(i32(index) ^ load<i32>(table.key)));
  const names = i32x4.add(i32x4.splat((i32(index >> 32) << 8) | first), i32x4(0, 1, 2, 3));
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
  setKey(load<i32>(table.key), load<i32>(table.key, 4), load<i32>(table.key, 8), load<i32>(table.key, 12));
  rekey(table.stream(DEAL_STREAM), dealIndex, DEAL_STREAM);
  rekey(table.stream(CHANCE_STREAM), index, CHANCE_STREAM);
  for (let seat = 0; seat < i32(table.players); seat += 4) rekeyFour(table, FIRST_SEAT_STREAM + seat, index);
}

/** Whether the game has drawn from its chance stream, or from the stream of a seat that the kernel plays. */
export function hasUsedRandom(table: TableMemory): bool {
  let streams = (1 << CHANCE_STREAM) | (i32(table.kernelSeats) << FIRST_SEAT_STREAM);
  while (streams !== 0 && !isUsed(table.stream(ctz(streams)))) streams &= streams - 1;
  return streams !== 0;
}
