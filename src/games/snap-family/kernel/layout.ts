/** What JavaScript and the kernel agree on. This file is compiled both as TypeScript and as AssemblyScript. */

/** The indices of the first words at `GAME`, and of each seat's words at `SEATS`. A card takes two bytes. */
export const TURN = 0;
export const TURNERS = 1;
export const LIVING_SEATS = 2;
export const MATCH_RANK = 3;
export const POOL_TOP = 4;
export const POOL_END = 5;
export const SEAT_BYTES = 64;
export const START = 4;
export const NEXT = 5;
export const END = 6;
export const TOP = 7;

/** Indices into `ENDINGS` of `../endings.ts`. */
export const WIN = 0;
export const CAPPED = 1;
export const CYCLE = 2;
export const DRAW = 3;
export const NO_MATCH = 5;
export const DEAD_LOOP = 6;
export const NO_CALLER = 7;
export const NEVER_TOGETHER = 8;
export const NO_ENDING = -1;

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
