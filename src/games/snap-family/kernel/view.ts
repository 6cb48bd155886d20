import { type Seat, seatIndex, turnSeenFrom } from '../../../players/seating.js';
import type { SnapView } from '../api.js';
import type { SnapModule } from './module.js';

/** What one seat sees of the kernel's table. The kernel is in a private field, so no property leads to a hidden card. */
export class KernelView implements SnapView {
  readonly #module: SnapModule;
  readonly #seat: Seat;
  readonly #players: number;

  constructor(module: SnapModule, seat: Seat, players: number) {
    this.#module = module;
    this.#seat = seat;
    this.#players = players;
  }

  get seat(): number {
    return this.#seat.index + 1;
  }

  get players(): number {
    return this.#players;
  }

  get turn(): number {
    return turnSeenFrom(this.#seat, this.#module.turn());
  }

  get justTurned(): boolean {
    return ((this.#module.turners() >> this.#seat.index) & 1) === 1;
  }

  get pilesShowing(): number {
    return this.#module.pilesShowing();
  }

  get matchRank(): number {
    return this.#module.matchRank();
  }

  get poolSize(): number {
    return this.#module.poolSize();
  }

  get poolTop(): number {
    return this.#module.poolTop();
  }

  isIn(seat: number): boolean {
    return ((this.#module.livingSeats() >> seatIndex(seat, this.#players)) & 1) === 1;
  }

  top(seat: number): number {
    return this.#module.top(seatIndex(seat, this.#players));
  }

  faceUp(seat: number): number {
    return this.#module.faceUp(seatIndex(seat, this.#players));
  }

  faceDown(seat: number): number {
    const index = seatIndex(seat, this.#players);
    return this.#module.cardsHeld(index) - this.#module.faceUp(index);
  }
}
