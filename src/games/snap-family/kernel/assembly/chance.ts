/** The table's chance: shuffles of piles, and lots. */
import { below, STREAM_BYTES, shuffle } from '../../../../kernel/assembly/random';
import { pickOutcome } from './host';
import { CARD, countCards, rankAt, table } from './table';

export const CHANCE = memory.data(STREAM_BYTES, 16);

let triesEveryOutcome = false;

export function setTriesEveryOutcome(value: bool): void {
  triesEveryOutcome = value;
}

export function drawLot(count: i32): i32 {
  return triesEveryOutcome ? pickOutcome(count) : below(CHANCE, count);
}

/** Returns whether it shuffled. One card cannot be shuffled, and draws no chance. */
export function shufflePile(from: usize, to: usize): bool {
  const count = countCards(from, to);
  if (count < 2) return false;
  if (triesEveryOutcome) shuffleByLots(from, count);
  else shuffle<u16>(CHANCE, from, count);
  table.chanceEvents++;
  return true;
}

function shuffleByLots(from: usize, count: i32): void {
  for (let i = count - 1; i > 0; i--) {
    const last = from + i * CARD;
    const picked = from + drawLot(i + 1) * CARD;
    const rank = rankAt(last);
    store<u16>(last, rankAt(picked));
    store<u16>(picked, rank);
  }
}
