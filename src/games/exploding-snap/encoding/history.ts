/**
 * Observation version 2: version 1, and what the public history shows of the other hands.
 *
 * A forced draw shows that no card then in the hand has the top card's suit or rank, or is a Dervish. Cards drawn later
 * are unknown again. So what is known of a suit is one number: how many of the longest-held cards are not of it.
 */
import { StrategyViolation } from '../../../players/seating.js';
import type { ExplodingEvent, ExplodingView } from '../api.js';
import { CARD_NAMES, type Card, DERVISH, isFace, PACK_SIZE, RANKS, rankOf, suitOf, WARLOCK } from '../cards.js';
import { PositionEncoder } from './position.js';

/** The parts with entries for each other seat, and how many. */
const SEAT_PARTS = { not_suit: 4, not_rank: RANKS, not_dervish: 1, passed_win: 1, played_on: 4 };
const NOT_SUIT = 0;
const NOT_RANK = NOT_SUIT + SEAT_PARTS.not_suit;
const NOT_DERVISH = NOT_RANK + SEAT_PARTS.not_rank;
const PASSED_WIN = NOT_DERVISH + 1;
const PLAYED_ON = PASSED_WIN + 1;
const PER_SEAT = PLAYED_ON + SEAT_PARTS.played_on;
const CODES = CARD_NAMES.length;

function listParts(others: number): { name: string; size: number; high: number }[] {
  const bySeat = Object.entries(SEAT_PARTS).map(([name, size]) => ({ name, size: size * others, high: PACK_SIZE }));
  return [...bySeat, { name: 'reshuffled', size: CODES, high: 4 }];
}

/** By the other seat and its entry, the place in the history, which lists one part for all seats before the next. */
function listPlaces(others: number): Uint16Array {
  const places = new Uint16Array(others * PER_SEAT);
  let [entry, place] = [0, 0];
  for (const size of Object.values(SEAT_PARTS)) {
    for (let other = 0; other < others; other++) {
      for (let i = 0; i < size; i++) places[other * PER_SEAT + entry + i] = place++;
    }
    entry += size;
  }
  return places;
}

const PLACES: Uint16Array[] = [];

export class HistoryEncoder extends PositionEncoder {
  override readonly version: number = 2;
  override readonly readsEvents: boolean = true;
  /** The end of the observation, kept up to date. */
  readonly #history: Uint8Array;
  readonly #places: Uint16Array;
  /** The other seats, as bits, whose hands something is known of. */
  #known = 0;
  #top: Card = 0;

  constructor(players: number) {
    const others = players - 1;
    super(players, listParts(others));
    PLACES[others] ??= listPlaces(others);
    this.#places = PLACES[others];
    this.#history = new Uint8Array(others * PER_SEAT + CODES);
  }

  override reset(view: ExplodingView): void {
    if (view.isVariant) {
      throw new StrategyViolation(
        'uses observation version 2, which reads hands by the built-in rules, and a rules file may have changed them; use version 1',
      );
    }
    this.#history.fill(0);
    this.#known = 0;
    this.#top = view.top;
  }

  override observe(event: ExplodingEvent, view: ExplodingView): void {
    const top = this.#top;
    if (event.type === 'play') this.#top = event.card;
    if (event.type === 'reshuffle') {
      this.#noteReshuffle(event.cards);
      return;
    }
    const { seat, players } = view;
    if (event.seat === seat) return;
    const other = event.seat - seat - 1 + (event.seat < seat ? players : 0);
    if (event.type === 'play' && !event.drawn) {
      this.#notePlay(other, event.card, top, view.handSize(event.seat), view);
    } else if (event.type === 'draw' && event.forced) {
      this.#noteForcedDraw(other, top, view.handSize(event.seat) - event.cards, view);
    } else if (event.type === 'refill') {
      for (let i = 0; i < PER_SEAT; i++) this.#history[this.#places[other * PER_SEAT + i]] = 0;
    }
  }

  override encode(view: ExplodingView, row: Uint8Array = new Uint8Array(this.size)): Uint8Array {
    super.encode(view, row).set(this.#history, this.size - this.#history.length);
    return row;
  }

  #noteReshuffle(cards: readonly Card[]): void {
    const counts = this.#history.subarray(-CODES).fill(0);
    for (const card of cards) counts[card]++;
  }

  /** `held` is the size of the hand that could not follow. */
  #noteForcedDraw(other: number, top: Card, held: number, view: ExplodingView): void {
    const history = this.#history;
    const places = this.#places;
    const first = other * PER_SEAT;
    this.#known |= 1 << other;
    history[places[first + NOT_DERVISH]] = held;
    if (top === DERVISH) return;
    const rank = rankOf(top);
    history[places[first + NOT_SUIT + suitOf(top)]] = held;
    if (rank < WARLOCK || view.rules.faceMatch === 'rank') history[places[first + NOT_RANK + rank - 1]] = held;
  }

  /** `held` is the size of the hand after the play. */
  #notePlay(other: number, card: Card, top: Card, held: number, view: ExplodingView): void {
    const history = this.#history;
    const places = this.#places;
    const first = other * PER_SEAT;
    if ((this.#known >> other) & 1) {
      // So many of the longest-held cards cannot be the one played. Any longer run of them may have lost a card.
      const kept =
        card === DERVISH
          ? history[places[first + NOT_DERVISH]]
          : Math.max(
              history[places[first + NOT_SUIT + suitOf(card)]],
              history[places[first + NOT_RANK + rankOf(card) - 1]],
            );
      for (let i = first; i < first + PLAYED_ON; i++) {
        const count = history[places[i]];
        if (count > kept) history[places[i]] = count - 1;
      }
    }
    if (top === DERVISH) return;
    const playedOn = places[first + PLAYED_ON + suitOf(top)];
    if (history[playedOn] < PACK_SIZE) history[playedOn]++;
    if (card !== DERVISH && isFace(top) && view.rules.dervishWins) {
      history[places[first + PASSED_WIN]] = held;
      this.#known |= 1 << other;
    }
  }
}
