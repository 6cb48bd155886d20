/** Turns what happens in a game into events, and into the steps of a certificate. */

import type { CardFace } from '../cards.js';
import type { Step } from '../record.js';
import type { PilePlace, TableEvent } from './events.js';
import type { CardPile, PileListener } from './pile.js';
import { hasSeat, listSeats } from './seat-set.js';
import { KitPlayer } from './table.js';

/** Only the set of `seats` saw all of an event. The others saw `rest`, or nothing. */
export interface Secret {
  readonly seats: number;
  readonly rest: TableEvent | null;
}

/** An event as one seat saw it, or null. */
export function eventFor(seat: number, event: TableEvent, secret?: Secret): TableEvent | null {
  return secret === undefined || hasSeat(secret.seats, seat) ? event : secret.rest;
}

/** What it leaves out is not reported. */
export interface StateListener {
  /** Something that everybody saw, unless there is a `secret`. */
  event?(event: TableEvent, secret?: Secret): void;
  turnEnded?(): void;
  /** An answer, as a certificate lists it. It may show hidden cards. */
  step?(step: Step): void;
  /** A seat was offered the different moves `legal`, and made `move`, or had none. */
  chose?(seat: number, legal: readonly string[], move: string | null): void;
}

/** The game that is reported on. `State` describes each member. */
interface ReportedGame {
  readonly turn: number;
  readonly chooser: number;
  readonly hadNoMove: boolean;
  readonly isRaceSecret: boolean;
  readonly counters: readonly { name: string; seat: number; owner: Record<string, unknown> }[];
  readonly kinds: readonly CardFace[];
  readonly actions: readonly string[];
  listCalls(): (number | null)[];
  nameMoves(count: number): string[];
  playerOf(move: number): KitPlayer | null;
}

const locate = ({ name, kind, seat }: CardPile): PilePlace => Object.freeze({ pile: name, kind, seat });
const listCodes = (cards: readonly CardFace[]): readonly number[] => Object.freeze(cards.map(({ code }) => code));
const isOpen = ({ kind }: CardPile): boolean => kind === 'face-up';

export class Reporter implements PileListener {
  /** Set while the listener runs, whose errors are not the rules' fault. */
  isCalling = false;
  private isMuted = false;
  /** What each counter held when it was last reported. */
  private values: unknown[] = [];
  /** This turn's sealed choices. */
  private sealed: TableEvent[] = [];

  constructor(
    private readonly game: ReportedGame,
    readonly listener: StateListener,
  ) {
    this.readCounters();
  }

  /** Takes the position as it is, and reports no change. */
  readCounters(): void {
    this.values = this.game.counters.map(({ owner, name }) => owner[name]);
    this.sealed = [];
  }

  /** Counters are plain properties, so their changes are looked for whenever something else happens. */
  checkCounters(): void {
    const { counters, turn } = this.game;
    for (let i = 0; i < counters.length; i++) {
      const { owner, name, seat } = counters[i];
      if (owner[name] === this.values[i]) continue;
      const held = owner[name];
      const value = held === null ? 0 : held instanceof KitPlayer ? held.seat : held;
      this.values[i] = held;
      if (typeof value === 'number') this.send({ type: 'counter', turn, name, seat, value });
    }
  }

  endTurn(): void {
    this.checkCounters();
    if (this.sealed.length > 0) this.sealed = [];
    this.listener.turnEnded?.();
  }

  /** The listener hears nothing of a part of a turn that is played for the second time. */
  mute(isMuted: boolean): void {
    this.isMuted = isMuted;
  }

  moved(from: CardPile, to: CardPile, { code }: CardFace, end: 'top' | 'bottom' | undefined): void {
    const card = isOpen(from) || isOpen(to) ? code : null;
    this.tell({ type: 'move', turn: this.game.turn, from: locate(from), to: locate(to), card, end: end ?? null });
  }

  gathered(from: readonly CardPile[], to: CardPile, cards: readonly CardFace[], shuffled: boolean): void {
    const wereSeen = from.every(isOpen) || (isOpen(to) && !shuffled);
    this.tell({
      type: 'gather',
      turn: this.game.turn,
      from: Object.freeze(from.map(locate)),
      to: locate(to),
      count: cards.length,
      cards: wereSeen ? listCodes(cards) : null,
      shuffled,
    });
  }

