/** Numbers positions from 0, and stores each in a few bytes. */
import type { Theory } from '../../engine/theory.js';
import type { Position } from '../../rules/record.js';
import { decode, MAX_WORDS, readCounter, writePosition } from '../../rules/state/position.js';
import type { State } from '../../rules/state/state.js';

/** A rank is stored in one byte, and 0 ends a pile. */
export const MAX_RANKS = 255;

/**
 * A slot's low bits hold a state's number plus one; they have room for more than `--max-states` allows. The rest repeat
 * the state's hash, which spares most looks at other keys.
 */
const NUMBER_MASK = 2 ** 26 - 1;

/** The most positions that may wait for their numbers. */
export const MAX_QUEUED = 64;

type Numbers = Uint8Array | Int32Array | Float64Array;

/** `array` if it has room for `length` items, or else a longer copy. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(2 * length);
  longer.set(array);
  return longer;
}

/** A hash table over typed arrays: a `Map` of strings takes five times the memory and stops at 2^24 entries. */
export class States {
  size = 0;
  /** How many keys wait, after those of the states, for `addQueued`. */
  queued = 0;
  /**
   * The bytes of one key: the mover, two for the seats that are in, four for each counter, then the piles. Where ranks
   * are interchangeable, they are numbered in order of first appearance. Zeros fill it up to whole words.
   */
  private readonly width: number;
  private readonly state: State;
  private readonly renamesRanks: boolean;
  /** The code of the card that each byte stands for, from 1, and the byte of each code. */
  private readonly codes: readonly number[];
  private readonly bytes: Uint8Array;
  private readonly words = new Int32Array(MAX_WORDS);
  private keys: Uint8Array = new Uint8Array(0);
  /** The same memory as `keys`, since words are hashed and compared faster than bytes. */
  private keyWords = new Int32Array(0);
  /** 0 in a free slot. */
  private slots = new Int32Array(1024);
  private readonly hashes = new Int32Array(MAX_QUEUED);

  /** `cards` are the codes of all the cards in play. */
  constructor(state: State, theory: Theory, cards: readonly number[]) {
    this.state = state;
    this.renamesRanks = theory.ranksAreInterchangeable === true;
    this.codes = [0, ...new Set(cards)];
    this.bytes = Uint8Array.from(state.kinds, ({ code }) => Math.max(0, this.codes.lastIndexOf(code)));
    this.width = 4 * Math.ceil((3 + 4 * state.counters.length + state.piles.length + cards.length) / 4);
  }

  reserve(count: number): void {
    this.reserveKeys(count);
    if (count * 2 > this.slots.length) this.rehash(2 ** Math.ceil(Math.log2(count * 2)));
  }

  /** The number of the position that is on the table, which is `size` - 1 if it is new. */
  add(): number {
    this.write(this.size);
    return this.insert(this.size, this.hash(this.size));
  }

  /** As `add`, but the number comes from `addQueued`. Until then, `add` must not be called. */
  enqueue(): void {
    this.write(this.size + this.queued++);
  }

  /**
   * Writes the numbers of the queued positions, in order. A large table misses the processor's cache at each look, and
   * misses overlap only if they come close together. So every slot and key is read once before any is used.
   */
  addQueued(numbers: Int32Array): void {
    const { hashes, slots, keyWords, queued, size: first } = this;
    for (let i = 0; i < queued; i++) hashes[i] = this.hash(first + i);
    for (let i = 0; i < queued; i++) numbers[i] = slots[hashes[i] & (slots.length - 1)] & NUMBER_MASK;
    for (let i = 0; i < queued; i++) numbers[i] = keyWords[Math.max(numbers[i] - 1, 0) * (this.width >> 2)];
    for (let i = 0; i < queued; i++) numbers[i] = this.insert(first + i, hashes[i]);
    this.queued = 0;
  }

