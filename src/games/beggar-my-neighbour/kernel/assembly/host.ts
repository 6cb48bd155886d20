/** Tells JavaScript of an event. `detail` is the card laid, or the size of the trick. Seats count from 0. */
export declare function report(type: i32, turn: i32, seat: i32, detail: i32): void;
