/** The events of any game. A player gets only what its seat saw. */

import { listOf, plural } from '../../base/text.js';
import type { Definition, PileKind } from '../definition.js';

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
  /** A move that is not a card is said aloud. `target` is a seat that was chosen. Only its own seat hears a `sealed` one. */
  | {
      readonly type: 'say';
      readonly seat: number;
      readonly move: string;
      readonly target?: number;
      readonly sealed?: true;
    }
  /** `cards` is null for a seat that is not among those that they are shown `to`. */
  | {
      readonly type: 'show';
      readonly from: PilePlace;
      readonly to: readonly number[];
      readonly count: number;
      readonly cards: readonly number[] | null;
    }
  | { readonly type: 'chance'; readonly probability: number; readonly happened: boolean }
  /** `seat` is its owner, or 0. A counter that holds a player has their seat, or 0. */
  | { readonly type: 'counter'; readonly name: string; readonly seat: number; readonly value: number }
  /** All cards have been dealt anew, and everybody is in. */
  | { readonly type: 'redeal' }
  | {
      readonly type: 'race';
      readonly rank: number;
      readonly calls: readonly (number | null)[];
      readonly result: 'won' | 'tie' | 'no-call';
      readonly winner: number | null;
    }
  | { readonly type: 'wrong-call' | 'blind-call'; readonly seat: number }
  | { readonly type: 'out' | 'back'; readonly seat: number }
);

const describePlace = ({ pile, seat }: PilePlace): string => (seat === 0 ? `the ${pile}` : `seat ${seat}'s ${pile}`);
const describeSeat = (seat: number): string => (seat === 0 ? 'the table' : `seat ${seat}`);

/** An event in plain words. */
export function narrateTableEvent(event: TableEvent, { cards, each, shared }: Definition): string {
  const { kinds } = cards;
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
      return `seat ${event.seat} chooses ${event.target ? `seat ${event.target}` : event.move}${event.sealed ? ', sealed' : ''}`;
    case 'show': {
      const shown = event.cards?.map((code) => kinds[code].name).join(' ') ?? plural(event.count, 'card');
      return `${shown} in ${describePlace(event.from)} is shown to ${listOf(event.to.map(describeSeat))}`;
    }
    case 'chance':
      return `a chance of ${Number(event.probability.toPrecision(3))} ${event.happened ? 'comes off' : 'fails'}`;
    case 'counter': {
      const { name, seat, value } = event;
      const holdsPlayer = (seat === 0 ? shared : each)?.[name] === 'player';
      const shown = holdsPlayer ? (value === 0 ? 'nobody' : `seat ${value}`) : value;
      return `${seat === 0 ? '' : `seat ${seat}'s `}${name} = ${shown}`;
    }
    case 'redeal':
      return 'the cards are dealt again';
    case 'back':
      return `seat ${event.seat} is back in`;
    case 'race':
      return `a race: ${event.winner === null ? 'nobody' : `seat ${event.winner}`} wins`;
    case 'wrong-call':
      return `seat ${event.seat} calls wrongly`;
    case 'blind-call':
      return `seat ${event.seat} calls blind`;
    case 'out':
      return `seat ${event.seat} is out`;
  }
}
