/** A belief tracker: what one seat can work out about the other hands from its view and the public events. */

import { StrategyViolation, seatIndex } from '../../../players/seating.js';
import { Random } from '../../../random/random.js';
import { lowest, withoutLowest } from '../../bits.js';
import type { ExplodingEvent, ExplodingView } from '../api.js';
import { type Card, canFollow, DERVISH, isFace, RANKS } from '../cards.js';
import type { ExplodingRules } from '../rules.js';
import { Dealer, type HiddenDeal } from './dealer.js';
import { type Account, dervishesIn, HiddenCards } from './hidden-cards.js';

/** The two numbers are hints about how the others choose, from 0 to 1. They change chances, and rule nothing out. */
export interface BeliefOptions {
  /** `false` learns nothing from forced draws and only counts cards, to show what reading them is worth. */
  readonly readDraws?: boolean;
  /** Scales the odds that a hand holds a legal card other than the one it played. 1, the default, assumes nothing. */
  readonly passedOver?: number;
  /** Scales the odds that a hand holds a Dervish when it did not win with one on a face card. The default is 1. */
  readonly passedWin?: number;
}

const EVERY_CARD: readonly Card[] = Array.from({ length: DERVISH + 1 }, (_, card) => card);
const ALONE = EVERY_CARD.map((card) => Uint8Array.of(card));
const FOLLOWERS: Partial<Record<ExplodingRules['faceMatch'], Uint8Array[]>> = {};
const OUT_OF_STEP = 'has Beliefs that missed something; call their reset() and observe() from its own, every time';

/** By top card, the cards that may follow it. */
function followersUnder(faceMatch: ExplodingRules['faceMatch']): Uint8Array[] {
  FOLLOWERS[faceMatch] ??= EVERY_CARD.map((top) =>
    Uint8Array.from(EVERY_CARD.filter((card) => canFollow(card, top, faceMatch))),
  );
  return FOLLOWERS[faceMatch];
}

function checkedHint(name: string, value = 1): number {
  if (value >= 0 && value <= 1) return value;
  throw new StrategyViolation(`gave Beliefs ${name}=${String(value)}, but a hint is a number from 0 to 1`);
}

function listOf(lists: Uint8Array[], card: Card): Uint8Array {
  const list = lists[card];
  if (list === undefined)
    throw new StrategyViolation(`asked Beliefs about card ${String(card)}, but cards are 0 to ${DERVISH}`);
  return list;
}

/** Refuses a rules file. `tool` reasons by the built-in rules, any of which the file may have changed. */
export function requireBuiltInGame({ isVariant }: { readonly isVariant?: boolean }, tool: string): void {
  if (!isVariant) return;
  throw new StrategyViolation(
    `uses ${tool}, which knows only the built-in Exploding Snap and cannot follow a rules file; play the built-in game, or declare family: 'choices' and use view.sample()`,
  );
}

/** Call `reset` and `observe` from the player's own methods of those names. Seats count from 1. */
export class Beliefs {
  readonly #hidden = new HiddenCards();
  readonly #dealer = new Dealer();
  /** Only for finding out whether an account has any deal at all, which does not depend on the numbers drawn. */
  readonly #scratch = Random.of(0);
  readonly #readDraws: boolean;
  readonly #passedOver: number;
  readonly #passedWin: number;
  #view: ExplodingView | null = null;
  #followers: Uint8Array[] = [];
  #top: Card = 0;
  #ownDervishes = 0;
  #drawnBeforeReshuffle = 0;
  #lastTurn = 0;
  #lastDrawTurn = 0;
  /** A seat that must play the card it has just drawn, if that is legal; 0 for none. */
  #mustPlayDrawn = 0;
  #accountsChecked = false;
  #prepared: Account | null = null;

  constructor({ readDraws = true, passedOver, passedWin }: BeliefOptions = {}) {
    this.#readDraws = readDraws;
    this.#passedOver = checkedHint('passedOver', passedOver);
    this.#passedWin = checkedHint('passedWin', passedWin);
  }

