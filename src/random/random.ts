import { EXPONENTIAL, NORMAL } from './ziggurat.js';

/** The generator and the version of the order of draws. A change to either changes every result, so runs record both. */
export const GENERATOR = { name: 'sfc32', draw_order: 1 } as const;

/** 128 bits that, with an index and a stream number, name one stream. */
export interface Key {
  readonly k0: number;
  readonly k1: number;
  readonly k2: number;
  readonly k3: number;
}

const NORMAL_WIDTHS = NORMAL.widths;
const EXPONENTIAL_WIDTHS = EXPONENTIAL.widths;
/** A layer's width over the range of the odd number that picks a point in it. Odd, so that no draw is exactly 0. */
const NORMAL_STEPS = NORMAL_WIDTHS.map((width) => width * 2 ** -24);
const EXPONENTIAL_STEPS = EXPONENTIAL_WIDTHS.map((width) => width * 2 ** -25);
const TWO_TO_32 = 2 ** 32;

/** A bijection on 32 bits in which every input bit reaches every output bit (Wellons's lowbias32). */
const mix = (input: number): number => {
  let x = Math.imul(input ^ (input >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return x ^ (x >>> 16);
};

const swap = (cards: Uint8Array | Uint16Array, i: number, j: number): void => {
  const card = cards[i];
  cards[i] = cards[j];
  cards[j] = card;
};

/** `Random.#shuffleTop`. It is no method, so that it stays out of the strategy API. */
export let shuffleTop: (random: Random, cards: Uint8Array | Uint16Array, size: number, count: number) => void;

/** Moves `random` to the start of a stream that a kernel has keyed, whose first three words lie from `at` on. */
export let startStream: (random: Random, words: Int32Array, at: number) => void;

/** A stream of random numbers: Doty-Humphrey's sfc32, re-keyed in place so that a new game allocates nothing. */
export class Random {
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;

  /** A stream named by one whole number, for tests and experiments outside a run. */
  static of(seed: number): Random {
    const random = new Random();
    random.rekey({ k0: 0x243f6a88, k1: 0x13198a2e, k2: 0x299f31d0, k3: 0x082efa98 }, seed, 0);
    return random;
  }

  /** Moves to the start of the stream named by `key`, `index` (below 2^53) and `stream` (below 256). */
  rekey(key: Key, index: number, stream: number): void {
    const low = mix((index | 0) ^ key.k0);
    const high = mix((low + (((index / TWO_TO_32) << 8) | stream)) ^ key.k1);
    this.#a = high;
    this.#b = mix((high + low) ^ key.k2);
    this.#c = (high - low) ^ key.k3;
    this.#counter = 0;
  }

  /** Whether anything was drawn since the stream began. */
  get used(): boolean {
    return this.#counter !== 0;
  }

  /** 32 random bits, as a signed integer. */
  int32(): number {
    const b = this.#b;
    const c = this.#c;
    const counter = (this.#counter + 1) | 0;
    const result = (this.#a + b + counter) | 0;
    this.#counter = counter;
    this.#a = b ^ (b >>> 9);
    this.#b = (c + (c << 3)) | 0;
    this.#c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  }

  /** Uniform between 0 and 1, and never either, in steps of 2^-32. */
  float(): number {
    return ((this.int32() >>> 0) + 0.5) / TWO_TO_32;
  }

  /** A whole number from 0 to `count` - 1. Each has its fair chance to within 2^-32. */
  below(count: number): number {
    const bits = this.int32();
    if ((count & 0x7fff) !== count) return (((bits >>> 0) * count) / TWO_TO_32) | 0;
    // The same product in two halves, which spares the wait for conversions to and from a float.
    return (Math.imul(bits >>> 16, count) + (Math.imul(bits & 0xffff, count) >>> 16)) >>> 16;
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.float() < probability;
  }

  /** Normal with mean 0 and standard deviation 1. */
  normal(): number {
    const bits = this.int32();
    const layer = bits & 255;
    const x = ((bits >> 7) | 1) * NORMAL_STEPS[layer];
    return Math.abs(x) < NORMAL_WIDTHS[layer + 1] ? x : +normalEdge(this, layer, x);
  }

  /** Exponential with mean 1. */
  exponential(): number {
    const bits = this.int32();
    const layer = bits & 255;
    const x = ((bits >>> 7) | 1) * EXPONENTIAL_STEPS[layer];
    return x < EXPONENTIAL_WIDTHS[layer + 1] ? x : +exponentialEdge(this, layer, x);
  }

  /** How many trials fail before the first success; Infinity when `probability` is 0. */
  geometric(probability: number): number {
    return probability > 0 ? Math.floor(this.exponential() / -Math.log1p(-probability)) : Infinity;
  }

  /** Shuffles `items[from]` up to, but not including, `items[to]`. */
  shuffle<Item>(items: { [index: number]: Item; length: number }, from = 0, to: number = items.length): void {
    for (let i = to - 1; i > from; i--) {
      const j = from + this.below(i - from + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
  }

  /**
   * Shuffles the first `size` of `cards` (1,024 at most), but only so far that the last `count` of those are a fair draw.
   *
   * Dealing is much of a short game, so the generator's step is written out here to keep its state in registers,
   * and each step gives two places by Lemire's (2019) multiply-and-reject, which is exact.
   */
  static #shuffleTop(random: Random, cards: Uint8Array | Uint16Array, size: number, count: number): void {
    let a = random.#a;
    let b = random.#b;
    let c = random.#c;
    let counter = random.#counter;
    const stop = Math.max(size - count, 1);
    for (let left = size | 0; left > stop; ) {
      counter = (counter + 1) | 0;
      const bits = (a + b + counter) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + bits) | 0;
      const last = (left - 1) | 0;
      const first = Math.imul(bits >>> 16, left);
      const second = Math.imul(bits & 0xffff, last);
      // Fewer than `left` values are ever unfair, so the divisions are rarely needed.
      if ((first & 0xffff) < left && (first & 0xffff) < 65_536 % left) continue;
      if ((second & 0xffff) < left && (second & 0xffff) < 65_536 % last) continue;
      left = (left - 2) | 0;
      swap(cards, first >>> 16, last);
      swap(cards, second >>> 16, left);
    }
    random.#a = a;
    random.#b = b;
    random.#c = c;
    random.#counter = counter;
  }

  static {
    shuffleTop = Random.#shuffleTop;
    startStream = (random, words, at) => {
      random.#a = words[at];
      random.#b = words[at + 1];
      random.#c = words[at + 2];
      random.#counter = 0;
    };
  }
}

/** The rare draws outside a layer's core are kept out of line, so that the common case is small enough to inline. */
function normalEdge(random: Random, layer: number, x: number): number {
  if (layer > 0) return isUnder(random, NORMAL.heights, layer, Math.exp(-0.5 * x * x)) ? x : random.normal();
  for (;;) {
    const beyond = random.exponential() / NORMAL.tail;
    if (2 * random.exponential() > beyond * beyond) return Math.sign(x) * (NORMAL.tail + beyond);
  }
}

function exponentialEdge(random: Random, layer: number, x: number): number {
  if (layer === 0) return EXPONENTIAL.tail + random.exponential();
  return isUnder(random, EXPONENTIAL.heights, layer, Math.exp(-x)) ? x : random.exponential();
}

function isUnder(random: Random, heights: Float64Array, layer: number, density: number): boolean {
  return heights[layer] + random.float() * (heights[layer + 1] - heights[layer]) < density;
}
