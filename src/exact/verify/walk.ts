/** Plays a certificate's steps. A forged turn count must never keep it playing for long. */
import { grouped } from '../../base/text.js';
import type { Position } from '../../engine/game.js';
import type { Model } from '../../engine/model.js';
import { sameJson } from '../same.js';
import type { StepScript } from '../step-script.js';
import { blaming, FalseClaim, TooLong } from './claim.js';

/** The most turns in a row without a step that are played one by one. Any other work is bounded by the file's size. */
export const MAX_QUIET_TURNS = 10_000_000;
const TURNS_BEFORE_SKIPPING = 256;

export class Walk {
  /** The position one turn ago; null at the start. */
  previous: Position | null = null;
  /** The game's second measure of length, so far. */
  count = 0;
  /** How many turns have passed since the last step. */
  private quiet = 0;
  /** A position among those turns, moved on at each power of two, that a loop must come back to (Brent, 1980). */
  private landmark!: { readonly position: Position; readonly turn: number; readonly count: number };
  private looping = false;

  constructor(
    private readonly model: Model,
    public position: Position,
    readonly script: StepScript,
    /** The fields that hold the steps and the number of turns. */
    private readonly claims: { readonly steps: string; readonly turns: string },
  ) {
    this.setLandmark();
  }

  playTurn(): void {
    const { script, claims } = this;
    if (this.looping) {
      const claim = script.next === undefined ? claims.turns : claims.steps;
      throw new FalseClaim(claim, `by turn ${script.turn} the game is already going round a loop with no step in it`);
    }
    const waiting = script.next;
    const { position, finish, count } = blaming(claims.steps, () => script.play(this.model, this.position));
    if (finish !== null)
      throw new FalseClaim(claims.steps, `the game ends in turn ${script.turn}, in a ${finish.outcome}`);
    this.previous = this.position;
    this.position = position;
    this.count += count;
    this.quiet = script.next === waiting ? this.quiet + 1 : 0;
    this.watchForLoop();
  }

  playTo(turn: number): void {
    while (this.script.turn < turn) {
      if (this.looping || this.quiet === TURNS_BEFORE_SKIPPING) this.fastForward(turn);
      this.playTurn();
    }
  }

  /** Refuses steps that come after the last turn played. */
  checkAllUsed(): void {
    const { next, turn } = this.script;
    if (next !== undefined)
      throw new FalseClaim(this.claims.steps, `a step of turn ${next.turn} lies past turn ${turn}`);
  }

  /** A wrong call may come after any number of idle turns, so these are skipped by arithmetic where they can be. */
  private fastForward(lastTurn: number): void {
    const { script } = this;
    const idle = Math.max(0, Math.min(lastTurn, script.next?.turn ?? lastTurn) - 1 - script.turn);
    const position = this.model.theory.fastForward?.(this.position, idle) ?? null;
    if (position !== null) {
      script.turn += idle;
      this.position = position;
      this.looping = false;
    } else if (this.looping && script.next !== undefined && 'wrong' in script.next) {
      const lap = script.turn - this.landmark.turn;
      const laps = Math.floor(idle / lap);
      this.count += laps * (this.count - this.landmark.count);
      script.turn += laps * lap;
      this.looping = false;
      this.quiet = 0;
      this.setLandmark();
    }
  }

  private setLandmark(): void {
    this.landmark = { position: this.position, turn: this.script.turn, count: this.count };
  }

  private watchForLoop(): void {
    const { quiet, position } = this;
    if (quiet > MAX_QUIET_TURNS)
      throw new TooLong(`it has over ${grouped(MAX_QUIET_TURNS)} turns in a row with no step`);
    this.looping = quiet > 0 && sameJson(position, this.landmark.position);
    if (!this.looping && (quiet & (quiet - 1)) === 0) this.setLandmark();
  }
}
