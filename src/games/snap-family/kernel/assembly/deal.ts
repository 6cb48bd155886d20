/** The start of a game: who sits where, the random streams, and the deal. */

import { forgetPositions } from '../../../../kernel/assembly/cycle';
import { GIVEN_CARDS, givenCard, givenSize } from '../../../../kernel/assembly/given-deal';
import {
  CHANCE_STREAM,
  countDrawn,
  DEAL_STREAM,
  FIRST_SEAT_STREAM,
  rekey,
  STREAM_BYTES,
  shuffleTop,
} from '../../../../kernel/assembly/random';
import { CARD, CHANCE, game, PACK_BYTES, seatAt } from './memory';
import { clearPool, copyCards, postponeTrapCheck } from './piles';
import { playerAt } from './players';
import { setup } from './setup';

/** The trap proofs are exact at any moment, so unless a game is watched they wait for a lull that is worth their cost. */
const TURNS_BEFORE_TRAP_CHECK = 64;

const SHUFFLED = memory.data(PACK_BYTES, 16);
const DEALER = memory.data(STREAM_BYTES, 16);

let packSize = 0;
let isDealGiven = false;
/** What was last shuffled and seated. The games of one set of rotations share a deal. */
let lastDealIndex: i64 = -1;
let lastRotation = -1;

/** Takes up the given deal, as it is or as a pack to shuffle. Must follow any change to the key or the entrants too. */
export function setPack(isGiven: bool): void {
  packSize = 0;
  for (let i = 0; i < setup.players; i++) packSize += givenSize(i);
  isDealGiven = isGiven;
  lastDealIndex = -1;
  lastRotation = -1;
  let highest = 0;
  for (let i = 0; i < packSize; i++) highest = max(highest, givenCard(i));
  setup.areMarksExact = highest <= 32;
}

function seatEntrants(rotation: i32): void {
  lastRotation = rotation;
  game.externalSeats = game.simpleSeats = game.pureSeats = game.silentSeats = game.carelessSeats = 0;
  for (let entrant = 0, at = rotation; entrant < setup.players; entrant++, at++) {
    if (at === setup.players) at = 0;
    const player = playerAt(entrant);
    seatAt(at).player = player;
    game.externalSeats |= i32(player.isExternal) << at;
    game.simpleSeats |= i32(player.isSimple) << at;
    game.pureSeats |= i32(player.isPure) << at;
    game.carelessSeats |= i32(player.mayCallWrongly) << at;
    game.silentSeats |= i32(player.neverCalls) << at;
  }
}

// @inline
function shufflePack(dealIndex: i64): void {
  lastDealIndex = dealIndex;
  rekey(DEALER, dealIndex, DEAL_STREAM);
  copyCards(GIVEN_CARDS, SHUFFLED, packSize * CARD);
  shuffleTop<u16>(DEALER, SHUFFLED, packSize, packSize);
}

/** Deals game `index`, by cutting the pack into a block for each seat. */
export function deal(index: f64, dealIndex: f64, rotation: i32): void {
  if (rotation !== lastRotation) seatEntrants(rotation);
  if (!isDealGiven && i64(dealIndex) !== lastDealIndex) shufflePack(i64(dealIndex));
  const gameIndex = i64(index);
  if (setup.hasChance) rekey(CHANCE, gameIndex, CHANCE_STREAM);
  let cards = isDealGiven ? GIVEN_CARDS : SHUFFLED;
  for (let i = 0; i < setup.players; i++) {
    const seat = seatAt(i);
    const player = seat.player;
    if (!player.isExternal) rekey(seat.stream, gameIndex, FIRST_SEAT_STREAM + i);
    const bytes = (player.share || givenSize(i)) * CARD;
    copyCards(cards, seat.home, bytes);
    cards += bytes;
    seat.start = seat.next = seat.home;
    seat.end = seat.home + bytes;
    seat.showNothing();
    seat.left = seatAt(i + 1);
  }
  seatAt(setup.players - 1).left = seatAt(0);
  clearPool();
  game.firstLiving = seatAt(0);
  game.livingCount = setup.players;
  game.livingSeats = (1 << setup.players) - 1;
  game.someoneEmptied = false;
  game.mover = seatAt(0);
  game.turn = game.turners = game.matchRank = game.looksWithMatch = 0;
  forgetPositions();
  game.patience = setup.isWatched ? 0 : TURNS_BEFORE_TRAP_CHECK;
  postponeTrapCheck();
}

/** Whether the table's chance, or a player inside the kernel, has drawn a number since the deal. */
export function hasUsedRandom(): bool {
  for (let i = 0; i < setup.players; i++)
    if (!seatAt(i).player.isExternal && countDrawn(seatAt(i).stream) !== 0) return true;
  return setup.hasChance && countDrawn(CHANCE) !== 0;
}
