import { type Seat, seatIndex, turnSeenFrom } from '../../rules/seating.js';
import type { SnapView } from './api.js';
import type { Holding, Layout } from './layout.js';

/** One seat's window on the layout. The layout is in a private field, so no property leads to a hidden card. */
export class SeatView implements SnapView {
  readonly #layout: Layout;
  readonly #seat: Seat;

  constructor(layout: Layout, seat: Seat) {
    this.#layout = layout;
    this.#seat = seat;
  }

  get seat(): number {
    return this.#seat.index + 1;
  }

  get players(): number {
    return this.#layout.holdings.length;
  }

  get turn(): number {
    return turnSeenFrom(this.#seat, this.#layout.turn);
  }

  get justTurned(): boolean {
    return ((this.#layout.turners >> this.#seat.index) & 1) === 1;
  }

  get pilesShowing(): number {
    const { living, livingCount, poolSize } = this.#layout;
    let piles = poolSize > 0 ? 1 : 0;
    for (let i = 0; i < livingCount; i++) if (living[i].top !== 0) piles++;
    return piles;
  }

  get matchRank(): number {
    return this.#layout.matchRank;
  }

  get poolSize(): number {
    return this.#layout.poolSize;
  }

  get poolTop(): number {
    return this.#layout.poolTop;
  }

  isIn(seat: number): boolean {
    return (this.#layout.livingSeats & this.#holding(seat).bit) !== 0;
  }

  top(seat: number): number {
    return this.#holding(seat).top;
  }

  faceUp(seat: number): number {
    const { start, next } = this.#holding(seat);
    return next - start;
  }

  faceDown(seat: number): number {
    const { next, end } = this.#holding(seat);
    return end - next;
  }

  #holding(seat: number): Holding {
    return this.#layout.holdings[seatIndex(seat, this.players)];
  }
}
