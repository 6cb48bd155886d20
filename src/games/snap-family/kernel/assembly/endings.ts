/** Indices into `ENDINGS` of `../../endings.ts`. */
export const WIN = 0;
export const CAPPED = 1;
export const CYCLE = 2;
export const DRAW = 3;
export const CLOSED_CLASS = 4;
export const NO_MATCH = 5;
export const DEAD_LOOP = 6;
export const NO_CALLER = 7;
export const NEVER_TOGETHER = 8;

export const NO_ENDING = -1;
