/** The cap, and the cycle proof by Brent's method: one saved position, replaced after 1, 2, 4, ... visits. */
import { CAPPED, CYCLE, SLOT_BYTES } from '../layout';
import { copyPosition, TableMemory } from './table';

export const GOING_ON = -1;

/**
 * The pile only shrinks by a reshuffle, which is chance unless it is of one card. So a cycle has at most this many
 * cards outside the hands.
 */
const MAX_LOOSE_CARDS = 2;

/** The position at the cap. One serves all tables, since no game waits for its caller while it is past the cap. */
const AT_CAP = memory.data(SLOT_BYTES, 64);

// @inline
function mayBeInCycle(table: TableMemory): bool {
  return table.stockSize + table.pileSize <= MAX_LOOSE_CARDS;
}

/** All of a position but its hands, if it may be in a cycle. The one card that is not on top follows from the rest. */
function summarize(table: TableMemory): u64 {
  const sizes = table.stockSize | (table.pileSize << 8);
  return (u64(sizes) << 32) | u64(table.top | (table.mover << 8) | ((table.leader + 1) << 16));
}

function save(table: TableMemory): void {
  for (let seat = 0; seat < i32(table.players); seat++) v128.store(table.savedHand(seat), v128.load(table.hand(seat)));
  table.savedSummary = summarize(table);
  table.savedChanceEvents = table.chanceEvents;
  table.visitsLeft = table.stride;
}

function isBack(table: TableMemory): bool {
  if (!mayBeInCycle(table) || summarize(table) !== table.savedSummary) return false;
  for (let seat = 0; seat < i32(table.players); seat++) {
    if (v128.any_true(v128.xor(v128.load(table.hand(seat)), v128.load(table.savedHand(seat))))) return false;
  }
  return true;
}

function visit(table: TableMemory): bool {
  if (table.chanceEvents !== table.savedChanceEvents) {
    table.stride = 1;
  } else {
    if (isBack(table)) return true;
    if (--table.visitsLeft > 0) return false;
    table.stride *= 2;
  }
  save(table);
  return false;
}

// @inline
export function resetCycleSearch(table: TableMemory): void {
  table.chanceEvents = 0;
  table.savedChanceEvents = -1;
}

/**
 * Called between turns; gives `CYCLE`, `CAPPED`, or `GOING_ON`. At the cap the game goes on unreported for up
 * to as many turns again, to see whether that very position comes back. So the outcome does not depend on how far
 * `visit` happened to have got.
 */
export function checkCapAndCycle(table: TableMemory): i32 {
  const pastCap = table.turns - table.maxTurns;
  if (pastCap < 0) return mayBeInCycle(table) && visit(table) ? CYCLE : GOING_ON;
  if (pastCap === 0) {
    table.events = 0;
    save(table);
    changetype<TableMemory>(AT_CAP).players = table.players;
    copyPosition(changetype<TableMemory>(AT_CAP), table);
    return GOING_ON;
  }
  if (table.chanceEvents !== table.savedChanceEvents) return endAtCap(table, CAPPED);
  if (isBack(table)) return endAtCap(table, CYCLE);
  return pastCap === table.maxTurns ? endAtCap(table, CAPPED) : GOING_ON;
}

/** Takes back the turns that were played past the cap, and gives `ending`. */
export function endAtCap(table: TableMemory, ending: i32): i32 {
  copyPosition(table, changetype<TableMemory>(AT_CAP));
  return ending;
}
