/** The two objects that a rules file handles. The declared piles and counters are added to them as properties. */
import type { Values } from '../../base/options.js';
import type { CardFace } from '../cards.js';
import type { CardPile } from './pile.js';

export class KitPlayer {
  isIn = true;
  left: KitPlayer = this;
  right: KitPlayer = this;
  /** This player as a set of seats. */
  readonly bit: number;
  readonly piles: CardPile[] = [];

  constructor(readonly seat: number) {
    this.bit = 1 << (seat - 1);
  }

  get cardCount(): number {
    let count = 0;
    for (let i = 0; i < this.piles.length; i++) count += this.piles[i].size;
    return count;
  }
}

export interface RaceResult {
  readonly winner: KitPlayer | null;
  readonly tied: boolean;
}

/** What a table does for the rules. `TableOf` describes each method. */
export interface TableActions {
  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult;
  allowWrongCalls(): void;
  choose(player: KitPlayer, cards: readonly CardFace[], moves?: readonly string[]): CardFace | string | null;
  drop(player: KitPlayer): void;
  dropEmptyHanded(spared?: KitPlayer | null): void;
  count(): void;
  end(reason: string, winner?: KitPlayer): void;
}

/** It hides the rest of the state, above all the turn number: rules that read it would make every cycle false. */
export class KitTable implements TableActions {
  readonly #state: TableActions;
  mover: KitPlayer;

  constructor(
    state: TableActions,
    readonly options: Values,
    public players: readonly KitPlayer[],
  ) {
    this.#state = state;
    this.mover = players[0];
  }

  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult {
    return this.#state.race(card, among);
  }

  allowWrongCalls(): void {
    this.#state.allowWrongCalls();
  }

  choose(player: KitPlayer, cards: readonly CardFace[], moves?: readonly string[]): CardFace | string | null {
    return this.#state.choose(player, cards, moves);
  }

  drop(player: KitPlayer): void {
    this.#state.drop(player);
  }

  dropEmptyHanded(spared?: KitPlayer | null): void {
    this.#state.dropEmptyHanded(spared);
  }

  count(): void {
    this.#state.count();
  }

  end(reason: string, winner?: KitPlayer): void {
    this.#state.end(reason, winner);
  }
}
