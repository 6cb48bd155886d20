/** Turns the entries of the kernel's log into events, for the listener and the players that observe. */
import type { Kernel } from '../../../engine/game.js';
import type { Seating } from '../../../players/seating.js';
import { listSeats } from '../../../rules/state/seat-set.js';
import { findWantedEvents } from '../../compiled-kernel.js';
import type { SnapEvent } from '../api.js';
import type { SnapInstance } from './instance.js';
import {
  END,
  FLIP,
  HEADER_WORDS,
  OUT,
  OVERTURN,
  PAY,
  RACE,
  START,
  TAKE,
  TIED,
  TO_POOL,
  TURN_END,
  WRONG_CALL,
} from './layout.js';
import type { ExternalPlayers } from './players.js';

const EVENT_BITS = {
  flip: FLIP,
  overturn: OVERTURN,
  race: RACE,
  take: TAKE,
  'to-pool': TO_POOL,
  'wrong-call': WRONG_CALL,
  pay: PAY,
  out: OUT,
  'turn-end': TURN_END,
};

export class EventReporter {
  private listener: Kernel['listener'] = null;
  /** The last arguments of `setEvents`. */
  private wanted!: Parameters<SnapInstance['exports']['setEvents']>;
  private readonly playersObserve: boolean;
  private freezesEvents = false;
  /** The log, as words and as floats. */
  private readonly words: Int32Array;
  private readonly floats: Float64Array;
  private readonly seats: number;
  /** Where the entry that is being told holds a word for each seat; -1 unless that entry ends a turn. */
  private cardsAt = -1;

  constructor(
    private readonly instance: SnapInstance,
    private readonly players: ExternalPlayers,
    private readonly seating: Seating,
    private readonly turnMs: number,
    /** Whether a card that is turned leaves its player, as in Easy Snap. */
    private readonly flipsSpendCards: boolean,
  ) {
    this.playersObserve = seating.observed;
    this.seats = seating.seats.length;
    this.words = new Int32Array(instance.bytes.buffer, instance.exports.EVENT_LOG.value);
    this.floats = new Float64Array(instance.bytes.buffer, instance.exports.EVENT_LOG.value);
    this.chooseEvents();
  }

  /** Tells the kernel what to report. */
  subscribe(listener: Kernel['listener']): void {
    if (listener !== this.listener) {
      this.listener = listener;
      this.chooseEvents();
    }
    this.cardsAt = -1;
    this.instance.exports.setEvents(...this.wanted);
  }

  /** How many cards each seat holds. At the end of a turn the log says so, since the kernel may be further on. */
  cardsHeld(): number[] {
    const { words, cardsAt } = this;
    // A literal is made much faster than a list of any length.
    return cardsAt >= 0 && this.seats === 2 ? [words[cardsAt], words[cardsAt + 1]] : this.listCardsHeld();
  }

  /** Tells of the entries in the first `length` words of the log. */
  tellAll(length: number): void {
    const { words } = this;
    const entryWords = HEADER_WORDS + 2 * this.seats;
    for (let at = 0; at < length; at += entryWords) {
      const type = words[at];
      const turn = words[at + 1];
      if (type === FLIP) {
        this.tell({ type: 'flip', turn, seat: words[at + 2] + 1, rank: words[at + 3] });
      } else if (type === TURN_END) {
        this.cardsAt = at + HEADER_WORDS;
        this.listener?.turnEnded?.(turn);
        this.cardsAt = -1;
      } else if (type === OUT) {
        for (const seat of listSeats(words[at + 2])) this.tell({ type: 'out', turn, seat });
      } else {
        this.tell(this.readEvent(type, turn, at));
      }
    }
  }

  private listCardsHeld(): number[] {
    const { words, cardsAt } = this;
    const cards = new Array<number>(this.seats);
    for (let seat = 0; seat < cards.length; seat++) {
      cards[seat] = cardsAt < 0 ? this.instance.countCards(seat, START, END) : words[cardsAt + seat];
    }
    return cards;
  }

  private chooseEvents(): void {
    const { listener, playersObserve, seating } = this;
    const events = findWantedEvents(EVENT_BITS, listener, seating);
    const wantsEveryEnd = (events & TURN_END) !== 0 && (this.flipsSpendCards || !listener?.onlyCountsCards);
    const tellsQuietTurns = wantsEveryEnd || (events & (FLIP | OVERTURN)) !== 0;
    this.wanted = [events, listener !== null, tellsQuietTurns, playersObserve];
    this.freezesEvents = seating.mustFreezeEvents(listener !== null);
  }

  private readEvent(type: number, turn: number, at: number): SnapEvent {
    const { words } = this;
    const first = words[at + 2];
    const second = words[at + 3];
    const seat = first + 1;
    switch (type) {
      case OVERTURN:
        return { type: 'overturn', turn, seat, shuffled: second !== 0 };
      case RACE:
        return this.readRace(turn, first, second, words[at + 4], (at + HEADER_WORDS) >> 1);
      case TAKE: {
        const lowerSeats = (1 << first) - 1;
        const piles = this.protect(listSeats(second & lowerSeats, listSeats(second & ~lowerSeats)));
        const [pool, shuffled] = [words[at + 4] !== 0, words[at + 6] !== 0];
        return { type: 'take', turn, seat, piles, pool, cards: words[at + 5], shuffled };
      }
      case TO_POOL:
        return { type: 'to-pool', turn, piles: this.protect(listSeats(first)) };
      case WRONG_CALL:
        return { type: 'wrong-call', turn, seat };
      default:
        return { type: 'pay', turn, seat, to: second + 1 };
    }
  }

  private readRace(turn: number, rank: number, racers: number, outcome: number, timesAt: number): SnapEvent {
    const calls: (number | null)[] = [];
    for (let seat = 0; seat < this.seats; seat++) {
      const ms = this.floats[timesAt + seat];
      calls.push((racers >> seat) & 1 && ms <= this.turnMs ? ms : null);
    }
    const result = outcome >= 0 ? 'won' : outcome === TIED ? 'tie' : 'no-call';
    return { type: 'race', turn, rank, calls: this.protect(calls), result, winner: outcome >= 0 ? outcome + 1 : null };
  }

  private protect<Shared extends object>(value: Shared): Shared {
    return this.freezesEvents ? Object.freeze(value) : value;
  }

  private tell(event: SnapEvent): void {
    this.protect(event);
    this.listener?.event?.(event);
    if (this.playersObserve) this.players.tell(event);
  }
}
