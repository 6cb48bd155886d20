/** Whole games. A game runs until it ends or a player in JavaScript has a choice, and is resumed with the move. */
import { below, CHANCE_STREAM, DEAL_STREAM, FIRST_SEAT_STREAM, rekey, setKey } from '../../../../kernel/assembly/random';
import { CAPPED, ILLEGAL, MAX_RESULTS, NOBODY, WAITING } from '../layout';
import { checkCapAndCycle, resetCycleSearch } from './cycle';
import { dealGiven, dealShuffled } from './deal';
import { isListed } from './moves';
import { findWinningMove, includesMover, NO_MOVE } from './players';
import { allowsQuickTurns, playQuickTurns } from './quick-turns';
import { TableMemory } from './table';
import { beginTurn, finishTurn } from './turn';

/** Nearly every game is over by now, so only later turns are checked for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 200;

/** Two words a game: the turns; then the ending, with the winner (from 1) in the second byte. */
export const RESULTS = memory.data(MAX_RESULTS * 8, 8);

/** The sets of entrants are bits: those that the kernel plays, those of them that are `greedy`, and the pure ones. */
export function setUpGame(
  table: TableMemory,
  maxTurns: i32,
  rotations: i32,
  kernel: u16,
  greedy: u16,
  pure: u16,
): void {
  table.maxTurns = maxTurns;
  table.uncheckedTurns = min(maxTurns, TURNS_BEFORE_CYCLE_SEARCH);
  table.rotations = rotations;
  table.kernelEntrants = kernel;
  table.greedyEntrants = greedy;
  table.pureEntrants = pure;
  table.stockStream = u8(DEAL_STREAM);
  table.shuffleStream = u8(CHANCE_STREAM);
}

export function setGameKey(table: TableMemory, k0: i32, k1: i32, k2: i32, k3: i32): void {
  v128.store(table.key, i32x4(k0, k1, k2, k3));
}

// @inline
function useKey(key: usize): void {
  setKey(load<i32>(key), load<i32>(key, 4), load<i32>(key, 8), load<i32>(key, 12));
}

// @inline
function rotate(entrants: i32, rotation: i32, players: i32): u16 {
  return u16(((entrants << rotation) | (entrants >> (players - rotation))) & ((1 << players) - 1));
}

/** Seats the players and keys the streams as `Seating.begin` does, and deals. `events` are the types to report. */
export function startGame(table: TableMemory, gameIndex: f64, isDealGiven: bool, events: u8): void {
  const index = u64(i64(gameIndex));
  const dealIndex = table.rotations === 1 ? index : index / u64(table.rotations);
  const rotation = i32(index - dealIndex * u64(table.rotations));
  table.kernelSeats = rotate(table.kernelEntrants, rotation, table.players);
  table.greedySeats = rotate(table.greedyEntrants, rotation, table.players);
  table.pureSeats = rotate(table.pureEntrants, rotation, table.players);
  useKey(table.key);
  rekey(table.stream(DEAL_STREAM), dealIndex, DEAL_STREAM);
  rekey(table.stream(CHANCE_STREAM), index, CHANCE_STREAM);
  for (let seats: i32 = table.kernelSeats; seats !== 0; seats &= seats - 1) {
    const stream = FIRST_SEAT_STREAM + ctz(seats);
    rekey(table.stream(stream), index, stream);
  }
  table.events = events;
  resetCycleSearch(table);
  if (isDealGiven) dealGiven(table);
  else dealShuffled(table);
}

// @inline
function chooseInKernel(table: TableMemory): i32 {
  table.chanceEvents++;
  const win = includesMover(table.greedySeats, table) ? findWinningMove(table) : NO_MOVE;
  return win !== NO_MOVE ? win : table.move(below(table.stream(FIRST_SEAT_STREAM + table.mover), table.moveCount));
}

/** Returns the ending, or `WAITING` when a player in JavaScript has a choice. */
export function runGame(table: TableMemory): i32 {
  while (table.winner === NOBODY) {
    let move = allowsQuickTurns(table) ? playQuickTurns(table) : NO_MOVE;
    if (move === NO_MOVE) {
      const ending = table.turns < table.uncheckedTurns ? WAITING : checkCapAndCycle(table);
      if (ending !== WAITING) return ending;
      beginTurn(table);
      if (!table.hasChoice) move = table.move(0);
      else if (table.turns > table.maxTurns && !includesMover(table.pureSeats, table)) return CAPPED;
      else if (includesMover(table.kernelSeats, table)) move = chooseInKernel(table);
      else return WAITING;
    }
    finishTurn(table, move);
  }
  if (table.turns <= table.maxTurns) return table.ending;
  table.winner = NOBODY;
  return CAPPED;
}

/** Makes the move that the game waits for, and runs on. `ILLEGAL` leaves the game as it was. */
export function resumeGame(table: TableMemory, move: i32): i32 {
  if (!isListed(table, move)) return ILLEGAL;
  table.chanceEvents += i32(!includesMover(table.pureSeats, table));
  finishTurn(table, move);
  return runGame(table);
}

/** Plays up to `MAX_RESULTS` games into `RESULTS`, at a table where the kernel plays every seat. */
export function playGames(table: TableMemory, first: f64, games: i32, isDealGiven: bool): void {
  for (let i = 0; i < games; i++) {
    startGame(table, first + f64(i), isDealGiven, 0);
    const ending = runGame(table);
    store<i32>(i << 3, min(table.turns, table.maxTurns), RESULTS);
    store<i32>(i << 3, ending | ((table.winner + 1) << 8), RESULTS + 4);
  }
}

/** Whether the game has drawn from its chance stream, or from the stream of a seat that the kernel plays. */
export function hasUsedRandom(table: TableMemory): bool {
  let streams = (1 << CHANCE_STREAM) | (i32(table.kernelSeats) << FIRST_SEAT_STREAM);
  // A stream's last word counts its draws.
  while (streams !== 0 && load<u32>(table.stream(ctz(streams)), 12) === 0) streams &= streams - 1;
  return streams !== 0;
}
