import type { Watcher } from '../game.js';
import type { GameEvent, Step } from '../record.js';
import type { Seat, Seating } from '../seating.js';
import { type EventSink, EventWriter, type TableEvent } from '../state/events.js';
import type { State } from '../state/state.js';
import type { PlayerBase } from '../strategy.js';

/** Puts an event in the terms of a family of games. Null drops it. Each game gets a new one. */
export type Translator = (event: TableEvent) => GameEvent | null;

/** Sends events to the watcher above the table and to the players that observe. With neither, none is built. */
export class EventDispatcher implements EventSink {
  watcher: Watcher | null = null;
  private playersListen = false;
  private translate: Translator | null = null;
  private readonly writer: EventWriter;
  private readonly seats: readonly Seat<PlayerBase<object, GameEvent>>[];
  private readonly anyResets: boolean;

  constructor(
    private readonly state: State,
    private readonly seating: Seating,
    private readonly views: readonly object[],
    private readonly createTranslator: (state: State) => Translator,
  ) {
    this.writer = new EventWriter(state, this);
    this.seats = seating.seats;
    this.anyResets = this.seats.some(({ player }) => player.reset !== undefined);
  }

  /** The players must not hear of play that only looks ahead of the game. */
  connect(watcher: Watcher | null, toPlayers: boolean): void {
    this.watcher = watcher;
    this.playersListen = toPlayers && this.seating.observed;
    this.state.listener = watcher !== null || this.playersListen ? this.writer : null;
  }

  /** Starts a game whose cards have been dealt. */
  begin(watcher: Watcher | null): void {
    this.translate = null;
    this.connect(watcher, true);
    if (!this.anyResets) return;
    for (const { player, index, random } of this.seats) {
      this.seating.asking(index, 0);
      player.reset?.(this.views[index], random);
    }
    this.seating.answered(0);
  }

  tell(general: TableEvent): void {
    this.translate ??= this.createTranslator(this.state);
    const event = this.translate(general);
    if (event === null) return;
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
}
