/** Finds that a position has come back. Runs, certificates, `verify` and `solve` all use this. */

import type { Board } from './board.js';
import type { CardPile } from './pile.js';
import { encode, MAX_WORDS } from './position.js';

const PRESENT = new Int32Array(MAX_WORDS);

/** A cheap function of the position, which saves most comparisons of whole ones. */
function hashSizes({ piles, table }: Board): number {
  let hash = table.mover.seat;
  for (let i = 0; i < piles.length; i++) hash = (Math.imul(hash, 67) + piles[i].size) | 0;
  return hash;
}

/** One position of a board, to compare later ones with. */
export class Landmark {
  private readonly words = new Int32Array(MAX_WORDS);
  private length = 0;
  private hash = 0;
  /** The size of one pile tells most positions apart, in a few instructions. */
  private readonly first: CardPile;
  private firstSize = 0;

  constructor(private readonly board: Board) {
    this.first = board.piles[0];
  }

  /** Takes the board's present position. */
  set(): this {
    this.length = encode(this.board, this.words);
    this.hash = hashSizes(this.board);
    this.firstSize = this.first.size;
    return this;
  }

  isBack(): boolean {
    return this.first.size === this.firstSize && this.isAllBack();
  }

  private isAllBack(): boolean {
    const { board, words, length } = this;
    if (hashSizes(board) !== this.hash || encode(board, PRESENT) !== length) return false;
    for (let i = 0; i < length; i++) if (words[i] !== PRESENT[i]) return false;
    return true;
  }
}

/** Brent's method: one landmark, moved on after ever twice as many visits, so memory does not grow with the game. */
export class CycleFinder {
  /** The visits since the landmark was set, which is one lap once `visit` has returned true. */
  visits = 0;
  /** The visits for which the landmark is kept; 0 while there is none. */
  private stride = 0;
  private readonly landmark: Landmark;

  constructor(
    board: Board,
    /** The visits for which the first landmark is kept. A lap up to this long is found as it first closes. */
    private readonly firstStride = 1,
  ) {
    this.landmark = new Landmark(board);
  }

  /** Forgets all earlier visits, as it must whenever something other than the position has had a say. */
  reset(): void {
    this.stride = 0;
  }

  /** As `visit`, if that would find nothing and keep its landmark. Otherwise it does nothing, and returns false. */
  visitIfNew(): boolean {
    if (this.visits + 1 >= this.stride || this.landmark.isBack()) return false;
    this.visits++;
    return true;
  }

  /** Whether the position has come back. Call it between turns, at moments that the position decides. */
  visit(): boolean {
    if (this.stride > 0) {
      this.visits++;
      if (this.landmark.isBack()) return true;
      if (this.visits < this.stride) return false;
    }
    this.stride = 2 * this.stride || this.firstStride;
    this.visits = 0;
    this.landmark.set();
    return false;
  }
}
