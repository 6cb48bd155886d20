/** The start of a game: who sits where, the random streams, and the deal. */
import {
  CHANCE_STREAM,
  DEAL_STREAM,
  FIRST_SEAT_STREAM,
  isUsed,
  rekey,
  STREAM_BYTES,
  shuffleTop,
} from '../../../../kernel/assembly/random';
import { CHANCE } from './chance';
import { clearPool, copyCards, postponeTrapCheck } from './piles';
import { playerAt } from './players';
import { MAX_SEATS, rules } from './rules';
import { CARD, PACK_BYTES, rankAt, seatAt, table } from './table';

/** The trap proofs are exact at any moment, so unless a game is watched they wait for a lull that is worth their cost. */
const TURNS_BEFORE_TRAP_CHECK = 64;

/** JavaScript writes the new pack here, or the piles of a given deal one after another. */
export const PACK = memory.data(PACK_BYTES, 16);
/** How many cards each seat gets, unless its player has a share of its own. JavaScript writes these too. */
export const SHARES = memory.data(MAX_SEATS * 4, 4);
const SHUFFLED = memory.data(PACK_BYTES, 16);
const DEALER = memory.data(STREAM_BYTES, 16);

let packSize = 0;
let isDealGiven = false;
/** What was last shuffled and seated. The games of one set of rotations share a deal. */
let lastDealIndex: i64 = -1;
let lastRotation = -1;

/** Must follow any change to the key, the entrants or `PACK`. */
export function setPack(size: i32, isGiven: bool): void {
  packSize = size;
  isDealGiven = isGiven;
  lastDealIndex = -1;
  lastRotation = -1;
  let highest = 0;
  for (let i = 0; i < size; i++) highest = max(highest, rankAt(PACK + i * CARD));
  rules.areMarksExact = highest <= 32;
}

function seatEntrants(rotation: i32): void {
  lastRotation = rotation;
  table.externalSeats = table.simpleSeats = table.pureSeats = table.silentSeats = table.carelessSeats = 0;
  for (let entrant = 0, at = rotation; entrant < rules.players; entrant++, at++) {
    if (at === rules.players) at = 0;
    const player = playerAt(entrant);
    seatAt(at).player = player;
    table.externalSeats |= i32(player.isExternal) << at;
    table.simpleSeats |= i32(player.isSimple) << at;
    table.pureSeats |= i32(player.isPure) << at;
    table.carelessSeats |= i32(player.mayCallWrongly) << at;
    table.silentSeats |= i32(player.neverCalls) << at;
  }
}

// @inline
function shufflePack(dealIndex: i64): void {
  lastDealIndex = dealIndex;
  rekey(DEALER, dealIndex, DEAL_STREAM);
  copyCards(PACK, SHUFFLED, packSize * CARD);
  shuffleTop<u16>(DEALER, SHUFFLED, packSize, packSize);
}

/** Deals game `index`, by cutting the pack into a block for each seat. */
export function deal(index: f64, dealIndex: f64, rotation: i32): void {
  if (rotation !== lastRotation) seatEntrants(rotation);
  if (!isDealGiven && i64(dealIndex) !== lastDealIndex) shufflePack(i64(dealIndex));
  const game = i64(index);
  if (rules.hasChance) rekey(CHANCE, game, CHANCE_STREAM);
  let cards = isDealGiven ? PACK : SHUFFLED;
  for (let i = 0; i < rules.players; i++) {
    const seat = seatAt(i);
    const player = seat.player;
    if (!player.isExternal) rekey(seat.stream, game, FIRST_SEAT_STREAM + i);
    const bytes = (player.share || load<i32>(i << 2, SHARES)) * CARD;
    copyCards(cards, seat.home, bytes);
    cards += bytes;
    seat.start = seat.next = seat.home;
    seat.end = seat.home + bytes;
    seat.showNothing();
    seat.left = seatAt(i + 1);
  }
  seatAt(rules.players - 1).left = seatAt(0);
  clearPool();
  table.firstLiving = seatAt(0);
  table.livingCount = rules.players;
  table.livingSeats = (1 << rules.players) - 1;
  table.someoneEmptied = false;
  table.mover = seatAt(0);
  table.turn = table.turners = table.matchRank = 0;
  table.chanceEvents = table.looksWithMatch = table.classSearchTurn = 0;
  table.patience = rules.isWatched ? 0 : TURNS_BEFORE_TRAP_CHECK;
  postponeTrapCheck();
}

/** Whether the table's chance, or a player inside the kernel, has drawn a number since the deal. */
export function hasUsedRandom(): bool {
  for (let i = 0; i < rules.players; i++) if (!seatAt(i).player.isExternal && isUsed(seatAt(i).stream)) return true;
  return rules.hasChance && isUsed(CHANCE);
}
