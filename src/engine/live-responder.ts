/** Puts the rules' questions to the seated players and to the chance stream, and holds the players to their API. */

import type { Seat, Seating, StrategyViolation } from '../players/seating.js';
import { ASK_THE_CALLER } from '../players/seating.js';
import { badGap, badGuess, badTime, illegalMove, undeclaredCall, wrongGuess } from '../players/violations.js';
import type { Random } from '../random/random.js';
import type { Gamble } from '../rules/state/gamble.js';
import { drawOutcome } from '../rules/state/gamble.js';
import { hasSeat, listSeats, lowestSeat } from '../rules/state/seat-set.js';
import type { Responder, State } from '../rules/state/state.js';
import type { SeatAssumptions } from './certificate.js';

/** The methods that are called here. A family's players have those that its games need. */
interface AnyPlayer {
  react(view: object, random: Random): unknown;
  looksUntilWrongCall?(view: object, random: Random): unknown;
  choose?(view: object, random: Random): unknown;
  guess?(view: object, random: Random): unknown;
}

/** Further than any game goes, and still a small integer. */
const FAR = 2 ** 30;

export class LiveResponder implements Responder {
  private chance: Random;
  /** While looking ahead of the game, a question that the position does not decide is left open. */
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
  private guessers = 0;
  /** Those of them that may call blind where there is no match. */
  private riskyGuessers = 0;
  /** The set of seats that call blind in this turn, and that of the caller's seats which have yet to say. */
  blind = 0;
  undecided = 0;
  /** The set of seats that could call wrongly at the last look. */
  private lookers = 0;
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
    return (this.mayCallWrongly | this.riskyGuessers) & this.state.seatsIn;
  }

  /** What a certificate says of a seat that may call blind. */
  describeGuesses(seat: number): SeatAssumptions['guesses'] {
    return hasSeat(this.guessers, seat) ? (hasSeat(this.mayCallWrongly, seat) ? 'yes' : 'only-blind') : undefined;
  }

  /** Whether the position alone decides every answer from here on. */
  get hasOnlyPureAnswers(): boolean {
    return this.wrongCallers === 0 && (this.state.seatsIn & ~this.pure) === 0;
  }

  /** Starts a game whose players have been reset. */
  begin(): void {
    const { seats, seating } = this;
    this.chanceEvents = this.impureTurn = this.chanceTurn = this.raceTurn = this.callTurn = 0;
    this.pure = this.silent = this.mayCallWrongly = this.looks = this.guessers = this.riskyGuessers = 0;
    this.blind = this.undecided = 0;
    this.nextWrongLook = 1;
    if (seating.anyPure || seating.anyNeverCalls) {
      for (const { traits, index } of seats) {
        this.pure |= Number(traits.pure) << index;
        this.silent |= Number(traits.neverCalls) << index;
      }
    }
    for (const { player, traits, index } of seating.anyGuesses ? seats : []) {
      this.guessers |= Number(player.guess !== undefined) << index;
      const isRisky =
        player.guess !== undefined && this.state.hasWrongCalls && !traits.guessesRight && !traits.neverCalls;
      this.riskyGuessers |= Number(isRisky) << index;
    }
    if (this.state.hasWrongCalls) for (let index = 0; index < seats.length; index++) this.scheduleWrongCall(index);
    this.lookers = this.mayCallWrongly;
    this.state.asksAtLooks = this.state.hasWrongCalls && (this.mayCallWrongly | this.guessers) !== 0;
  }

  /** To be called before each turn of a table at which somebody guesses. */
  askGuesses(): void {
    const { seats, seating, state, views } = this;
    state.findMovers();
    this.blind = this.undecided = 0;
    // An impure player's guess could only matter in a race or a look, and those end a look ahead.
    for (
      let rest = this.guessers & state.seatsIn & (this.isLookingAhead ? this.pure : ~0);
      rest !== 0;
      rest &= rest - 1
    ) {
      const index = lowestSeat(rest) - 1;
      const { player, random } = seats[index];
      if (player.guess === ASK_THE_CALLER) {
        this.undecided |= 1 << index;
        continue;
      }
      seating.asking(index, state.turn);
      const calls = player.guess?.(views[index], random);
      if (calls === false) continue;
      if (calls !== true) throw badGuess(calls);
      if ((this.silent >> index) & 1) throw undeclaredCall();
      this.blind |= 1 << index;
    }
  }

  race({ racers, times, turn, turnMs }: State): void {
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
      const ms = (this.blind >> index) & 1 ? 0 : player.react(views[index], random);
      if (typeof ms !== 'number' || !(ms >= 0)) throw badTime(ms);
      times[index] = ms;
      if (ms > turnMs) continue;
      this.callTurn = turn;
      if ((this.silent >> index) & 1) throw undeclaredCall();
    }
    seating.answered(turn);
  }

  lot(tied: number): number {
    this.noteChance();
    // Each tied caller in turn replaces the choice with chance 1/k, which leaves all equally likely.
    return listSeats(tied).reduce((winner, seat, i) => (this.chance.below(i + 1) === 0 ? seat : winner), 0);
  }

  look(last: number): number {
    const { state, wrongLooks } = this;
    const lookers = this.mayCallWrongly & state.seatsIn;
    if (last !== 0) {
      if (hasSeat(this.mayCallWrongly, last) && wrongLooks[last - 1] === this.looks) this.scheduleWrongCall(last - 1);
      return this.findWrongCaller(last);
    }
    if ((lookers | (this.riskyGuessers & ~this.pure & state.seatsIn)) !== 0) this.noteImpureAct();
    if (lookers !== this.lookers) this.admitLookers(lookers);
    if (lookers !== 0) this.looks++;
    return this.blind !== 0 || (lookers !== 0 && this.looks === this.nextWrongLook) ? this.findWrongCaller(0) : 0;
  }

  pick(gamble: Gamble): number {
    this.noteChance();
    // A look ahead counts through the outcomes, whatever their weights.
    return this.isLookingAhead
      ? gamble.outcomes[this.chance.below(gamble.outcomes.length)]
      : drawOutcome(gamble, this.chance);
  }

  shuffle(order: Uint16Array, count: number, _state: State, fromBottom: boolean): void {
    this.noteChance();
    this.chance.shuffle(order, 0, count);
    if (fromBottom) order.subarray(0, count).reverse();
  }

  /** The game waits at the choice of a player that has no `choose`. */
  choose(state: State): number {
    const index = state.chooser - 1;
    const { player, random } = this.seats[index];
    if (((this.pure >> index) & 1) === 0) this.noteImpureAct();
    if (player.choose === undefined) return state.wait();
    this.seating.asking(index, state.turn);
    const move = player.choose(this.views[index], random);
    if (!state.isLegal(move)) throw refuseMove(state, move);
    this.seating.answered(state.turn);
    return move | 0;
  }

  /** Does `explore`, whose turns are no part of the game: the players' impure acts and the chance stream stay out of it. */
  lookAhead<Result>(chance: Random, explore: () => Result): Result {
    const { chance: own, chanceEvents, chanceTurn, raceTurn, callTurn } = this;
    Object.assign(this, { isLookingAhead: true, chance });
    try {
      return explore();
    } finally {
      Object.assign(this, { isLookingAhead: false, chance: own, chanceEvents, chanceTurn, raceTurn, callTurn });
    }
  }

  private noteImpureAct(): void {
    if (this.isLookingAhead) this.state.wait();
    this.chanceEvents++;
    this.impureTurn = this.state.turn;
  }

  private noteChance(): void {
    this.chanceEvents++;
    this.chanceTurn = this.state.turn;
  }

  /** A player who is back in may have missed the look of its wrong call. */
  private admitLookers(lookers: number): void {
    for (const seat of listSeats(lookers & ~this.lookers)) {
      if (this.wrongLooks[seat - 1] <= this.looks) this.scheduleWrongCall(seat - 1);
      this.nextWrongLook = this.looks + 1;
    }
    this.lookers = lookers;
  }

  /** The first seat after `last` that has called blind, or whose wrong call is due; or 0. */
  private findWrongCaller(last: number): number {
    const { wrongLooks, looks, state } = this;
    const lookers = listSeats(this.mayCallWrongly & state.seatsIn);
    const due = lookers.reduce((set, seat) => (wrongLooks[seat - 1] === looks ? set | (1 << (seat - 1)) : set), 0);
    const caller = lowestSeat((((due | this.blind) & state.seatsIn) >> last) << last);
    if (caller === 0) this.nextWrongLook = Math.min(2 * FAR - 1, ...lookers.map((seat) => wrongLooks[seat - 1]));
    else this.callTurn = state.turn;
    if (caller !== 0 && hasSeat(this.blind & ~this.riskyGuessers, caller)) {
      this.seating.asking(caller - 1, state.turn);
      throw wrongGuess();
    }
    return caller;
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

export function refuseMove({ actions, moves, moveCount, piles }: State, move: unknown): StrategyViolation {
  const top = piles.find(({ seat, kind }) => seat === 0 && kind === 'face-up')?.top;
  return illegalMove(move, [...moves.subarray(0, moveCount)], (action) => actions[action], top?.name);
}
