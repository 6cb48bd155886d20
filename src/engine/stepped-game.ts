/** Any rules file, stopped at the choices of the seats that the caller plays. */

import type { Seating } from '../players/seating.js';
import { type Deal, type SteppedPlay, type SteppingEngine, WAITING } from './game.js';

export class SteppedRulesGame implements SteppedPlay {
  deal: Deal | null = null;
  ending: number = WAITING;

  constructor(
    private readonly engine: SteppingEngine,
    private readonly seating: Seating,
  ) {}

  get seatToMove(): number {
    return this.ending === WAITING ? this.engine.chooser : 0;
  }

  get winner(): number {
    return this.engine.winner;
  }

  view(seat: number): object {
    return this.engine.views[seat - 1];
  }

  start(index: number): void {
    this.seating.begin(index);
    this.engine.deal = this.deal;
    this.engine.start();
    this.stopAt(this.engine.playUntilChoice());
  }

  play(move: number): void {
    this.stopAt(this.engine.resume(move));
  }

  private stopAt(ending: number): void {
    this.ending = ending;
    if (ending !== WAITING) this.seating.checkPurity();
  }
}
