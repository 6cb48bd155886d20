/** A rules file's turn cannot be paused. To go on from a choice, the turn is played again from its start up to there. */

import { INTERRUPT } from '../errors.js';
import { decode, encode, MAX_WORDS } from './position.js';
import type { Script, State } from './state.js';

/** A move, or a shuffle as the earlier place of each card. */
type Answer = number | readonly number[];

/** The position at the start of the present turn, and the answers given since. A game with choices has no races. */
export class TurnLog {
  readonly words = new Int32Array(MAX_WORDS);
  length = 0;
  turn = 0;
  counted = 0;
  answers: Answer[] = [];

  begin(state: State): void {
    this.length = encode(state, this.words);
    this.turn = state.turn;
    this.counted = state.counted;
    this.answers = [];
  }

  /** Puts `state` at the start of the turn. */
  rewind(state: State, words: Int32Array = this.words): void {
    decode(state, words);
    state.turn = this.turn;
    state.counted = this.counted;
  }
}

export function reorder(slots: Uint16Array, order: readonly number[]): void {
  slots.set(order.map((from) => slots[from]));
}

/** Gives a turn the answers of a log, and hands its next choice to `reach`. A turn that goes otherwise is interrupted. */
export class Rerun implements Script {
  private used = 0;

  constructor(
    private readonly answers: readonly Answer[],
    private readonly reach: (state: State) => number,
  ) {}

  time(): void {}

  winner(): number {
    return 0;
  }

  look(): void {}

  shuffle(slots: Uint16Array, count: number): void {
    const order = this.answers[this.used++];
    if (typeof order !== 'object' || order.length !== count) throw INTERRUPT;
    reorder(slots, order);
  }

  choose(state: State): number {
    if (this.used === this.answers.length) return this.reach(state);
    const move = this.answers[this.used++];
    if (!state.isLegal(move)) throw INTERRUPT;
    return move;
  }
}
