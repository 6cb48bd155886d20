/** Plays a certificate's steps. A forged turn count must never keep it playing for long. */
import { grouped } from '../../base/text.js';
import type { Theory } from '../../engine/theory.js';
import type { Position } from '../../rules/record.js';
import { readPosition, writePosition } from '../../rules/state/position.js';
import { CycleFinder } from '../../rules/state/repeats.js';
import type { State } from '../../rules/state/state.js';
import { blaming, FalseClaim, TooLong } from './claim.js';
import type { StepResponder } from './step-responder.js';

/** The most turns in a row without a step that are played one by one. Any other work is bounded by the file's size. */
export const MAX_QUIET_TURNS = 10_000_000;
const TURNS_BEFORE_SKIPPING = 256;

export class Walk {
  /** The position one turn before the last; null if no turn has been played. */
  beforeLast: Position | null = null;
  /** How many turns have passed since the last step, and the game's second measure of length at the finder's landmark. */
  private quiet = 0;
  private countedAtLandmark = 0;
  private readonly cycles: CycleFinder;
  private looping = false;

  constructor(
    private readonly state: State,
    private readonly theory: Theory,
    private readonly steps: StepResponder,
    private readonly lastTurn: number,
    /** The fields that hold the steps and the number of turns. */
    private readonly claims: { readonly steps: string; readonly turns: string },
  ) {
    this.cycles = new CycleFinder(state);
    this.watchForLoop();
  }

  playTurn(): void {
    const { state, steps, claims } = this;
    const waiting = steps.next;
    if (this.looping) {
      const claim = waiting === undefined ? claims.turns : claims.steps;
      throw new FalseClaim(claim, `by turn ${state.turn} the game is already going round a loop with no step in it`);
    }
    if (state.turn === this.lastTurn - 1) this.beforeLast = writePosition(state);
    if (!blaming(claims.steps, () => steps.playTurn())) {
      throw new FalseClaim(claims.steps, `the game ends in turn ${state.turn}, in a ${state.winners ? 'win' : 'draw'}`);
    }
    this.quiet = steps.next === waiting ? this.quiet + 1 : 0;
    this.watchForLoop();
  }

  playToEnd(): void {
    while (this.state.turn < this.lastTurn) {
      if (this.looping || this.quiet === TURNS_BEFORE_SKIPPING) this.fastForward();
      this.playTurn();
    }
  }

  /** Refuses steps that come after the last turn played. */
  checkAllUsed(): void {
    const { next } = this.steps;
    if (next === undefined) return;
    throw new FalseClaim(this.claims.steps, `a step of turn ${next.turn} lies past turn ${this.state.turn}`);
  }

  /** A wrong call may come after any number of idle turns, so these are skipped by arithmetic where they can be. */
  private fastForward(): void {
    const { state, lastTurn } = this;
    const { next } = this.steps;
    const idle = Math.max(0, Math.min(lastTurn, next?.turn ?? lastTurn) - 1 - state.turn);
    const position = this.theory.fastForward?.(writePosition(state), idle) ?? null;
    if (position !== null) {
      readPosition(state, position);
      state.turn += idle;
    } else if (this.looping && next !== undefined && 'wrong' in next) {
      const laps = Math.floor(idle / this.cycles.visits);
      state.counted += laps * (state.counted - this.countedAtLandmark);
      state.turn += laps * this.cycles.visits;
    } else {
      return;
    }
    this.quiet = 0;
    this.watchForLoop();
  }

  private watchForLoop(): void {
    if (this.quiet > MAX_QUIET_TURNS) {
      throw new TooLong(`it has over ${grouped(MAX_QUIET_TURNS)} turns in a row with no step`);
    }
    if (this.quiet === 0) this.cycles.reset();
    this.looping = this.cycles.visit();
    if (this.cycles.visits === 0) this.countedAtLandmark = this.state.counted;
  }
}
