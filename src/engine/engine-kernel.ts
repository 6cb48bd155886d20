import type { Seating } from '../players/seating.js';
import type { Deal, Engine, EventListener, Kernel, Watcher } from './game.js';
import type { Records } from './records.js';

/** Stands in for a kernel at a table that has none, by playing the rules file. */
export class EngineKernel implements Kernel {
  listener: EventListener | null = null;
  deal: Deal | null;
  private readonly watcher: Watcher = {
    dealt: (deal) => this.listener?.dealt(deal),
    event: (event) => this.listener?.event(event),
    turnEnded: (turn) => this.listener?.turnEnded(turn),
    step() {},
  };

  constructor(
    private readonly engine: Engine,
    private readonly seating: Seating,
  ) {
    this.deal = engine.deal;
  }

  get isLookingAhead(): boolean {
    return this.engine.isLookingAhead === true;
  }

  get usedRandom(): boolean {
    const { chanceStream, seats } = this.seating;
    return chanceStream.used || seats.some(({ random }) => random.used);
  }

  playGames(first: number, games: number, records: Records, at: number): void {
    const { engine, seating } = this;
    engine.deal = this.deal;
    engine.watcher = this.listener && this.watcher;
    for (let i = 0; i < games; i++) {
      seating.begin(first + i);
      records.ending[at + i] = engine.play();
      seating.checkPurity();
      records.seat[at + i] = engine.winner;
      records.seatsOut[at + i] = engine.seatsOut;
      records.turns[at + i] = engine.turns;
      records.counter[at + i] = engine.count;
    }
  }

  cardsHeld(): number[] {
    return this.engine.cardsHeld();
  }
}