  /** Puts a position on the table. Returns it as the words that `decode` takes, which hold until the next call. */
  load(number: number): Int32Array {
    const { keys, words, codes, state } = this;
    let at = number * this.width;
    let length = 0;
    words[length++] = keys[at++];
    words[length++] = keys[at++] | (keys[at++] << 8);
    for (let i = 0; i < state.counters.length; i++) {
      words[length++] = keys[at++] | (keys[at++] << 8) | (keys[at++] << 16) | (keys[at++] << 24);
    }
    for (let i = 0; i < state.piles.length; i++, at++) {
      const first = ++length;
      while (keys[at] !== 0) words[length++] = codes[keys[at++]];
      words[first - 1] = length - first;
    }
    decode(state, words);
    return words;
  }

  readPosition(number: number): Position {
    this.load(number);
    return writePosition(this.state);
  }

  /** The number of the key that lies at place `at`. A new one moves up to follow the last state's. */
  private insert(at: number, hash: number): number {
    const { slots, keyWords, size } = this;
    const slot = this.slotFor(at, hash);
    if (slots[slot] !== 0) return (slots[slot] & NUMBER_MASK) - 1;
    for (let i = 0, length = this.width >> 2; i < length; i++) keyWords[size * length + i] = keyWords[at * length + i];
    slots[slot] = (hash & ~NUMBER_MASK) | ++this.size;
    if (this.size * 2 > slots.length) this.rehash(slots.length * 2);
    return size;
  }

  private reserveKeys(count: number): void {
    this.keyWords = withRoom(this.keyWords, (count * this.width) / 4);
    this.keys = new Uint8Array(this.keyWords.buffer);
  }

  private write(number: number): void {
    if ((number + 1) * this.width > this.keys.length) this.reserveKeys(number + 1);
    const { keys, bytes, codes, state } = this;
    let at = number * this.width;
    keys[at++] = state.table.mover.seat;
    keys[at++] = state.seatsIn;
    keys[at++] = state.seatsIn >> 8;
    const { counters, piles } = state;
    for (let c = 0; c < counters.length; c++) {
      for (let value = readCounter(counters[c]), i = 0; i < 4; i++) keys[at++] = value >> (8 * i);
    }
    if (this.renamesRanks) for (let i = 1; i < codes.length; i++) bytes[codes[i]] = 0;
    let seen = 0;
    for (let p = 0; p < piles.length; p++) {
      const pile = piles[p];
      for (let i = 0, { size } = pile; i < size; i++) {
        const code = pile.at(i);
        const byte = bytes[code];
        // A rank whose byte is still 0 gets the next number. Arithmetic does this, as a branch would be mispredicted.
        const isNew = (byte - 1) >>> 31;
        seen += isNew;
        keys[at++] = bytes[code] = byte | (seen & -isNew);
      }
      keys[at++] = 0;
    }
  }

  /** The high bits of each product are folded in, because only the low ones pick the slot. */
  private hash(state: number): number {
    const { keyWords } = this;
    const length = this.width >> 2;
    let hash = 0;
    for (let at = state * length, end = at + length; at < end; at++) {
      hash = Math.imul(hash ^ keyWords[at], 0x7feb352d);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  /** The slot that holds a key equal to that of `state`, or else the empty one where it belongs. */
  private slotFor(state: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const held = slots[slot];
      if (held === 0) return slot;
      if (((held ^ hash) & ~NUMBER_MASK) === 0 && this.sameKey((held & NUMBER_MASK) - 1, state)) return slot;
    }
  }

  private sameKey(one: number, other: number): boolean {
    const { keyWords } = this;
    const length = this.width >> 2;
    for (let i = 0; i < length; i++) if (keyWords[one * length + i] !== keyWords[other * length + i]) return false;
    return true;
  }

  /** All keys differ, so none is compared: each comparison would be a miss in the processor's cache. */
  private rehash(length: number): void {
    const slots = new Int32Array(length);
    const mask = slots.length - 1;
    for (let state = 0; state < this.size; state++) {
      const hash = this.hash(state);
      let slot = hash & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hash & ~NUMBER_MASK) | (state + 1);
    }
    this.slots = slots;
  }
}
