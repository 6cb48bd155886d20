/** The events of any game. Each holds only what everybody at the table saw. */
import { listOf, plural } from '../../base/text.js';
import type { CardFace } from '../cards.js';
import type { PileKind } from '../definition.js';
import type { Step } from '../record.js';
import type { CardPile } from './pile.js';
import { listSeats } from './seat-set.js';
import type { State, StateListener } from './state.js';

/** A pile. `seat` is its owner, or 0 for a shared one. */
export interface PilePlace {
  readonly pile: string;
  readonly kind: PileKind;
  readonly seat: number;
}

/** Cards are given by their codes, and are null unless they came from or went to a face-up pile. */
export type TableEvent = { readonly turn: number } & (
  | {
      readonly type: 'move';
      readonly from: PilePlace;
      readonly to: PilePlace;
      readonly card: number | null;
      /** Null when the card went to the usual end of its new pile. */
      readonly end: 'top' | 'bottom' | null;
    }
  /** A pile that is shuffled where it lies is gathered from itself. `cards` are in their order before any shuffle. */
  | {
      readonly type: 'gather';
      readonly from: readonly PilePlace[];
      readonly to: PilePlace;
      readonly count: number;
      readonly cards: readonly number[] | null;
      readonly shuffled: boolean;
    }
  /** `forced`: the seat had just been offered a choice with no move in it. */
  | { readonly type: 'draw'; readonly seat: number; readonly forced: boolean; readonly cards: number }
  /** A draw into an empty pile, before any choice in the turn. */
  | { readonly type: 'refill'; readonly seat: number; readonly cards: number }
  | { readonly type: 'reshuffle'; readonly cards: readonly number[]; readonly drawnBefore: number }
  /** A move that is not a card is said aloud. */
  | { readonly type: 'say'; readonly seat: number; readonly move: string }
  | {
      readonly type: 'race';
      readonly rank: number;
      readonly calls: readonly (number | null)[];
      readonly result: 'won' | 'tie' | 'no-call';
      readonly winner: number | null;
    }
  | { readonly type: 'wrong-call'; readonly seat: number }
  | { readonly type: 'out'; readonly seat: number }
);

export interface EventSink {
  /** If not, the commonest events are not even built. */
  readonly wantsEvents: boolean;
  tell(event: TableEvent): void;
  record(step: Step): void;
  recordChoice?(seat: number, action: number, count: number): void;
}

const locate = ({ name, kind, seat }: CardPile): PilePlace => Object.freeze({ pile: name, kind, seat });
const listCodes = (cards: readonly CardFace[]): readonly number[] => Object.freeze(cards.map(({ code }) => code));

/** Turns what happens to a state into events, and into the steps of a certificate. */
export class EventWriter implements StateListener {
  private hadNoMove = false;

  constructor(
    private readonly state: State,
    private readonly sink: EventSink,
  ) {}

  get wantsEvents(): boolean {
    return this.sink.wantsEvents;
  }

  moved(from: CardPile, to: CardPile, { code }: CardFace, end: 'top' | 'bottom' | undefined): void {
    if (!this.sink.wantsEvents) return;
    const card = from.isSeenBy(0) || to.isSeenBy(0) ? code : null;
    this.tell({ type: 'move', turn: this.state.turn, from: locate(from), to: locate(to), card, end: end ?? null });
  }

  gathered(from: readonly CardPile[], to: CardPile, cards: readonly CardFace[], shuffled: boolean): void {
    if (!this.sink.wantsEvents) return;
    const wereSeen = from.every((pile) => pile.isSeenBy(0)) || (to.isSeenBy(0) && !shuffled);
    this.tell({
      type: 'gather',
      turn: this.state.turn,
      from: Object.freeze(from.map(locate)),
      to: locate(to),
      count: cards.length,
      cards: wereSeen ? listCodes(cards) : null,
      shuffled,
    });
  }

  drew({ seat }: CardPile, cards: number, wasEmpty: boolean): void {
    const { turn, chooser } = this.state;
    if (wasEmpty && chooser === 0) this.tell({ type: 'refill', turn, seat, cards });
    else this.tell({ type: 'draw', turn, seat, forced: seat !== 0 && chooser === seat && this.hadNoMove, cards });
  }

  reshuffled(cards: readonly CardFace[], drawnBefore: number): void {
    this.tell({ type: 'reshuffle', turn: this.state.turn, cards: listCodes(cards), drawnBefore });
  }

  shuffled(pile: CardPile, count: number): void {
    const cards = pile.list().slice(-count);
    this.record({ turn: this.state.turn, shuffle: cards.map(({ name }) => name) });
  }

  raced(rank: number, seat: number, tied: boolean): void {
    const { turn } = this.state;
    const calls = Object.freeze(this.state.listCalls());
    const winner = seat || null;
    this.record({ turn, race: calls, winner });
    this.tell({ type: 'race', turn, rank, calls, result: winner ? 'won' : tied ? 'tie' : 'no-call', winner });
  }

  calledWrongly(seat: number): void {
    this.record({ turn: this.state.turn, wrong: seat });
    this.tell({ type: 'wrong-call', turn: this.state.turn, seat });
  }

  chose(seat: number, action: number, wasAsked: boolean, count: number): void {
    const { turn, actions, kinds } = this.state;
    this.hadNoMove = action < 0;
    this.sink.recordChoice?.(seat, action, count);
    if (wasAsked) this.record({ turn, move: actions[action] });
    if (action >= kinds.length) this.tell({ type: 'say', turn, seat, move: actions[action] });
  }

  dropped(seats: number): void {
    for (const seat of listSeats(seats)) this.tell({ type: 'out', turn: this.state.turn, seat });
  }

  private tell(event: TableEvent): void {
    this.state.isOutside = true;
    this.sink.tell(event);
    this.state.isOutside = false;
  }

  private record(step: Step): void {
    this.state.isOutside = true;
    this.sink.record(step);
    this.state.isOutside = false;
  }
}

const describePlace = ({ pile, seat }: PilePlace): string => (seat === 0 ? `the ${pile}` : `seat ${seat}'s ${pile}`);
const describeSeat = (seat: number): string => (seat === 0 ? 'the table' : `seat ${seat}`);

/** An event in plain words. */
export function narrateTableEvent(event: TableEvent, kinds: readonly CardFace[]): string {
  switch (event.type) {
    case 'move': {
      const card = event.card === null ? 'a card' : kinds[event.card].name;
      const end = event.end === null ? '' : `the ${event.end} of `;
      return `${card} goes from ${describePlace(event.from)} to ${end}${describePlace(event.to)}`;
    }
    case 'gather': {
      const [from, to] = [listOf(event.from.map(describePlace)), describePlace(event.to)];
      if (from === to) return `${to} is shuffled`;
      return `${to} gets ${plural(event.count, 'card')} from ${from}${event.shuffled ? ', shuffled' : ''}`;
    }
    case 'draw':
    case 'refill':
      return `${describeSeat(event.seat)} draws ${plural(event.cards, 'card')}`;
    case 'reshuffle':
      return `the pile is shuffled into a stock of ${plural(event.cards.length, 'card')}`;
    case 'say':
      return `seat ${event.seat} chooses ${event.move}`;
    case 'race':
      return `a race: ${event.winner === null ? 'nobody' : `seat ${event.winner}`} wins`;
    case 'wrong-call':
      return `seat ${event.seat} calls wrongly`;
    case 'out':
      return `seat ${event.seat} is out`;
  }
}
