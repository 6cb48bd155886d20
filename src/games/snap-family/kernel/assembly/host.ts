/** What the kernel calls in JavaScript. Seats count from 0, and a set of seats is a word with a bit for each. */

/** Has the players in `seats` write their times into `TIMES`. */
export declare function askForTimes(seats: i32, turn: i32): void;
/** A player's checked answer to `looksUntilWrongCall`. */
export declare function askForGap(seat: i32, turn: i32): f64;
/** Throws, because a player that declared that it never calls has called. */
export declare function rejectCall(seat: i32, turn: i32): void;

/** Has the entries in the first `words` words of `EVENT_LOG` told. */
export declare function tellEvents(words: i32): void;
