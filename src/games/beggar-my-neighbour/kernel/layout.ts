/** What JavaScript and the kernel agree on. This file is compiled both as TypeScript and as AssemblyScript. */

/** Indices into the game's endings. */
export const WON = 0;
export const CYCLE = 1;
export const CAPPED = 2;

/** Room for the largest pack. A hand is a ring of this many bytes, each the debt that its card imposes. */
export const RING_BYTES = 1024;

/** The types of event, as bits. */
export const LAY_EVENT = 1;
export const TRICK_EVENT = 2;
export const TURN_END_EVENT = 4;

/** A result is four words: the ending, the winner, the turns and the tricks. One call plays this many games at most. */
export const MAX_RESULTS = 256;