  /** The view of the seat whose beliefs these are. */
  get view(): ExplodingView {
    if (this.#view === null) throw new StrategyViolation(OUT_OF_STEP);
    return this.#view;
  }

  reset(view: ExplodingView): void {
    requireBuiltInGame(view, 'Beliefs');
    const hidden = this.#hidden;
    this.#view = view;
    this.#followers = followersUnder(view.rules.faceMatch);
    this.#top = view.top;
    this.#ownDervishes = this.#drawnBeforeReshuffle = this.#lastTurn = this.#lastDrawTurn = this.#mustPlayDrawn = 0;
    this.#changed();
    hidden.reset(view.pack);
    hidden.show(view.top);
    this.#drew(view.seat, 0);
    for (let seat = 1; seat <= view.players; seat++) if (seat !== view.seat) hidden.draw(seat, view.handSize(seat));
  }

  /** Takes each event as it happens: the seat's own new cards are read from the live view. */
  observe(event: ExplodingEvent): void {
    if (event.turn < this.#lastTurn || event.turn > this.#lastTurn + 1) throw new StrategyViolation(OUT_OF_STEP);
    this.#lastTurn = event.turn;
    this.#noticeUnplayedDraw(event.turn);
    this.#changed();
    switch (event.type) {
      case 'play':
        this.#played(event.seat, event.card, event.drawn);
        break;
      case 'draw':
        this.#drewInsteadOfPlaying(event.seat, event.cards, event.turn);
        break;
      case 'refill':
        this.#drew(event.seat, event.cards - this.#drawnBeforeReshuffle);
        this.#drawnBeforeReshuffle = 0;
        break;
      case 'reshuffle':
        this.#drew(((event.turn - 1) % this.view.players) + 1, event.drawnBefore);
        this.#drawnBeforeReshuffle = event.drawnBefore;
        this.#hidden.restock(event.cards);
    }
    if (this.#hidden.accounts.length === 0) throw new StrategyViolation(OUT_OF_STEP);
  }

  /** The cards in the other hands and the stock, in order of their codes. */
  unseen(): Card[] {
    const cards: Card[] = [];
    this.#accounts();
    this.#hidden.list(cards);
    return cards;
  }

  /** For each card in a seat's hand, from the longest held, the cards that it may be. */
  candidates(seat: number): Card[][] {
    if (this.#isOwn(seat)) return this.view.hand().map((card) => [card]);
    const places: Set<Card>[] = [];
    for (const account of this.#accounts()) {
      let place = 0;
      for (const [at, { seat: holder, generation, weights }] of this.#hidden.batches.entries()) {
        if (holder !== seat) continue;
        const anyDervish = dervishesIn(account, generation) > 0;
        const cards = EVERY_CARD.filter((card) => weights[card] > 0 && (card !== DERVISH || anyDervish));
        for (let left = account.counts[at]; left > 0; left--, place++) {
          places[place] = new Set([...(places[place] ?? []), ...cards]);
        }
      }
    }
    return places.map((cards) => [...cards].sort((a, b) => a - b));
  }

  /** False only when the seat cannot hold the card. */
  mayHold(seat: number, card: Card): boolean {
    return this.chanceToHold(seat, card) > 0;
  }

  /** A quick estimate that takes the seat's cards as independent. It is 0 only when the seat cannot hold the card. */
  chanceToHold(seat: number, card: Card): number {
    return this.#chanceOfAny(seat, listOf(ALONE, card));
  }

  /** The same estimate, that the seat now holds a card which may follow `top`. */
  chanceToFollow(seat: number, top: Card): number {
    if (this.#view === null) throw new StrategyViolation(OUT_OF_STEP);
    return this.#chanceOfAny(seat, listOf(this.#followers, top));
  }

  /** Deals the unseen cards in a way that fits all that this seat has seen. `World.sample` makes a game of it. */
  deal(random: Random): HiddenDeal {
    const accounts = this.#accounts();
    const account = accounts[accounts.length > 1 ? random.below(accounts.length) : 0];
    if (!this.#dealFrom(account, random)) throw new StrategyViolation(OUT_OF_STEP);
    return this.#dealer;
  }

  #changed(): void {
    this.#accountsChecked = false;
    this.#prepared = null;
  }

  #isOwn(seat: number): boolean {
    return seatIndex(seat, this.view.players) + 1 === this.view.seat;
  }

  #played(seat: number, card: Card, drawn: boolean): void {
    const hidden = this.#hidden;
    const top = this.#top;
    this.#top = card;
    if (seat === this.view.seat) {
      if (card === DERVISH) this.#ownDervishes--;
    } else if (drawn) {
      hidden.playNewest(card);
      this.#couldNotFollow(seat, top);
    } else {
      hidden.play(seat, card);
      if (top !== DERVISH) hidden.discount(seat, this.#followers[top], this.#passedOver);
      if (isFace(top) && this.view.rules.dervishWins) hidden.discount(seat, ALONE[DERVISH], this.#passedWin);
    }
  }

  /** Where a player may draw by choice, the table learns that a draw was forced only if the turn goes on after it. */
  #drewInsteadOfPlaying(seat: number, cards: number, turn: number): void {
    const { mustPlay, afterDraw } = this.view.rules;
    if (mustPlay || turn === this.#lastDrawTurn) this.#couldNotFollow(seat, this.#top);
    if (mustPlay && afterDraw === 'play') this.#mustPlayDrawn = seat;
    this.#lastDrawTurn = turn;
    this.#drew(seat, cards);
  }

  /** No event says that a drawn card was not played: that shows when the next turn begins. */
  #noticeUnplayedDraw(turn: number): void {
    if (this.#mustPlayDrawn === 0) return;
    if (turn > this.#lastDrawTurn) this.#couldNotFollow(this.#mustPlayDrawn, this.#top);
    this.#mustPlayDrawn = 0;
    this.#changed();
  }

  #couldNotFollow(seat: number, top: Card): void {
    if (this.#readDraws) this.#hidden.ruleOut(seat, this.#followers[top]);
  }

  #drew(seat: number, count: number): void {
    const { view } = this;
    const hidden = this.#hidden;
    if (seat !== view.seat) {
      hidden.draw(seat, count);
      return;
    }
    for (let suit = 0; suit < 4; suit++) {
      for (let rest = view.suitBits(suit) & hidden.suits[suit]; rest !== 0; rest = withoutLowest(rest)) {
        hidden.show(suit * RANKS + lowest(rest));
      }
    }
    for (; this.#ownDervishes < view.dervishes; this.#ownDervishes++) hidden.show(DERVISH);
  }

  /** The accounts that are still possible. */
  #accounts(): Account[] {
    const hidden = this.#hidden;
    const { turn, top, moveCount } = this.view;
    // Every turn has an event, so a mover has heard of the turn before, or of its own refill.
    if (top !== this.#top || (moveCount > 0 && turn > this.#lastTurn + 1)) throw new StrategyViolation(OUT_OF_STEP);
    if (turn > this.#lastDrawTurn) this.#noticeUnplayedDraw(turn);
    if (hidden.accounts.length > 1 && !this.#accountsChecked) {
      hidden.accounts = hidden.accounts.filter((account) => this.#dealFrom(account, this.#scratch));
      this.#accountsChecked = true;
    }
    if (hidden.accounts.length === 0) throw new StrategyViolation(OUT_OF_STEP);
    return hidden.accounts;
  }

  #dealFrom(account: Account, random: Random): boolean {
    if (account !== this.#prepared) this.#dealer.prepare(this.#hidden, account);
    this.#prepared = account;
    return this.#dealer.deal(random);
  }

  #chanceOfAny(seat: number, cards: Uint8Array): number {
    if (this.#isOwn(seat)) return Number(this.view.hand().some((card) => cards.includes(card)));
    const accounts = this.#accounts();
    let sum = 0;
    for (const account of accounts) sum += this.#hidden.chanceOfAny(account, seat, cards);
    return sum / accounts.length;
  }
}
