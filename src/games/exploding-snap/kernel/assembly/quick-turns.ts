/**
 * A shortcut through the turns that make up most of a game: a suited card is on top, and the mover plays a card picked
 * at random or draws one from the stock. It lists no moves, calls nothing and keeps the position in registers.
 * It stops before any other turn, which `turn.ts` then plays.
 */
import { below, FIRST_SEAT_STREAM } from '../../../../kernel/assembly/random';
import { NOBODY, PASS_AFTER_DRAW } from '../layout';
import { DERVISH, kindOf } from './cards';
import { addCard, countDervishes, handSize, removeCard } from './hand';
import { lotsOfTurn } from './lots';
import { DERVISH_SHIFT, findSuitedFollowers, findWinningKinds, firstMove } from './moves';
import { belowIfChoice, mayWin } from './players';
import { TableMemory } from './table';
import { declareWinner, findNextLeader, removeFromStock } from './turn';

/** Clears the `count` lowest set bits. A loop would be mispredicted, so it only takes over from the fourth. */
// @inline
function dropLowest(bits: i32, count: i32): i32 {
  const second = bits & (bits - 1);
  const third = second & (second - 1);
  let rest = select(select(bits, second, count === 0), select(third, third & (third - 1), count === 2), count < 2);
  for (let left = count - 3; left > 0; left--) rest &= rest - 1;
  return rest;
}

// @inline
export function allowsQuickTurns(table: TableMemory): bool {
  return table.events === 0 && !table.mayDraw;
}

/**
 * Plays from between two turns, up to turn `lastTurn` at most. `randomSeats` are the seats that pick at random, and
 * `greedySeats` those of them that first look for a win. `isPlayout` is a constant wherever this is inlined.
 */
// @inline
export function playQuickTurns(
  table: TableMemory,
  lastTurn: i32,
  randomSeats: i32,
  greedySeats: i32,
  isPlayout: bool,
): void {
  let top = table.top;
  let mover = table.mover;
  let leader = table.leader;
  for (; table.turns < lastTurn && top !== DERVISH; mover = table.leftOf(mover)) {
    const hand = table.hand(mover);
    const suited = findSuitedFollowers(table, hand, top);
    const dervishes = countDervishes(hand);
    const count = popcnt(suited) + dervishes;
    if (count === 0) {
      const cards = table.stockSize;
      if (cards === 0 || handSize(hand) === 0 || i32(table.afterDraw) !== PASS_AFTER_DRAW) break;
      const at = table.isStockOpen ? below(table.stream(table.stockStream), cards) : cards - 1;
      addCard(hand, removeFromStock(table, at));
      leader = NOBODY;
      table.turns++;
      continue;
    }
    const isChoice = i32(select(count, 0, suited) > 1);
    const winningKinds = findWinningKinds(table, leader === mover, top);
    if (isChoice & (~randomSeats >> mover)) break;
    if ((greedySeats >> mover) & 1 && isChoice & i32(mayWin(winningKinds, dervishes))) break;
    const turn = ++table.turns;
    const pick = isPlayout
      ? below(lotsOfTurn(table, turn), count)
      : belowIfChoice(table.stream(FIRST_SEAT_STREAM + mover), count, isChoice);
    const card = firstMove(dropLowest(suited | (15 << DERVISH_SHIFT), pick), top);
    if (!isPlayout) table.chanceEvents += isChoice;
    removeCard(hand, card);
    store<u8>(table.pile + table.pileSize++, card);
    if (kindOf(card) & winningKinds) {
      declareWinner(table, mover, card, top);
      top = card;
      mover = table.leftOf(mover);
      break;
    }
    leader = findNextLeader(leader, mover, card);
    top = card;
  }
  table.top = top;
  table.mover = mover;
  table.leader = leader;
}
