/** Where the cards of a Snap-family game lie, and the ways in which they move. */
import { LIMITS } from '../../base/limits.js';
import { type Random, shuffleTop } from '../../random/random.js';
import type { Deal } from '../../rules/game.js';
import { packSize, type SnapRules } from './rules.js';

/** Cards move in blocks of this many, so a move may write this far past its end. */
const BLOCK = 16;
/** How far a holding drifts, as cards leave its front and join its back, before it is moved home. */
const DRIFT = LIMITS.cards + 256;
const REGION = DRIFT + LIMITS.cards + 2 * BLOCK;
const [POOL, NEW_PACK, PACK_IN_USE, FIRST_SEAT] = [0, REGION, 2 * REGION, 3 * REGION];

/**
 * One seat's cards: the face-up pile from `start` to `next` in the order laid, then the face-down pile up to `end`.
 * Turning a card is `next++`, and turning the face-up pile over is `next = start`.
 */
export class Holding {
  start = 0;
  next = 0;
  end = 0;
  /** The rank on show, 0 for none, and its mark. */
  top = 0;
  mark = 0;
  /** The next seat that is still in. */
  left: Holding = this;
  /** This seat as a member of a set of seats. */
  readonly bit: number;
  readonly home: number;

  constructor(readonly seat: number) {
    this.bit = 1 << seat;
    this.home = FIRST_SEAT + seat * REGION;
  }

  get size(): number {
    return this.end - this.start;
  }

  /**
   * A rank's mark is one bit of a word, so that a whole table is compared at once. Ranks 32 apart share a mark:
   * different marks prove that there is no match, and equal ones only call for a closer look.
   */
  show(rank: number): void {
    this.top = rank;
    this.mark = 1 << rank;
  }

  showNothing(): void {
    this.top = this.mark = 0;
  }
}

export class Layout {
  /** The pool from index 0, in the order laid; then two packs; then a region for each seat. Ranks count from 1. */
  readonly cards: Uint16Array;
  readonly holdings: readonly Holding[];
  /** The first `livingCount` entries are the seats that are in, in seat order. */
  readonly living: Holding[];
  livingCount = 0;
  livingSeats = 0;
  poolSize = 0;
  poolTop = 0;
  poolMark = 0;
  turn = 0;
  /** The seats that turned a card in this turn. */
  turners = 0;
  matchRank = 0;
  /** Set when a holding loses its last card, so that the seats are not searched after every look. */
  someoneEmptied = false;
  /** How many shuffles and lots this game has drawn from `chance`. */
  chanceEvents = 0;
  private readonly blocks: DataView;
  private readonly packInUse: Uint16Array;
  private readonly packSize: number;
  /** The cards dealt to each seat, and how many seats get one more. */
  private readonly smallShare: number;
  private readonly largeShares: number;

  constructor(
    players: number,
    rules: SnapRules,
    public chance: Random,
  ) {
    this.cards = new Uint16Array(FIRST_SEAT + players * REGION);
    this.blocks = new DataView(this.cards.buffer);
    this.packInUse = this.cards.subarray(PACK_IN_USE, FIRST_SEAT);
    this.holdings = Array.from({ length: players }, (_, seat) => new Holding(seat));
    this.living = [...this.holdings];
    this.packSize = packSize(rules) | 0;
    this.smallShare = (this.packSize / players) | 0;
    this.largeShares = this.packSize % players;
    for (let i = 0; i < this.packSize; i++) this.cards[NEW_PACK + i] = (i % rules.ranks) + 1;
  }

  /** Shuffles the pack and cuts it into shares, which is as good as dealing round, and leaves early seats one more. */
  dealShuffled(random: Random): void {
    const { holdings, packSize } = this;
    this.copy(NEW_PACK, PACK_IN_USE, packSize);
    shuffleTop(random, this.packInUse, packSize, packSize);
    for (let seat = 0, dealt = 0; seat < holdings.length; seat++) {
      const holding = holdings[seat];
      const share = this.smallShare + (seat < this.largeShares ? 1 : 0);
      this.copy(PACK_IN_USE + dealt, holding.home, share);
      holding.end = holding.home + share;
      dealt += share;
    }
    this.startGame();
  }

  dealGiven(deal: Deal): void {
    for (const holding of this.holdings) {
      this.cards.set(deal[holding.seat], holding.home);
      holding.end = holding.home + deal[holding.seat].length;
    }
    this.startGame();
  }

  /** Writes every card's place into `words` from `from` on, and returns where that ends. */
  encode(words: Int32Array, from: number): number {
    const { cards, holdings, poolSize } = this;
    let length = from;
    for (const { start, next, end } of holdings) {
      words[length++] = next - start;
      words[length++] = end - start;
      for (let at = start; at < end; at++) words[length++] = cards[at];
    }
    for (let at = 0; at < poolSize; at++) words[length++] = cards[POOL + at];
    return length;
  }

