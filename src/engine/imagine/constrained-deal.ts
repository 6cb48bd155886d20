/** Deals cards to places, each of which takes only some of them. */
import type { Random } from '../../random/random.js';

/** So many blind tries come before the cards that fit are counted. */
const QUICK_TRIES = 6;

export class ConstrainedDeal {
  /** The code of each card, and the places from the narrowest to the widest, each with a 1 for every card that fits. */
  private readonly codes: readonly number[];
  private readonly places: readonly { readonly at: number; readonly fits: Uint8Array }[];
  /** The first cards are dealt, one to each of `places`. */
  private readonly cards: number[];

  /** `sets` has the bits of the cards that each place takes, and `codes` the code of each bit. */
  constructor(sets: readonly bigint[], codes: readonly number[]) {
    const all = sets.reduce((union, set) => union | set, 0n);
    const bits = [...codes.keys()].filter((bit) => (all >> BigInt(bit)) & 1n);
    const rows = new Map(
      Array.from(new Set(sets), (set) => [set, Uint8Array.from(bits, (bit) => Number((set >> BigInt(bit)) & 1n))]),
    );
    const widths = new Map<Uint8Array, number>(
      Array.from(rows.values(), (row) => [row, row.reduce((sum, fits) => sum + fits, 0)]),
    );
    this.codes = bits.map((bit) => codes[bit]);
    this.cards = [...bits.keys()];
    this.places = sets
      .map((set, at) => ({ at, fits: rows.get(set) as Uint8Array }))
      .sort((a, b) => Number(widths.get(a.fits)) - Number(widths.get(b.fits)));
  }

  /** Whether there is a deal at all, and its cards are those of these sorted `codes`. */
  isSound(codes: readonly number[], random: Random): boolean {
    return this.codes.join() === codes.join() && this.deal(random) !== null;
  }

  /** The code for each place, or null if no deal fits. All deals are equally likely where the sets are nested or apart. */
  deal(random: Random): number[] | null {
    const { places, cards } = this;
    const dealt = new Array<number>(places.length);
    for (let i = 0; i < cards.length; i++) cards[i] = i;
    for (let i = 0; i < places.length; i++) {
      const from = this.findCard(places[i].fits, i, random);
      if (from >= 0) this.swap(i, from);
      else if (!this.makeRoom(i, i, new Set())) return null;
    }
    for (let i = 0; i < places.length; i++) dealt[places[i].at] = this.codes[cards[i]];
    return dealt;
  }

  /** Where one of the cards from `first` on lies that fits, or -1. */
  private findCard(fits: Uint8Array, first: number, random: Random): number {
    const { cards } = this;
    for (let tries = 0; tries < QUICK_TRIES; tries++) {
      const at = first + random.below(cards.length - first);
      if (fits[cards[at]] === 1) return at;
    }
    const fitting = [...cards.keys()].filter((at) => at >= first && fits[cards[at]] === 1);
    return fitting.length === 0 ? -1 : fitting[random.below(fitting.length)];
  }

  /** Gives `place` a card, if need be that of an earlier place, which must then find another. `last` is being dealt. */
  private makeRoom(place: number, last: number, tried: Set<number>): boolean {
    const { cards, places } = this;
    tried.add(place);
    for (let at = cards.length - 1; at >= 0; at--) {
      if (at === place || (at < last && tried.has(at)) || places[place].fits[cards[at]] === 0) continue;
      if (at === last && place !== last) continue;
      this.swap(place, at);
      if (at > last || places[at].fits[cards[at]] === 1 || this.makeRoom(at, last, tried)) return true;
      this.swap(place, at);
    }
    return false;
  }

  private swap(one: number, other: number): void {
    const { cards } = this;
    const card = cards[one];
    cards[one] = cards[other];
    cards[other] = card;
  }
}
