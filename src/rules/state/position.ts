/** The whole board between two turns, written down and read back: as words, which is cheap, or as JSON. */
import { quote } from '../../base/text.js';
import type { PileKind } from '../definition.js';
import { RulesError } from '../errors.js';
import type { Json, Position } from '../record.js';
import type { Board, Counter } from './board.js';
import type { CardPile } from './pile.js';
import { listSeats } from './seat-set.js';
import { CODE_MASK } from './seen.js';
import { KitPlayer } from './table.js';

/** No position takes more words than this. */
export const MAX_WORDS = 2048;

/** A player is read as their seat, and null as 0. */
export function readCounter({ owner, name, holdsPlayer }: Counter): number {
  const value = owner[name];
  if (holdsPlayer && (value === null || value instanceof KitPlayer)) return value?.seat ?? 0;
  if (!holdsPlayer && typeof value === 'number' && (value | 0) === value) return value;
  const shown = typeof value === 'object' && value !== null ? 'an object' : quote(value);
  const wanted = holdsPlayer ? 'a player or null' : 'a whole number of 32 bits';
  throw new RulesError(`put ${shown} in the counter "${name}", which holds ${wanted}`, null);
}

function writeCounter(board: Board, { owner, name, holdsPlayer }: Counter, value: number): void {
  owner[name] = holdsPlayer ? (value === 0 ? null : board.seats[value - 1]) : value;
}

/**
 * Writes the mover, the set of seats that are in and the counters, then each pile as its size and its cards, and returns
 * how many words that took. Who has seen a card is no part of a position, and is left out unless `bits` covers it.
 */
export function encode(board: Board, words: Int32Array, bits: number = CODE_MASK): number {
  const { counters, piles } = board;
  let length = 0;
  words[length++] = board.table.mover.seat;
  words[length++] = board.seatsIn;
  for (let i = 0; i < counters.length; i++) words[length++] = readCounter(counters[i]);
  for (let i = 0; i < piles.length; i++) {
    words[length++] = piles[i].size;
    length = piles[i].write(words, length, bits);
  }
  return length;
}

/** Where the cards stand among the words of an encoded position. */
export function findCards({ counters }: Board, words: Int32Array): number[] {
  const places: number[] = [];
  for (let size = 2 + counters.length; size < words.length; size += words[size] + 1) {
    for (let i = 1; i <= words[size]; i++) places.push(size + i);
  }
  return places;
}

export function decode(board: Board, words: Int32Array): void {
  const { counters, piles } = board;
  board.placePlayers(words[0], words[1]);
  let read = 2;
  for (let i = 0; i < counters.length; i++) writeCounter(board, counters[i], words[read++]);
  for (let i = 0; i < piles.length; i++) {
    piles[i].fill(words, read + 1, words[read]);
    read += words[read] + 1;
  }
}

const WORDS = new Int32Array(MAX_WORDS);

/** Text that is the same for two boards exactly when their positions are. */
export function positionKey(board: Board): string {
  return WORDS.subarray(0, encode(board, WORDS)).join();
}

/** As `positionKey`, for what one seat sees of the position. */
export function seatKey({ table, seatsIn, counters, piles }: Board, seat: number): string {
  const listCards = (pile: CardPile): string => `[${WORDS.subarray(0, pile.write(WORDS, 0, CODE_MASK))}]`;
  const seen = piles.map((pile) => (pile.isSeenBy(seat) ? listCards(pile) : pile.size));
  return `${table.mover.seat} ${seatsIn} ${counters.map(readCounter)} ${seen}`;
}

/** A pile and the names of its cards. `seat` is its owner, or 0. A face-up pile has its top last, a face-down one first. */
export interface PileContents {
  readonly pile: string;
  readonly kind: PileKind;
  readonly seat: number;
  readonly cards: readonly string[];
}

/** Every pile as it is now, even within a turn. */
export function listPiles({ piles }: Board): PileContents[] {
  return piles.map((pile) => ({
    pile: pile.name,
    kind: pile.kind,
    seat: pile.seat,
    cards: pile.list().map(({ name }) => name),
  }));
}

/** The players' piles named `hand` are listed as `hands`. */
function fieldOf({ name, seat }: CardPile | Counter): string {
  return name === 'hand' && seat > 0 ? 'hands' : name;
}

/** The seats that a position takes to be out unless it lists them: in the Snap family, those without cards. */
function usuallyOut({ definition, seats }: Board): number {
  return definition.family === 'snap' ? seats.reduce((set, { bit, cardCount }) => (cardCount ? set : set | bit), 0) : 0;
}

export function writePosition(board: Board): Position {
  const position: Record<string, Json> = {};
  const put = (part: CardPile | Counter, value: Json): void => {
    const key = fieldOf(part);
    if (part.seat > 1) (position[key] as Json[]).push(value);
    else position[key] = part.seat === 0 ? value : [value];
  };
  for (const pile of board.piles) {
    const names = pile.list().map(({ name }) => name);
    put(pile, board.definition.cards.separator === '' ? names.join('') : names);
  }
  // The last turn need not leave anybody to move.
  position.to_move = board.definition.simultaneous ? null : (board.table.mover?.seat ?? null);
  for (const counter of board.counters) put(counter, readCounter(counter) || (counter.holdsPlayer ? null : 0));
  const out = ~board.seatsIn & board.everybody;
  if (out !== usuallyOut(board)) position.out = listSeats(out);
  return position;
}

/** The inverse of `writePosition`. It checks nothing, so the position must be one that play has reached. */
export function readPosition(board: Board, position: Position): void {
  const get = (part: CardPile | Counter): Json =>
    part.seat === 0 ? position[fieldOf(part)] : (position[fieldOf(part)] as Json[])[part.seat - 1];
  for (const pile of board.piles) {
    const codes = Array.from(get(pile) as Iterable<string>, (name) => board.actions.indexOf(name));
    pile.fill(codes, 0, codes.length);
  }
  for (const counter of board.counters) writeCounter(board, counter, Number(get(counter)));
  const out = (position.out as number[] | undefined)?.reduce((set, seat) => set | (1 << (seat - 1)), 0);
  const seatsIn = ~(out ?? usuallyOut(board)) & board.everybody;
  board.placePlayers((position.to_move as number | null) ?? listSeats(seatsIn)[0], seatsIn);
}
