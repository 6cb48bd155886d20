/** Collects what happens in a watched game, a turn at a time. */
import type { Game, GameEvent } from '../../engine/game.js';
import { listPiles, type PileContents } from '../../rules/state/position.js';
import type { State } from '../../rules/state/state.js';
import type { Choice, DrawnCards, ReplayScope, TurnEntry } from './entries.js';

function findAdded(before: readonly string[], after: readonly string[]): string[] {
  const added = [...after];
  for (const card of before) if (added.includes(card)) added.splice(added.indexOf(card), 1);
  return added;
}

export class TurnRecorder {
  /** The turn in progress. */
  turn = 1;
  private data: GameEvent[] = [];
  private choices: Choice[] = [];
  private drawn: DrawnCards[] = [];
  /** The piles before the turn, and after its latest event. Both are empty unless hands are shown. */
  private piles: PileContents[] = [];
  private latest: PileContents[] = [];

  constructor(
    private readonly game: Game,
    private readonly state: State,
    private readonly scope: ReplayScope,
  ) {}

  get isShown(): boolean {
    return this.turn >= this.scope.from && this.turn <= this.scope.to;
  }

  get isEmpty(): boolean {
    return this.data.length === 0;
  }

  begin(turn: number): void {
    this.turn = turn;
    this.data = [];
    this.choices = [];
    this.drawn = [];
    this.piles = this.latest = this.isShown && this.scope.hands ? listPiles(this.state) : [];
  }

  addEvent(event: GameEvent): void {
    this.data.push(event);
    // A reshuffle part of the way through a draw is reported before that draw.
    if (this.piles.length === 0 || event.type === 'reshuffle') return;
    const piles = listPiles(this.state);
    for (const [i, { kind, seat, cards }] of piles.entries()) {
      const added = kind === 'hand' ? findAdded(this.latest[i].cards, cards) : [];
      if (added.length > 0) this.drawn.push({ event: this.data.length - 1, seat, cards: added });
    }
    this.latest = piles;
  }

  addChoice(seat: number, legal: readonly string[], move: string | null): void {
    this.choices.push({ seat, legal, move, after_events: this.data.length });
  }

  toEntry(cards: readonly number[] | null): TurnEntry {
    const { turn, data, piles, drawn, choices, scope } = this;
    return {
      ...{ type: 'turn', turn, events: data.map(this.game.narrate), data, cards },
      ...(scope.hands && { piles, drawn }),
      ...(scope.choices && { choices }),
    };
  }
}
