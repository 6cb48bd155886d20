/** How the built-in strategies of Exploding Snap read the other hands. */
import { Beliefs, type ExplodingPlayer, type ValuesOf } from 'snaplab/strategy';

export const READING = {
  readDraws: { type: 'boolean', default: true, help: 'work out what others cannot hold from when they had to draw' },
  readPlays: { type: 'boolean', default: true, help: 'guess what others lack from the cards that they chose to play' },
} as const;

/**
 * A player who picks evenly among k legal cards plays a given one with chance 1/k, so each other legal card roughly
 * halves the odds of the play that was seen. And hardly anybody passes up a win.
 */
const HINTS = { passedOver: 0.55, passedWin: 0.05 };

export function beliefsFor({ readDraws, readPlays }: ValuesOf<typeof READING>): Beliefs {
  return new Beliefs(readPlays ? { readDraws, ...HINTS } : { readDraws });
}

/** A player that keeps `beliefs` up to date. */
export function readingPlayer(beliefs: Beliefs, methods: Pick<ExplodingPlayer, 'choose' | 'score'>): ExplodingPlayer {
  return { reset: (view) => beliefs.reset(view), observe: (event) => beliefs.observe(event), ...methods };
}
