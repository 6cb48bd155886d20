import { LIMITS } from '../../base/limits.js';
import { quote } from '../../base/text.js';
import type { Random } from '../../random/random.js';
import type { CardFace } from '../cards.js';
import type { Pile, PileKind } from '../definition.js';
import { RulesError } from '../errors.js';
import { refuseUnknownNames } from '../known-names.js';
import type { Gamble } from './gamble.js';
import { type Cards, CODE_MASK, followCard, followPile, showCopies } from './seen.js';
import { KitPlayer } from './table.js';

const MASK = LIMITS.cards - 1;
const MAX_BITS = 30;
/** A pile's kind is kept as a number too, since V8 tests a number in a field much faster than a boolean or a string. */
const FACE_DOWN = 0;
const FACE_UP = 1;
const HAND = 2;
const EVERY_SEAT = 0xffff;
const SHUFFLED = new Int32Array(LIMITS.cards);

/** Is told of each movement of cards, once it has happened. */
export interface PileListener {
  moved(from: CardPile, to: CardPile, card: CardFace, end: 'top' | 'bottom' | undefined): void;
  /** `cards` are in the order that they had before any shuffle. */
  gathered(from: readonly CardPile[], to: CardPile, cards: readonly CardFace[], shuffled: boolean): void;
  drew(pile: CardPile, count: number, wasEmpty: boolean): void;
  reshuffled(cards: readonly CardFace[], drawnBefore: number): void;
  /** `seats` is a set. */
  shown(pile: CardPile, cards: readonly CardFace[], seats: number): void;
}

/** Where in its pile's list a card was taken from. */
export type Source = 'front' | 'back' | 'within';

/** Is told of each card that moves, whoever could see it. */
export interface CardFollower {
  moved(from: CardPile, source: Source, to: CardPile, toFront: boolean, code: number): void;
  /** The last `count` of its cards. */
  shuffled(pile: CardPile, count: number): void;
  shown(pile: CardPile): void;
  dealtAgain(): void;
}

/** What a pile needs from the game that it is in. */
export interface PileHost {
  readonly pileListener: PileListener | null;
  readonly follower: CardFollower | null;
  /** How many of those two there are. */
  readonly watchers: number;
  readonly everybody: number;
  /** Is told whenever the rules read the cards of a pile that may not be face up. */
  readonly readListener: { noteRead(pile: CardPile): void } | null;
  /** Whether cards keep track of who has seen them. */
  readonly tracksSeen: boolean;
  /** Set when a pile's last card leaves its owner, so that nobody need look for empty hands after every turn. */
  somePileEmptied: boolean;
  /** Returns a new order for the first `count` of `cards`, as the earlier place of each. */
  shuffle(cards: Int32Array, count: number, fromBottom: boolean): ArrayLike<number>;
  pick(gamble: Gamble): number;
}

function notAPile(value: unknown): RulesError {
  return new RulesError(`used ${typeof value === 'object' && value ? 'an object' : quote(value)} as a pile`);
}

function badShuffled(value: unknown): RulesError {
  if (value instanceof CardPile) return new RulesError('gave gather() two piles; put them in a list: gather([a, b])');
  return new RulesError(`gave gather() ${quote(value)} for whether to shuffle; give true or false`);
}

function badCount(value: unknown): RulesError {
  const shown = value instanceof CardPile ? 'a pile' : quote(value);
  return new RulesError(`gave draw() ${shown} as a number of cards; write draw(stock, 1, discards)`);
}

function badDiscards(value: unknown): RulesError {
  if (!(value instanceof CardPile)) return notAPile(value);
  return new RulesError(`would make a new stock of ${value.describe()}; name another pile, which is face up`);
}

function listCards(from: Pile | readonly Pile[]): CardFace[] {
  const cards: CardFace[] = [];
  for (const pile of new Set<Pile>(Array.isArray(from) ? from : [from])) {
    if (!(pile instanceof CardPile)) throw notAPile(pile);
    cards.push(...pile.list());
  }
  return cards;
}

