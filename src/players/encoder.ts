/** What a seat knows, as a fixed number of bytes for a learner. docs/learning.md lists the parts. */

import type { Parts } from '../rules/definition.js';
import type { GameEvent } from '../rules/record.js';
import type { ChoiceView } from './choice-api.js';

/** A stretch of an observation. Every entry of it lies between 0 and `high`. */
export interface ObservationPart {
  readonly name: string;
  readonly start: number;
  readonly size: number;
  readonly high: number;
}

/** One encoder serves one seat. It reads only the view and the events that it is given, so it holds no hidden card. */
export interface Encoder<View = ChoiceView, Event = GameEvent> {
  /** Together these name the layout. What an entry means never changes within a version. */
  readonly family: 'snap' | 'exploding-snap' | 'choices';
  readonly version: number;
  readonly size: number;
  readonly layout: readonly ObservationPart[];
  /** The names of the moves by number. The last is no move: it is the one action of a seat that has no choice. */
  readonly actions: readonly string[];
  /** Whether it keeps a history. If so, call `reset` and `observe` from the player's own methods of those names. */
  readonly readsEvents: boolean;
  reset(view: View): void;
  observe(event: Event, view: View): void;
  /** Writes the observation into `row`, which has `size` bytes, or into a new array. */
  encode(view: View, row?: Uint8Array): Uint8Array;
}

/** Whether it asks `view.seen`. */
export function readsSeen({ family, version }: Pick<Encoder, 'family' | 'version'>): boolean {
  return family === 'choices' && version > 1;
}

/** Puts parts one after another. */
export function layOut(parts: readonly Omit<ObservationPart, 'start'>[]): Pick<Encoder, 'layout' | 'size'> {
  const layout: ObservationPart[] = [];
  let start = 0;
  for (const { name, size, high } of parts) {
    layout.push({ name, start, size, high });
    start += size;
  }
  return { layout, size: start };
}

/** Writes 1 for each legal action into `row`, which has a byte for each of an encoder's `actions`. */
export function encodeMask(view: Pick<ChoiceView, 'moveCount' | 'move'>, row: Uint8Array): Uint8Array {
  const { moveCount } = view;
  row.fill(0);
  for (let i = 0; i < moveCount; i++) row[view.move(i)] = 1;
  if (moveCount === 0) row[row.length - 1] = 1;
  return row;
}

/** What fixes the layout for a rules file. Any view of the game will do. */
export type ChoiceShape = Pick<ChoiceView, 'players' | 'actions' | 'cardKinds' | 'each' | 'shared'>;

const BYTE = 255;

/** Some entries about one owner: a seat, or 0 for the table. They are written from `at`, over zeros. */
interface Field {
  readonly name: string;
  readonly size: number;
  readonly high: number;
  /** Whether a seat sees this of its own pile alone. */
  readonly isPrivate?: boolean;
  write(view: ChoiceView, owner: number, row: Uint8Array, at: number): void;
}

const stepsLeft = ({ seat, players }: ChoiceView, to: number): number => (to - seat + players) % players;

function createNumberField(name: string, high: number, read: (view: ChoiceView, owner: number) => number): Field {
  const write: Field['write'] = (view, owner, row, at) => {
    row[at] = Math.max(0, Math.min(read(view, owner), high));
  };
  return { name, size: 1, high, write };
}

function createSeatField(name: string, players: number, read: (view: ChoiceView, owner: number) => number): Field {
  const write: Field['write'] = (view, owner, row, at) => {
    const seat = read(view, owner);
    if (seat !== 0) row[at + stepsLeft(view, seat)] = 1;
  };
  return { name, size: players, high: 1, write };
}

function listFields(parts: Parts, prefix: 'each' | 'shared', { players, cardKinds }: ChoiceShape): Field[] {
  return Object.entries(parts).flatMap(([part, kind]): Field[] => {
    const name = `${prefix}.${part}`;
    const counter = (view: ChoiceView, owner: number): number => view.counter(part, owner);
    if (kind === 'player') return [createSeatField(name, players, counter)];
    if (kind === 'number') {
      const negative = createNumberField(`${name}.negative`, BYTE, (view, owner) => -counter(view, owner));
      return [createNumberField(name, BYTE, counter), negative];
    }
    const size = createNumberField(`${name}.size`, BYTE, (view, owner) => view.size(part, owner));
    const count: Field['write'] = (view, owner, row, at) => {
      for (const card of view.cards(part, owner) ?? []) if (row[at + card] < BYTE) row[at + card]++;
    };
    const markTop: Field['write'] = (view, owner, row, at) => {
      const top = view.cards(part, owner)?.at(-1);
      if (top !== undefined) row[at + top] = 1;
    };
    const cards = { name: `${name}.cards`, size: cardKinds, high: BYTE, write: count };
    if (kind === 'face-up') return [size, cards, { name: `${name}.top`, size: cardKinds, high: 1, write: markTop }];
    return kind === 'hand' && prefix === 'each' ? [size, { ...cards, isPrivate: true }] : [size];
  });
}

/** The cards that the viewer knows to be in each hidden pile, and on top of a face-down one. */
function listSeenFields(parts: Parts, prefix: 'each' | 'shared', { cardKinds: size }: ChoiceShape): Field[] {
  return Object.entries(parts).flatMap(([part, kind]): Field[] => {
    const counter =
      (most: number): Field['write'] =>
      (view, owner, row, at) => {
        for (const card of view.seen(part, owner).slice(0, most))
          if (card !== null && row[at + card] < BYTE) row[at + card]++;
      };
    const seen = { name: `${prefix}.${part}.seen`, size, high: BYTE, write: counter(Infinity) };
    const top = { name: `${prefix}.${part}.seen_top`, size, high: 1, write: counter(1) };
    return kind === 'hand' ? [seen] : kind === 'face-down' ? [seen, top] : [];
  });
}

/**
 * The present position of any rules file with choices, and in version 2 the hidden cards that the viewer has seen. Seats
 * are listed from the viewer's own, going left.
 */
export function createChoiceEncoder(shape: ChoiceShape, version = 1): Encoder {
  const { players } = shape;
  const mover = createSeatField('mover', players, (view) => view.mover);
  const isIn = createNumberField('is_in', 1, (view, owner) => Number(view.isIn(owner)));
  const list = (prefix: 'each' | 'shared'): Field[] => [
    ...listFields(shape[prefix], prefix, shape),
    ...(version > 1 ? listSeenFields(shape[prefix], prefix, shape) : []),
  ];
  const [shared, each] = [
    [mover, ...list('shared')],
    [isIn, ...list('each')],
  ];
  const owners = ({ isPrivate }: Field): number => (isPrivate ? 1 : players);
  const { layout, size } = layOut([
    ...shared,
    ...each.map((field) => ({ ...field, size: field.size * owners(field) })),
  ]);
  return {
    ...{ family: 'choices', version, size, layout, readsEvents: false },
    actions: Object.freeze([...shape.actions, 'no-choice']),
    reset() {},
    observe() {},
    encode(view, row = new Uint8Array(size)) {
      let at = 0;
      row.fill(0);
      for (const field of shared) {
        field.write(view, 0, row, at);
        at += field.size;
      }
      for (const field of each) {
        for (let left = 0; left < owners(field); left++, at += field.size) {
          field.write(view, ((view.seat - 1 + left) % players) + 1, row, at);
        }
      }
      return row;
    },
  };
}
