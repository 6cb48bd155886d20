/** Imagined games. All of a table's are played on the same two states, and each holds only a snapshot. */

import type { ChoiceView, PlayOutOptions, Sample } from '../../players/choice-api.js';
import { Seat, StrategyViolation, seatIndex } from '../../players/seating.js';
import type { Random } from '../../random/random.js';
import { RandomResponder } from '../../rules/state/random-responder.js';
import { countSeats, hasSeat, listSeats, lowestSeat } from '../../rules/state/seat-set.js';
import type { State } from '../../rules/state/state.js';
import type { Snapshot } from '../../rules/state/turn-log.js';
import { SeatView } from '../view.js';

const NO_TRAITS = Object.freeze({ pure: false, neverCalls: false, cheats: false });
const MAX_TURNS = 1000;

export function refuseToSample(): never {
  throw new StrategyViolation('drew a sample inside a sample, which cannot be done');
}

/** Makes one given move. Then `policy` moves, or else chance. Everybody calls in a race, and each is as likely to win. */
class ImaginedResponder extends RandomResponder {
  constructor(
    random: Random,
    private first: number | null,
    private readonly views: readonly SeatView[],
    private readonly policy: PlayOutOptions['policy'],
  ) {
    super(random);
  }

  override choose(state: State): number {
    const { first, policy } = this;
    if (first === null && policy === undefined) return super.choose(state);
    this.first = null;
    const move = first ?? policy?.choose(this.views[state.chooser - 1], this.random);
    if (state.isLegal(move)) return move;
    throw new StrategyViolation(`played ${String(move)} in a sample, which is not one of the legal moves`);
  }

  override race({ times, turnMs }: State): void {
    for (let i = 0; i < times.length; i++) times[i] = (i * turnMs) / times.length;
    this.random.shuffle(times);
  }

  override look(): number {
    return 0;
  }
}

/** A state to imagine on, with its views. */
export class Stage {
  readonly state: State;
  readonly views: readonly SeatView[];
  /** The snapshot that the state stands at, if it is known to. */
  shows: Snapshot | null = null;
  isBusy = false;

  constructor(real: State) {
    const state = real.createBlank();
    this.state = state;
    this.views = state.seats.map((_, i) => {
      const seat = new Seat(i, {}, NO_TRAITS);
      return new SeatView({
        state,
        seat,
        isVariant: true,
        givenDeal: () => null,
        lastCallTurn: () => 0,
        sample: refuseToSample,
      });
    });
  }

  /** Plays from a choice until the game is over or waits, or for `maxTurns` turns. */
  play(snapshot: Snapshot, move: number, random: Random, { policy, maxTurns = MAX_TURNS }: PlayOutOptions): State {
    const { state } = this;
    if (this.isBusy) throw new StrategyViolation('played a sample inside a playout, which cannot be done');
    this.isBusy = true;
    this.shows = null;
    state.responder = new ImaginedResponder(random, move ?? NaN, this.views, policy);
    try {
      state.restore(snapshot);
      for (let turns = 1; !state.isOver && state.waitsFor === null && turns < maxTurns; turns++) state.playTurn();
    } finally {
      this.isBusy = false;
    }
    return state;
  }

  /** Returns whether the snapshot's turn still comes to its choice. */
  show(snapshot: Snapshot): boolean {
    const { state } = this;
    state.responder = null;
    this.shows = snapshot;
    return state.restore(snapshot) && state.waitsFor === 'choice';
  }
}

/** `steps` is steppable, and `playouts` is faster for not being so. */
export interface Stages {
  readonly steps: Stage;
  readonly playouts: Stage;
}

/** Its fields are private, so that none leads to the real game. */
export class ImaginedGame implements Sample {
  hasEnded = false;
  readonly #stages: Stages;
  /** Null once no choice is open. */
  #snapshot: Snapshot | null;
  #seat: number;
  /** Sets of seats, after the last play. */
  #winners = 0;
  #scorers = 0;

  constructor(stages: Stages, snapshot: Snapshot | null, seat: number) {
    this.#stages = stages;
    this.#snapshot = snapshot;
    this.#seat = seat;
  }

  get seatToMove(): number {
    return this.#snapshot === null ? 0 : this.#seat;
  }

  get winners(): number[] {
    return listSeats(this.#winners);
  }

  score(seat: number): number {
    seatIndex(seat, this.#stages.steps.views.length);
    return hasSeat(this.#scorers, seat) ? 1 / countSeats(this.#scorers) : this.#scorers === 0 ? NaN : 0;
  }

  view(seat: number = this.#seat): ChoiceView {
    const { steps } = this.#stages;
    const view = steps.views[seatIndex(seat, steps.views.length)];
    // Another sample may have used the state since.
    const load = (): void => {
      if (steps.shows !== this.#open()) steps.show(this.#open());
    };
    const get = (_: object, name: string): unknown => {
      load();
      const value = Reflect.get(view, name);
      return typeof value === 'function' ? (...values: unknown[]) => [load(), value.apply(view, values)][1] : value;
    };
    return new Proxy({}, { get }) as ChoiceView;
  }

  copy(): Sample {
    const copy = new ImaginedGame(this.#stages, this.#snapshot, this.#seat);
    [copy.hasEnded, copy.#winners, copy.#scorers] = [this.hasEnded, this.#winners, this.#scorers];
    return copy;
  }

  play(move: number, random: Random): void {
    const { steps } = this.#stages;
    const from = this.#open();
    const state = steps.play(from, move, random, { policy: { choose: () => steps.state.wait() } });
    const reached = state.waitsFor === null ? null : state.save();
    this.#snapshot = reached?.turn === from.turn ? { ...reached, edit: from.edit } : reached;
    this.#seat = state.chooser;
    steps.shows = this.#snapshot;
    this.#noteResult(state);
  }

  playOut(move: number, random: Random, options: PlayOutOptions = {}): number {
    this.#noteResult(this.#stages.playouts.play(this.#open(), move, random, options));
    return hasSeat(this.#winners, this.#seat) ? this.#seat : lowestSeat(this.#winners);
  }

  #open(): Snapshot {
    if (this.#snapshot !== null) return this.#snapshot;
    throw new StrategyViolation('used a sample that has no choice left; stop when its seatToMove is 0');
  }

  #noteResult(state: State): void {
    this.hasEnded = state.isOver;
    this.#winners = state.winners;
    this.#scorers = state.scorers;
  }
}
