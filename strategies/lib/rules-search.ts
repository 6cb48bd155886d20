/** The search for any rules file. It has no rule of thumb, so below its tree all play as `greedy` does. */
import { type ChoiceView, type Move, Random, type Sample } from 'snaplab/strategy';
import { winningMove } from './move-judge.js';
import { Search, type SearchParams } from './search.js';
import type { Node } from './search-tree.js';

export class RulesSearch extends Search<ChoiceView, Sample> {
  /** Whether any playout has reached an ending since this was last cleared, and how many have not. */
  hasEnded = false;
  unended = 0;
  private readonly path: Node[] = [];
  private isInTree = false;
  private readonly options;

  constructor(params: SearchParams) {
    super({ ...params, prior: 0 }, true);
    this.options = { maxTurns: params.horizon, policy: { choose: this.descend.bind(this) } };
  }

  protected judge(): number {
    return 0;
  }

  protected iterate(sample: Sample, luck: number, first: Node): void {
    const { path } = this;
    path.length = 0;
    this.enter(first);
    sample.playOut(first.move, Random.of(luck >>> 0), this.options);
    if (sample.hasEnded) this.hasEnded = true;
    else this.unended++;
    for (const node of path) {
      node.visits++;
      node.wins += sample.score(node.seat);
    }
  }

  private enter(node: Node): Move {
    this.path.push(node);
    this.isInTree = node.visits >= this.params.expandAfter;
    return node.move;
  }

  private descend(view: ChoiceView, random: Random): Move {
    const { path, tree } = this;
    const win = winningMove(view);
    // It is drawn even where the tree decides, so that the moves on one deal go on with the same luck.
    const move = win >= 0 ? win : view.move(random.below(view.moveCount));
    if (!this.isInTree) return move;
    const searches = win < 0 && (view.seat === path[0].seat || this.params.opponents === 'search');
    const parent = path[path.length - 1];
    return this.enter(searches ? tree.select(parent, view) : tree.child(parent, move, view.seat));
  }
}
