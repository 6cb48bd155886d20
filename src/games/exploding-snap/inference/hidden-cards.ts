/**
 * What is known about the cards that one seat cannot see.
 *
 * The stock is only remade when it is empty, and then from cards that all have seen. So every hidden card belongs to
 * one *generation* of the stock, and can only be in a place that was filled from that generation.
 */
import { lowest, withoutLowest } from '../../bits.js';
import { type Card, DERVISH, DERVISHES, PACK_SIZE, RANKS, suitOf } from '../cards.js';

// Local copies: the optimiser folds a module's own constants, but reloads imported ones at each use.
const DERVISH_CARD = DERVISH;
const CODES = DERVISH + 1;
const WHOLE_SUIT = (1 << RANKS) - 1;
/** Hints only ever make a card unlikely. A weight of 0 is kept for what the rules exclude. */
const MIN_WEIGHT = 1e-6;
const STALE = -1;
const ALL_DERVISHES: readonly number[] = Array.from({ length: DERVISHES }, () => 1);

/** Cards that came into one hand together, and so share all that is known about them. */
export class CardBatch {
  seat = 0;
  generation = 0;
  /** By card: 0 if none of the batch can be that card, else how likely it is beside the others. */
  readonly weights = new Float64Array(CODES);
  private total = STALE;

  /** The sum of the weights, Dervishes aside. */
  get suitedWeight(): number {
    if (this.total === STALE) {
      const { weights } = this;
      let total = 0;
      for (let card = 0; card < DERVISH_CARD; card += 4) {
        total += weights[card] + weights[card + 1] + (weights[card + 2] + weights[card + 3]);
      }
      this.total = total;
    }
    return this.total;
  }

  fill(seat: number, generation: number, weights: Float64Array): void {
    this.seat = seat;
    this.generation = generation;
    this.weights.set(weights);
    this.total = STALE;
  }

  ruleOut(card: Card): void {
    this.weights[card] = 0;
    this.total = STALE;
  }

  ruleOutAll(cards: Uint8Array): void {
    const { weights } = this;
    for (let i = 0; i < cards.length; i++) weights[cards[i]] = 0;
    this.total = STALE;
  }

  discount(cards: Uint8Array, factor: number): void {
    const { weights } = this;
    for (let i = 0; i < cards.length; i++) {
      const card = cards[i];
      const weight = weights[card];
      // A weight of 0 passes too, and stays 0. That makes the test nearly always true, and so well predicted.
      if (weight * factor >= MIN_WEIGHT * Math.ceil(weight)) weights[card] = weight * factor;
    }
    this.total = STALE;
  }

  /** The chance that one card of the batch is among `cards`, which are in order of their codes. */
  shareOf(cards: Uint8Array, dervishesLeft: number): number {
    const { weights } = this;
    const dervishes = weights[DERVISH_CARD] * dervishesLeft;
    const suited = cards[cards.length - 1] === DERVISH_CARD ? cards.length - 1 : cards.length;
    let wanted = suited < cards.length ? dervishes : 0;
    for (let i = 0; i < suited; i++) wanted += weights[cards[i]];
    return wanted === 0 ? 0 : wanted / (this.suitedWeight + dervishes);
  }
}

/**
 * One account of where the hidden cards are. Dervishes are alike, so when a hand that drew from two generations plays
 * one, nobody can tell which it was, and both accounts are kept. Until then there is just one.
 */
export interface Account {
  /** How many cards are left of each batch. */
  readonly counts: number[];
  /** The generation of each hidden Dervish, in rising order. */
  readonly dervishes: number[];
}

export function dervishesIn({ dervishes }: Account, generation: number): number {
  let count = 0;
  for (const own of dervishes) if (own === generation) count++;
  return count;
}

/** As `splice`, which is several times slower. */
function removeAt<Item>(items: Item[], at: number): void {
  for (let i = at + 1; i < items.length; i++) items[i - 1] = items[i];
  items.pop();
}

function removeDervish({ dervishes }: Account, generation: number): boolean {
  const at = dervishes.indexOf(generation);
  if (at >= 0) removeAt(dervishes, at);
  return at >= 0;
}

export class HiddenCards {
  /** Oldest first. */
  readonly batches: CardBatch[] = [];
  accounts: Account[] = [];
  /** The hidden cards of each suit, as bits. */
  readonly suits = new Int32Array(4);
  /** The weights of a card drawn now. */
  private readonly fresh = new Float64Array(CODES);
  private readonly spare: CardBatch[] = [];
  private generation = 0;

  /** Starts with the whole pack in the stock. */
  reset(pack: readonly Card[]): void {
    while (this.batches.length > 0) this.spare.push(this.batches.pop() as CardBatch);
    if (pack.length === PACK_SIZE) {
      this.generation = 1;
      this.accounts = [{ counts: [], dervishes: ALL_DERVISHES.slice() }];
      this.suits.fill(WHOLE_SUIT);
      this.fresh.fill(1);
    } else {
      this.generation = 0;
      this.accounts = [{ counts: [], dervishes: [] }];
      this.suits.fill(0);
      this.restock(pack);
    }
  }

