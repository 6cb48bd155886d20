import { type Seat, seatIndex, turnSeenFrom } from '../../../players/seating.js';
import { noSuchItem, noSuchPart, undeclaredPeek } from '../../../players/violations.js';
import type { ExplodingView, Move } from '../api.js';
import { type Card, DERVISH, PACK_SIZE } from '../cards.js';
import type { ExplodingRules } from '../rules.js';
import { LEADER, MOVE_COUNT, MOVER, PILE_SIZE, STOCK_SIZE, TOP, TURNS } from './layout.js';
import { type GameMemory, isMoveNumber } from './memory.js';

export const WHOLE_PACK: readonly Card[] = Object.freeze(
  Array.from({ length: PACK_SIZE }, (_, i) => Math.min(i, DERVISH)),
);

// These are constants, not declared functions, because the optimiser would check at each call that none was replaced.

/** Reads the low bytes of two words, since `move` then needs only one of the two arrays. */
const countMoves = ({ bytes }: GameMemory, seat: number): number =>
  bytes[4 * MOVER] === seat ? bytes[4 * MOVE_COUNT] : 0;

const refuseIndex = (what: string, i: number, count: number): never => {
  throw noSuchItem(what, i, count);
};

/** `i` as a whole number from 0 to `count` - 1. */
const checkIndex = (what: string, i: number, count: number): number => {
  const index = i | 0;
  return i >= 0 && i < count && index >>> 0 < count ? index : refuseIndex(what, i, count);
};

/** What one seat sees of a game. Its memory is in a private field, so no property leads to a hidden card. */
export class KernelView implements ExplodingView {
  readonly #memory: GameMemory;
  readonly #seat: Pick<Seat, 'index' | 'traits'>;
  readonly #index: number;
  readonly #pack: () => readonly Card[];

  constructor(memory: GameMemory, seat: Pick<Seat, 'index' | 'traits'>, pack: () => readonly Card[]) {
    this.#memory = memory;
    this.#seat = seat;
    this.#index = seat.index;
    this.#pack = pack;
  }

  get seat(): number {
    return this.#index + 1;
  }

  get players(): number {
    return this.#memory.players;
  }

  get rules(): ExplodingRules {
    return this.#memory.rules;
  }

  get turn(): number {
    return turnSeenFrom(this.#seat as Seat, this.#memory.words[TURNS]);
  }

  get top(): Card {
    return this.#memory.words[TOP];
  }

  get leader(): number {
    return this.#memory.words[LEADER] + 1;
  }

  counter(name: string, seat = 0): number {
    if (name === 'leader' && seat === 0) return this.leader;
    throw noSuchPart(name, seat);
  }

  get stockSize(): number {
    return this.#memory.words[STOCK_SIZE];
  }

  get pileSize(): number {
    return this.#memory.words[PILE_SIZE];
  }

  get moveCount(): number {
    return countMoves(this.#memory, this.#index);
  }

  get dervishes(): number {
    return this.#memory.dervishes(this.#index);
  }

  get pack(): readonly Card[] {
    return this.#pack();
  }

  move(i: number): Move {
    // Past the count, the list holds what is left of other seats' moves.
    return this.#memory.move(checkIndex('move', i, countMoves(this.#memory, this.#index)));
  }

  moves(): Move[] {
    return countMoves(this.#memory, this.#index) > 0 ? this.#memory.moves() : [];
  }

  wins(move: Move): boolean {
    return countMoves(this.#memory, this.#index) > 0 && isMoveNumber(move) && this.#memory.wins(move);
  }

  handSize(seat: number): number {
    return this.#memory.handSize(seatIndex(seat, this.#memory.players));
  }

  hand(): Card[] {
    return this.#memory.hand(this.#index);
  }

  suitBits(suit: number): number {
    return this.#memory.suitBits(this.#index, suit & 3);
  }

  pileCard(i: number): Card {
    return this.#memory.pileCard(checkIndex('pile card', i, this.#memory.words[PILE_SIZE]));
  }

  peek(seat: number): Card[] {
    if (!this.#seat.traits.cheats) throw undeclaredPeek();
    return this.#memory.hand(seatIndex(seat, this.#memory.players));
  }
}
