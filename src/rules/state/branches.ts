/** Plays a turn in every way that it can go. Closed classes, `verify` and `solve` all count with `EveryChance`. */

import { Random } from '../../random/random.js';
import type { Gamble } from './gamble.js';
import { totalWeight } from './gamble.js';
import { listSeats } from './seat-set.js';
import { codeOf } from './seen.js';
import type { Responder, State } from './state.js';

/** Stands in for a random stream, and counts through all the answers that `below` could give, like an odometer. */
export class EveryChance extends Random {
  /** How many branches the present one stands among, by its own draws alone. */
  ways = 1;
  private readonly picks: number[] = [];
  private readonly counts: number[] = [];
  private depth = 0;

  override below(count: number): number {
    if (this.depth === this.picks.length) this.picks.push(0);
    this.counts[this.depth] = count;
    this.ways *= count;
    return this.picks[this.depth++];
  }

  /** Moves on to the next branch of the same turn; false when there is none. */
  advance(): boolean {
    const { picks, counts } = this;
    while (picks.length > 0 && ++picks[picks.length - 1] >= counts[picks.length - 1]) picks.pop();
    this.depth = 0;
    this.ways = 1;
    return picks.length > 0;
  }
}

/**
 * Turns each shuffle and lot into picks among different outcomes, so that orders that look alike are one branch.
 * With `EveryChance` it goes through them all. With a random stream it picks evenly, whatever their probabilities.
 */
export abstract class BranchingResponder implements Responder {
  /** Since `begin`: the probability of the picks, the product of their numbers of options, and whether any was chance. */
  probability = 1;
  ways = 1;
  chanced = false;

  constructor(private readonly picker: Random) {}

  abstract race(state: State): void;

  abstract choose(state: State): number;

  begin(): void {
    this.probability = this.ways = 1;
    this.chanced = false;
  }

  lot(tied: number): number {
    const seats = listSeats(tied);
    this.probability *= 1 / seats.length;
    return seats[this.branch(seats.length)];
  }

  pick(gamble: Gamble): number {
    const at = this.branch(gamble.outcomes.length);
    this.probability *= gamble.weights[at] / totalWeight(gamble);
    return gamble.outcomes[at];
  }

  look(): number {
    return 0;
  }

  shuffle(order: Uint16Array, count: number, { shuffled }: State): void {
    this.chanced = true;
    for (let at = 0; at < count - 1; at++) {
      const left = Array.from(order.subarray(at, count), (place) => codeOf(shuffled[place]));
      const different = [...new Set(left)];
      const card = different[this.branch(different.length)];
      this.probability *= left.reduce((copies, other) => copies + Number(other === card), 0) / left.length;
      const from = at + left.indexOf(card);
      const place = order[from];
      order.copyWithin(at + 1, at, from);
      order[at] = place;
    }
  }

  protected branch(count: number): number {
    if (count === 1) return 0;
    this.chanced = true;
    this.ways *= count;
    return this.picker.below(count);
  }
}
