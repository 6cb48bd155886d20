/** Puts the rules' questions to the seated players and to the chance stream, and holds the players to their API. */

import type { Seat, Seating, StrategyViolation } from '../players/seating.js';
import { badGap, badTime, illegalMove, undeclaredCall } from '../players/violations.js';
import type { Random } from '../random/random.js';
import { INTERRUPT } from '../rules/errors.js';
import { hasSeveralSeats, listSeats, lowestSeat } from '../rules/state/seat-set.js';
import type { Script, State } from '../rules/state/state.js';
import { reorder, type TurnLog } from '../rules/state/turn-log.js';

/** The methods that are called here. A family's players have those that its games need. */
interface AnyPlayer {
  react(view: object, random: Random): unknown;
  looksUntilWrongCall?(view: object, random: Random): unknown;
  choose?(view: object, random: Random): unknown;
}

/** Further than any game goes, and still a small integer. */
const FAR = 2 ** 30;

export class LiveScript implements Script {
  chance: Random;
  /** Kept only when a turn may have to be played again. */
  log: TurnLog | null = null;
  /** While looking ahead of the game, a question that the position does not decide interrupts the turn. */
  isLookingAhead = false;
  /** Grows whenever chance is drawn or an impure player acts. */
  chanceEvents = 0;
  /** The last turns in which an impure player acted, chance was drawn, a race was held, and somebody called. */
  impureTurn = 0;
  chanceTurn = 0;
  raceTurn = 0;
  callTurn = 0;
  private readonly seats: readonly Seat<AnyPlayer>[];
  /** Sets of seats. */
  private pure = 0;
  private silent = 0;
  private mayCallWrongly = 0;
  /** Looks with no match are numbered from 1. By seat, the look of its next wrong call. */
  private looks = 0;
  private readonly wrongLooks: Int32Array;
  private nextWrongLook = 0;

  constructor(
    private readonly state: State,
    private readonly seating: Seating,
    private readonly views: readonly object[],
  ) {
    this.chance = seating.chanceStream;
    this.seats = seating.seats as Seat<AnyPlayer>[];
    this.wrongLooks = new Int32Array(views.length);
  }

  /** The set of seats that are in and may yet make a wrong call that costs something. */
  get wrongCallers(): number {
    return this.mayCallWrongly & this.state.seatsIn;
  }

  /** Whether the position alone decides every answer from here on. */
  get hasOnlyPureAnswers(): boolean {
    return this.wrongCallers === 0 && (this.state.seatsIn & ~this.pure) === 0;
  }

  /** Starts a game whose players have been reset. */
  begin(): void {
    const { seats, seating } = this;
    this.chanceEvents = this.impureTurn = this.chanceTurn = this.raceTurn = this.callTurn = 0;
    this.pure = this.silent = this.mayCallWrongly = this.looks = 0;
    this.nextWrongLook = 1;
    if (seating.anyPure || seating.anyNeverCalls) {
      for (const { traits, index } of seats) {
        this.pure |= Number(traits.pure) << index;
        this.silent |= Number(traits.neverCalls) << index;
      }
    }
    if (this.state.hasWrongCalls) for (let index = 0; index < seats.length; index++) this.scheduleWrongCall(index);
    this.state.asksAtLooks = this.mayCallWrongly !== 0;
  }

  time({ racers, times, turn, turnMs }: State): void {
    const { seats, seating, views } = this;
    this.raceTurn = turn;
    const arePure = (racers & ~this.pure) === 0;
    if (!arePure && (racers & ~this.silent) !== 0) this.noteImpureAct();
    // Silent players who are not pure may remember, so they must not see turns that are never played.
    if (!arePure && this.isLookingAhead) {
      times.fill(Infinity);
      return;
    }
    for (let index = 0; index < seats.length; index++) {
      if (((racers >> index) & 1) === 0) continue;
      const { player, random } = seats[index];
      seating.asking(index, turn);
      const ms = player.react(views[index], random);
      if (typeof ms !== 'number' || !(ms >= 0)) throw badTime(ms);
      times[index] = ms;
      if (ms > turnMs) continue;
      this.callTurn = turn;
      if ((this.silent >> index) & 1) throw undeclaredCall();
    }
    seating.answered(turn);
  }

