/** The tree of single-observer information-set search: one node for each sequence of moves, whatever the deal. */
import type { ChoiceView, Move } from 'snaplab/strategy';

type Moves = Pick<ChoiceView, 'seat' | 'moveCount' | 'move'>;

export class Node {
  move: Move = 0;
  /** Who made the move. */
  seat = 0;
  visits = 0;
  /** The wins of `seat` over those visits. */
  wins = 0;
  /** How often the move was legal when its parent had to choose. It replaces the parent's visits in the UCB formula. */
  available = 0;
  firstChild: Node | null = null;
  sibling: Node | null = null;
}

/** Keeps its nodes for the next search, so that a warm search allocates none. */
export class SearchTree {
  private readonly nodes: Node[] = [];
  private used = 0;

  /** With `movesHaveSeats`, the same move by another seat leads to another node. */
  constructor(
    private readonly exploration: number,
    private readonly movesHaveSeats: boolean,
  ) {}

  /** Forgets the old tree and returns the root of a new one. */
  restart(): Node {
    this.used = 0;
    return this.add(0, 0, null);
  }

  /** The child for a move, added if it is new. */
  child(parent: Node, move: Move, seat: number): Node {
    for (let node = parent.firstChild; node !== null; node = node.sibling) {
      if (node.move === move && (node.seat === seat || !this.movesHaveSeats)) return node;
    }
    parent.firstChild = this.add(move, seat, parent.firstChild);
    return parent.firstChild;
  }

  /** UCB1 among the moves that are legal in this deal. A move not yet tried comes first. */
  select(parent: Node, view: Moves): Node {
    let best = parent;
    let bestBound = -Infinity;
    for (let i = 0; i < view.moveCount; i++) {
      if (repeatsMove(view, i)) continue;
      const node = this.child(parent, view.move(i), view.seat);
      const { wins, visits } = node;
      const doubt = Math.sqrt(Math.log(++node.available) / visits);
      const bound = visits === 0 ? Infinity : wins / visits + this.exploration * doubt;
      if (bound <= bestBound) continue;
      best = node;
      bestBound = bound;
    }
    return best;
  }

  private add(move: Move, seat: number, sibling: Node | null): Node {
    if (this.used === this.nodes.length) this.nodes.push(new Node());
    const node = this.nodes[this.used++];
    node.move = move;
    node.seat = seat;
    node.visits = node.wins = node.available = 0;
    node.firstChild = null;
    node.sibling = sibling;
    return node;
  }
}

/** Whether legal move `i` is a second copy of a card. */
function repeatsMove(view: Moves, i: number): boolean {
  return i > 0 && view.move(i) === view.move(i - 1);
}
