/** The deal that a search is playing, in shared memory, so that it can be replayed even if a strategy never returns. */
import { LIMITS } from '../../base/limits.js';
import type { Deal } from '../../engine/game.js';

/** It holds the number of piles, and then each pile's size and cards. */
export function createSharedDeal(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * (1 + 2 * LIMITS.cards)));
}

export function writeSharedDeal(words: Int32Array, deal: Deal): void {
  let at = 0;
  words[at++] = deal.length;
  for (const pile of deal) {
    words[at++] = pile.length;
    for (const card of pile) words[at++] = card;
  }
}

/** Null if none was written. */
export function readSharedDeal(words: Int32Array): Deal | null {
  let at = 0;
  const next = (): number => words[at++];
  return words[0] === 0 ? null : Array.from({ length: next() }, () => Array.from({ length: next() }, next));
}
