/** What JavaScript and every kernel agree on. This file is compiled both as TypeScript and as AssemblyScript. */

/** The limits of any game. */
export const MAX_SEATS = 16;
export const MAX_CARDS = 1024;

/** In place of an ending: only a proof that plays ahead can settle the game, and that is left to the rules file. */
export const UNDECIDED = 255;
