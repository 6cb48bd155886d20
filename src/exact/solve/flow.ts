/**
 * Solves a chain by letting the probability of the deals flow through it, class by class (Gauss-Seidel on the
 * equations for expected visits). What has not yet drained from a class bounds the error, so nothing is guessed.
 */
import { type Chain, DRAWN } from './chain.js';
import { classesOf } from './classes.js';

/** The share of the probability that entered a class which may be left in it. */
const TOLERANCE = 1e-14;

export class Flow {
  endless = 0;
  /** The probability of a draw, then of a win by each seat. */
  readonly finished: Float64Array;
  /** The sum over finished games of probability times turns. */
  finishedTurns = 0;
  closedClasses = 0;
  /** For each state, side by side: the probability that waits in it, and that times the turns played so far. */
  private readonly waiting: Float64Array;

  constructor(
    private readonly chain: Chain,
    players: number,
  ) {
    this.finished = new Float64Array(players + 1);
    this.waiting = new Float64Array(2 * chain.states.size);
    for (let deal = 0; deal < chain.deals; deal++) this.waiting[2 * deal] = chain.dealWeights[deal] / chain.orders;
  }

  /** Yields after each sweep of a class that needs more, so that a caller can attend to other things. */
  *drain(): Generator<void> {
    for (const { states, closed, canEnd } of classesOf(this.chain)) {
      if (closed) this.closedClasses++;
      const entered = this.waitingIn(states);
      if (!canEnd) {
        this.endless += entered;
        continue;
      }
      // In order of number, a sweep reads the edges as they lie in memory.
      states.sort();
      for (this.sweep(states); this.waitingIn(states) > entered * TOLERANCE; this.sweep(states)) yield;
    }
  }

  private waitingIn(states: Int32Array): number {
    let sum = 0;
    for (let i = 0; i < states.length; i++) sum += this.waiting[2 * states[i]];
    return sum;
  }

  private sweep(states: Int32Array): void {
    const { firstEdge, target, probability, turns } = this.chain;
    const { waiting, finished } = this;
    for (let i = 0; i < states.length; i++) {
      const state = states[i];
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
