/**
 * A pile of a trial turn. Its cards are left open, and each fact about them is decided only when the rules read it.
 * Playing the turn with every decision then covers every way in which a player's cards could lie.
 */
import type { CardFace } from '../cards.js';
import type { Pile, PileKind } from '../definition.js';
import { refuseUnknownNames } from '../known-names.js';

/** A pile lists the codes of decided cards, and these: one card that is not decided, and any number of them. */
export const ONE = -1;
export const ANY = -2;

export interface Decider {
  readonly kinds: readonly CardFace[];
  noteRead(): void;
  /** One of `count` ways to go on. */
  pick(count: number): number;
  /** Ends the attempt at a proof, because a card changes hands or the rules read what cannot be decided. */
  giveUp(): never;
}

/** The cards of one player, or of the table, that are not decided yet. */
export class Holding {
  undecided: number[] = [];
  /** How many of those are left for the `ANY`s to share, and how many `ANY`s there are. */
  spare = 0;
  gaps = 0;

  constructor(readonly isShared: boolean) {}
}

export class OpenPile implements Pile {
  readonly #decider: Decider;
  readonly #holding: Holding;
  readonly #kind: PileKind;
  /** From the top down. */
  #items: number[] = [];

  constructor(decider: Decider, holding: Holding, kind: PileKind) {
    this.#decider = decider;
    this.#holding = holding;
    this.#kind = kind;
    Object.seal(this);
  }

  /** It is static, so that a rules file cannot reach it. `items` are from the top down. */
  static fill(pile: OpenPile, items: readonly number[]): void {
    pile.#items = [...items];
    for (const item of items) {
      if (item === ONE) pile.#holding.spare--;
      if (item === ANY) pile.#holding.gaps++;
    }
  }

  get size(): number {
    this.#reach(Infinity);
    return this.#items.length;
  }

  get isEmpty(): boolean {
    this.#decider.noteRead();
    return this.#items.every((item) => item === ANY) && !this.#reach(0);
  }

  get top(): CardFace | null {
    return this.fromTop(0);
  }

  fromTop(depth: number): CardFace | null {
    if (this.#kind === 'hand' || !Number.isInteger(depth)) this.#decider.giveUp();
    if (depth < 0) return this.isEmpty ? null : this.#decider.giveUp();
    return this.#reach(depth) ? this.#decide(depth) : null;
  }

  /** The orders of a player's cards are too many to try. */
  cards(): CardFace[] {
    if (!this.#holding.isShared && !this.isEmpty) this.#decider.giveUp();
    const cards = this.#items.map((code) => this.#decider.kinds[code]);
    return this.#kind === 'face-up' ? cards.reverse() : cards;
  }

  filter(test: (card: CardFace) => boolean): CardFace[] {
    return this.cards().filter((card) => test(card));
  }

  moveTop(to: Pile, end?: 'top' | 'bottom'): CardFace {
    const card = this.top ?? this.#decider.giveUp();
    const target = this.#own(to);
    this.#items.shift();
    target.#add([card.code], end);
    return card;
  }

  move(card: CardFace, to: Pile, end?: 'top' | 'bottom'): void {
    if (card !== this.top) this.#decider.giveUp();
    this.moveTop(to, end);
  }

  moveRandom(to: Pile, end?: 'top' | 'bottom'): CardFace {
    if (this.#kind !== 'hand' || this.isEmpty) this.#decider.giveUp();
    // A hand's cards are all undecided, so its first can be any of them.
    this.#reach(0);
    const card = this.#decide(0);
    const target = this.#own(to);
    this.#items.shift();
    target.#add([card.code], end);
    return card;
  }

  /** What a player knows has no bearing here, since every choice is tried. */
  show(): void {}

  gather(from: Pile | readonly Pile[], shuffled = false): void {
    const listed: number[] = [];
    for (const pile of [from].flat()) {
      if (!(pile instanceof OpenPile) || pile === this) this.#decider.giveUp();
      if (pile.#holding !== this.#holding && pile.isEmpty) continue;
      const items = this.#own(pile).#items.splice(0);
      listed.push(...(pile.#kind === 'face-up' ? items.reverse() : items));
    }
    const items = shuffled ? this.#forget(listed) : listed;
    this.#add(this.#kind === 'face-up' ? items.reverse() : items);
  }

  draw(stock: Pile, count = 1, discards?: Pile): CardFace | null {
    if (stock === this) this.#decider.giveUp();
    let last: CardFace | null = null;
    for (let drawn = 0; drawn < count; drawn++) {
      if (stock.isEmpty) return discards === undefined ? last : this.#decider.giveUp();
      last = stock.moveTop(this);
    }
    return last;
  }

  shuffle(): void {
    this.#own(this).#items = this.#forget(this.#items);
  }

  /** A pile that this one may exchange cards with. */
  #own(pile: Pile): OpenPile {
    const isOwn = pile instanceof OpenPile && pile.#holding === this.#holding && !this.#holding.isShared;
    return isOwn ? pile : this.#decider.giveUp();
  }

  #add(items: readonly number[], end: 'top' | 'bottom' = this.#kind === 'face-up' ? 'top' : 'bottom'): void {
    // A hand puts its cards in an order of its own.
    const added = this.#kind === 'hand' ? this.#forget(items) : items;
    if (end === 'top') this.#items.unshift(...added);
    else this.#items.push(...added);
  }

  /** The same cards in any order. They may now be any of the undecided ones, which covers more than can happen. */
  #forget(items: readonly number[]): number[] {
    this.#holding.undecided.push(...items.filter((item) => item >= 0));
    return items.map((item) => (item === ANY ? ANY : ONE));
  }

  /** Decides whether the pile has a card with `depth` cards above it. If so, that is then the item at `depth`. */
  #reach(depth: number): boolean {
    const [items, holding] = [this.#items, this.#holding];
    this.#decider.noteRead();
    for (let at = 0; at <= depth; ) {
      if (at === items.length) return false;
      if (items[at] !== ANY) {
        at++;
      } else if (holding.spare > 0 && (holding.gaps === 1 || this.#decider.pick(2) === 1)) {
        holding.spare--;
        items.splice(at, 0, ONE);
      } else {
        holding.gaps--;
        items.splice(at, 1);
      }
    }
    return true;
  }

  #decide(depth: number): CardFace {
    if (this.#items[depth] === ONE) {
      const { undecided } = this.#holding;
      const codes = [...new Set(undecided)];
      this.#items[depth] = codes[this.#decider.pick(codes.length)];
      undecided.splice(undecided.indexOf(this.#items[depth]), 1);
    }
    return this.#decider.kinds[this.#items[depth]];
  }
}

refuseUnknownNames(OpenPile, 'a pile', () => []);
