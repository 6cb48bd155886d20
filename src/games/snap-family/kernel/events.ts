/** Turns the kernel's reports into events, for the listener and the players that observe. */
import type { EventListener } from '../../../rules/game.js';
import { listSeats } from '../../../rules/state/seat-set.js';
import type { SnapEvent } from '../api.js';
import type { SnapModule } from './module.js';
import type { ExternalPlayers } from './players.js';

/** In the order of their bits in `assembly/rules.ts`. */
const EVENT_TYPES = ['flip', 'overturn', 'race', 'take', 'to-pool', 'wrong-call', 'pay', 'out', 'turn-end'];
const TIED = -2;

export class EventReporter {
  private listener: EventListener | null = null;
  /** The last arguments of `setEvents`. */
  private wanted: [events: number, isWatched: boolean, tellsQuietTurns: boolean] = [0, false, false];

  constructor(
    private readonly module: SnapModule,
    private readonly players: ExternalPlayers,
    private readonly playersObserve: boolean,
    private readonly turnMs: number,
    /** Whether a card that is turned leaves its player, as in Easy Snap. */
    private readonly flipsSpendCards: boolean,
  ) {
    this.chooseEvents();
  }

  /** Tells the kernel what to report. */
  subscribe(listener: EventListener | null): void {
    if (listener !== this.listener) {
      this.listener = listener;
      this.chooseEvents();
    }
    this.module.setEvents(...this.wanted);
  }

  private chooseEvents(): void {
    const { listener, playersObserve } = this;
    const isWanted = (type: string): boolean =>
      (playersObserve && type !== 'turn-end') || (listener !== null && (listener.eventTypes?.has(type) ?? true));
    const events = EVENT_TYPES.reduce((set, type, bit) => set | (Number(isWanted(type)) << bit), 0);
    const wantsEveryEnd = isWanted('turn-end') && (this.flipsSpendCards || !listener?.onlyCountsCards);
    this.wanted = [events, listener !== null, wantsEveryEnd || isWanted('flip') || isWanted('overturn')];
  }

  flip(turn: number, seat: number, rank: number): void {
    this.tell({ type: 'flip', turn, seat: seat + 1, rank });
  }

  overturn(turn: number, seat: number, shuffled: number): void {
    this.tell({ type: 'overturn', turn, seat: seat + 1, shuffled: shuffled !== 0 });
  }

  race(turn: number, rank: number, racers: number, outcome: number): void {
    const { times } = this.players;
    const calls: (number | null)[] = [];
    for (let seat = 0; seat < times.length; seat++) {
      calls.push((racers >> seat) & 1 && times[seat] <= this.turnMs ? times[seat] : null);
    }
    const result = outcome >= 0 ? 'won' : outcome === TIED ? 'tie' : 'no-call';
    this.tell({
      type: 'race',
      turn,
      rank,
      calls: this.protect(calls),
      result,
      winner: outcome >= 0 ? outcome + 1 : null,
    });
  }

  take(turn: number, seat: number, seats: number, pool: number, cards: number, shuffled: number): void {
    const lowerSeats = (1 << seat) - 1;
    const piles = this.protect([...listSeats(seats & ~lowerSeats), ...listSeats(seats & lowerSeats)]);
    this.tell({ type: 'take', turn, seat: seat + 1, piles, pool: pool !== 0, cards, shuffled: shuffled !== 0 });
  }

  toPool(turn: number, seats: number): void {
    this.tell({ type: 'to-pool', turn, piles: this.protect(listSeats(seats)) });
  }

  wrongCall(turn: number, seat: number): void {
    this.tell({ type: 'wrong-call', turn, seat: seat + 1 });
  }

  pay(turn: number, seat: number, to: number): void {
    this.tell({ type: 'pay', turn, seat: seat + 1, to: to + 1 });
  }

  out(turn: number, seats: number): void {
    for (const seat of listSeats(seats)) this.tell({ type: 'out', turn, seat });
  }

  turnEnd(turn: number): void {
    this.listener?.turnEnded(turn);
  }

  /** All who are told get the same object, so none may change it for a player. Freezing is slow, so only then. */
  private protect<Shared extends object>(value: Shared): Shared {
    return this.playersObserve ? Object.freeze(value) : value;
  }

  private tell(event: SnapEvent): void {
    this.protect(event);
    this.listener?.event(event);
    if (this.playersObserve) this.players.tell(event);
  }
}
