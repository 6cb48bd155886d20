/** Leaves out the middle of a very long replay. */
import type { ReplayEntry, TurnEntry } from '../../play/replay/entries.js';

export const FIRST_TURNS = 5000;
export const LAST_TURNS = 20;

/** An entry of a shortened replay. A gap stands for the turns left out, both ends included. */
export type ListingEntry = ReplayEntry | { readonly type: 'gap'; readonly from_turn: number; readonly to_turn: number };

/** Passes on the first and last turns of each unbroken series of turns, and every other entry. */
export class ReplayShortener {
  private turns = 0;
  private gapFrom: number | null = null;
  private readonly held: TurnEntry[] = [];

  constructor(private readonly emit: (entry: ListingEntry) => void) {}

  add(entry: ReplayEntry): void {
    if (entry.type !== 'turn') this.flush();
    if (entry.type !== 'turn' || ++this.turns <= FIRST_TURNS) {
      this.emit(entry);
    } else if (this.held.push(entry) > LAST_TURNS) {
      this.gapFrom ??= this.held[0].turn;
      this.held.shift();
    }
  }

  /** Passes on the turns that are held back. A replay that fails needs this, since it has no last entry. */
  flush(): void {
    if (this.gapFrom !== null) this.emit({ type: 'gap', from_turn: this.gapFrom, to_turn: this.held[0].turn - 1 });
    for (const entry of this.held.splice(0)) this.emit(entry);
    this.turns = 0;
    this.gapFrom = null;
  }
}
