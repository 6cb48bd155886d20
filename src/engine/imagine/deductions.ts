/**
 * What one seat can work out about the cards that it does not know. Every card of the pack gets a bit, and every place
 * in a pile has the set of cards that may lie there. A set only ever leaves out what the seat's own sight rules out.
 */
import type { Board } from '../../rules/state/board.js';
import type { CardFollower, CardPile, Source } from '../../rules/state/pile.js';
import { isKnownTo } from '../../rules/state/seen.js';

const isSingle = (set: bigint): boolean => (set & (set - 1n)) === 0n;
const unite = (sets: readonly bigint[]): bigint => sets.reduce((all, set) => all | set, 0n);

export class Deductions implements CardFollower {
  /** The code of each card, by its bit. */
  readonly codes: readonly number[];
  /** By code: the cards of that kind. */
  private readonly kinds: bigint[] = [];
  /** In the order in which each pile lists its cards. That of a hand means nothing. */
  private places = new Map<CardPile, bigint[]>();

  constructor(
    private readonly board: Board,
    private readonly seat: number,
  ) {
    this.codes = board.piles.flatMap((pile) => pile.list().map(({ code }) => code)).sort((a, b) => a - b);
    for (const [bit, code] of this.codes.entries()) this.kinds[code] = (this.kinds[code] ?? 0n) | (1n << BigInt(bit));
    this.dealtAgain();
  }

  /** Returns the function that brings back what is known now. */
  save(): () => void {
    const saved = new Map(Array.from(this.places, ([pile, sets]) => [pile, [...sets]]));
    return () => {
      this.places = saved;
    };
  }

  /** The sets of the places in a pile whose cards the seat does not know. Each of the others is settled on the way. */
  listOpen(pile: CardPile): bigint[] {
    const sets = this.of(pile);
    const known = Array.from({ length: pile.size }, (_, i) => isKnownTo(this.seat, pile, i));
    if (pile.kind !== 'hand') {
      for (const i of sets.keys()) if (known[i]) sets[i] = this.settle(sets[i], pile.cardAt(i).code);
      return sets.filter((_, i) => !known[i]);
    }
    const codes = pile.list().flatMap(({ code }, i) => (known[i] ? code : []));
    const settled = codes.map((code) => this.settle(this.takeAny(sets, this.kinds[code]), code));
    const open = [...sets];
    sets.push(...settled);
    return open;
  }

  /** The hand holds no unknown card of these kinds. */
  exclude(hand: CardPile, codes: readonly number[]): void {
    const [sets, excluded] = [this.of(hand), unite(codes.map((code) => this.kinds[code]))];
    for (const [i, set] of sets.entries()) sets[i] = set & ~excluded || set;
  }

  moved(from: CardPile, source: Source, to: CardPile, toFront: boolean, code: number): void {
    const isSeen = from.isSeenBy(this.seat) || to.isSeenBy(this.seat);
    const set = this.take(from, source, isSeen ? this.kinds[code] : ~0n);
    this.of(to)[toFront ? 'unshift' : 'push'](isSeen ? this.settle(set, code) : set);
  }

  shuffled(pile: CardPile, count: number): void {
    const sets = this.of(pile);
    sets.fill(unite(sets.slice(-count)), -count);
    if (pile.kind === 'face-up') this.listOpen(pile);
  }

  shown(pile: CardPile): void {
    this.listOpen(pile);
  }

  dealtAgain(): void {
    const all = (1n << BigInt(this.codes.length)) - 1n;
    this.places = new Map(this.board.piles.map((pile) => [pile, new Array<bigint>(pile.size).fill(all)]));
    for (const pile of this.board.piles) this.listOpen(pile);
  }

  private of(pile: CardPile): bigint[] {
    return this.places.get(pile) as bigint[];
  }

  /** Removes the place of a card that is one of `cards`, and returns what that card may be. */
  private take(pile: CardPile, source: Source, cards: bigint): bigint {
    const sets = this.of(pile);
    if (pile.kind === 'hand') return this.takeAny(sets, cards);
    if (source !== 'within') return (source === 'front' ? sets.shift() : sets.pop()) as bigint;
    const at = pile.kind === 'face-up' ? sets.findLastIndex((set) => set & cards) : -1;
    return at < 0 ? this.takeAny(sets.fill(unite(sets)), cards) : sets.splice(at, 1)[0];
  }

  /** The narrowest place that fits goes. The card may really have lain in another, which then holds this one's. */
  private takeAny(sets: bigint[], cards: bigint): bigint {
    const sure = cards === ~0n ? -1 : sets.findIndex((set) => isSingle(set) && set & cards);
    if (sure >= 0) return sets.splice(sure, 1)[0];
    const fitting = sets.filter((set) => set & cards);
    // A set that lies within another is the smaller number.
    const narrowest = fitting.toSorted((a, b) => Number(a - b))[0] ?? sets[0];
    sets.splice(sets.indexOf(narrowest), 1);
    for (const [i, set] of sets.entries()) if (set & cards) sets[i] |= narrowest;
    return unite(fitting);
  }

  /** A card that was one of `set` shows its kind. Cards of a kind are alike, so it is taken to be the first that fits. */
  private settle(set: bigint, code: number): bigint {
    const fitting = set & this.kinds[code] || this.kinds[code];
    if (fitting === set && isSingle(set)) return set;
    const card = fitting & -fitting;
    for (const sets of this.places.values()) {
      for (const [i, other] of sets.entries()) if (other & card) sets[i] = (other | fitting) & ~card || other;
    }
    return card;
  }
}