function countCodes(cards: readonly CardFace[]): Map<number, number> {
  const copies = new Map<number, number>();
  for (const { code } of cards) copies.set(code, (copies.get(code) ?? 0) + 1);
  return copies;
}

/** Kept out of `filter`, where a closure over `test` would cost an allocation at every call. */
function filterCards(pile: CardPile, test: (card: CardFace) => boolean): CardFace[] {
  return pile.list().filter((card) => test(card));
}

/** A ring of cards, as seen.ts numbers them, in the order in which the pile lists them. They join at the back by default. */
export class CardPile implements Pile, Cards {
  readonly viewers: number;
  private readonly ring = new Int32Array(LIMITS.cards);
  private front = 0;
  private length = 0;
  /** The top card of a face-up pile, which rules read more than anything else; undefined for other piles. */
  private shown: CardFace | null | undefined;
  /** By its name it passes the guard of unknown names, so reading it from anything is a quick test for a pile. */
  private readonly $kind: number;
  /** 0 for a face-down pile with no shuffle put off. */
  private obstacles: number;
  /** Set while the shuffle of a face-down pile is put off. Whatever reads `ring` or adds to it must `settle` first. */
  private pendingShuffle: Random | null = null;

  constructor(
    private readonly host: PileHost,
    /** By code. */
    private readonly faces: readonly CardFace[],
    readonly name: string,
    readonly kind: PileKind,
    /** Its owner, or 0 for a shared pile. */
    readonly seat: number,
  ) {
    this.$kind = kind === 'face-down' ? FACE_DOWN : kind === 'face-up' ? FACE_UP : HAND;
    this.obstacles = this.$kind;
    this.shown = kind === 'face-up' ? null : undefined;
    this.viewers = kind === 'face-down' ? 0 : kind === 'face-up' ? EVERY_SEAT : 1 << (seat - 1);
    Object.seal(this);
  }

  private static is(pile: unknown): pile is CardPile {
    return (pile as CardPile | undefined)?.$kind !== undefined;
  }

  get size(): number {
    return this.length;
  }

  get isEmpty(): boolean {
    return this.length === 0;
  }

  get top(): CardFace | null {
    const { shown } = this;
    return shown === undefined ? this.fromTop(0) : shown;
  }

  fromTop(depth: number): CardFace | null {
    if (this.$kind !== FACE_UP || depth >>> 0 !== depth) return this.readAnyDepth(depth);
    return depth < this.length
      ? this.faces[this.ring[(this.front + this.length - 1 - depth) & MASK] & CODE_MASK]
      : null;
  }

  cards(extra?: unknown): CardFace[] {
    if (extra !== undefined)
      throw new RulesError('gave cards() more than it takes; it lists them all, so slice the list');
    this.noteRead();
    return this.list();
  }

  filter(test: (card: CardFace) => boolean): CardFace[] {
    this.noteRead();
    this.settle();
    const { faces, ring, front, length } = this;
    if (length > MAX_BITS) return filterCards(this, test);
    // Counting first gives a list that never has to grow, which would cost more than all the tests.
    let passed = 0;
    let count = 0;
    for (let i = 0; i < length; i++) {
      const passes = test(faces[ring[(front + i) & MASK] & CODE_MASK]) ? 1 : 0;
      passed |= passes << i;
      count += passes;
    }
    const cards = new Array<CardFace>(count);
    for (let i = 0; i < count; i++, passed &= passed - 1) {
      cards[i] = faces[ring[(front + 31 - Math.clz32(passed & -passed)) & MASK] & CODE_MASK];
    }
    return cards;
  }

  moveTop(to: Pile, end?: 'top' | 'bottom'): CardFace {
    const { length } = this;
    const isPlainFlip =
      end === undefined &&
      (this.obstacles | this.host.watchers) === 0 &&
      (to as CardPile | undefined)?.$kind === FACE_UP &&
      (length > 1 || (length === 1 && (to as CardPile).seat === this.seat));
    return isPlainFlip ? this.flip(to as CardPile) : this.moveAnyTop(to, end);
  }

