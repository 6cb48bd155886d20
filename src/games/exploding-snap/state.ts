/**
 * Exploding Snap, by Josh Cohen (2005). Each player holds a hidden hand and follows the top of the pile by suit or
 * rank, or draws. Whoever plays, sees everybody else play without drawing, and plays again, wins; so does a Dervish
 * on a face card. A seat sees its own hand, the pile, the size of the stock and of every hand, and who leads.
 *
 * This is the one implementation of those rules: whole games, searches and learning environments all step it.
 */
import { Random, shuffleTop } from '../../random/random.js';
import type { Deal } from '../../rules/game.js';
import { DRAW, type ExplodingEvent, type Move } from './api.js';
import { type Card, canFollow, DERVISH, isFace, PACK_SIZE, restartsRound } from './cards.js';
import { Hands, LIST_ROOM, tableOfCards } from './hands.js';
import type { ExplodingRules } from './rules.js';

export const NOBODY = -1;
const NO_CARD = -1;

export const FULL_PACK: readonly Card[] = Object.freeze(
  Array.from({ length: PACK_SIZE }, (_, i) => Math.min(i, DERVISH)),
);

// Local copies: the optimiser folds a module's own constants, but reloads imported ones at each use.
const DERVISH_CARD = DERVISH;
const DRAW_MOVE = DRAW;
const NONE = NOBODY;
const CARDS = PACK_SIZE;
/** The pack is copied eight cards at a time. No card's code is large enough to make one of these floats a NaN. */
const PACK_WORD_COUNT = Math.ceil(PACK_SIZE / 8);
const PACK_WORDS = new Float64Array(PACK_WORD_COUNT);
new Uint8Array(PACK_WORDS.buffer).set(FULL_PACK);
const IS_FACE = tableOfCards((card) => Number(isFace(card)));
const RESTARTS = tableOfCards((card) => Number(restartsRound(card)));

const followsTables: Record<string, Uint8Array> = {};

/** 1 at `(top << 7) | card` when the card may follow that top card. */
function followsTable(faceMatch: ExplodingRules['faceMatch']): Uint8Array {
  followsTables[faceMatch] ??= new Uint8Array(DRAW << 7).map((_, at) =>
    Number(canFollow(at & 127, at >> 7, faceMatch)),
  );
  return followsTables[faceMatch];
}

export interface Listener {
  tell(event: ExplodingEvent): void;
  /** The stock was just shuffled. */
  shuffled(): void;
}

/** A game in progress. Seats count from 0. A turn is `beginTurn()`, then `step()` with one of `moves`. */
export class ExplodingState {
  readonly hands: Hands;
  /** The last card is on top. */
  readonly stock = new Uint8Array(new ArrayBuffer(PACK_WORDS.byteLength), 0, PACK_SIZE);
  readonly pile = new Uint8Array(PACK_SIZE);
  stockSize = 0;
  pileSize = 0;
  top: Card = 0;
  mover = 0;
  leader = NONE;
  winner = NONE;
  wonByDervish = false;
  turns = 0;
  /** The mover's legal moves, between `beginTurn` and `step`. With no legal card, the one move is `DRAW`. */
  readonly moves = new Uint8Array(LIST_ROOM);
  moveCount = 0;
  /** While set, the stock's order is still open and each draw picks from it: only cards that get drawn are shuffled. */
  stockRandom: Random | null = null;
  /** Shuffles the pile when the stock runs out. */
  chance = new Random();
  shuffles = 0;
  listener: Listener | null = null;
  private legalCards = 0;
  private readonly follows: Uint8Array;
  private readonly stockWords = new Float64Array(this.stock.buffer);

  constructor(
    readonly players: number,
    readonly rules: ExplodingRules,
  ) {
    this.hands = new Hands(players, rules.faceMatch);
    this.follows = followsTable(rules.faceMatch);
  }

  dealShuffled(random: Random): void {
    const { stockWords, stock, hands, players } = this;
    for (let i = 0; i < PACK_WORD_COUNT; i++) stockWords[i] = PACK_WORDS[i];
    const { handSize } = this.rules;
    let left = CARDS;
    shuffleTop(random, stock, left, players * handSize);
    for (let seat = 0; seat < players; seat++) {
      hands.empty(seat);
      for (const end = (left - handSize) | 0; left > end; ) {
        left = (left - 1) | 0;
        hands.add(seat, stock[left]);
      }
    }
    this.stockSize = left;
    this.stockRandom = random;
    this.startPile();
  }

  /** `deal` is the hands, then the stock from the top. */
  dealGiven(deal: Deal): void {
    for (let seat = 0; seat < this.players; seat++) {
      this.hands.empty(seat);
      for (const card of deal[seat]) this.hands.add(seat, card);
    }
    const stock = deal[this.players];
    for (let i = 0; i < stock.length; i++) this.stock[stock.length - 1 - i] = stock[i];
    this.stockSize = stock.length;
    this.stockRandom = null;
    this.startPile();
  }

  /** Fixes the order of the stock now. The cards come as they would have come anyway. */
  settleStock(): void {
    this.stockRandom?.shuffle(this.stock, 0, this.stockSize);
    this.stockRandom = null;
  }

