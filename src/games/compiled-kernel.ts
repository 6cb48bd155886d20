/** What the hosts of the WebAssembly kernels have in common. */
import type { Engine } from '../engine/engine.js';
import type { Deal, Game, Kernel, Setup } from '../engine/game.js';
import type { Records } from '../engine/records.js';
import { UNDECIDED } from '../kernel/layout.js';
import type { Seating } from '../players/seating.js';

/**
 * A kernel never plays ahead of a game. When only a proof that does so can settle one, the kernel calls it `UNDECIDED`,
 * and the engine plays it again from its deal. The listener has heard that game already, and is told nothing more.
 */
export abstract class CompiledKernel implements Kernel {
  listener: Kernel['listener'] = null;
  /** True while a game is played for the second time, so that no choice is recorded twice. */
  isLookingAhead = false;
  private engine: Engine | undefined;
  /** The engine, if it has the latest game. */
  private standIn: Engine | null = null;

  constructor(
    private readonly game: Game,
    protected readonly setup: Setup,
    protected readonly seating: Seating,
    public deal: Deal | null,
  ) {}

  get usedRandom(): boolean {
    return this.standIn?.usedRandom ?? this.hasUsedRandom();
  }

  cardsHeld(): number[] {
    return this.standIn?.cardsHeld() ?? this.countCards();
  }

  playGames(first: number, games: number, records: Records, at: number): void {
    this.prepare();
    for (let i = 0; i < games; i++) {
      this.standIn = null;
      this.playGame(first + i, records, at + i);
      if (records.ending[at + i] === UNDECIDED) this.playAgain(first + i, records, at + i);
    }
  }

  /** Tells the kernel of this table, its deal and its listener. Other tables may have used it since. */
  protected abstract prepare(): void;

  /** Plays game `index` into entry `at`. */
  protected abstract playGame(index: number, records: Records, at: number): void;

  /** `usedRandom` and `cardsHeld`, for a game in the kernel. */
  protected abstract hasUsedRandom(): boolean;
  protected abstract countCards(): number[];

  /** Gives the present game to the engine, which must play it from its deal. */
  protected handOver(listener: Kernel['listener']): Engine {
    this.engine ??= this.game.createEngine(this.setup, this.seating);
    this.standIn = Object.assign(this.engine, { deal: this.deal, listener });
    return this.engine;
  }

  private playAgain(index: number, records: Records, at: number): void {
    const { waits } = this.seating;
    const countedWaits = waits.slice();
    this.isLookingAhead = true;
    try {
      this.handOver(null).playGames(index, 1, records, at);
    } finally {
      this.isLookingAhead = false;
      waits.set(countedWaits);
    }
  }
}

/** The events that somebody wants, as a set of the `bits` of their types. A player that observes wants all that happens. */
export function findWantedEvents(
  bits: Readonly<Record<string, number>>,
  listener: Kernel['listener'],
  { observed }: Seating,
): number {
  if (listener === null && !observed) return 0;
  let wanted = 0;
  for (const type in bits) {
    const isHeard = listener !== null && (listener.eventTypes?.has(type) ?? true);
    if (isHeard || (observed && type !== 'turn-end')) wanted |= bits[type];
  }
  return wanted;
}