  /** Nearly every turn of a Snap game does just this, so it is written out and calls nothing. */
  private flip(to: CardPile): CardFace {
    const { front } = this;
    const card = this.ring[front];
    const face = this.faces[card & CODE_MASK];
    this.front = (front + 1) & MASK;
    this.length--;
    to.ring[(to.front + to.length++) & MASK] = card;
    to.shown = face;
    return face;
  }

  move(card: CardFace, to: Pile, end?: 'top' | 'bottom'): void {
    this.settle();
    const { faces, ring, front, length } = this;
    const step = this.$kind === FACE_DOWN ? 1 : -1;
    let at = step > 0 ? 0 : length - 1;
    while (at >= 0 && at < length && faces[ring[(front + at) & MASK] & CODE_MASK] !== card) at += step;
    if (at < 0 || at === length) throw this.lacks(card);
    const picked = ring[(front + at) & MASK];
    for (; at < length - 1; at++) ring[(front + at) & MASK] = ring[(front + at + 1) & MASK];
    this.length--;
    this.showTop();
    this.deliver(picked, to, end, true);
  }

  moveRandom(to: Pile, end?: 'top' | 'bottom'): CardFace {
    if (this.length === 0) throw new RulesError(`took a card from ${this.describe()}, which is empty`);
    if (!(to instanceof CardPile)) throw this.losesCard();
    if (this.$kind !== HAND) {
      throw new RulesError(
        `took a card at random from ${this.describe()}, which is no hand; shuffle it, and use moveTop`,
      );
    }
    const copies = countCodes(this.list());
    const [outcomes, weights] = [[...copies.keys()], [...copies.values()]];
    const card = this.faces[this.host.pick({ kind: 'card', outcomes, weights, viewers: this.viewers | to.viewers })];
    this.move(card, to, end);
    return card;
  }

  show(shown: CardFace | readonly CardFace[], to?: object): void {
    const cards: CardFace[] = [shown].flat();
    const players = to === undefined ? [] : [to].flat();
    if (!players.every((player) => player instanceof KitPlayer)) {
      throw new RulesError('show a card to something that is no player; write pile.show(card, player)');
    }
    const seats = to === undefined ? this.host.everybody : players.reduce((set, { bit }) => set | bit, 0);
    const held = countCodes(this.list());
    for (const card of cards) if (!held.has(card?.code)) throw this.cannotShow(card);
    for (const [code, count] of countCodes(cards)) {
      if (count > Number(held.get(code))) throw this.cannotShow(this.faces[code]);
      if (this.host.tracksSeen) showCopies(this, code, count, seats);
    }
    if (cards.length === 0) return;
    this.host.follower?.shown(this);
    this.host.pileListener?.shown(this, cards, seats);
  }

  gather(from: Pile | readonly Pile[], shuffled = false): void {
    if (typeof shuffled !== 'boolean') throw badShuffled(shuffled);
    if (shuffled && this.$kind === HAND) throw this.lacksOrder('shuffled cards into');
    const listener = this.host.pileListener;
    const cards = listener === null ? null : listCards(from);
    const before = this.length;
    if (Array.isArray(from)) for (let i = 0; i < from.length; i++) this.appendAll(from[i]);
    else this.appendAll(from as Pile);
    const wasShuffled = shuffled && this.shuffleBack(this.length - before, false);
    if (cards !== null && cards.length > 0)
      listener?.gathered(Array.isArray(from) ? from : [from], this, cards, wasShuffled);
  }