  /** Takes over the position of a state at the same table, but not its random streams or its listener. */
  copyFrom(other: ExplodingState): void {
    this.hands.words.set(other.hands.words);
    this.stock.set(other.stock);
    this.pile.set(other.pile);
    for (let i = 0; i < other.moveCount; i++) this.moves[i] = other.moves[i];
    this.stockSize = other.stockSize;
    this.pileSize = other.pileSize;
    this.top = other.top;
    this.mover = other.mover;
    this.leader = other.leader;
    this.winner = other.winner;
    this.wonByDervish = other.wonByDervish;
    this.turns = other.turns;
    this.moveCount = other.moveCount;
    this.legalCards = other.legalCards;
  }

  /** Refills an empty hand and lists the legal moves. */
  beginTurn(): void {
    this.turns = (this.turns + 1) | 0;
    if (this.hands.isEmpty(this.mover)) this.refill();
    this.listMoves();
  }

  listMoves(): void {
    let count = this.hands.listLegal(this.mover, this.top, this.moves);
    this.legalCards = count;
    if (count === 0 || !this.rules.mustPlay) this.moves[count++] = DRAW_MOVE;
    this.moveCount = count;
  }

  /** Whether the mover has two different moves. Only Dervishes repeat, and they are listed together. */
  hasChoice(): boolean {
    return this.moveCount > 1 && this.moves[0] !== this.moves[this.moveCount - 1];
  }

  isLegal(move: unknown): move is Move {
    if (typeof move !== 'number' || (move & 127) !== move || this.moveCount === 0) return false;
    if (move >= DRAW_MOVE) return move === this.moves[this.moveCount - 1];
    return this.follows[(this.top << 7) | move] === 1 && this.hands.holds(this.mover, move);
  }

  /** Whether the mover wins by playing `move`. */
  wins(move: Move): boolean {
    if (move === DRAW_MOVE) return false;
    return this.explodes(move) || (this.leader === this.mover && (this.rules.resetCardWins || RESTARTS[move] === 0));
  }

  /** Completes the turn with a legal move. */
  step(move: Move): void {
    this.moveCount = 0;
    if (move === DRAW_MOVE) this.drawInsteadOfPlaying();
    else this.play(move, false);
    const left = this.mover + 1;
    this.mover = left & ((left - this.players) >> 31);
  }

  private startPile(): void {
    this.pile[0] = this.top = this.takeFromStock();
    this.pileSize = 1;
    this.mover = this.turns = this.moveCount = 0;
    this.leader = this.winner = NONE;
  }

  private explodes(card: Card): boolean {
    return card === DERVISH_CARD && IS_FACE[this.top] === 1 && this.rules.dervishWins;
  }

  private play(card: Card, drawn: boolean): void {
    const { mover, leader } = this;
    if (this.wins(card)) {
      this.winner = mover;
      this.wonByDervish = this.explodes(card);
    } else {
      // The mover takes the lead if nobody has it or the card restarts the round: as a mask, to spare a branch.
      const takesLead = (leader >> 31) | -RESTARTS[card];
      this.leader = (mover & takesLead) | (leader & ~takesLead);
    }
    this.hands.remove(mover, card);
    this.pile[this.pileSize++] = this.top = card;
    this.listener?.tell({ type: 'play', turn: this.turns, seat: mover + 1, card, leader: this.leader + 1, drawn });
  }

  private drawInsteadOfPlaying(): void {
    this.leader = NONE;
    const card = this.drawOne();
    if (this.rules.afterDraw !== 'pass' && this.legalCards === 0) this.playDrawnCard(card);
  }

  private playDrawnCard(first: Card): void {
    for (let card = first; card !== NO_CARD; card = this.drawOne()) {
      if (this.follows[(this.top << 7) | card] === 1) {
        this.play(card, true);
        return;
      }
      if (this.rules.afterDraw === 'play') return;
    }
  }

  private drawOne(): Card {
    const card = this.drawCard(0);
    const cards = card === NO_CARD ? 0 : 1;
    this.listener?.tell({
      type: 'draw',
      turn: this.turns,
      seat: this.mover + 1,
      forced: this.legalCards === 0 && this.rules.mustPlay,
      cards,
    });
    return card;
  }

  private refill(): void {
    let cards = 0;
    while (cards < this.rules.handSize && this.drawCard(cards) !== NO_CARD) cards++;
    if (this.rules.refillBreaksRound) this.leader = NONE;
    this.listener?.tell({ type: 'refill', turn: this.turns, seat: this.mover + 1, cards });
  }

  private drawCard(drawnBefore: number): Card {
    if (this.stockSize === 0 && !this.reshuffle(drawnBefore)) return NO_CARD;
    const card = this.takeFromStock();
    this.hands.add(this.mover, card);
    return card;
  }

  private takeFromStock(): Card {
    const { stock, stockRandom } = this;
    const last = --this.stockSize;
    const at = stockRandom === null ? last : stockRandom.below(last + 1);
    const card = stock[at];
    stock[at] = stock[last];
    return card;
  }

  /** Makes the pile, less its top card, the stock. False when that leaves no card. */
  private reshuffle(drawnBefore: number): boolean {
    const { stock, pile, listener } = this;
    const size = this.pileSize - 1;
    if (size === 0) return false;
    const cards = listener === null ? null : Object.freeze(Array.from(pile.subarray(0, size)));
    for (let i = 0; i < size; i++) stock[i] = pile[i];
    pile[0] = this.top;
    this.pileSize = 1;
    this.stockSize = size;
    this.stockRandom = null;
    if (size > 1) {
      this.chance.shuffle(stock, 0, size);
      this.shuffles++;
      listener?.shuffled();
    }
    if (cards !== null) listener?.tell({ type: 'reshuffle', turn: this.turns, cards, drawnBefore });
    return true;
  }
}
