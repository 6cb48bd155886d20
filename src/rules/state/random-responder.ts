import type { Random } from '../../random/random.js';
import type { Gamble } from './gamble.js';
import { drawOutcome } from './gamble.js';
import { listSeats } from './seat-set.js';
import type { Responder, State } from './state.js';

const WRONG_CALL_CHANCE = 0.02;

/** Answers every question at random. Its races are won, tied and missed, so that all of a rules file is reached. */
export class RandomResponder implements Responder {
  constructor(protected readonly random: Random) {}

  race({ times, turnMs }: State): void {
    for (let i = 0; i < times.length; i++) times[i] = (this.random.below(10) * turnMs) / 7;
  }

  lot(tied: number): number {
    const seats = listSeats(tied);
    return seats[this.random.below(seats.length)];
  }

  look(last: number, { players }: State): number {
    return players.find(({ seat }) => seat > last && this.random.chance(WRONG_CALL_CHANCE))?.seat ?? 0;
  }

  shuffle(order: Uint16Array, count: number): void {
    this.random.shuffle(order, 0, count);
  }

  pick(gamble: Gamble): number {
    return drawOutcome(gamble, this.random);
  }

  choose(state: State): number {
    return state.moves[this.random.below(state.moveCount)];
  }
}