  draw(stock: Pile, count = 1, discards?: Pile): CardFace | null {
    if (!CardPile.is(stock)) throw notAPile(stock);
    if (stock === this) throw new RulesError(`drew from ${this.describe()} into itself`);
    if (typeof count !== 'number' || count !== Math.floor(count)) throw badCount(count);
    if (discards !== undefined && !(CardPile.is(discards) && discards.$kind === FACE_UP && discards !== stock))
      throw badDiscards(discards);
    if (count < stock.length) stock.checkOrder();
    const wasEmpty = this.length === 0;
    let last = -1;
    let drawn = 0;
    for (
      ;
      drawn < count && (stock.length > 0 || (discards !== undefined && stock.restock(discards as CardPile, drawn)));
      drawn++
    ) {
      last = stock.removeTop();
      this.append(this.host.tracksSeen ? stock.handOver(last, this, false, false) : last);
    }
    if (stock.length === 0) this.host.somePileEmptied = true;
    this.host.pileListener?.drew(this, drawn, wasEmpty);
    return last < 0 ? null : this.faces[last & CODE_MASK];
  }

  shuffle(extra?: unknown): void {
    if (this.$kind === HAND) throw this.lacksOrder('shuffled');
    if (extra !== undefined) throw new RulesError('gave shuffle() more than it takes; gather the other cards first');
    const cards = this.host.pileListener === null ? [] : this.list();
    if (this.shuffleBack(this.length, false)) this.host.pileListener?.gathered([this], this, cards, true);
  }

  // The rest is for the kit alone.

  list(): CardFace[] {
    const cards: CardFace[] = [];
    for (let i = 0; i < this.length; i++) cards.push(this.cardAt(i));
    return cards;
  }

  at(index: number): number {
    this.settle();
    return this.ring[(this.front + index) & MASK];
  }

  /** If that changes a code, `tidy` must follow. */
  set(index: number, card: number): void {
    this.settle();
    this.ring[(this.front + index) & MASK] = card;
  }

  cardAt(index: number): CardFace {
    return this.faces[this.at(index) & CODE_MASK];
  }

  /** Writes the `bits` of each card into `words` from `at` on, and returns where they end. */
  write(words: Int32Array, at: number, bits: number): number {
    this.settle();
    const { ring, front, length } = this;
    for (let i = 0; i < length; i++) words[at + i] = ring[(front + i) & MASK] & bits;
    return at + length;
  }

  /** Whether the player in `seat` sees all its cards. */
  isSeenBy(seat: number): boolean {
    return ((this.viewers >> (seat - 1)) & 1) === 1;
  }

  reset(): void {
    this.front = this.length = 0;
    this.putOffShuffle(null);
    if (this.$kind === FACE_UP) this.shown = null;
  }

  /** Replaces its cards by `count` others, read from `from` on in steps of `step`. */
  fill(cards: ArrayLike<number>, from: number, count: number, step = 1): void {
    const { ring } = this;
    this.front = 0;
    this.length = count;
    this.putOffShuffle(null);
    for (let i = 0, at = from; i < count; i++, at += step) ring[i] = cards[at];
    this.tidy();
  }

  /**
   * As `fill` from the last of `count` cards backwards after `random.shuffle`. Most of a stock is never drawn, so each
   * step of its shuffle waits until that card is needed. Until the next deal, nothing else may draw from `random`.
   */
  fillShuffled(cards: Uint16Array, count: number, random: Random): void {
    const { ring } = this;
    for (let i = 0; i < count; i++) ring[i] = cards[i];
    this.front = 0;
    this.length = count;
    this.putOffShuffle(random);
    if (this.$kind !== FACE_DOWN) this.settle();
    this.tidy();
  }

  /** Must follow any change to many cards. */
  tidy(): void {
    if (this.$kind === HAND) this.sortHand();
    else this.showTop();
  }

  describe(): string {
    return this.seat === 0 ? `the pile "${this.name}"` : `the pile "${this.name}" of seat ${this.seat}`;
  }

  private noteRead(): void {
    this.host.readListener?.noteRead(this);
  }

  /** A hand has a top card only while all of its cards are alike. */
  private checkOrder(): void {
    if (this.$kind === HAND && this.cardAt(0) !== this.cardAt(this.length - 1))
      throw this.lacksOrder('went by the top of');
  }

  private lacksOrder(deed: string): RulesError {
    const cure = `declare it 'face-down', or pick from cards(); to take a card blind, use moveRandom`;
    return new RulesError(`${deed} ${this.describe()}, but a hand has no order; ${cure}`);
  }

