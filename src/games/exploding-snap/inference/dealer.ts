/**
 * Deals the hidden cards into the places that they may fill: a bipartite matching. Each place picks among the cards
 * still free, the most restricted place first. One that finds none makes others give way along an augmenting path
 * (Kuhn's method), so a deal is found whenever there is one, and every deal that fits can come up.
 */
import type { Random } from '../../../random/random.js';
import { DERVISH, PACK_SIZE } from '../cards.js';
import type { Account, HiddenCards } from './hidden-cards.js';

const NO_CARD = -1;
/** The holder of a card that no place has taken. */
const STOCK = 0;
const QUICK_TRIES = 8;

/** One way for the hidden cards to lie. It is overwritten by the next. */
export interface HiddenDeal {
  readonly count: number;
  /** Hidden card `i`, for `i` below `count`, in order of their codes. */
  readonly cards: Uint8Array;
  /** The seat that holds card `i`, or 0 for the stock. */
  holder(i: number): number;
}

/** The cards that the places of one batch allow, as indices into `cards`, with weights of at most 1. */
class Choices {
  seat = 0;
  count = 0;
  readonly indices = new Uint8Array(PACK_SIZE);
  readonly weights = new Float64Array(PACK_SIZE);
}

export class Dealer implements HiddenDeal {
  count = 0;
  readonly cards = new Uint8Array(PACK_SIZE);
  /** `holder(i)` for every card. */
  readonly holders = new Uint8Array(PACK_SIZE);
  private readonly places: Choices[] = [];
  private readonly pool: Choices[] = [];
  /** Only meaningful for the cards that are held. */
  private readonly placeOf = new Int8Array(PACK_SIZE);
  private readonly visited = new Uint8Array(PACK_SIZE);

  holder(i: number): number {
    return this.holders[i];
  }

  prepare(hidden: HiddenCards, account: Account): void {
    this.count = hidden.list(this.cards);
    this.places.length = 0;
    for (const [at, { seat, generation, weights }] of hidden.batches.entries()) {
      this.pool[at] ??= new Choices();
      const choices = this.pool[at];
      choices.seat = seat;
      this.listChoices(choices, weights, generation, account.dervishes);
      for (let left = account.counts[at]; left > 0; left--) this.places.push(choices);
    }
    this.places.sort((a, b) => a.count - b.count);
  }

  /** False when no deal fits the account. */
  deal(random: Random): boolean {
    const { places, holders } = this;
    holders.fill(STOCK);
    for (let place = 0; place < places.length; place++) {
      const index = this.pick(places[place], random);
      if (index !== NO_CARD) this.assign(index, place);
      else if (!this.makeRoom(place, this.visited.fill(0))) return false;
    }
    return true;
  }

  private assign(index: number, place: number): void {
    this.placeOf[index] = place;
    this.holders[index] = this.places[place].seat;
  }

  private listChoices(choices: Choices, weights: Float64Array, generation: number, dervishes: number[]): void {
    const firstDervish = this.count - dervishes.length;
    let count = 0;
    let heaviest = 0;
    for (let i = 0; i < this.count; i++) {
      const card = this.cards[i];
      if (weights[card] === 0 || (card === DERVISH && dervishes[i - firstDervish] !== generation)) continue;
      choices.indices[count] = i;
      choices.weights[count++] = weights[card];
      heaviest = Math.max(heaviest, weights[card]);
    }
    for (let i = 0; i < count; i++) choices.weights[i] /= heaviest;
    choices.count = count;
  }

  /** A free card, by weight. Rejection is quickest while most are free, and both ways give the same chances. */
  private pick(choices: Choices, random: Random): number {
    const { count, indices, weights } = choices;
    for (let tries = count > 0 ? QUICK_TRIES : 0; tries > 0; tries--) {
      const point = random.float() * count;
      const at = point | 0;
      if (point - at < weights[at] && this.holders[indices[at]] === STOCK) return indices[at];
    }
    return this.pickByScan(choices, random);
  }

  private pickByScan({ count, indices, weights }: Choices, random: Random): number {
    let picked = NO_CARD;
    let total = 0;
    for (let at = 0; at < count; at++) {
      if (this.holders[indices[at]] !== STOCK) continue;
      total += weights[at];
      if (random.float() * total < weights[at]) picked = indices[at];
    }
    return picked;
  }

  private makeRoom(place: number, visited: Uint8Array): boolean {
    const { count, indices } = this.places[place];
    for (let at = 0; at < count; at++) {
      const index = indices[at];
      if (visited[index] === 1) continue;
      visited[index] = 1;
      if (this.holders[index] !== STOCK && !this.makeRoom(this.placeOf[index], visited)) continue;
      this.assign(index, place);
      return true;
    }
    return false;
  }
}
