/**
 * Single-observer information-set Monte Carlo tree search: Cowling, Powley and Whitehouse, "Information Set Monte Carlo
 * Tree Search", 2012. An iteration takes a deal of the hidden cards, walks one tree by the moves that are legal in that
 * deal, plays the game out, and credits the winner's moves.
 *
 * The moves of this game differ by a few points of win rate, while one playout is all or nothing. So the root, unlike
 * the paper's, does not use UCB: it tries all its moves on the same deals with the same luck, starts from the judge's
 * scores, and drops a move once it is clearly behind.
 */
import {
  type ExplodingView,
  type Move,
  type PlayerContext,
  Playout,
  type Random,
  type ValuesOf,
  type World,
} from 'snaplab/strategy';
import { CALIBRATED, type MoveJudge, winningMove } from './move-judge.js';
import { type Node, repeatsMove, SearchTree } from './search-tree.js';

export const SEARCH = {
  iterations: {
    type: 'integer',
    default: 1000,
    min: 1,
    max: 1_000_000,
    tune: [100, 4000],
    help: 'most playouts for one move',
  },
  opponents: {
    type: 'choice',
    values: ['greedy', 'search'],
    default: 'greedy',
    help: 'inside the tree, others play as greedy does, or search for their own best move',
  },
  exploration: { type: 'number', default: 0.5, min: 0, tune: [0.1, 1.5], help: 'the constant of the UCB formula' },
  expandAfter: {
    type: 'integer',
    default: 30,
    min: 1,
    tune: [1, 200],
    help: 'visits to a node before the tree grows below it',
  },
  prior: {
    type: 'number',
    default: 400,
    min: 0,
    max: 1e9,
    tune: [0, 2000],
    help: "how many playouts a move's score by rule of thumb counts as",
  },
  dropAt: {
    type: 'number',
    default: 2,
    min: 0,
    tune: [0.5, 4],
    help: 'standard errors behind the best at which a move is no longer tried',
  },
  horizon: {
    type: 'integer',
    default: 200,
    min: 1,
    max: 1_000_000,
    tune: [10, 400],
    help: 'turns after which a playout stops and all share the win',
  },
} as const;

type SearchParams = ValuesOf<typeof SEARCH>;

/** About the standard deviation of the difference between two moves' results on one deal. */
const PAIRED_SD = 0.5;

interface Candidate {
  readonly node: Node;
  readonly score: number;
  /** Its estimated chance of winning, less that of the best candidate, when the two were last compared. */
  lead: number;
}

export class Search {
  private readonly params: SearchParams;
  private readonly players: number;
  private readonly tree: SearchTree;
  private readonly playout: Playout;
  private readonly path: Node[] = [];
  /** The candidates of the latest choice, dropped ones too. */
  private tried: readonly Candidate[] = [];

  constructor(
    context: PlayerContext<SearchParams>,
    private readonly judge: MoveJudge,
  ) {
    this.params = context.params;
    this.players = context.players;
    this.tree = new SearchTree(context.params.exploration);
    this.playout = new Playout(context, CALIBRATED);
  }

  /** `nextDeal` gives the present position with a deal of the hidden cards. The search leaves that world unchanged. */
  choose(view: ExplodingView, random: Random, nextDeal: () => World): Move {
    const win = winningMove(view);
    this.tried = win >= 0 ? [] : this.candidates(view);
    if (win >= 0) return win;
    let left = this.params.iterations;
    const candidates = [...this.tried];
    while (this.dropStragglers(candidates) > 1 && left >= candidates.length) {
      const deal = nextDeal();
      const luck = random.int32();
      for (const { node } of candidates) this.iterate(deal, luck, node);
      left -= candidates.length;
    }
    return this.best(candidates).node.move;
  }

  /** How far the latest search put a move behind the best, as a chance of winning. Null after a win at once. */
  score(move: Move): number | null {
    return this.tried.find(({ node }) => node.move === move)?.lead ?? null;
  }

  private candidates(view: ExplodingView): Candidate[] {
    const root = this.tree.restart();
    return view
      .moves()
      .filter((_, i) => !repeatsMove(view, i))
      .map((move) => ({ node: this.tree.child(root, move, view.seat), score: this.judge.score(move, view), lead: 0 }));
  }

  /** Wins, real and assumed. All candidates have had the same visits, so these compare as they are. */
  private credit({ node, score }: Candidate): number {
    return node.wins + this.params.prior * score;
  }

  private best(candidates: readonly Candidate[]): Candidate {
    let best = candidates[0];
    for (const candidate of candidates) if (this.credit(candidate) > this.credit(best)) best = candidate;
    return best;
  }

  /** Returns how many candidates are left. */
  private dropStragglers(candidates: Candidate[]): number {
    const { prior, dropAt } = this.params;
    const best = this.best(candidates);
    const trials = Math.max(1, best.node.visits + prior);
    for (const candidate of candidates) candidate.lead = (this.credit(candidate) - this.credit(best)) / trials;
    // The added trials keep the first few results, which are far from normal, from deciding anything.
    const bar = this.credit(best) - dropAt * PAIRED_SD * Math.sqrt(best.node.visits + prior + 16);
    for (let i = candidates.length - 1; i >= 0; i--) if (this.credit(candidates[i]) < bar) candidates.splice(i, 1);
    return candidates.length;
  }

  private iterate(deal: World, luck: number, first: Node): void {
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
