/**
 * Beggar-my-neighbour. Two players lay cards on one pile in turn. A Jack, Queen, King or Ace puts the other in debt
 * for 1 to 4 cards; one laid while paying turns the debt round. When a debt is paid, its creditor takes the pile and
 * leads. Whoever has no card left to lay loses. Nobody has a choice, so the deal decides everything.
 */
import { LIMITS } from '../../base/limits.js';
import { CycleFinder, type Repeatable } from '../../rules/engine/cycle.js';
import type { Deal, Ending, Engine, Position, Setup, Watcher } from '../../rules/game.js';
import type { Seating } from '../../rules/seating.js';
import { formatCards } from './notation.js';

export type BeggarEvent = { readonly turn: number; readonly seat: number } & (
  | { readonly type: 'lay'; readonly card: string }
  | { readonly type: 'trick'; readonly cards: number }
);

export const ENDINGS: readonly Ending[] = [
  { outcome: 'win', reason: 'out-of-cards' },
  { outcome: 'endless', reason: 'cycle' },
  { outcome: 'capped', reason: 'max-turns' },
];
const [WIN, CYCLE, CAPPED] = [0, 1, 2];

/** Four each of the cards that impose 1 to 4, and 36 plain ones. */
const PACK = Uint8Array.from({ length: 52 }, (_, i) => (i < 16 ? (i % 4) + 1 : 0));
/** Most games are over by now, so only later tricks pay for the search for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 1024;
const RING = 2 * LIMITS.cards;
const RING_MASK = RING - 1;

/** A queue of cards in a ring. */
class Hand {
  readonly ring = new Uint8Array(RING);
  front = 0;
  size = 0;
  other: Hand = this;

  constructor(readonly seat: number) {}

  cards(): number[] {
    return Array.from({ length: this.size }, (_, i) => this.ring[(this.front + i) & RING_MASK]);
  }
}

export class BeggarEngine implements Engine, Repeatable {
  deal: Deal | null = null;
  watcher: Watcher | null = null;
  turns = 0;
  winner = 0;
  /** Tricks. */
  count = 0;
  readonly surprises = 0;
  private readonly hands = [new Hand(1), new Hand(2)];
  private mover = this.hands[0];
  private readonly pile = new Uint8Array(LIMITS.cards);
  private pileSize = 0;
  /** The cards that the mover still owes. */
  private debt = 0;
  private onlooker: Watcher | null = null;
  private readonly maxTurns: number;
  private readonly cycles = new CycleFinder(this, LIMITS.cards + 4);

  constructor(
    setup: Setup,
    private readonly seating: Seating,
  ) {
    this.maxTurns = setup.maxTurns | 0;
    const [first, second] = this.hands;
    first.other = second;
    second.other = first;
  }

  play(): number {
    this.start();
    while (this.turns < this.maxTurns) {
      if (!this.playTurn()) return WIN;
      if (this.turns > TURNS_BEFORE_CYCLE_SEARCH && this.pileSize === 0 && this.cycles.visit()) return CYCLE;
    }
    const { turns, count } = this;
    this.onlooker = null;
    const ending = this.cycles.isOnCycle(this.maxTurns) ? CYCLE : CAPPED;
    this.turns = turns;
    this.count = count;
    this.winner = 0;
    return ending;
  }

  playTurn(): boolean {
    const hand = this.mover;
    const card = hand.ring[hand.front];
    hand.front = (hand.front + 1) & RING_MASK;
    hand.size--;
    this.pile[this.pileSize++] = card;
    this.turns++;
    if (this.onlooker !== null)
      this.tell({ type: 'lay', turn: this.turns, seat: hand.seat, card: formatCards([card]) });
    if (card !== 0 || this.debt === 0) {
      this.debt = card;
      this.mover = hand.other;
    } else if (--this.debt === 0) {
      this.takeTrick(hand.other);
      if (hand.size === 0) this.winner = hand.other.seat;
    }
    if (this.mover.size === 0) {
      this.winner = this.mover.other.seat;
      this.takeTrick(this.mover.other);
    }
    this.onlooker?.turnEnded(this.turns);
    return this.winner === 0;
  }

  playSureTurn(): boolean {
    return this.playTurn();
  }

  position(): Position {
    return {
      hands: this.hands.map((hand) => formatCards(hand.cards())),
      pile: formatCards(Array.from(this.pile.subarray(0, this.pileSize))),
      to_move: this.mover.seat,
      debt: this.debt,
    };
  }

  cardsHeld(): number[] {
    return this.hands.map((hand) => hand.size);
  }

  /** The mover's hand size and next four cards. */
  signature(): number {
    const { ring, front, size } = this.mover;
    let signature = size;
    for (let i = 0; i < 4 && i < size; i++) signature = signature * 5 + ring[(front + i) & RING_MASK];
    return signature;
  }

  encode(words: Int32Array): number {
    let length = 0;
    words[length++] = this.mover.seat;
    words[length++] = this.debt;
    for (const { ring, front, size } of this.hands) {
      words[length++] = size;
      for (let i = 0; i < size; i++) words[length++] = ring[(front + i) & RING_MASK];
    }
    for (let i = 0; i < this.pileSize; i++) words[length++] = this.pile[i];
    return length;
  }

  private start(): void {
    const { deal, pile } = this;
    if (deal === null) {
      pile.set(PACK);
      this.seating.dealStream.shuffle(pile, 0, PACK.length);
    }
    for (const hand of this.hands) {
      const size = deal === null ? PACK.length >> 1 : deal[hand.seat - 1].length;
      for (let i = 0; i < size; i++)
        hand.ring[i] = deal === null ? pile[2 * i + hand.seat - 1] : deal[hand.seat - 1][i];
      hand.front = 0;
      hand.size = size;
    }
    this.mover = this.hands[0];
    this.turns = this.count = this.winner = this.pileSize = this.debt = 0;
    this.cycles.reset();
    this.onlooker = this.watcher;
    this.onlooker?.dealt(this.hands.map((hand) => hand.cards()));
  }

  private takeTrick(taker: Hand): void {
    const { pile, pileSize } = this;
    const { ring } = taker;
    const back = taker.front + taker.size;
    for (let i = 0; i < pileSize; i++) ring[(back + i) & RING_MASK] = pile[i];
    taker.size += pileSize;
    this.pileSize = this.debt = 0;
    this.mover = taker;
    this.count++;
    if (this.onlooker !== null) this.tell({ type: 'trick', turn: this.turns, seat: taker.seat, cards: pileSize });
  }

  private tell(event: BeggarEvent): void {
    this.onlooker?.event(event);
  }
}
