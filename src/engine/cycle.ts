/** The cycle proof, for any game: the whole position comes back with nothing left to chance or to an impure player. */

/** What an engine offers to have its cycles found. */
export interface Repeatable {
  /** Grows whenever chance is drawn or an impure player acts. */
  readonly chanceEvents: number;
  /** Any cheap function of the position. It only saves comparisons, and never decides one. */
  signature(): number;
  /** Writes the whole position, and returns how many words that took. */
  encode(words: Int32Array): number;
  /** Plays one turn unseen. False if the game ended, or the turn would need an impure player. */
  playSureTurn(): boolean;
}

/** Brent's method: one saved position, replaced after ever twice as many visits, so memory does not grow with the game. */
export class CycleFinder {
  private readonly saved: Int32Array;
  private readonly present: Int32Array;
  private savedLength = 0;
  private savedSignature = 0;
  private savedChanceEvents = -1;
  private visitsLeft = 0;
  private stride = 1;

  constructor(
    private readonly game: Repeatable,
    words: number,
    /** The visits for which the first saved position is kept. A lap up to this long is found as it first closes. */
    private readonly firstStride = 1,
  ) {
    this.saved = new Int32Array(words);
    this.present = new Int32Array(words);
  }

  reset(): void {
    this.savedChanceEvents = -1;
  }

  /** Whether the game is proved to be in a cycle. Call it between turns, at moments that the position decides. */
  visit(): boolean {
    if (this.game.chanceEvents !== this.savedChanceEvents) {
      this.stride = this.firstStride;
    } else {
      if (this.isBack()) return true;
      if (--this.visitsLeft > 0) return false;
      this.stride *= 2;
    }
    this.save();
    return false;
  }

  /**
   * Whether the present position lies on a cycle of at most `maxLap` turns, found by playing on. Asked at the cap,
   * so that a game's outcome does not depend on how far `visit` happened to have got.
   */
  isOnCycle(maxLap: number): boolean {
    this.save();
    for (let lap = 1; lap <= maxLap; lap++) {
      if (!this.game.playSureTurn() || this.game.chanceEvents !== this.savedChanceEvents) return false;
      if (this.isBack()) return true;
    }
    return false;
  }

  private save(): void {
    this.savedLength = this.game.encode(this.saved);
    this.savedSignature = this.game.signature();
    this.savedChanceEvents = this.game.chanceEvents;
    this.visitsLeft = this.stride;
  }

  private isBack(): boolean {
    const { game, saved, present, savedLength } = this;
    if (game.signature() !== this.savedSignature || game.encode(present) !== savedLength) return false;
    for (let i = 0; i < savedLength; i++) if (saved[i] !== present[i]) return false;
    return true;
  }
}
