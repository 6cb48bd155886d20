/** What a game's index decides, as in `Seating`: who sits where, and the random streams. */
import {
  CHANCE_STREAM,
  countDrawn,
  DEAL_STREAM,
  FIRST_SEAT_STREAM,
  rekey,
  STREAM_BYTES,
} from '../../../../kernel/assembly/random';
import { countFrom, rekeyFour, storeFour } from './four-streams';
import { GameMemory } from './memory';

/** The sets of entrants are bits: those that the kernel plays, those of them that are `greedy`, and the pure ones. */
export function setEntrants(game: GameMemory, rotations: i32, kernel: u16, greedy: u16, pure: u16): void {
  game.rotations = rotations;
  game.kernelEntrants = game.kernelSeats = kernel;
  game.greedyEntrants = game.greedySeats = greedy;
  game.pureEntrants = game.pureSeats = pure;
  game.stockStream = u8(DEAL_STREAM);
  game.shuffleStream = u8(CHANCE_STREAM);
}

export function setGameKey(game: GameMemory, k0: i32, k1: i32, k2: i32, k3: i32): void {
  v128.store(game.key, i32x4(k0, k1, k2, k3));
}

// @inline
function rotate(entrants: i32, rotation: i32, players: i32): u16 {
  return u16(((entrants << rotation) | (entrants >> (players - rotation))) & ((1 << players) - 1));
}

/** Returns the index of the game's deal, which the games of one set of rotations share. */
export function prepareGame(game: GameMemory, gameIndex: f64): i64 {
  const index = i64(gameIndex);
  let dealIndex = index;
  if (game.rotations > 1) {
    dealIndex = i64(gameIndex / f64(game.rotations));
    const rotation = i32(index - dealIndex * game.rotations);
    game.kernelSeats = rotate(game.kernelEntrants, rotation, game.players);
    game.greedySeats = rotate(game.greedyEntrants, rotation, game.players);
    game.pureSeats = rotate(game.pureEntrants, rotation, game.players);
  }
  // Most games never reshuffle, so until one does, its chance stream holds only the index and a counter of 0.
  v128.store(game.stream(CHANCE_STREAM), i64x2(index, 0));
  game.needsChanceKey = true;
  // Keying the seats one by one would be much of a short game.
  for (let stream = FIRST_SEAT_STREAM; stream < FIRST_SEAT_STREAM + i32(game.players); stream += 4) {
    rekeyFour(game.key, i32x4.splat(i32(index)), index, countFrom(stream));
    storeFour(game.stream(stream), STREAM_BYTES, 0);
  }
  return dealIndex;
}

/** Must come before a draw from the chance stream. */
// @inline
export function keyChanceStream(game: GameMemory): void {
  if (!game.needsChanceKey) return;
  game.needsChanceKey = false;
  game.useKey();
  rekey(game.stream(CHANCE_STREAM), load<u64>(game.stream(CHANCE_STREAM)), CHANCE_STREAM);
}

/** How many numbers the game has drawn from its chance stream, and from the streams of the seats that the kernel plays. */
export function countRandomNumbers(game: GameMemory): i32 {
  let count = 0;
  for (let rest = (1 << CHANCE_STREAM) | (i32(game.kernelSeats) << FIRST_SEAT_STREAM); rest !== 0; rest &= rest - 1) {
    count += countDrawn(game.stream(ctz(rest)));
  }
  return count;
}

// @inline
export function hasSeat(seats: i32, seat: i32): bool {
  return ((seats >> seat) & 1) !== 0;
}
