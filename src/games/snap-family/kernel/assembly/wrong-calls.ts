/** Wrong calls. A player says once how far off its next one is, so the looks until then need no draw. */

import { PAY, WRONG_CALL } from '../layout';
import { logPay, logWrongCall } from './event-log';
import { askForGap } from './host';
import { game, lowestSeat, Seat } from './memory';
import { overturn, payCard, postponeTrapCheck } from './piles';
import { looksUntilWrongCall } from './players';
import { Mode, setup, wants } from './setup';

/** Further than any game goes, and too small to overflow. */
const MAX_GAP = 1 << 30;

function scheduleWrongCall(seat: Seat, look: i32): void {
  game.wrongCallers &= ~seat.bit;
  const gap = seat.player.isExternal ? askForGap(seat.index, game.turn) : looksUntilWrongCall(seat);
  if (gap !== Infinity) {
    game.wrongCallers |= seat.bit;
    seat.wrongLook = look + 1 + i32(min(gap, f64(MAX_GAP)));
  }
}

/** Must follow any change to who is in or to when they call wrongly. */
export function findNextWrongLook(): void {
  game.wrongCallers &= game.livingSeats;
  let next = i32.MAX_VALUE;
  for (let rest = game.wrongCallers; rest !== 0; rest &= rest - 1) next = min(next, lowestSeat(rest).wrongLook);
  game.nextWrongLook = next;
}

// @inline
export function scheduleFirstWrongCalls(): void {
  game.wrongCallers = 0;
  if (setup.penalty === 0) return;
  for (let rest = game.carelessSeats; rest !== 0; rest &= rest - 1) scheduleWrongCall(lowestSeat(rest), 0);
  if (game.wrongCallers !== 0) findNextWrongLook();
}

/** Settles the wrong calls of the present look, which is `nextWrongLook`. */
export function settleWrongCalls(mode: Mode): void {
  const look = game.nextWrongLook;
  for (let rest = game.wrongCallers; rest !== 0; rest &= rest - 1) {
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
  for (let lap = 0; lap < setup.penalty; lap++) {
    for (let payee = caller.left; payee !== caller; payee = payee.left) {
      if (caller.size === 0) return;
      if (caller.next === caller.end) overturn(caller, mode);
      payCard(caller, payee);
      if (wants(mode, PAY)) logPay(caller.index, payee.index);
    }
  }
}
