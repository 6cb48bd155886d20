import type { GameEvent, Step, Watcher } from '../rules/game.js';
import type { Seat, Seating } from '../rules/seating.js';
import type { PlayerBase } from '../rules/strategy.js';

/** Everybody who is told what happens: the watcher above the table, and the players that observe. */
export class Audience<View, Event extends GameEvent> {
  /** Whether anybody listens. Engines test this before they build an event. */
  present = false;
  watcher: Watcher | null = null;
  private playersListen = false;
  private readonly seats: readonly Seat<PlayerBase<View, Event>>[];
  private readonly anyResets: boolean;

  constructor(
    private readonly seating: Seating,
    private readonly views: readonly View[],
  ) {
    this.seats = seating.seats;
    this.anyResets = this.seats.some(({ player }) => player.reset !== undefined);
  }

  /** Starts a game whose cards have been dealt. */
  begin(watcher: Watcher | null): void {
    this.tellAll(watcher);
    if (this.anyResets) this.resetPlayers();
  }

  tellAll(watcher: Watcher | null): void {
    this.watcher = watcher;
    this.playersListen = this.seating.observed;
    this.present = watcher !== null || this.playersListen;
  }

  /** Keeps the players from hearing of play that only looks ahead of the game. */
  tellOnly(watcher: Watcher | null): void {
    this.watcher = watcher;
    this.playersListen = false;
    this.present = watcher !== null;
  }

  dismiss(): void {
    this.tellOnly(null);
  }

  tell(event: Event): void {
    // All players get the same object, so none may change it for the others.
    Object.freeze(event);
    this.watcher?.event(event);
    if (!this.playersListen) return;
    for (const { player, index } of this.seats) {
      if (player.observe === undefined) continue;
      this.seating.asking(index, event.turn);
      player.observe(event, this.views[index]);
    }
    this.seating.answered(event.turn);
  }

  /** Steps may show hidden cards, so only the watcher gets them. */
  record(step: Step): void {
    this.watcher?.step(step);
  }

  private resetPlayers(): void {
    for (const { player, index, random } of this.seats) {
      this.seating.asking(index, 0);
      player.reset?.(this.views[index], random);
    }
    this.seating.answered(0);
  }
}
