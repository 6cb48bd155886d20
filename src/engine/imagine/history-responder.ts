import type { Responder, State } from '../../rules/state/state.js';
import type { History } from '../../rules/state/turn-log.js';

/** Gives the answers of a game that is in progress, and waits where that has got to. */
export class HistoryResponder implements Responder {
  /** Where the next answer begins. */
  at = 0;

  constructor(
    private readonly history: History,
    protected readonly state: State,
  ) {}

  race({ times }: State): void {
    for (let i = 0; i < times.length; i++) times[i] = this.next();
  }

  shuffle(order: Uint16Array, count: number): void {
    for (let i = 0; i < count; i++) order[i] = this.next();
  }

  lot(): number {
    return this.next();
  }

  look(): number {
    return this.next();
  }

  pick(): number {
    return this.next();
  }

  choose(): number {
    return this.next();
  }

  private next(): number {
    return this.history.answers[this.at++] ?? this.state.wait();
  }
}
