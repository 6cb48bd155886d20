/** Speed Snap: as Snap, but everybody turns a card at the same time, and then there is one look. */
import type { Setup } from '../../rules/game.js';
import type { Seating } from '../../rules/seating.js';
import { PileEngine } from '../snap-family/pile-engine.js';
import * as rotation from '../snap-family/rotation.js';

// A local copy: the optimiser folds a module's own constants, but reloads imported ones at each use.
const { comeRound } = rotation;

export class SpeedSnapEngine extends PileEngine {
  constructor(setup: Setup, seating: Seating) {
    super(setup, seating, true);
  }

  protected turnCards(): void {
    const { living, livingCount, livingSeats } = this.layout;
    this.layout.turners = livingSeats;
    for (let i = 0; i < livingCount; i++) this.turnCard(living[i]);
  }

  /** Nobody is "to move" here, so every turn begins at the lowest seat, as the first does: otherwise equal positions could look different. */
  protected override tidyUp(): void {
    super.tidyUp();
    this.mover = this.layout.holdings[this.layout.holdings.length - 1];
  }

  /** Both scans leave the top cards out of date, which is safe because the turn that follows replaces them all. */
  protected skipQuietTurns(most: number): number {
    return this.layout.livingCount === 2 && this.guard < 0 ? this.skipInDuel(most) : this.skipRoundTheTable(most);
  }

  private skipRoundTheTable(most: number): number {
    const { guard } = this;
    const { cards, living, livingCount, poolMark } = this.layout;
    for (let turns = 0; turns < most; turns++) {
      let shown = poolMark;
      let busy = 0;
      for (let i = 0; i < livingCount; i++) {
        const { start, next, end } = living[i];
        const mark = 1 << cards[comeRound(next, end, end - start)];
        busy |= (shown & mark) | ((end - next - guard - 1) >> 31);
        shown |= mark;
      }
      if (busy !== 0) return turns;
      for (let i = 0; i < livingCount; i++) {
        const holding = living[i];
        holding.next = comeRound(holding.next, holding.end, holding.end - holding.start) + 1;
      }
    }
    return most;
  }

  /** Most turns are played with two players left, and then the whole scan fits in registers. */
  private skipInDuel(most: number): number {
    const { cards, living, poolTop } = this.layout;
    const first = living[0];
    const second = living[1];
    const firstEnd = first.end;
    const firstSize = firstEnd - first.start;
    const secondEnd = second.end;
    const secondSize = secondEnd - second.start;
    let firstNext = first.next;
    let secondNext = second.next;
    let turns = 0;
    for (; turns < most; turns++) {
      const firstAt = comeRound(firstNext, firstEnd, firstSize);
      const secondAt = comeRound(secondNext, secondEnd, secondSize);
      const firstTop = cards[firstAt];
      const secondTop = cards[secondAt];
      if (firstTop === secondTop || firstTop === poolTop || secondTop === poolTop) break;
      firstNext = firstAt + 1;
      secondNext = secondAt + 1;
    }
    first.next = firstNext;
    second.next = secondNext;
    return turns;
  }
}
