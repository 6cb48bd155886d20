/** The compiled kernel and its memory. Seats count from 0, and a set of seats is a word with a bit for each. */
import { type KernelConstant, type KernelExports, KernelInstance } from '../../../kernel/load.js';
import { END, SEAT_BYTES, START } from './layout.js';

/** The exports of `assembly/index.ts`, where each is described. Booleans come back as 0 or 1. */
export interface SnapExports extends KernelExports {
  readonly GAME: KernelConstant;
  readonly SEATS: KernelConstant;
  readonly POOL: KernelConstant;
  readonly TIMES: KernelConstant;
  readonly EVENT_LOG: KernelConstant;
  readonly RESULT: KernelConstant;

  setKey(k0: number, k1: number, k2: number, k3: number): void;
  setRules(mode: number, players: number, maxTurns: number, ...rules: (number | boolean)[]): void;
  setEntrant(entrant: number, share: number, isPure: boolean, neverCalls: boolean, mayCallWrongly: boolean): void;
  setExGaussian(entrant: number, ...params: number[]): void;
  setPack(isGiven: boolean): void;
  setEvents(events: number, isWatched: boolean, tellsQuietTurns: boolean, playersObserve: boolean): void;

  deal(index: number, dealIndex: number, rotation: number): void;
  play(): number;
  hasUsedRandom(): number;
  pilesShowing(): number;
}

export class SnapInstance extends KernelInstance<SnapExports> {
  /** `layout.ts` says what lies where. */
  readonly game = this.words.subarray(this.exports.GAME.value / 4);
  readonly result = this.words.subarray(this.exports.RESULT.value / 4);
  readonly poolAddress = this.exports.POOL.value;
  private readonly seats = this.words.subarray(this.exports.SEATS.value / 4);
  private readonly ranks = new Uint16Array(this.bytes.buffer);

  seatWord(seat: number, word: number): number {
    return this.seats[seat * (SEAT_BYTES >> 2) + word];
  }

  /** The number of a seat's cards between the addresses in two of its words. */
  countCards(seat: number, from: number, to: number): number {
    return (this.seatWord(seat, to) - this.seatWord(seat, from)) >> 1;
  }

  /** Hidden cards, which only a listener may be shown. */
  listCards(seat: number): number[] {
    const first = this.seatWord(seat, START) >> 1;
    const cards = new Array<number>(this.countCards(seat, START, END));
    for (let i = 0; i < cards.length; i++) cards[i] = this.ranks[first + i];
    return cards;
  }
}
