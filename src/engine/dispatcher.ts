import type { Seating } from '../players/seating.js';
import type { GameEvent, Step } from '../rules/record.js';
import { type EventSink, EventWriter, type TableEvent } from '../rules/state/events.js';
import type { State } from '../rules/state/state.js';
import type { Watcher } from './game.js';

/** Puts an event in the terms of a family of games. Null drops it. Each game gets a new one. */
export type Translator = (event: TableEvent) => GameEvent | null;

/** Sends events to the watcher above the table and to the players that observe. With neither, none is built. */
export class EventDispatcher implements EventSink {
  watcher: Watcher | null = null;
  wantsEvents = false;
  private playersListen = false;
  private translate: Translator | null = null;
  private readonly writer: EventWriter;

  constructor(
    private readonly state: State,
    private readonly seating: Seating,
    private readonly views: readonly object[],
    private readonly createTranslator: (state: State) => Translator,
  ) {
    this.writer = new EventWriter(state, this);
  }

  /** The players must not hear of play that only looks ahead of the game. */
  connect(watcher: Watcher | null, toPlayers: boolean): void {
    this.watcher = watcher;
    this.playersListen = toPlayers && this.seating.observed;
    this.wantsEvents = this.playersListen || watcher?.event !== undefined;
    this.state.listener = watcher !== null || this.playersListen ? this.writer : null;
  }

  /** Starts a game whose cards have been dealt. */
  begin(watcher: Watcher | null): void {
    this.translate = null;
    this.connect(watcher, true);
    this.seating.resetPlayers(this.views);
  }

  tell(general: TableEvent): void {
    if (!this.wantsEvents) return;
    this.translate ??= this.createTranslator(this.state);
    const event = this.translate(general);
    if (event === null) return;
    // All players get the same object, so none may change it for the others.
    Object.freeze(event);
    this.watcher?.event?.(event);
    if (this.playersListen) this.seating.tellPlayers(event, this.views);
  }

  /** Steps may show hidden cards, so only the watcher gets them. */
  record(step: Step): void {
    this.watcher?.step(step);
  }

  recordChoice(seat: number, action: number, count: number): void {
    if (this.watcher?.chose === undefined) return;
    const { moves, actions } = this.state;
    const legal = Array.from(new Set(moves.subarray(0, count)), (move) => actions[move]);
    this.watcher.chose(seat, legal, actions[action] ?? null);
  }
}
