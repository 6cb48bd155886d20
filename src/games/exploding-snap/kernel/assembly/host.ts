/** The calls that the kernel makes to JavaScript. */

/** Something happened in the game at this address. The meaning of the two details depends on the type. */
export declare function report(game: usize, type: i32, first: i32, second: i32): void;

/** `below(count)` of the `Random` that was given to `World.step`. */
export declare function callerBelow(count: i32): i32;
