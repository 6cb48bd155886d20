/**
 * Snap. In turn, each player turns a card onto a face-up pile of their own. When two top cards match, the first to
 * call takes both piles; a tie sends them to the snap pool. The last player with cards wins.
 * A seat sees every top card, the size of every pile, and all that happens in the open.
 */
import type { Setup } from '../../rules/game.js';
import type { Seating } from '../../rules/seating.js';
import { PileEngine } from '../snap-family/pile-engine.js';
import * as rotation from '../snap-family/rotation.js';

// A local copy: the optimiser folds a module's own constants, but reloads imported ones at each use.
const { comeRound } = rotation;

export class SnapEngine extends PileEngine {
  constructor(setup: Setup, seating: Seating) {
    super(setup, seating, false);
  }

  protected turnCards(): void {
    this.layout.turners = this.mover.bit;
    this.turnCard(this.mover);
  }

  protected skipQuietTurns(most: number): number {
    return this.layout.livingCount === 2 && this.guard < 0 ? this.skipInDuel(most) : this.skipRoundTheTable(most);
  }

  /** While no match shows, all marks differ, so one word holds them and a turn swaps one bit for another. */
  private skipRoundTheTable(most: number): number {
    const { guard, layout } = this;
    const { cards } = layout;
    let holding = this.mover;
    let shown = layout.poolMark;
    for (let other = holding.left; other !== holding; other = other.left) {
      if ((shown & other.mark) !== 0) return 0;
      shown |= other.mark;
    }
    let turns = 0;
    for (; turns < most; turns++) {
      const { start, next, end } = holding;
      const at = comeRound(next, end, end - start);
      const rank = cards[at];
      if ((shown & (1 << rank)) !== 0 || end - next <= guard) break;
      holding.next = at + 1;
      holding.show(rank);
      holding = holding.left;
      shown = (shown | (1 << rank)) ^ holding.mark;
    }
    this.mover = holding;
    return turns;
  }

  /** Most turns are played with two players left, and then the whole scan fits in registers. */
  private skipInDuel(most: number): number {
    const { cards, poolTop } = this.layout;
    const first = this.mover;
    const second = first.left;
    const firstEnd = first.end;
    const firstSize = firstEnd - first.start;
    const secondEnd = second.end;
    const secondSize = secondEnd - second.start;
    let firstNext = first.next;
    let secondNext = second.next;
    let secondTop = second.top;
    if (secondTop === poolTop && poolTop !== 0) return 0;
    let turns = 0;
    while (turns + 1 < most) {
      const firstAt = comeRound(firstNext, firstEnd, firstSize);
      const firstTop = cards[firstAt];
      if (firstTop === secondTop || firstTop === poolTop) break;
      firstNext = firstAt + 1;
      turns++;
      const secondAt = comeRound(secondNext, secondEnd, secondSize);
      secondTop = cards[secondAt];
      if (secondTop === firstTop || secondTop === poolTop) break;
      secondNext = secondAt + 1;
      turns++;
    }
    if (turns > 0) {
      first.next = firstNext;
      first.show(cards[firstNext - 1]);
    }
    if (turns > 1) {
      second.next = secondNext;
      second.show(cards[secondNext - 1]);
    }
    if ((turns & 1) === 1) this.mover = second;
    return turns;
  }
}
