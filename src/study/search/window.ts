/** Shared memory through which the main thread sees what a climb is doing, even when a strategy never returns. */
import { LIMITS } from '../../base/limits.js';
import type { Deal } from '../../games/game.js';
import { CURRENT_CALL_WORDS } from '../../games/seating.js';

const GAMES = CURRENT_CALL_WORDS;
/** The deal follows: how many piles it has, and then each pile's size and cards. */
const PILES = GAMES + 1;
const WORDS = PILES + 1 + 2 * LIMITS.cards;

export class Window {
  readonly currentCall: Int32Array;
  private readonly words: Int32Array;

  constructor(readonly buffer: SharedArrayBuffer = new SharedArrayBuffer(4 * WORDS)) {
    this.words = new Int32Array(buffer);
    this.currentCall = this.words.subarray(0, CURRENT_CALL_WORDS);
  }

  /** Says which deal is about to be played. */
  show(deal: Deal): void {
    const { words } = this;
    let at = PILES;
    words[GAMES]++;
    words[at++] = deal.length;
    for (const pile of deal) {
      words[at++] = pile.length;
      for (const card of pile) words[at++] = card;
    }
  }

  /** The deal last shown, or null if there was none. */
  deal(): Deal | null {
    const { words } = this;
    let at = PILES + 1;
    const next = (): number => words[at++];
    if (words[PILES] === 0) return null;
    return Array.from({ length: words[PILES] }, () => Array.from({ length: next() }, next));
  }

  /** Changes whenever play moves on. */
  progress(): string {
    return `${this.words[GAMES]} ${this.currentCall[0]}`;
  }
}
