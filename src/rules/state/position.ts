/** The whole state between two turns, written down and read back: as words, which is cheap, or as JSON. */
import { quote } from '../../base/text.js';
import { RulesError } from '../errors.js';
import type { Json, Position } from '../record.js';
import type { CardPile } from './pile.js';
import { listSeats } from './seat-set.js';
import type { Counter, State } from './state.js';
import { KitPlayer } from './table.js';

/** No position takes more words than this. */
export const MAX_WORDS = 2048;

/** The words that come before the piles: the mover, the set of seats that are in, and the counters. */
export function countHeaderWords(state: State): number {
  return 2 + state.counters.length;
}

/** A player is read as their seat, and null as 0. */
export function readCounter({ owner, name, holdsPlayer }: Counter): number {
  const value = owner[name];
  if (holdsPlayer && (value === null || value instanceof KitPlayer)) return value?.seat ?? 0;
  if (!holdsPlayer && typeof value === 'number' && (value | 0) === value) return value;
  const shown = typeof value === 'object' && value !== null ? 'an object' : quote(value);
  const wanted = holdsPlayer ? 'a player or null' : 'a whole number of 32 bits';
  throw new RulesError(`put ${shown} in the counter "${name}", which holds ${wanted}`, null);
}

function writeCounter(state: State, { owner, name, holdsPlayer }: Counter, value: number): void {
  owner[name] = holdsPlayer ? (value === 0 ? null : state.seats[value - 1]) : value;
}

/**
 * Writes the header, then each pile as its size and its cards' codes, and returns how many words that took.
 * With `seenBy`, the cards that this seat cannot see are left out.
 */
export function encode(state: State, words: Int32Array, seenBy?: number): number {
  const { counters, piles } = state;
  let length = 0;
  words[length++] = state.table.mover.seat;
  words[length++] = state.seatsIn;
  for (let i = 0; i < counters.length; i++) words[length++] = readCounter(counters[i]);
  for (let i = 0; i < piles.length; i++) {
    const pile = piles[i];
    words[length++] = pile.size;
    if (seenBy === undefined || pile.isSeenBy(seenBy)) length = pile.writeCodes(words, length);
  }
  return length;
}

export function decode(state: State, words: Int32Array): void {
  const { counters, piles } = state;
  state.resume(words[0], words[1]);
  let read = 2;
  for (let i = 0; i < counters.length; i++) writeCounter(state, counters[i], words[read++]);
  for (let i = 0; i < piles.length; i++) {
    piles[i].fill(words, read + 1, words[read]);
    read += words[read] + 1;
  }
}

const WORDS = new Int32Array(MAX_WORDS);

/** As `encode`, into an array of its own. */
export function snapshot(state: State, seenBy?: number): Int32Array {
  return WORDS.slice(0, encode(state, WORDS, seenBy));
}

/** A cheap function of the position, which saves most comparisons of whole ones. */
export function hashSizes({ piles, table }: State): number {
  let hash = table.mover.seat;
  for (let i = 0; i < piles.length; i++) hash = (Math.imul(hash, 67) + piles[i].size) | 0;
  return hash;
}

/** The players' piles named `hand` are listed as `hands`. */
function keyFor({ name, seat }: CardPile | Counter): string {
  return name === 'hand' && seat > 0 ? 'hands' : name;
}

/** The seats that a position takes to be out unless it lists them: in the Snap family, those without cards. */
function usuallyOut({ rules, seats }: State): number {
  return rules.family === 'snap' ? seats.reduce((set, { bit, cardCount }) => (cardCount ? set : set | bit), 0) : 0;
}

export function writePosition(state: State): Position {
  const position: Record<string, Json> = {};
  const put = (part: CardPile | Counter, value: Json): void => {
    const key = keyFor(part);
    if (part.seat > 1) (position[key] as Json[]).push(value);
    else position[key] = part.seat === 0 ? value : [value];
  };
  for (const pile of state.piles) {
    const names = pile.list().map(({ name }) => name);
    put(pile, state.rules.cards.separator === '' ? names.join('') : names);
  }
  // The last turn need not leave anybody to move.
  position.to_move = state.rules.simultaneous ? null : (state.table.mover?.seat ?? null);
  for (const counter of state.counters) put(counter, readCounter(counter) || (counter.holdsPlayer ? null : 0));
  const out = ~state.seatsIn & ((1 << state.seats.length) - 1);
  if (out !== usuallyOut(state)) position.out = listSeats(out);
  return position;
}

/** The inverse of `writePosition`. It checks nothing, so the position must be one that play has reached. */
export function readPosition(state: State, position: Position): void {
  const get = (part: CardPile | Counter): Json =>
    part.seat === 0 ? position[keyFor(part)] : (position[keyFor(part)] as Json[])[part.seat - 1];
  for (const pile of state.piles) {
    const codes = Array.from(get(pile) as Iterable<string>, (name) => state.actions.indexOf(name));
    pile.fill(codes, 0, codes.length);
  }
  for (const counter of state.counters) writeCounter(state, counter, Number(get(counter)));
  const out = (position.out as number[] | undefined)?.reduce((set, seat) => set | (1 << (seat - 1)), 0);
  const seatsIn = ~(out ?? usuallyOut(state)) & ((1 << state.seats.length) - 1);
  state.resume((position.to_move as number | null) ?? listSeats(seatsIn)[0], seatsIn);
}
