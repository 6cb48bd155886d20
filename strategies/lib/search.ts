/**
 * Single-observer information-set Monte Carlo tree search: Cowling, Powley and Whitehouse, "Information Set Monte Carlo
 * Tree Search", 2012. An iteration takes a deal of the hidden cards, walks one tree by the moves that are legal in that
 * deal, plays the game out, and credits the winner's moves.
 *
 * The moves of this game differ by a few points of win rate, while one playout is all or nothing. So the root, unlike
 * the paper's, does not use UCB: it tries all its moves on the same deals with the same luck, starts from the judge's
 * scores, and drops a move once it is clearly behind.
 */
import type { ChoiceView, Move, Random, ValuesOf } from 'snaplab/strategy';
import { winningMove } from './move-judge.js';
import { type Node, SearchTree } from './search-tree.js';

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

export type SearchParams = ValuesOf<typeof SEARCH>;

/** About the standard deviation of the difference between two moves' results on one deal. */
const PAIRED_SD = 0.5;

interface Candidate {
  readonly node: Node;
  readonly score: number;
  /** Its estimated chance of winning, less that of the best candidate, when the two were last compared. */
  lead: number;
}

/** What the search needs of a view. */
export type MoveView = Pick<ChoiceView, 'seat' | 'moveCount' | 'move' | 'moves' | 'wins'>;

/** The root of the search. A subclass plays the games below it. */
export abstract class Search<View extends MoveView, Deal> {
  protected readonly tree: SearchTree;
  /** The candidates of the latest choice, dropped ones too. */
  private tried: readonly Candidate[] = [];

  constructor(
    protected readonly params: SearchParams,
    movesHaveSeats: boolean,
  ) {
    this.tree = new SearchTree(params.exploration, movesHaveSeats);
  }

  /** A move's chance of winning, by rule of thumb. */
  protected abstract judge(move: Move, view: View): number;
  /** Plays one game from the move of `first`, and credits the nodes on its way. Equal `luck` gives equal chance. */
  protected abstract iterate(deal: Deal, luck: number, first: Node): void;

  /** `nextDeal` gives the present position with a deal of the hidden cards. The search leaves that deal unchanged. */
  choose(view: View, random: Random, nextDeal: () => Deal): Move {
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

  private candidates(view: View): Candidate[] {
    const root = this.tree.restart();
    return [...new Set(view.moves())].map((move) => ({
      node: this.tree.child(root, move, view.seat),
      score: this.judge(move, view),
      lead: 0,
    }));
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
}
