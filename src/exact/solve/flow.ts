/**
 * Solves a chain by letting the probability of the deals flow through it, class by class (Gauss-Seidel on the
 * equations for expected visits). What has not yet drained from a class bounds the error, so nothing is guessed.
 */
import { type Chain, DRAWN } from './chain.js';
import { Classes } from './classes.js';

/** The share of the probability that entered a class which may be left in it. */
const TOLERANCE = 1e-14;
const STATES_BETWEEN_PAUSES = 200_000;

export class Flow {
  endless = 0;
  /** By the set of winners, which is empty for a draw: its probability. */
  readonly finished: Float64Array;
  /** The sum over finished games of probability times turns. */
  finishedTurns = 0;
  closedClasses = 0;
  /** For each state, side by side: the probability that waits in it, and that times the turns played so far. */
  private readonly waiting: Float64Array;
  private readonly classes: Classes;
  /** The class that is being drained, and the probability that entered it; null before its first sweep. */
  private present: number;
  private entered: number | null = null;

  constructor(
    private readonly chain: Chain,
    players: number,
  ) {
    this.classes = new Classes(chain);
    this.present = this.classes.count - 1;
    this.finished = new Float64Array(2 ** players);
    this.waiting = new Float64Array(2 * chain.states.size);
    for (let deal = 0; deal < chain.deals; deal++) this.waiting[2 * deal] = chain.dealWeights[deal] / chain.orders;
  }

  /** Works for a while, so that a caller can attend to other things. False once nothing is left to drain. */
  drainSome(): boolean {
    const { first } = this.classes;
    for (let swept = 0; this.present >= 0 && swept < STATES_BETWEEN_PAUSES; ) {
      const from = first[this.present];
      const to = first[this.present + 1];
      swept += to - from;
      if (this.drainOnce(from, to)) continue;
      this.present--;
      this.entered = null;
    }
    return this.present >= 0;
  }

  /** Sweeps the present class, which lies between these places of the order. True if it needs another sweep. */
  private drainOnce(from: number, to: number): boolean {
    const { classes, present } = this;
    if (!classes.canEnd(present)) {
      if (classes.isClosed(present)) this.closedClasses++;
      this.endless += this.waitingIn(from, to);
      return false;
    }
    if (this.entered === null) {
      this.entered = this.waitingIn(from, to);
      // In order of number, a sweep reads the edges as they lie in memory.
      if (to - from > 1) classes.order.subarray(from, to).sort();
    }
    this.sweep(from, to);
    return this.waitingIn(from, to) > this.entered * TOLERANCE;
  }

  private waitingIn(from: number, to: number): number {
    const { order } = this.classes;
    let sum = 0;
    for (let i = from; i < to; i++) sum += this.waiting[2 * order[i]];
    return sum;
  }

  private sweep(from: number, to: number): void {
    const { order } = this.classes;
    const { firstEdge, target, probability, turns } = this.chain;
    const { waiting, finished } = this;
    for (let i = from; i < to; i++) {
      const state = order[i];
      const mass = waiting[2 * state];
      const massTurns = waiting[2 * state + 1] + mass * turns[state];
      waiting[2 * state] = waiting[2 * state + 1] = 0;
      for (let edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
        const next = target[edge];
        if (next >= 0) {
          waiting[2 * next] += mass * probability[edge];
          waiting[2 * next + 1] += massTurns * probability[edge];
        } else {
          finished[DRAWN - next] += mass * probability[edge];
          this.finishedTurns += massTurns * probability[edge];
        }
      }
    }
  }
}