  drew({ seat }: CardPile, cards: number, wasEmpty: boolean): void {
    const { turn, chooser, hadNoMove } = this.game;
    if (wasEmpty && chooser === 0) this.tell({ type: 'refill', turn, seat, cards });
    else this.tell({ type: 'draw', turn, seat, forced: seat !== 0 && chooser === seat && hadNoMove, cards });
  }

  reshuffled(cards: readonly CardFace[], drawnBefore: number): void {
    this.tell({ type: 'reshuffle', turn: this.game.turn, cards: listCodes(cards), drawnBefore });
  }

  /** `codes` are in their new order. */
  shuffled(codes: readonly number[]): void {
    const { turn, actions } = this.game;
    this.record({ turn, shuffle: codes.map((code) => actions[code]) });
  }

  raced(rank: number, winner: number | null, tied: boolean): void {
    const { turn } = this.game;
    const calls = Object.freeze(this.game.listCalls());
    this.record({ turn, race: calls, winner });
    const event = {
      type: 'race',
      turn,
      rank,
      calls,
      result: winner ? 'won' : tied ? 'tie' : 'no-call',
      winner,
    } as const;
    if (!this.game.isRaceSecret) {
      this.tell(event);
      return;
    }
    const own = Object.freeze(calls.map((ms, i) => (i + 1 === winner ? ms : null)));
    this.tell(event, { seats: 0, rest: event.result === 'no-call' ? null : { ...event, calls: own } });
  }

  shown(pile: CardPile, cards: readonly CardFace[], seats: number): void {
    const [from, to] = [locate(pile), Object.freeze(listSeats(seats))];
    const rest = { type: 'show', turn: this.game.turn, from, to, count: cards.length, cards: null } as const;
    this.tell({ ...rest, cards: listCodes(cards) }, { seats: seats | pile.viewers, rest });
  }

  picked(outcome: string): void {
    this.record({ turn: this.game.turn, pick: outcome });
  }

  chanced(probability: number, happened: boolean): void {
    this.tell({ type: 'chance', turn: this.game.turn, probability, happened });
  }

  dealtAgain(): void {
    this.tell({ type: 'redeal', turn: this.game.turn });
  }

  cameBack(seat: number): void {
    this.tell({ type: 'back', turn: this.game.turn, seat });
  }

  revealed(): void {
    for (const event of this.sealed.splice(0)) this.tell(event);
  }

  calledWrongly(seat: number): void {
    this.record({ turn: this.game.turn, wrong: seat });
    this.tell({ type: 'wrong-call', turn: this.game.turn, seat });
  }

  /** `move` is -1 if there was none to make. The first `count` of the state's `moves` were legal. */
  chose(move: number, count: number, wasAsked: boolean, isSealed: boolean): void {
    const { game } = this;
    const { turn, chooser: seat, actions, kinds } = game;
    this.checkCounters();
    this.isCalling = true;
    if (!this.isMuted) this.listener.chose?.(seat, game.nameMoves(count), actions[move] ?? null);
    this.isCalling = false;
    if (wasAsked) this.record({ turn, move: actions[move] });
    if (move < (isSealed ? 0 : kinds.length)) return;
    const target = game.playerOf(move)?.seat;
    const event = { type: 'say', turn, seat, move: actions[move], ...(target && { target }) } as const;
    if (isSealed) this.sealed.push(event);
    if (isSealed) this.tell({ ...event, sealed: true }, { seats: 1 << (seat - 1), rest: null });
    else this.tell(event);
  }

  dropped(seats: number): void {
    for (const seat of listSeats(seats)) this.tell({ type: 'out', turn: this.game.turn, seat });
  }

  private tell(event: TableEvent, secret?: Secret): void {
    this.checkCounters();
    this.send(event, secret);
  }

  private send(event: TableEvent, secret?: Secret): void {
    if (this.isMuted) return;
    this.isCalling = true;
    this.listener.event?.(event, secret);
    this.isCalling = false;
  }

  private record(step: Step): void {
    if (this.isMuted) return;
    this.isCalling = true;
    this.listener.step?.(step);
    this.isCalling = false;
  }
}
