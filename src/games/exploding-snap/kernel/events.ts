/** Turns what the kernel reports into the events of the strategy API. */
import type { EventListener } from '../../../engine/game.js';
import type { ExplodingEvent } from '../api.js';
import * as layout from './layout.js';
import type { TableSlot } from './slot.js';

const EVENT_BITS = {
  play: layout.PLAY_EVENT,
  draw: layout.DRAW_EVENT,
  refill: layout.REFILL_EVENT,
  reshuffle: layout.RESHUFFLE_EVENT,
  'turn-end': layout.TURN_END_EVENT,
};

/** What a player that observes is told. */
export const PLAYER_EVENTS: number =
  layout.PLAY_EVENT | layout.DRAW_EVENT | layout.REFILL_EVENT | layout.RESHUFFLE_EVENT;

export function eventsWantedBy({ eventTypes }: EventListener): number {
  if (eventTypes === null) return PLAYER_EVENTS | layout.TURN_END_EVENT;
  return Object.entries(EVENT_BITS).reduce((bits, [type, bit]) => (eventTypes.has(type) ? bits | bit : bits), 0);
}

/** `first` and `second` are the details that `assembly/turn.ts` gives with each type. */
export function createEvent(table: TableSlot, type: number, first: number, second: number): ExplodingEvent {
  const turn = table.words[layout.TURNS];
  const seat = table.words[layout.MOVER] + 1;
  switch (type) {
    case layout.PLAY_EVENT:
      return { type: 'play', turn, seat, card: first, leader: table.words[layout.LEADER] + 1, drawn: second !== 0 };
    case layout.DRAW_EVENT:
      return { type: 'draw', turn, seat, forced: second !== 0, cards: first };
    case layout.REFILL_EVENT:
      return { type: 'refill', turn, seat, cards: first };
    default:
      return { type: 'reshuffle', turn, cards: Object.freeze(table.stock()), drawnBefore: first };
  }
}
