/** Wrong calls. A player says once how far off its next one is, so the looks until then need no draw. */

import { PAY, WRONG_CALL } from '../layout';
import { logPay, logWrongCall } from './event-log';
import { askForGap } from './host';
import { overturn, payCard, postponeTrapCheck } from './piles';
import { looksUntilWrongCall } from './players';
import { Mode, rules, wants } from './rules';
import { lowestSeat, Seat, table } from './table';

/** Further than any game goes, and too small to overflow. */
const MAX_GAP = 1 << 30;

function scheduleWrongCall(seat: Seat, look: i32): void {
  table.wrongCallers &= ~seat.bit;
  const gap = seat.player.isExternal ? askForGap(seat.index, table.turn) : looksUntilWrongCall(seat);
  if (gap !== Infinity) {
    table.wrongCallers |= seat.bit;
    seat.wrongLook = look + 1 + i32(min(gap, f64(MAX_GAP)));
  }
}

/** Must follow any change to who is in or to when they call wrongly. */
export function findNextWrongLook(): void {
  table.wrongCallers &= table.livingSeats;
  let next = i32.MAX_VALUE;
  for (let rest = table.wrongCallers; rest !== 0; rest &= rest - 1) next = min(next, lowestSeat(rest).wrongLook);
  table.nextWrongLook = next;
}

// @inline
export function scheduleFirstWrongCalls(): void {
  table.wrongCallers = 0;
  if (rules.penalty === 0) return;
  for (let rest = table.carelessSeats; rest !== 0; rest &= rest - 1) scheduleWrongCall(lowestSeat(rest), 0);
  if (table.wrongCallers !== 0) findNextWrongLook();
}

/** Settles the wrong calls of the present look, which is `nextWrongLook`. */
export function settleWrongCalls(mode: Mode): void {
  const look = table.nextWrongLook;
  for (let rest = table.wrongCallers; rest !== 0; rest &= rest - 1) {
    const caller = lowestSeat(rest);
    if (caller.wrongLook !== look) continue;
    if (wants(mode, WRONG_CALL)) logWrongCall(caller.index);
    payPenalty(caller, mode);
    scheduleWrongCall(caller, look);
  }
  findNextWrongLook();
  postponeTrapCheck();
}

function payPenalty(caller: Seat, mode: Mode): void {
  for (let lap = 0; lap < rules.penalty; lap++) {
    for (let payee = caller.left; payee !== caller; payee = payee.left) {
      if (caller.size === 0) return;
      if (caller.next === caller.end) overturn(caller, mode);
      payCard(caller, payee);
      if (wants(mode, PAY)) logPay(caller.index, payee.index);
    }
  }
}