  winner(allowed: number): number {
    if (!hasSeveralSeats(allowed)) return lowestSeat(allowed);
    this.noteChance();
    // Each tied caller in turn replaces the choice with chance 1/k, which leaves all equally likely.
    return listSeats(allowed).reduce((winner, seat, i) => (this.chance.below(i + 1) === 0 ? seat : winner), 0);
  }

  look(state: State): void {
    if (this.wrongCallers === 0) return;
    this.noteImpureAct();
    if (++this.looks === this.nextWrongLook) this.settleWrongCalls(state);
  }

  shuffle(slots: Uint16Array, count: number, _state: State, fromBottom: boolean): void {
    this.noteChance();
    if (this.log === null) {
      this.chance.shuffle(slots, 0, count);
      if (fromBottom) slots.subarray(0, count).reverse();
      return;
    }
    const order = Array.from({ length: count }, (_, i) => i);
    this.chance.shuffle(order);
    if (fromBottom) order.reverse();
    reorder(slots, order);
    this.log.answers.push(order);
  }

  /** The choice of a player that has no `choose` interrupts the turn, and is given later to `takeMove`. */
  choose(state: State): number {
    const index = state.chooser - 1;
    const { player, random } = this.seats[index];
    if (((this.pure >> index) & 1) === 0) this.noteImpureAct();
    if (player.choose === undefined) throw INTERRUPT;
    this.seating.asking(index, state.turn);
    return this.takeMove(state, player.choose(this.views[index], random));
  }

  takeMove(state: State, move: unknown): number {
    if (!state.isLegal(move)) throw refuseMove(state, move);
    this.seating.answered(state.turn);
    this.log?.answers.push(move);
    return move | 0;
  }

  private noteImpureAct(): void {
    if (this.isLookingAhead) throw INTERRUPT;
    this.chanceEvents++;
    this.impureTurn = this.state.turn;
  }

  private noteChance(): void {
    this.chanceEvents++;
    this.chanceTurn = this.state.turn;
  }

  private settleWrongCalls(state: State): void {
    const { wrongLooks, looks } = this;
    for (const [index, player] of state.seats.entries()) {
      if ((this.wrongCallers & player.bit) === 0 || wrongLooks[index] !== looks) continue;
      this.callTurn = state.turn;
      state.penalise(player);
      this.scheduleWrongCall(index);
    }
    this.nextWrongLook = Math.min(2 * FAR - 1, ...listSeats(this.wrongCallers).map((seat) => wrongLooks[seat - 1]));
  }

  /** Asks a player how many more looks pass before its next wrong call. */
  private scheduleWrongCall(index: number): void {
    const { player, random } = this.seats[index];
    this.mayCallWrongly &= ~(1 << index);
    if (player.looksUntilWrongCall === undefined) return;
    this.seating.asking(index, this.state.turn);
    const gap = player.looksUntilWrongCall(this.views[index], random);
    if (gap !== Infinity) {
      if (typeof gap !== 'number' || !Number.isInteger(gap) || gap < 0) throw badGap(gap);
      this.seating.noteWait(index, gap);
      this.mayCallWrongly |= 1 << index;
      this.wrongLooks[index] = this.looks + 1 + Math.min(gap, FAR);
    }
    this.seating.answered(this.state.turn);
  }
}

function refuseMove({ actions, moves, moveCount, piles }: State, move: unknown): StrategyViolation {
  const top = piles.find(({ seat, kind }) => seat === 0 && kind === 'face-up')?.top;
  return illegalMove(move, [...moves.subarray(0, moveCount)], (action) => actions[action], top?.name);
}
