/**
 * What each lane does on its own: starting a game, and taking cards from the stock. A lane keeps its stock and its
 * streams in a table like any other.
 *
 * All lanes move the same seat in one *step*. So that none has to wait, a new game calls whichever seat moves next its
 * first.
 */
import { FIRST_SEAT_STREAM, Stream } from '../../../../../kernel/assembly/random';
import { NOBODY, SLOT_BYTES } from '../../layout';
import { dealtHand, shuffleForDeal, startPile } from '../deal';
import { prepareGame } from '../seats';
import { TableMemory } from '../table';
import { NO_CARD, reshuffle, takeFromStock } from '../turn';
import { clearHands, fromLaneCard, HOLE, LANES, LaneHands, laneHands, setHand, toLaneCard } from './hands';

/** No game in a lane lasts this many turns. */
export const HISTORY_STEPS = 2048;

/** A byte for each lane. */
export const TOPS = memory.data(LANES, 16);
export const LEADERS = memory.data(LANES, 16);
/** The card that each lane played in each of the latest steps, or a hole. Piles are only made from it when needed. */
const HISTORY = memory.data(HISTORY_STEPS * LANES, 16);
const TABLES = memory.data(LANES * SLOT_BYTES, 16);
const LANE_GAMES = memory.data(LANES * 16, 16);

@unmanaged
export class LaneGame {
  /** Its place among the results. */
  number: i32;
  firstSeat: i32;
  firstStep: i32;
  /** The first step whose card is not yet on the table's pile. */
  pileStep: i32;
}

// @inline
export function laneGame(lane: i32): LaneGame {
  return changetype<LaneGame>(LANE_GAMES + (lane << 4));
}

// @inline
export function laneTable(lane: i32): TableMemory {
  return changetype<TableMemory>(TABLES + lane * SLOT_BYTES);
}

/** The number that a seat has in a lane's own game. */
// @inline
export function seatInGame(lane: i32, seat: i32, players: i32): i32 {
  const ahead = seat - laneGame(lane).firstSeat;
  return ahead + (players & (ahead >> 31));
}

// @inline
export function seatStream(lane: i32, seat: i32, players: i32): Stream {
  return laneTable(lane).stream(FIRST_SEAT_STREAM + seatInGame(lane, seat, players));
}

// @inline
export function historyAt(step: i32): usize {
  return HISTORY + (step & (HISTORY_STEPS - 1)) * LANES;
}

export function setUpLanes(table: TableMemory): void {
  for (let lane = 0; lane < LANES; lane++) memory.copy(laneTable(lane).address, table.address, SLOT_BYTES);
  for (let seat = 0; seat < i32(table.players); seat++) clearHands(laneHands(seat));
}

/** Deals game `first + number`, whose first turn `firstSeat` will play in `step`. */
export function startLane(lane: i32, first: f64, number: i32, firstSeat: i32, step: i32): void {
  const table = laneTable(lane);
  const game = laneGame(lane);
  game.number = number;
  game.firstSeat = firstSeat;
  game.firstStep = game.pileStep = step;
  shuffleForDeal(table, prepareGame(table, first + f64(number)));
  for (let own = 0, seat = firstSeat; own < i32(table.players); own++, seat = table.leftOf(seat)) {
    const hands = laneHands(seat);
    setHand(hands, lane, dealtHand(table, own), table.handSize);
    store<i8>(changetype<usize>(hands) + lane, -((i32(table.greedySeats) >> own) & 1), offsetof<LaneHands>('isGreedy'));
  }
  startPile(table);
  store<i8>(lane, toLaneCard(table.top), TOPS);
  store<i8>(lane, NOBODY, LEADERS);
}

function reshuffleLane(lane: i32, step: i32): bool {
  const table = laneTable(lane);
  for (let past = laneGame(lane).pileStep; past < step; past++) {
    const card = load<i8>(historyAt(past) + lane);
    store<u8>(table.pile + table.pileSize, fromLaneCard(card));
    table.pileSize += i32(card !== HOLE);
  }
  laneGame(lane).pileStep = step;
  table.top = load<u8>(table.pile + table.pileSize - 1);
  return reshuffle(table, 0);
}

/** A card from the lane's stock, or `NO_CARD`. */
// @inline
export function takeCard(lane: i32, step: i32): i32 {
  const table = laneTable(lane);
  return table.stockSize === 0 && !reshuffleLane(lane, step) ? NO_CARD : takeFromStock(table);
}

export function refillLane(lane: i32, seat: i32, step: i32): void {
  const table = laneTable(lane);
  // The table's own hands are unused, and have room for any number of cards.
  const cards = table.hand(0);
  let count = 0;
  while (count < i32(table.handSize)) {
    const card = takeCard(lane, step);
    if (card === NO_CARD) break;
    store<u8>(cards + count++, card);
  }
  setHand(laneHands(seat), lane, cards, count);
  if (table.refillBreaksRound) store<i8>(lane, NOBODY, LEADERS);
}
