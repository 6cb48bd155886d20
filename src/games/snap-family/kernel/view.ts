import { type Seat, seatIndex, turnSeenFrom } from '../../../players/seating.js';
import { noSuchPart } from '../../../players/violations.js';
import type { SnapView } from '../api.js';
import type { SnapInstance } from './instance.js';
import { END, LIVING_SEATS, MATCH_RANK, NEXT, POOL_END, POOL_TOP, START, TOP, TURN, TURNERS } from './layout.js';

/** What one seat sees of the kernel's game. The kernel is in a private field, so no property leads to a hidden card. */
export class KernelView implements SnapView {
  readonly #instance: SnapInstance;
  readonly #seat: Seat;
  readonly #players: number;

  constructor(instance: SnapInstance, seat: Seat, players: number) {
    this.#instance = instance;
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
    return turnSeenFrom(this.#seat, this.#instance.game[TURN]);
  }

  get justTurned(): boolean {
    return ((this.#instance.game[TURNERS] >> this.#seat.index) & 1) === 1;
  }

  get pilesShowing(): number {
    return this.#instance.exports.pilesShowing();
  }

  get matchRank(): number {
    return this.#instance.game[MATCH_RANK];
  }

  get poolSize(): number {
    return (this.#instance.game[POOL_END] - this.#instance.poolAddress) >> 1;
  }

  get poolTop(): number {
    return this.#instance.game[POOL_TOP];
  }

  isIn(seat: number): boolean {
    return ((this.#instance.game[LIVING_SEATS] >> seatIndex(seat, this.#players)) & 1) === 1;
  }

  counter(name: string, seat = 0): number {
    throw noSuchPart(name, seat);
  }

  top(seat: number): number {
    return this.#instance.seatWord(seatIndex(seat, this.#players), TOP);
  }

  faceUp(seat: number): number {
    return this.#instance.countCards(seatIndex(seat, this.#players), START, NEXT);
  }

  faceDown(seat: number): number {
    return this.#instance.countCards(seatIndex(seat, this.#players), NEXT, END);
  }
}