  /** The stock was empty, and is now these cards. */
  restock(cards: readonly Card[]): void {
    const { fresh, suits } = this;
    const generation = ++this.generation;
    fresh.fill(0);
    for (let i = 0; i < cards.length; i++) {
      const card = cards[i];
      fresh[card] = 1;
      if (card !== DERVISH) suits[suitOf(card)] |= 1 << (card % RANKS);
      else for (const { dervishes } of this.accounts) dervishes.push(generation);
    }
  }

  /** Cards went from the stock to a hand, unseen. */
  draw(seat: number, count: number): void {
    if (count === 0) return;
    const batch = this.spare.pop() ?? new CardBatch();
    batch.fill(seat, this.generation, this.fresh);
    this.batches.push(batch);
    for (const { counts } of this.accounts) counts.push(count);
  }

  /** A card is hidden no more. A Dervish is taken to be of the present generation. */
  show(card: Card): void {
    const { accounts } = this;
    if (card === DERVISH) {
      for (let i = accounts.length - 1; i >= 0; i--)
        if (!removeDervish(accounts[i], this.generation)) removeAt(accounts, i);
      return;
    }
    this.suits[suitOf(card)] &= ~(1 << (card % RANKS));
    this.fresh[card] = 0;
    for (const batch of this.batches) batch.ruleOut(card);
  }

  /** The card that was drawn last was played. */
  playNewest(card: Card): void {
    for (const { counts } of this.accounts) counts[counts.length - 1]--;
    this.show(card);
    this.dropEmptyBatches();
  }

  /** A seat played a card from its hand. */
  play(seat: number, card: Card): void {
    if (card === DERVISH && this.generation > 1) this.playAnyDervish(seat);
    else this.playOldest(seat, card);
    this.dropEmptyBatches();
  }

  /** None of the cards now in a seat's hand is one of `cards`. */
  ruleOut(seat: number, cards: Uint8Array): void {
    for (const batch of this.batches) {
      if (batch.seat === seat) batch.ruleOutAll(cards);
    }
  }

  /** Each card now in a seat's hand is less likely, by `factor`, to be one of `cards`. */
  discount(seat: number, cards: Uint8Array, factor: number): void {
    if (factor === 1) return;
    for (const batch of this.batches) {
      if (batch.seat === seat) batch.discount(cards, factor);
    }
  }

  /** The chance that a seat holds one of `cards`, if each of its cards were drawn by weight, apart from the rest. */
  chanceOfAny(account: Account, seat: number, cards: Uint8Array): number {
    let none = 1;
    for (let at = 0; at < this.batches.length; at++) {
      const batch = this.batches[at];
      if (batch.seat !== seat) continue;
      const other = Math.max(1 - batch.shareOf(cards, dervishesIn(account, batch.generation)), 0);
      for (let left = account.counts[at]; left > 0; left--) none *= other;
    }
    return 1 - none;
  }

  /** Writes the hidden cards in order of their codes, and returns how many there are. */
  list(cards: Uint8Array | Card[]): number {
    let count = 0;
    for (let suit = 0; suit < 4; suit++) {
      for (let rest = this.suits[suit]; rest !== 0; rest = withoutLowest(rest)) {
        cards[count++] = suit * RANKS + lowest(rest);
      }
    }
    for (let left = this.accounts[0].dervishes.length; left > 0; left--) cards[count++] = DERVISH;
    return count;
  }

  /**
   * Takes the card from the oldest batch that allows it. That loses no possible hand: within a generation, a newer
   * batch allows all that an older one does, so if the card was really the newer one, the two can trade places.
   */
  private playOldest(seat: number, card: Card): void {
    const { batches, accounts } = this;
    for (let i = accounts.length - 1; i >= 0; i--) {
      const { counts } = accounts[i];
      let at = 0;
      while (at < counts.length && (batches[at].seat !== seat || counts[at] === 0 || batches[at].weights[card] === 0))
        at++;
      if (at < counts.length) counts[at]--;
      else removeAt(accounts, i);
    }
    this.show(card);
  }

  private playAnyDervish(seat: number): void {
    const accounts = new Map<string, Account>();
    for (const before of this.accounts) {
      for (const at of this.dervishSources(seat, before)) {
        const after = { counts: [...before.counts], dervishes: [...before.dervishes] };
        after.counts[at]--;
        removeDervish(after, this.batches[at].generation);
        accounts.set(`${after.counts} ${after.dervishes}`, after);
      }
    }
    this.accounts = [...accounts.values()];
  }

  /** The batches that a Dervish may have come from: the oldest of each generation, or one that can be nothing else. */
  private dervishSources(seat: number, account: Account): number[] {
    const sources: number[] = [];
    let covered = 0;
    for (const [at, batch] of this.batches.entries()) {
      if (batch.seat !== seat || account.counts[at] === 0 || batch.generation === covered) continue;
      if (batch.weights[DERVISH] === 0 || dervishesIn(account, batch.generation) === 0) continue;
      if (batch.suitedWeight === 0) return [at];
      sources.push(at);
      covered = batch.generation;
    }
    return sources;
  }

  private dropEmptyBatches(): void {
    const { batches, accounts } = this;
    for (let at = batches.length - 1; at >= 0; at--) {
      if (accounts.some(({ counts }) => counts[at] > 0)) continue;
      this.spare.push(batches[at]);
      removeAt(batches, at);
      for (const { counts } of accounts) removeAt(counts, at);
    }
  }
}
