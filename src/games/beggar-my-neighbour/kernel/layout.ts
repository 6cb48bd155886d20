/** What JavaScript and the kernel agree on. This file is compiled both as TypeScript and as AssemblyScript. */

/** Indices into the game's endings. */
export const WON = 0;
export const CYCLE = 1;
export const CAPPED = 2;

/** The types of event, as bits. */
export const LAY_EVENT = 1;
export const TRICK_EVENT = 2;
export const TURN_END_EVENT = 4;
