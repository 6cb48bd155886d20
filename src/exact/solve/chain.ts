/** The Markov chain of a table: every position that can be reached, and the ways on from each. */

import type { Theory } from '../../engine/theory.js';
import type { Deal } from '../../rules/record.js';
import { EveryChance } from '../../rules/state/branches.js';
import type { State } from '../../rules/state/state.js';
import { forEachOrder } from './deals.js';
import type { Racers } from './racers.js';
import { MAX_QUEUED, States, withRoom } from './states.js';
import { Stretch } from './stretch.js';

export interface Problem {
  readonly state: State;
  readonly theory: Theory;
  readonly racers: Racers;
  /** Null for all deals of the pack. */
  readonly deal: Deal | null;
  /** The cards of the pack that each seat is dealt, if not the usual share. */
  readonly shares?: readonly number[];
}

/** An edge that ends the game leads to a negative number: this one for a draw, less the set of winners for a win. */
export const DRAWN = -1;

/** A chain with fewer states fits in the processor's cache, so their numbers are found one by one. */
const QUEUE_FROM = 20_000;

/** Bits that say what happens on the way out of a state. */
export const RACED = 1;
export const CHANCED = 2;

/** Puts on the table the first position of the problem's deal, or else of the pack in this order. */
export function dealProblem({ state, deal, shares }: Problem, order: readonly number[]): void {
  if (deal) state.dealer.dealGiven(deal);
  else state.dealer.dealInOrder(order, shares);
  state.start();
}

export class Chain {
  readonly states: States;
  /** States 0 to `deals` - 1 are the deals. Each comes from `dealWeights` of the equally likely `orders` of the pack. */
  readonly deals: number;
  dealWeights = new Int32Array(0);
  orders = 0;
  /** How many states have their edges. */
  expanded = 0;
  /** The edges of state s are those from `firstEdge[s]` up to `firstEdge[s + 1]`. */
  firstEdge = new Int32Array(1);
  /** By state: the turns that each of its edges takes, and its `RACED` and `CHANCED` bits. */
  turns = new Int32Array(0);
  events = new Uint8Array(0);
  /** By edge. */
  target = new Int32Array(0);
  probability = new Float64Array(0);
  edges = 0;
  private readonly chance = new EveryChance();
  private readonly stretch: Stretch;
  /** The edges whose targets are in the queue of `states`, and room for those targets. */
  private readonly queuedEdges = new Int32Array(MAX_QUEUED);
  private readonly queuedTargets = new Int32Array(MAX_QUEUED);

  /**
   * The states are the deals and the positions right after a race or a shuffle, since all between is forced.
   * With `everyTurn` each position is one, and no arithmetic of loops is trusted: that is what an audit needs.
   */
  constructor(
    private readonly problem: Problem,
    private readonly everyTurn = false,
  ) {
    const { state: game, theory, racers, deal } = problem;
    this.stretch = new Stretch(game, theory, racers, this.chance);
    this.states = new States(game, theory, deal?.flat() ?? game.pack);
    forEachOrder(deal ? [] : game.pack, theory.ranksAreInterchangeable, (order) => {
      dealProblem(problem, order);
      const state = this.states.add();
      if (state === this.dealWeights.length) this.dealWeights = withRoom(this.dealWeights, state + 1);
      this.dealWeights[state]++;
      this.orders++;
    });
    this.deals = this.states.size;
  }

  get complete(): boolean {
    return this.expanded === this.states.size;
  }

  /** Makes room for twice the estimate, which errs low. That saves copying the chain again and again as it grows. */
  reserve({ states, edges }: { readonly states: number; readonly edges: number }): void {
    this.states.reserve(2 * Math.ceil(states));
    this.reserveStates(Math.ceil(states));
    this.reserveEdges(Math.ceil(edges));
  }

  /** Gives the next state its edges. `onEdge` is called after each, and may throw to stop. */
  expandNext(onEdge?: () => void): void {
    const { stretch, states } = this;
    const game = this.problem.state;
    const state = this.expanded++;
    if (state + 2 > this.firstEdge.length) this.reserveStates(state + 2);
    const words = states.load(state);
    const turns = stretch.play(this.everyTurn);
    this.turns[state] = turns;
    for (; ; stretch.replay(words, turns)) {
      this.events[state] |= (stretch.raced ? RACED : 0) | (stretch.chanced ? CHANCED : 0);
      if (turns === 0 || game.isOver) this.addEdge(turns === 0 ? state : DRAWN - game.winners, stretch.probability);
      else this.addEdgeToTable(stretch.probability);
      onEdge?.();
      if (!this.chance.advance()) break;
    }
    this.firstEdge[state + 1] = this.edges;
    if (this.complete) this.findTargets();
  }

  private reserveStates(count: number): void {
    this.firstEdge = withRoom(this.firstEdge, count);
    this.turns = withRoom(this.turns, this.firstEdge.length);
    this.events = withRoom(this.events, this.firstEdge.length);
  }

  private reserveEdges(count: number): void {
    this.target = withRoom(this.target, count);
    this.probability = withRoom(this.probability, this.target.length);
  }

  /** An edge to the position that is on the table. Its target is right once `findTargets` has run. */
  private addEdgeToTable(probability: number): void {
    const { states } = this;
    this.queuedEdges[states.queued] = this.edges;
    this.addEdge(0, probability);
    states.enqueue();
    if (states.queued === MAX_QUEUED || states.size < QUEUE_FROM) this.findTargets();
  }

  private findTargets(): void {
    const { queuedEdges, queuedTargets, target } = this;
    const { queued } = this.states;
    this.states.addQueued(queuedTargets);
    for (let i = 0; i < queued; i++) target[queuedEdges[i]] = queuedTargets[i];
  }

  private addEdge(target: number, probability: number): void {
    if (this.edges === this.target.length) this.reserveEdges(this.edges + 1);
    this.target[this.edges] = target;
    this.probability[this.edges++] = probability;
  }
}
