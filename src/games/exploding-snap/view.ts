import { type Seat, StrategyViolation, seatIndex, turnSeenFrom } from '../../rules/seating.js';
import type { ExplodingView, Move } from './api.js';
import type { Card } from './cards.js';
import type { ExplodingRules } from './rules.js';
import type { ExplodingState } from './state.js';

/** One seat's window on the state. The state is in a private field, so no property leads to a hidden card. */
export class SeatView implements ExplodingView {
  readonly #state: ExplodingState;
  readonly #seat: Seat;
  readonly #index: number;
  readonly #pack: () => readonly Card[];

  constructor(state: ExplodingState, seat: Seat, pack: () => readonly Card[]) {
    this.#state = state;
    this.#seat = seat;
    this.#index = seat.index;
    this.#pack = pack;
  }

  get seat(): number {
    return this.#index + 1;
  }

  get players(): number {
    return this.#state.players;
  }

  get rules(): ExplodingRules {
    return this.#state.rules;
  }

  get turn(): number {
    return turnSeenFrom(this.#seat, this.#state.turns);
  }

  get top(): Card {
    return this.#state.top;
  }

  get leader(): number {
    return this.#state.leader + 1;
  }

  get stockSize(): number {
    return this.#state.stockSize;
  }

  get pileSize(): number {
    return this.#state.pileSize;
  }

  get moveCount(): number {
    return this.#state.mover === this.#index ? this.#state.moveCount : 0;
  }

  get dervishes(): number {
    return this.#state.hands.dervishes(this.#index);
  }

  get pack(): readonly Card[] {
    return this.#pack();
  }

  move(i: number): Move {
    // Past the count, the list holds what is left of other seats' moves.
    if (!(i >= 0 && i < this.moveCount)) throw noSuch('move', i, this.moveCount);
    return this.#state.moves[i | 0];
  }

  moves(): Move[] {
    const moves: Move[] = [];
    for (let i = 0; i < this.moveCount; i++) moves.push(this.#state.moves[i]);
    return moves;
  }

  wins(move: Move): boolean {
    return this.moveCount > 0 && this.#state.wins(move);
  }

  handSize(seat: number): number {
    return this.#state.hands.size(seatIndex(seat, this.players));
  }

  hand(): Card[] {
    return this.#state.hands.cards(this.#index);
  }

  suitBits(suit: number): number {
    return this.#state.hands.suitBits(this.#index, suit);
  }

  pileCard(i: number): Card {
    if (!(i >= 0 && i < this.pileSize)) throw noSuch('pile card', i, this.pileSize);
    return this.#state.pile[i | 0];
  }

  peek(seat: number): Card[] {
    if (!this.#seat.traits.cheats) throw new StrategyViolation('peeked at a hand without declaring "cheats: true"');
    return this.#state.hands.cards(seatIndex(seat, this.players));
  }
}

function noSuch(what: string, i: number, count: number): StrategyViolation {
  return new StrategyViolation(`asked its view for ${what} ${String(i)}, but there are ${count}, counted from 0`);
}
