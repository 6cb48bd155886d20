/** Players as the solver sees them: nothing but the ways in which a race can go. They never call wrongly. */
import type { SeatAssumptions } from '../../engine/certificate.js';
import { hasSeat, listSeats } from '../../rules/state/seat-set.js';

export interface RaceOutcome {
  readonly probability: number;
  /** Each seat's time, null for no call. */
  readonly times: readonly (number | null)[];
}

export interface Racers {
  /** What the proofs may assume of each seat. */
  readonly seats: readonly SeatAssumptions[];
  /** By seat, where an outcome gives only the winner its time. */
  readonly weights?: readonly number[];
  /** Every outcome with a probability above 0. Both arguments are sets of seats. */
  outcomes(racers: number, movers: number): readonly RaceOutcome[];
}

/**
 * A race is tied with probability `tie`, and otherwise won in proportion to the weights of the seats that are in.
 * When all of those weights are 0, nobody calls.
 */
export function racersByChance(weights: readonly number[], tie: number): Racers {
  const calling = (...seats: number[]): (number | null)[] => weights.map((_, i) => (seats.includes(i + 1) ? 0 : null));
  const outcomesAmong = (seatsIn: readonly number[]): RaceOutcome[] => {
    const total = seatsIn.reduce((sum, seat) => sum + weights[seat - 1], 0);
    if (total === 0) return [{ probability: 1, times: calling() }];
    // A lone racer cannot tie.
    if (seatsIn.length === 1) return [{ probability: 1, times: calling(...seatsIn) }];
    const wins = seatsIn.map((seat) => ({
      probability: ((1 - tie) * weights[seat - 1]) / total,
      times: calling(seat),
    }));
    return [...wins, { probability: tie, times: calling(...seatsIn) }].filter(({ probability }) => probability > 0);
  };
  const known: RaceOutcome[][] = [];
  return {
    weights,
    seats: weights.map((weight, i) => ({
      seat: i + 1,
      strategy: 'chance',
      pure: false,
      never_calls: weight === 0,
      never_calls_wrongly: true,
    })),
    outcomes(racers) {
      known[racers] ??= outcomesAmong(listSeats(racers));
      return known[racers];
    },
  };
}

/** A pure player's time: `ms`, plus `ownCard` when it has just turned a card. */
export interface Clock {
  readonly ms: number;
  readonly ownCard: number;
}

/** Pure players, like the `fixed` strategy. A time above `turnMs` is no call. */
export function racersByClock(clocks: readonly Clock[], turnMs: number): Racers {
  return {
    seats: clocks.map(({ ms, ownCard }, i) => ({
      seat: i + 1,
      strategy: 'fixed',
      pure: true,
      never_calls: Math.min(ms, ms + ownCard) > turnMs,
      never_calls_wrongly: true,
    })),
    outcomes: (_racers, movers) => [
      { probability: 1, times: clocks.map(({ ms, ownCard }, i) => ms + (hasSeat(movers, i + 1) ? ownCard : 0)) },
    ],
  };
}
