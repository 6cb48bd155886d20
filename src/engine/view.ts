/** The one view of a state. A family's view is a layer over it. */

import type { ChoiceView, Sample, SampleOptions } from '../players/choice-api.js';
import { type Seat, StrategyViolation, seatIndex, turnSeenFrom } from '../players/seating.js';
import { noSuchItem, noSuchPart } from '../players/violations.js';
import type { Random } from '../random/random.js';
import type { Parts } from '../rules/definition.js';
import type { Deal } from '../rules/record.js';
import { readCounter } from '../rules/state/position.js';
import { listSeen } from '../rules/state/seen.js';
import type { State } from '../rules/state/state.js';

/** What a view is made from. */
export interface ViewContext {
  readonly state: State;
  readonly seat: Seat;
  readonly isVariant: boolean;
  /** The deal that was given, or null for a shuffled one. */
  givenDeal(): Deal | null;
  lastCallTurn(): number;
  sample(random: Random, options: SampleOptions): Sample;
}

function findPart<Part extends { name: string; seat: number }>(parts: Part[], name: string, seat: number): Part {
  const part = parts.find((one) => one.name === name && one.seat === seat);
  if (part !== undefined) return part;
  throw noSuchPart(name, seat);
}

/** `deed` is something that goes beyond the present position. */
export function checkMayRecall({ state, seat }: ViewContext, deed: string): void {
  if (seat.traits.pure) throw new StrategyViolation(`declares that it is pure, but ${deed}; drop "pure"`);
  if (!state.tracksSeen)
    throw new StrategyViolation(
      `${deed}, which needs family: 'choices' and no "imagines: false", and cannot be done inside a sample`,
    );
}

/** One seat's window on the state. The state is in a private field, so no property leads to a hidden card. */
export class SeatView implements ChoiceView {
  readonly #context: ViewContext;
  readonly #state: State;
  readonly #seat: number;

  constructor(context: ViewContext) {
    this.#context = context;
    this.#state = context.state;
    this.#seat = context.seat.index + 1;
  }

  get seat(): number {
    return this.#seat;
  }

  get players(): number {
    return this.#state.seats.length;
  }

  get turn(): number {
    return turnSeenFrom(this.#context.seat, this.#state.turn);
  }

  get mover(): number {
    return this.#state.table.mover.seat;
  }

  get actions(): readonly string[] {
    return this.#state.actions;
  }

  get cardKinds(): number {
    return this.#state.kinds.length;
  }

  get each(): Parts {
    return { ...this.#state.definition.each };
  }

  get shared(): Parts {
    return { ...this.#state.definition.shared };
  }

  get moveCount(): number {
    return this.#state.chooser === this.#seat ? this.#state.moveCount : 0;
  }

  move(i: number): number {
    // Past the count, the list holds what is left of other seats' moves.
    if (!(i >= 0 && i < this.moveCount)) throw noSuchItem('move', i, this.moveCount);
    return this.#state.moves[i | 0];
  }

  moves(): number[] {
    return Array.from(this.#state.moves.subarray(0, this.moveCount));
  }

  wins(move: number): boolean {
    return this.moveCount > 0 && this.#state.wins(move);
  }

  isIn(seat: number): boolean {
    return this.#state.seats[seatIndex(seat, this.players)].isIn;
  }

  size(pile: string, seat = 0): number {
    return findPart(this.#state.piles, pile, seat).size;
  }

  cards(name: string, seat = 0): number[] | null {
    const pile = findPart(this.#state.piles, name, seat);
    return pile.isSeenBy(this.#seat) ? pile.list().map(({ code }) => code) : null;
  }

  seen(name: string, seat = 0): (number | null)[] {
    checkMayRecall(this.#context, 'asked which cards it has seen');
    return listSeen(this.#seat, findPart(this.#state.piles, name, seat));
  }

  counter(name: string, seat = 0): number {
    return readCounter(findPart(this.#state.counters, name, seat));
  }

  sample(random: Random, options: SampleOptions = {}): Sample {
    if (this.moveCount === 0) throw new StrategyViolation('drew a sample when it had no choice; do that in choose()');
    checkMayRecall(this.#context, 'drew a sample');
    return this.#context.sample(random, options);
  }
}