  private readAnyDepth(depth: number): CardFace | null {
    // The bottom card of an empty pile is at a depth of -1.
    if (!Number.isInteger(depth) || (depth < 0 && this.length > 0)) {
      throw new RulesError(`asked ${this.describe()} for fromTop(${quote(depth)}); give a whole number from 0`);
    }
    if (depth < 0 || depth >= this.length) return null;
    this.noteRead();
    this.checkOrder();
    return this.cardAt(depth);
  }

  private lacks(card: CardFace | null): RulesError {
    return new RulesError(
      `moved ${quote(card?.name ?? card)} from ${this.describe()}, which does not hold it; that would double a card`,
    );
  }

  private cannotShow(card: CardFace | null): RulesError {
    return new RulesError(`show ${quote(card?.name ?? card)} from ${this.describe()}, which does not hold it`);
  }

  private losesCard(): RulesError {
    return new RulesError(`moved a card from ${this.describe()} to no pile, which would lose it`);
  }

  private moveAnyTop(to: Pile, end: 'top' | 'bottom' | undefined): CardFace {
    if (this.length === 0) throw new RulesError(`took a card from ${this.describe()}, which is empty`);
    this.checkOrder();
    return this.deliver(this.removeTop(), to, end, false);
  }

  private putOffShuffle(random: Random | null): void {
    this.pendingShuffle = random;
    this.obstacles = random === null ? this.$kind : 1;
  }

  private settle(): void {
    if (this.pendingShuffle !== null) this.finishShuffle(this.pendingShuffle);
  }

  private finishShuffle(random: Random): void {
    this.putOffShuffle(null);
    random.shuffle(this.ring, 0, this.length);
    this.ring.subarray(0, this.length).reverse();
  }

  /** One step of a pending shuffle, which gives the card that would have come to the top. */
  private removeAtRandom(random: Random): number {
    const { ring } = this;
    const last = --this.length;
    const at = last === 0 ? 0 : random.below(last + 1);
    const card = ring[at];
    ring[at] = ring[last];
    return card;
  }

  private removeTop(): number {
    if (this.$kind !== FACE_DOWN) return this.removeBack();
    if (this.pendingShuffle !== null) return this.removeAtRandom(this.pendingShuffle);
    const { front } = this;
    this.length--;
    this.front = (front + 1) & MASK;
    return this.ring[front];
  }

  private removeBack(): number {
    const length = --this.length;
    this.showTop();
    return this.ring[(this.front + length) & MASK];
  }

  private deliver(removed: number, to: Pile, end: 'top' | 'bottom' | undefined, wasPicked: boolean): CardFace {
    if (!CardPile.is(to)) throw this.losesCard();
    if (this.length === 0 && to.seat !== this.seat) this.host.somePileEmptied = true;
    const isUsual = end === undefined || to.isUsualEnd(end);
    const card = this.host.tracksSeen ? this.handOver(removed, to, wasPicked, !isUsual) : removed;
    if (isUsual) to.append(card);
    else to.prepend(card);
    const face = this.faces[card & CODE_MASK];
    this.host.pileListener?.moved(this, to, face, isUsual ? undefined : end);
    return face;
  }

  /** Returns a card that has just left this pile as it arrives in `to`. */
  private handOver(card: number, to: CardPile, wasPicked: boolean, toFront: boolean): number {
    const source = wasPicked ? 'within' : this.$kind === FACE_DOWN ? 'front' : 'back';
    this.host.follower?.moved(this, source, to, toFront, card & CODE_MASK);
    return followCard(card, this, to, wasPicked);
  }

  private append(card: number): void {
    if (this.$kind === FACE_UP) this.shown = this.faces[card & CODE_MASK];
    else this.settle();
    const at = this.front + this.length++;
    if (this.$kind === HAND) this.insertInOrder(card, at);
    else this.ring[at & MASK] = card;
  }

