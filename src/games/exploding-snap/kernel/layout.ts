/** What JavaScript and the kernel agree on. This file is compiled both as TypeScript and as AssemblyScript. */

/** A game lies in one slot of the kernel's memory. */
export const SLOT_BYTES = 1024;
export const SLOTS = 1024;
export const MAX_PLAYERS = 15;

/** The indices of a slot's first words, which are the first fields of `GameMemory`. */
export const TURNS = 0;
export const TOP = 1;
export const MOVER = 2;
export const LEADER = 3;
export const WINNER = 4;
export const STOCK_SIZE = 5;
export const PILE_SIZE = 6;
export const MOVE_COUNT = 7;
export const WINNING_KINDS = 8;
export const HAS_CHOICE = 9;

/** Where a slot's lists start, in bytes. The stock and the pile have their top card last. */
export const STOCK = 128;
export const PILE = 208;
export const MOVES = 288;
export const HANDS = 368;
/** The random streams, of four words each: the deal's, the table's, and then the seats'. */
export const STREAMS = 608;

/**
 * A hand is four words, one for each suit, with a bit for each rank. Every word also counts the hand's Dervishes and
 * all its cards, so that one vector addition adds any card, and any one word says whether the hand is empty.
 */
export const HAND_BYTES = 16;
export const RANK_BITS = 0x3ffff;
export const DERVISHES_SHIFT = 20;
export const SIZE_SHIFT = 24;

export const NOBODY = -1;

/**
 * How a call into the kernel ends. The first four are indices into the game's endings, and `UNDECIDED` may stand in
 * for one. A game that waits for a player gives the bitwise complement of that seat, which is negative. Reading the
 * seat from memory would delay every choice.
 */
export const ROUND_WON = 0;
export const DERVISH_WON = 1;
export const CYCLE = 2;
export const CAPPED = 3;
export const ILLEGAL = 4;

/** The values of the rule `afterDraw`. */
export const PASS_AFTER_DRAW = 0;
export const PLAY_AFTER_DRAW = 1;
export const DRAW_UNTIL_PLAYABLE = 2;

/** The types of event, as bits. */
export const PLAY_EVENT = 1;
export const DRAW_EVENT = 2;
export const REFILL_EVENT = 4;
export const RESHUFFLE_EVENT = 8;
export const TURN_END_EVENT = 16;