  /** The inverse of `encode`. `words` must end where the position does. */
  decode(words: Int32Array, from: number): void {
    const { cards } = this;
    let read = from;
    for (const holding of this.holdings) {
      holding.start = holding.home;
      holding.next = holding.home + words[read++];
      holding.end = holding.home + words[read++];
      for (let at = holding.start; at < holding.end; at++) cards[at] = words[read++];
      if (holding.next > holding.start) holding.show(cards[holding.next - 1]);
      else holding.showNothing();
    }
    this.poolSize = this.poolTop = this.poolMark = 0;
    for (; read < words.length; read++) {
      cards[POOL + this.poolSize++] = words[read];
      this.showOnPool(words[read]);
    }
    this.countLiving();
  }

  ranks(from: number, to: number): number[] {
    return Array.from(this.cards.subarray(from, to));
  }

  /** Turns the top face-down card face up. */
  flip(holding: Holding): number {
    const rank = this.cards[holding.next++];
    holding.show(rank);
    return rank;
  }

  /** Plays the top card of a holding that has no face-up pile onto the pool. */
  flipToPool(holding: Holding): number {
    const rank = this.cards[holding.start++];
    holding.next = holding.start;
    this.cards[POOL + this.poolSize++] = rank;
    this.showOnPool(rank);
    if (holding.start === holding.end) this.someoneEmptied = true;
    return rank;
  }

  showOnPool(rank: number): void {
    this.poolTop = rank;
    this.poolMark = 1 << rank;
  }

  /** Must come before cards go under a face-down pile. It leaves room for a whole pack. */
  makeRoom(holding: Holding): void {
    if (holding.end <= holding.home + DRIFT) return;
    const shift = holding.start - holding.home;
    this.cards.copyWithin(holding.home, holding.start, holding.end);
    holding.start -= shift;
    holding.next -= shift;
    holding.end -= shift;
  }

  movePileUnder(from: Holding, to: Holding): void {
    const end = to.end;
    to.end = end + from.next - from.start;
    this.liftPile(from, end);
  }

  movePileToPool(from: Holding): void {
    const end = POOL + this.poolSize;
    this.poolSize += from.next - from.start;
    this.showOnPool(from.top);
    this.liftPile(from, end);
  }

  movePoolUnder(to: Holding): void {
    this.copy(POOL, to.end, this.poolSize);
    to.end += this.poolSize;
    this.poolSize = this.poolTop = this.poolMark = 0;
  }

  /** Moves the top face-down card of `from` under the face-down pile of `to`. */
  pay(from: Holding, to: Holding): void {
    const { cards } = this;
    this.makeRoom(to);
    cards[to.end++] = cards[from.next];
    for (let at = from.next; at > from.start; at--) cards[at] = cards[at - 1];
    from.start++;
    from.next++;
    if (from.start === from.end) this.someoneEmptied = true;
  }

  /** The seats that have `rank` on top of their face-up pile. */
  seatsShowing(rank: number): number {
    const { living, livingCount } = this;
    let seats = 0;
    for (let i = 0; i < livingCount; i++) seats |= living[i].bit & -+(living[i].top === rank);
    return seats;
  }

  /** Works out who is in, and who is to each seat's left. */
  countLiving(): void {
    const { holdings, living } = this;
    let count = 0;
    this.livingSeats = 0;
    for (const holding of holdings) {
      if (holding.start === holding.end) continue;
      living[count++] = holding;
      this.livingSeats |= holding.bit;
    }
    this.livingCount = count;
    this.someoneEmptied = false;
    for (let seat = holdings.length - 1, left = living[0]; seat >= 0; seat--) {
      const holding = holdings[seat];
      holding.left = left;
      if (holding.start !== holding.end) left = holding;
    }
  }

  private startGame(): void {
    for (const holding of this.holdings) {
      holding.start = holding.next = holding.home;
      holding.showNothing();
    }
    this.poolSize = this.poolTop = this.poolMark = this.turn = this.turners = this.matchRank = this.chanceEvents = 0;
    this.countLiving();
  }

  private liftPile(from: Holding, to: number): void {
    this.copy(from.start, to, from.next - from.start);
    from.start = from.next;
    from.showNothing();
    if (from.start === from.end) this.someoneEmptied = true;
  }

  /**
   * Copies whole blocks, four cards to a 64-bit word, so that the usual pile takes one pass and no branch on its size.
   * The words only travel as floats: no rank is large enough to make one a NaN, which could be altered on the way.
   */
  private copy(from: number, to: number, count: number): void {
    const { blocks } = this;
    const end = (from + count) << 1;
    let source = from << 1;
    let target = to << 1;
    do {
      blocks.setFloat64(target, blocks.getFloat64(source, true), true);
      blocks.setFloat64((target + 8) | 0, blocks.getFloat64((source + 8) | 0, true), true);
      blocks.setFloat64((target + 16) | 0, blocks.getFloat64((source + 16) | 0, true), true);
      blocks.setFloat64((target + 24) | 0, blocks.getFloat64((source + 24) | 0, true), true);
      source += 2 * BLOCK;
      target += 2 * BLOCK;
    } while (source < end);
  }
}
