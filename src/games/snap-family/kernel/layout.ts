/** What JavaScript and the kernel agree on. This file is compiled both as TypeScript and as AssemblyScript. */

/** The types of event, as bits. */
export const FLIP = 1;
export const OVERTURN = 2;
export const RACE = 4;
export const TAKE = 8;
export const TO_POOL = 16;
export const WRONG_CALL = 32;
export const PAY = 64;
export const OUT = 128;
export const TURN_END = 256;

/**
 * An entry of the event log starts with this many words: the type, the turn, and the details that
 * `assembly/event-log.ts` gives for the type. Two words for each seat follow.
 */
export const HEADER_WORDS = 8;

/** What a race gives in place of a winning seat. */
export const NOBODY_CALLED = -1;
export const TIED = -2;
