/** What a game's index decides, as in `Seating`: who sits where, and the random streams. */
import {
  CHANCE_STREAM,
  DEAL_STREAM,
  FIRST_SEAT_STREAM,
  isUsed,
  rekey,
  STREAM_BYTES,
} from '../../../../kernel/assembly/random';
import { countFrom, rekeyFour, storeFour } from './four-streams';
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

/** Returns the index of the game's deal, which the games of one set of rotations share. */
export function prepareGame(table: TableMemory, gameIndex: f64): i64 {
  const index = i64(gameIndex);
  let dealIndex = index;
  if (table.rotations > 1) {
    dealIndex = i64(gameIndex / f64(table.rotations));
    const rotation = i32(index - dealIndex * table.rotations);
    table.kernelSeats = rotate(table.kernelEntrants, rotation, table.players);
    table.greedySeats = rotate(table.greedyEntrants, rotation, table.players);
    table.pureSeats = rotate(table.pureEntrants, rotation, table.players);
  }
  // Most games never reshuffle, so until one does, its chance stream holds only the index and a counter of 0.
  v128.store(table.stream(CHANCE_STREAM), i64x2(index, 0));
  table.needsChanceKey = true;
  // Keying the seats one by one would be much of a short game.
  for (let stream = FIRST_SEAT_STREAM; stream < FIRST_SEAT_STREAM + i32(table.players); stream += 4) {
    rekeyFour(table.key, i32x4.splat(i32(index)), index, countFrom(stream));
    storeFour(table.stream(stream), STREAM_BYTES, 0);
  }
  return dealIndex;
}

/** Must come before a draw from the chance stream. */
// @inline
export function keyChanceStream(table: TableMemory): void {
  if (!table.needsChanceKey) return;
  table.needsChanceKey = false;
  table.useKey();
  rekey(table.stream(CHANCE_STREAM), load<u64>(table.stream(CHANCE_STREAM)), CHANCE_STREAM);
}

/** Whether the game has drawn from its chance stream, or from the stream of a seat that the kernel plays. */
export function hasUsedRandom(table: TableMemory): bool {
  let streams = (1 << CHANCE_STREAM) | (i32(table.kernelSeats) << FIRST_SEAT_STREAM);
  while (streams !== 0 && !isUsed(table.stream(ctz(streams)))) streams &= streams - 1;
  return streams !== 0;
}
