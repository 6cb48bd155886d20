import type { Tally } from '../play/tally.js';

/** How much of a file belongs to a range of games. */
export interface FileMark {
  readonly bytes: number;
  readonly sha256: string;
}

export interface GameRange {
  /** The table's key. */
  readonly table: string;
  readonly from: number;
  readonly to: number;
}

/** What a range of games came to. */
export interface Segment extends GameRange {
  readonly tally: Tally;
  /** The files that hold something for each of these games, by name. */
  readonly marks: Readonly<Record<string, FileMark>>;
}
