/** The results of a range of games, an entry a game. Winners count from 1, with 0 for none. */
export interface Records {
  /** An index into the game's `endings`. */
  readonly ending: Uint8Array;
  readonly seat: Uint8Array;
  readonly entrant: Uint8Array;
  /** As a state's `losers`. After a win by several, `seat` is 0 and this tells who they are. A kernel may leave it at 0. */
  readonly losers: Uint16Array;
  /** 0 for an endless game. */
  readonly turns: Int32Array;
  readonly counter: Int32Array;
}

export function createRecords(games: number): Records {
  return {
    ending: new Uint8Array(games),
    seat: new Uint8Array(games),
    entrant: new Uint8Array(games),
    losers: new Uint16Array(games),
    turns: new Int32Array(games),
    counter: new Int32Array(games),
  };
}
