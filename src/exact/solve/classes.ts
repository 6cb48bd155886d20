/** The communicating classes of a chain, by Tarjan's algorithm for strongly connected components (1972). */
import type { Chain } from './chain.js';

export interface Class {
  readonly states: Int32Array;
  /** No edge leaves it: a game that enters goes round in it for ever. */
  readonly closed: boolean;
  /** Some way on from it ends the game. */
  readonly canEnd: boolean;
}

const CLOSED = 1;
const CAN_END = 2;

/**
 * The classes of a complete chain, numbered so that each comes after every class that it leads to. Most hold a single
 * state, so none gets an object of its own.
 */
export class Classes {
  count = 0;
  /** All states, class by class. Those of class c lie from `first[c]` up to `first[c + 1]`. */
  readonly order: Int32Array;
  readonly first: Int32Array;
  private readonly traits: Uint8Array;
  /** By state: 0 until it is reached, then when it was reached, and at last the bitwise complement of its class. */
  private readonly marks: Int32Array;

  constructor(private readonly chain: Chain) {
    const { size } = chain.states;
    this.order = new Int32Array(size);
    this.first = new Int32Array(size + 1);
    this.traits = new Uint8Array(size);
    this.marks = new Int32Array(size);
    this.search();
  }

  isClosed(one: number): boolean {
    return this.traits[one] === CLOSED;
  }

  canEnd(one: number): boolean {
    return this.traits[one] === CAN_END;
  }

  /** Without recursion, as a path may run through millions of states. */
  private search(): void {
    const { marks } = this;
    const { firstEdge, target } = this.chain;
    // `path`, `lowest` and `nextEdge` go by depth. `open` holds the states that were reached and have no class yet.
    const [path, lowest, nextEdge, open] = Array.from({ length: 4 }, () => new Int32Array(marks.length));
    let [clock, depth, opened] = [0, -1, 0];
    const enter = (state: number): void => {
      path[++depth] = open[opened++] = state;
      marks[state] = lowest[depth] = ++clock;
      nextEdge[depth] = firstEdge[state];
    };
    for (let root = 0; root < marks.length; root++) {
      if (marks[root] === 0) enter(root);
      while (depth >= 0) {
        const state = path[depth];
        if (nextEdge[depth] === firstEdge[state + 1]) {
          const reached = lowest[depth--];
          if (reached === marks[state]) opened = this.addClass(open, opened, state);
          else lowest[depth] = Math.min(lowest[depth], reached);
          continue;
        }
        const next = target[nextEdge[depth]++];
        if (next < 0 || marks[next] < 0) continue;
        if (marks[next] === 0) enter(next);
        else lowest[depth] = Math.min(lowest[depth], marks[next]);
      }
    }
  }

  /** Makes a class of the last of the `opened` states, back to `root`, and returns how many stay open. */
  private addClass(open: Int32Array, opened: number, root: number): number {
    const { order, first, marks } = this;
    const own = this.count++;
    let from = opened - 1;
    while (open[from] !== root) from--;
    first[own + 1] = first[own] + opened - from;
    for (let i = from, at = first[own]; i < opened; i++, at++) {
      order[at] = open[i];
      marks[open[i]] = ~own;
    }
    this.traits[own] = this.findTraits(own);
    return from;
  }

  /** Done as soon as the class is made, while its edges are still in the processor's cache. */
  private findTraits(own: number): number {
    const { order, first, marks, traits } = this;
    const { firstEdge, target } = this.chain;
    let found = CLOSED;
    for (let at = first[own]; at < first[own + 1]; at++) {
      const state = order[at];
      for (let edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
        const next = target[edge];
        if (next >= 0 && marks[next] === ~own) continue;
        found = (found | (next < 0 ? CAN_END : traits[~marks[next]])) & CAN_END;
      }
    }
    return found;
  }
}

/** The classes of a complete chain, each before every class that it leads to. */
export function* classesOf(chain: Chain): Generator<Class> {
  const classes = new Classes(chain);
  for (let one = classes.count - 1; one >= 0; one--) {
    const states = classes.order.subarray(classes.first[one], classes.first[one + 1]);
    yield { states, closed: classes.isClosed(one), canEnd: classes.canEnd(one) };
  }
}
