/** Asks the players: who calls first in a race, and who calls wrongly when. */

import { type Seat, type Seating, StrategyViolation, showAnswer } from '../../rules/seating.js';
import type { Audience } from '../audience.js';
import type { SnapEvent, SnapPlayer, SnapView } from './api.js';
import type { Holding, Layout } from './layout.js';
import { MOST_SEATS, type SnapRules } from './rules.js';

/** What a race gives in place of a winning seat. */
export const NOBODY_CALLED = -1;
export const TIED = -2;

/** Further than any game goes, and still a small integer. */
const FAR = 2 ** 30;

export class Referee {
  /** The seats that may yet make a wrong call that costs something. */
  wrongCallers = 0;
  /** Looks with no match are numbered from 1; this is the first at which somebody calls wrongly. */
  nextWrongLook = 0;
  private readonly wrongLook: Int32Array;
  /** The calls of a race, in the order of the seats that are in. */
  private readonly times = new Float64Array(MOST_SEATS);
  private readonly seats: readonly Seat<SnapPlayer>[];
  private readonly turnMs: number;
  private readonly tieMs: number;

  constructor(
    private readonly layout: Layout,
    private readonly rules: SnapRules,
    private readonly seating: Seating,
    private readonly views: readonly SnapView[],
    private readonly audience: Audience<SnapView, SnapEvent>,
  ) {
    this.seats = seating.seats as Seat<SnapPlayer>[];
    this.wrongLook = new Int32Array(views.length);
    this.turnMs = rules.turnMs;
    this.tieMs = rules.tieMs;
  }

  begin(): void {
    this.wrongCallers = 0;
    if (this.rules.penalty === 0) return;
    for (const holding of this.layout.holdings) this.scheduleWrongCall(holding, 0);
    if (this.wrongCallers !== 0) this.findNextWrongLook();
  }

  /** Runs a race for `rank`, and returns the winning seat (from 0), `TIED` or `NOBODY_CALLED`. */
  race(rank: number): number {
    const { layout, seats, views, seating, times } = this;
    const { living, livingCount, turn } = layout;
    layout.matchRank = rank;
    for (let i = 0; i < livingCount; i++) {
      const index = living[i].seat;
      const seat = seats[index];
      seating.asking(index, turn);
      const ms: unknown = seat.player.react(views[index], seat.random);
      if (typeof ms !== 'number' || !(ms >= 0)) throw badTime(ms);
      times[i] = ms;
    }
    const first = this.firstCaller();
    let result = living[first].seat;
    if (times[first] > this.turnMs) result = NOBODY_CALLED;
    else if (seating.anyNeverCalls && seats[result].traits.neverCalls) throw this.calledAfterAll(result);
    else if (this.countTied(first) > 1) result = this.settleTie(first);
    seating.answered(turn);
    layout.matchRank = 0;
    if (this.audience.present) this.report(rank, result);
    return result;
  }

  callsWrongly(holding: Holding, look: number): boolean {
    return (this.wrongCallers & holding.bit) !== 0 && this.wrongLook[holding.seat] === look;
  }

  /** Asks a player how long after look number `look` its next wrong call comes. */
  scheduleWrongCall({ seat: index, bit }: Holding, look: number): void {
    const { player, random } = this.seats[index];
    this.wrongCallers &= ~bit;
    if (player.looksUntilWrongCall === undefined) return;
    this.seating.asking(index, this.layout.turn);
    const gap: unknown = player.looksUntilWrongCall(this.views[index], random);
    if (gap !== Infinity) {
      if (typeof gap !== 'number' || !Number.isInteger(gap) || gap < 0) throw badGap(gap);
      this.wrongCallers |= bit;
      this.wrongLook[index] = look + 1 + Math.min(gap, FAR);
    }
    this.seating.answered(this.layout.turn);
  }

  /** Must follow any change to who is in or to when they call wrongly. */
  findNextWrongLook(): void {
    const { living, livingCount, livingSeats } = this.layout;
    this.wrongCallers &= livingSeats;
    let next = 2 * FAR - 1;
    for (let i = 0; i < livingCount; i++) {
      if (this.wrongCallers & living[i].bit) next = Math.min(next, this.wrongLook[living[i].seat]);
    }
    this.nextWrongLook = next;
  }

  /** Who is fastest is a toss-up, which the processor would often guess wrong, so this is arithmetic and not a branch. */
  private firstCaller(): number {
    const { times } = this;
    let first = 0;
    for (let i = 1; i < this.layout.livingCount; i++) first ^= (first ^ i) & -+(times[i] < times[first]);
    return first;
  }

  /** 1 if call `i` came in time, and too soon after the first to tell them apart; the first itself counts. Otherwise 0. */
  private isTied(i: number, first: number): number {
    const ms = this.times[i];
    return +(ms - this.times[first] <= this.tieMs) & +(ms <= this.turnMs);
  }

  private countTied(first: number): number {
    let tied = 0;
    for (let i = 0; i < this.layout.livingCount; i++) tied = (tied + this.isTied(i, first)) | 0;
    return tied;
  }

  private settleTie(first: number): number {
    if (this.rules.ties === 'pool') return TIED;
    const { living, livingCount } = this.layout;
    let winner = NOBODY_CALLED;
    // Each tied caller in turn replaces the choice with chance 1/k, which leaves all equally likely.
    for (let i = 0, tied = 0; i < livingCount; i++) {
      if (this.isTied(i, first) === 1 && this.layout.chance.below(++tied) === 0) winner = living[i].seat;
    }
    this.layout.chanceEvents++;
    return winner;
  }

  private report(rank: number, outcome: number): void {
    const { holdings, living, livingCount, turn } = this.layout;
    const calls = holdings.map((): number | null => null);
    for (let i = 0; i < livingCount; i++) if (this.times[i] <= this.turnMs) calls[living[i].seat] = this.times[i];
    Object.freeze(calls);
    const winner = outcome >= 0 ? outcome + 1 : null;
    const result = outcome >= 0 ? 'won' : outcome === TIED ? 'tie' : 'no-call';
    this.audience.record({ turn, race: calls, winner });
    this.audience.tell({ type: 'race', turn, rank, calls, result, winner });
  }

  private calledAfterAll(seat: number): StrategyViolation {
    this.seating.asking(seat, this.layout.turn);
    return new StrategyViolation('declares that it never calls, but called; drop "neverCalls"');
  }
}

function badTime(ms: unknown): StrategyViolation {
  return new StrategyViolation(
    `gave the time ${showAnswer(ms)}; react must return milliseconds from 0 up, or NO_CALL (Infinity)`,
  );
}

function badGap(gap: unknown): StrategyViolation {
  return new StrategyViolation(
    `returned ${showAnswer(gap)} from looksUntilWrongCall; it must be a whole number from 0 up, or Infinity`,
  );
}
