/**
 * Easy Snap. Players add a card each in turn to one central pile. When the top card matches the one beneath it, the
 * first to call takes the pile. A player who runs out of cards is out, and the last one left wins.
 * The layout's pool is the central pile, and nobody has a face-up pile of their own.
 */
import type { Position } from '../../rules/game.js';
import { NO_TRAP } from '../snap-family/endings.js';
import { SnapFamilyEngine } from '../snap-family/engine.js';

export class EasySnapEngine extends SnapFamilyEngine {
  position(): Position {
    const { holdings, poolSize } = this.layout;
    return {
      down: holdings.map(({ next, end }) => this.names(next, end)),
      pool: this.names(0, poolSize),
      to_move: this.mover.seat + 1,
    };
  }

  protected turnCards(): void {
    const { layout, mover, audience } = this;
    layout.turners = mover.bit;
    const rank = layout.flipToPool(mover);
    if (audience.present) audience.tell({ type: 'flip', turn: layout.turn, seat: mover.seat + 1, rank });
  }

  protected settleMatches(): boolean {
    const { layout } = this;
    const { cards, poolSize, poolTop } = layout;
    if (poolSize < 2 || cards[poolSize - 2] !== poolTop) return false;
    const result = this.referee.race(poolTop);
    if (result >= 0) {
      const winner = layout.holdings[result];
      layout.makeRoom(winner);
      layout.movePoolUnder(winner);
      this.finishTaking(winner, poolSize, 0, true);
    }
    return true;
  }

  /** Stops before a card that matches, or is its player's last. */
  protected skipQuietTurns(most: number): number {
    const { layout } = this;
    const before = layout.poolSize;
    const size = layout.livingCount === 2 ? this.skipInDuel(most) : this.skipRoundTheTable(most);
    layout.poolSize = size;
    if (size > 0) layout.poolTop = layout.cards[size - 1];
    return size - before;
  }

  /** Returns the new size of the central pile. */
  private skipRoundTheTable(most: number): number {
    const { cards, poolSize, poolTop } = this.layout;
    const limit = (poolSize + most) | 0;
    let holding = this.mover;
    let size = poolSize;
    for (let top = poolTop; size < limit; size = (size + 1) | 0) {
      const after = (holding.next + 1) | 0;
      const rank = cards[holding.next];
      if (rank === top || after === holding.end) break;
      cards[size] = top = rank;
      holding.start = holding.next = after;
      holding = holding.left;
    }
    this.mover = holding;
    return size;
  }

  /** With two players left the scan fits in registers. Returns the new size of the central pile. */
  private skipInDuel(most: number): number {
    const { cards, poolSize, poolTop } = this.layout;
    const first = this.mover;
    const second = first.left;
    const limit = poolSize + Math.min(most, 2 * first.size - 2, 2 * second.size - 1);
    let mine = first.next;
    let theirs = second.next;
    let size = poolSize;
    for (let top = poolTop; size < limit; size = (size + 1) | 0) {
      const rank = cards[mine];
      if (rank === top) break;
      cards[size] = top = rank;
      const after = (mine + 1) | 0;
      mine = theirs;
      theirs = after;
    }
    const turns = size - poolSize;
    first.start = first.next += (turns + 1) >> 1;
    second.start = second.next += turns >> 1;
    this.mover = this.layout.holdings[first.seat ^ ((first.seat ^ second.seat) & -(turns & 1))];
    return size;
  }

  /** Every turn spends a card, so only a cycle of races can keep this game going. */
  protected findTrap(): number {
    return NO_TRAP;
  }
}
