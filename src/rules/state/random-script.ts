import type { Random } from '../../random/random.js';
import { listSeats } from './seat-set.js';
import type { Script, State } from './state.js';

const WRONG_CALL_CHANCE = 0.02;

/** Answers every question at random. Its races are won, tied and missed, so that all of a rules file is reached. */
export class RandomScript implements Script {
  constructor(protected readonly random: Random) {}

  time({ times, turnMs }: State): void {
    for (let i = 0; i < times.length; i++) times[i] = (this.random.below(10) * turnMs) / 7;
  }

  winner(allowed: number): number {
    const seats = listSeats(allowed);
    return seats[this.random.below(seats.length)] ?? 0;
  }

  look(state: State): void {
    for (const player of state.seats) if (player.isIn && this.random.chance(WRONG_CALL_CHANCE)) state.penalise(player);
  }

  shuffle(slots: Uint16Array, count: number): void {
    this.random.shuffle(slots, 0, count);
  }

  choose(state: State): number {
    return state.moves[this.random.below(state.moveCount)];
  }
}