  private isUsualEnd(end: 'top' | 'bottom'): boolean {
    if (end !== 'top' && end !== 'bottom') throw new RulesError(`put a card at ${quote(end)}; say "top" or "bottom"`);
    if (this.$kind === HAND) throw this.lacksOrder(`put a card at the ${end} of`);
    return (end === 'top') === (this.$kind === FACE_UP);
  }

  private prepend(card: number): void {
    this.settle();
    this.front = (this.front - 1) & MASK;
    this.ring[this.front] = card;
    this.length++;
    this.showTop();
  }

  private showTop(): void {
    if (this.$kind !== FACE_UP) return;
    this.shown = this.length === 0 ? null : this.faces[this.ring[(this.front + this.length - 1) & MASK] & CODE_MASK];
  }

  private sortHand(): void {
    const { ring, front, length } = this;
    for (let at = front + 1; at < front + length; at++) this.insertInOrder(ring[at & MASK], at);
  }

  /**
   * Puts a card among those that lie in order before the free place `end`. It passes over all of them and swaps by
   * arithmetic, since a loop that stopped at the right place would be mispredicted every time.
   */
  private insertInOrder(card: number, end: number): void {
    const { ring, front } = this;
    const code = card & CODE_MASK;
    let carried = card;
    for (let at = end; at > front; at--) {
      const before = ring[(at - 1) & MASK];
      const swap = (carried ^ before) & ((code - (before & CODE_MASK)) >> 31);
      ring[at & MASK] = carried ^ swap;
      carried = before ^ swap;
    }
    ring[front] = carried;
  }

  private appendAll(from: Pile): void {
    if (!CardPile.is(from)) throw notAPile(from);
    if (from === this) throw new RulesError(`gathered ${this.describe()} into itself, which would double its cards`);
    this.settle();
    from.settle();
    const { ring } = this;
    const { ring: source, front, length } = from;
    const back = this.front + this.length;
    const { tracksSeen } = this.host;
    if (!tracksSeen) for (let i = 0; i < length; i++) ring[(back + i) & MASK] = source[(front + i) & MASK];
    for (let i = 0; tracksSeen && i < length; i++) {
      const card = source[(front + i) & MASK];
      this.host.follower?.moved(from, 'front', this, false, card & CODE_MASK);
      ring[(back + i) & MASK] = followPile(card, from, this);
    }
    this.length += length;
    from.reset();
    // Cards that stay with one player leave nobody empty-handed.
    if (from.seat !== this.seat) this.host.somePileEmptied = true;
    this.tidy();
  }

  /** Shuffles the last `count` cards. Nobody can follow them. Fewer than two have no order, and draw no chance. */
  private shuffleBack(count: number, fromBottom: boolean): boolean {
    if (count < 2) return false;
    this.settle();
    const { ring } = this;
    const first = this.front + this.length - count;
    for (let i = 0; i < count; i++) SHUFFLED[i] = ring[(first + i) & MASK];
    const order = this.host.shuffle(SHUFFLED, count, fromBottom);
    const kept = this.host.tracksSeen ? CODE_MASK : ~0;
    for (let i = 0; i < count; i++) ring[(first + i) & MASK] = SHUFFLED[order[i]] & kept;
    this.host.follower?.shuffled(this, count);
    this.showTop();
    return true;
  }

  /** Makes an empty stock anew. False when that gives no card. */
  private restock(discards: CardPile, drawnBefore: number): boolean {
    if (this.$kind === HAND) throw this.lacksOrder('shuffled cards into');
    if (discards.length < 2) return false;
    const top = discards.removeTop();
    const cards = this.host.pileListener === null ? [] : discards.list();
    this.appendAll(discards);
    discards.append(top);
    this.shuffleBack(this.length, true);
    this.host.pileListener?.reshuffled(cards, drawnBefore);
    return true;
  }
}

const PILE_NAMES = 'size isEmpty top fromTop cards filter moveTop move moveRandom gather draw shuffle show'.split(' ');
refuseUnknownNames(CardPile, 'a pile', () => PILE_NAMES);
