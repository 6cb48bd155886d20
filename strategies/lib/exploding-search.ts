/** The search for the built-in Exploding Snap, whose playouts run in its kernel. */
import { type ExplodingView, type Move, type PlayerContext, Playout, type World } from 'snaplab/strategy';
import { CALIBRATED, type MoveJudge, winningMove } from './move-judge.js';
import { Search, type SearchParams } from './search.js';
import type { Node } from './search-tree.js';

export class ExplodingSearch extends Search<ExplodingView, World> {
  private readonly players: number;
  private readonly playout: Playout;
  private readonly path: Node[] = [];

  constructor(
    context: PlayerContext<SearchParams>,
    private readonly moveJudge: MoveJudge,
  ) {
    super(context.params, false);
    this.players = context.players;
    this.playout = new Playout(context, CALIBRATED);
  }

  protected judge(move: Move, view: ExplodingView): number {
    return this.moveJudge.score(move, view);
  }

  protected iterate(deal: World, luck: number, first: Node): void {
    const { playout, path } = this;
    const { expandAfter, horizon } = this.params;
    playout.start(deal, luck);
    let depth = 0;
    for (let node = first; ; node = this.descend(node, first.seat)) {
      path[depth++] = node;
      playout.step(node.move);
      if (playout.winner !== 0 || node.visits < expandAfter || depth === horizon) break;
    }
    const winner = playout.finish(horizon - depth);
    while (depth > 0) {
      const node = path[--depth];
      node.visits++;
      node.wins += winner === 0 ? 1 / this.players : Number(winner === node.seat);
    }
  }

  private descend(node: Node, searcher: number): Node {
    const view = this.playout.view();
    const searches = view.seat === searcher || this.params.opponents === 'search';
    if (searches && winningMove(view) < 0) return this.tree.select(node, view);
    return this.tree.child(node, this.playout.suggest(), view.seat);
  }
}
