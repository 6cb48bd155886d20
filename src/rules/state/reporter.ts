/** Turns what happens in a game into events, and into the steps of a certificate. */
import type { CardFace } from '../cards.js';
import type { Step } from '../record.js';
import type { PilePlace, TableEvent } from './events.js';
import type { CardPile, PileListener } from './pile.js';
import { listSeats } from './seat-set.js';

/** What it leaves out is not reported. */
export interface StateListener {
  /** Something that everybody saw. */
  event?(event: TableEvent): void;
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
  readonly kinds: readonly CardFace[];
  readonly actions: readonly string[];
  listCalls(): (number | null)[];
  nameMoves(count: number): string[];
}

const locate = ({ name, kind, seat }: CardPile): PilePlace => Object.freeze({ pile: name, kind, seat });
const listCodes = (cards: readonly CardFace[]): readonly number[] => Object.freeze(cards.map(({ code }) => code));
const isOpen = ({ kind }: CardPile): boolean => kind === 'face-up';

export class Reporter implements PileListener {
  /** Set while the listener runs, whose errors are not the rules' fault. */
  isCalling = false;
  private isMuted = false;

  constructor(
    private readonly game: ReportedGame,
    readonly listener: StateListener,
  ) {}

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
    this.tell({ type: 'race', turn, rank, calls, result: winner ? 'won' : tied ? 'tie' : 'no-call', winner });
  }

  calledWrongly(seat: number): void {
    this.record({ turn: this.game.turn, wrong: seat });
    this.tell({ type: 'wrong-call', turn: this.game.turn, seat });
  }

  /** `move` is -1 if there was none to make. The first `count` of the state's `moves` were legal. */
  chose(move: number, count: number, wasAsked: boolean): void {
    if (this.isMuted) return;
    const { turn, chooser: seat, actions, kinds } = this.game;
    this.isCalling = true;
    this.listener.chose?.(seat, this.game.nameMoves(count), actions[move] ?? null);
    this.isCalling = false;
    if (wasAsked) this.record({ turn, move: actions[move] });
    if (move >= kinds.length) this.tell({ type: 'say', turn, seat, move: actions[move] });
  }

  dropped(seats: number): void {
    for (const seat of listSeats(seats)) this.tell({ type: 'out', turn: this.game.turn, seat });
  }

  private tell(event: TableEvent): void {
    if (this.isMuted) return;
    this.isCalling = true;
    this.listener.event?.(event);
    this.isCalling = false;
  }

  private record(step: Step): void {
    if (this.isMuted) return;
    this.isCalling = true;
    this.listener.step?.(step);
    this.isCalling = false;
  }
}
