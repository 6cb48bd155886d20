/** The proofs that a position of Snap or Speed Snap can never lead to an end. docs/proofs.md says why each is sound. */

import type { SeatAssumptions } from '../../engine/certificate.js';
import type { Proof } from '../../engine/theory.js';
import {
  disturbance,
  holderOfPoolRank,
  listWheels,
  measureLap,
  type SnapPosition,
  shuffler,
  type Wheel,
} from './loops.js';
import type { SnapRules } from './rules.js';

type Seats = readonly SeatAssumptions[];

function costlyWrongCall(position: SnapPosition, seats: Seats, rules: SnapRules): string | null {
  if (rules.penalty === 0) return null;
  const caller = listWheels(position).find(({ seat }) => !seats[seat - 1].never_calls_wrongly);
  return caller ? `seat ${caller.seat} is not assumed never to call wrongly` : null;
}

function poolMatch(position: SnapPosition): string | null {
  const holder = holderOfPoolRank(position);
  return holder ? `seat ${holder.seat} holds the rank on top of the pool` : null;
}

/** A rank that one of the players picked by `among` shares with any other player. */
function sharedRank(position: SnapPosition, among: (wheel: Wheel) => boolean): string | null {
  const wheels = listWheels(position);
  for (const wheel of wheels.filter(among)) {
    for (const other of wheels) {
      const rank = other === wheel ? undefined : wheel.cards.find((card) => other.cards.includes(card));
      if (rank !== undefined) return `seats ${wheel.seat} and ${other.seat} both hold rank ${rank}`;
    }
  }
  return null;
}

export function noMatch(rules: SnapRules): Proof<SnapPosition> {
  return {
    reason: 'no-match',
    outranksCycle: true,
    whyNotProved: (position, seats) =>
      costlyWrongCall(position, seats, rules) ?? poolMatch(position) ?? sharedRank(position, () => true),
  };
}

export function deadLoop(rules: SnapRules): Proof<SnapPosition> {
  return {
    reason: 'dead-loop',
    outranksCycle: true,
    whyNotProved: (position, seats) => costlyWrongCall(position, seats, rules) ?? disturbance(position, rules),
    lap: (position) => measureLap(position, rules),
  };
}

/** Snap only: a single card that is turned over at once is on show in its owner's look alone, so two never meet. */
export function neverTogether(rules: SnapRules): Proof<SnapPosition> {
  const applies = rules.overturnWhen === 'at-once' && rules.overturn === 'shuffled';
  return {
    reason: 'never-together',
    outranksCycle: false,
    whyNotProved: (position, seats) =>
      applies
        ? (costlyWrongCall(position, seats, rules) ??
          poolMatch(position) ??
          sharedRank(position, ({ cards }) => cards.length > 1))
        : 'it needs overturnWhen=at-once and overturn=shuffled',
  };
}

export function noCaller(rules: SnapRules): Proof<SnapPosition> {
  return {
    reason: 'no-caller',
    outranksCycle: false,
    whyNotProved(position, seats) {
      const caller = listWheels(position).find(({ seat }) => !seats[seat - 1].never_calls);
      return caller ? `seat ${caller.seat} is not assumed never to call` : costlyWrongCall(position, seats, rules);
    },
    rivalLap(position, seats) {
      const isCycle = !shuffler(position, rules) && listWheels(position).every(({ seat }) => seats[seat - 1].pure);
      return isCycle ? Number(measureLap(position, rules) ?? Infinity) : null;
    },
  };
}
