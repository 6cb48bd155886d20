/** The course of a turn, which Snap, Speed Snap and Easy Snap share: turn cards, look, settle calls, see who is out. */
import { LIMITS } from '../../base/limits.js';
import type { Random } from '../../random/random.js';
import type { ClassMember } from '../../rules/certificate.js';
import { ClassRecorder, type Explorable, isInClosedClass } from '../../rules/engine/closed-class.js';
import { CycleFinder } from '../../rules/engine/cycle.js';
import type { Deal, Engine, Position, Setup, Trap, Watcher } from '../../rules/game.js';
import type { Seating } from '../../rules/seating.js';
import { Audience } from '../audience.js';
import { seatNumbers } from '../bits.js';
import type { SnapEvent, SnapView } from './api.js';
import { ENDING, NO_TRAP } from './endings.js';
import { type Holding, Layout } from './layout.js';
import { rankName } from './notation.js';
import { Referee } from './referee.js';
import type { SnapRules } from './rules.js';
import { SeatView } from './view.js';

/** The trap proofs are exact at any moment, so they wait until a lull is long enough to be worth their cost. */
const TURNS_BEFORE_TRAP_CHECK = 64;
const TURNS_BEFORE_REPEAT_SEARCH = 512;
const NEVER = 2 ** 31 - 1;

export abstract class SnapFamilyEngine implements Engine, Explorable {
  deal: Deal | null = null;
  watcher: Watcher | null = null;
  turns = 0;
  winner = 0;
  readonly count = 0;
  protected readonly rules: SnapRules;
  protected readonly layout: Layout;
  protected readonly referee: Referee;
  protected readonly audience: Audience<SnapView, SnapEvent>;
  /** Between turns, who is to move. During one, whose left is next: the turner, or the last winner of a race. */
  protected mover: Holding;
  private readonly maxTurns: number;
  private readonly cycles: CycleFinder;
  private looksWithMatch = 0;
  private classSearchTurn = 0;
  private trapCheckTurn = 0;
  private patience = 0;

  constructor(
    setup: Setup,
    protected readonly seating: Seating,
  ) {
    this.rules = setup.rules as SnapRules;
    this.maxTurns = setup.maxTurns | 0;
    this.layout = new Layout(setup.players, this.rules, seating.chanceStream);
    this.mover = this.layout.holdings[0];
    const views = seating.seats.map((seat) => new SeatView(this.layout, seat));
    this.audience = new Audience(seating, views);
    this.referee = new Referee(this.layout, this.rules, seating, views, this.audience);
    this.cycles = new CycleFinder(this, LIMITS.cards + 2 * setup.players + 1);
  }

  /** Steps 1 and 2 of a turn. */
  protected abstract turnCards(): void;

  /** Races for every match on show, and says whether there was one. */
  protected abstract settleMatches(): boolean;

  /**
   * Plays up to `most` turns in which cards are turned and nothing else happens, and returns how many.
   * It may stop early, and `playTurn` always comes next.
   */
  protected abstract skipQuietTurns(most: number): number;

  /**
   * The ending that the holdings prove, given that nobody can make a costly wrong call; or `NO_TRAP`.
   * `lastResort` also allows a proof that ranks below a cycle which is still being looked for.
   */
  protected abstract findTrap(lastResort: boolean): number;

  abstract position(): Position;

  play(): number {
    const { layout, maxTurns } = this;
    this.start();
    const skips = !this.audience.present;
    for (;;) {
      if (layout.turn >= this.trapCheckTurn) {
        const trap = this.checkForTrap();
        if (trap !== NO_TRAP) return this.stop(trap, layout.turn);
      }
      if (layout.turn >= maxTurns) return this.stop(this.judgeAtCap(), maxTurns);
      if (skips) layout.turn += this.skipQuietTurns(this.nextBusyTurn() - layout.turn - 1);
      const looksWithMatch = this.looksWithMatch;
      if (!this.playTurn()) return this.finish();
      if (this.seating.anyPure && this.looksWithMatch !== looksWithMatch) {
        const trap = this.searchForRepeats();
        if (trap !== NO_TRAP) return this.stop(trap, layout.turn);
      }
    }
  }

  playTurn(): boolean {
    const { layout } = this;
    layout.turn++;
    this.turnCards();
    if (this.settleMatches()) this.looksWithMatch++;
    else if (this.referee.wrongCallers !== 0) this.settleWrongCalls();
    if (layout.someoneEmptied) this.retireEmptySeats();
    this.tidyUp();
    this.mover = this.mover.left;
    this.audience.watcher?.turnEnded(layout.turn);
    return layout.livingCount > 1;
  }

  cardsHeld(): number[] {
    return this.layout.holdings.map((holding) => holding.size);
  }

  trap(): Trap {
    const everybody = (1 << this.layout.holdings.length) - 1;
    return { loopTurns: null, neverCallWrongly: seatNumbers(everybody & ~this.referee.wrongCallers) };
  }

  closedClass(): ClassMember[] {
    const recorder = new ClassRecorder(this);
    this.isInClosedClass(recorder);
    return recorder.members;
  }

  get surprises(): number {
    return this.layout.chanceEvents;
  }

  signature(): number {
    const { start, next, end } = this.mover;
    return ((end - start) << 11) | (next - start);
  }

  get chance(): Random {
    return this.layout.chance;
  }

  set chance(chance: Random) {
    this.layout.chance = chance;
  }

  encode(words: Int32Array): number {
    words[0] = this.mover.seat;
    return this.layout.encode(words, 1);
  }

  decode(words: Int32Array): void {
    this.mover = this.layout.holdings[words[0]];
    this.layout.decode(words, 1);
  }

  playSureTurn(): boolean {
    return this.playTurn();
  }

  /** Whatever a game does at the very end of a turn. */
  protected tidyUp(): void {}

  /** Plays on until a trap's position is the one that its certificate shows. Only watched games need it. */
  protected enterTrap(_trap: number): void {}

  /** Cards have changed hands, so what was found about traps no longer holds. */
  protected disturb(): void {
    this.trapCheckTurn = this.layout.turn + this.patience;
  }

  /** Whether the position alone decides every call from here on. */
  protected isForeseeable(): boolean {
    return this.referee.wrongCallers === 0 && this.allLivingDeclare('pure');
  }

  protected allLivingDeclare(trait: 'pure' | 'neverCalls'): boolean {
    const { living, livingCount } = this.layout;
    for (let i = 0; i < livingCount; i++) if (!this.seating.seats[living[i].seat].traits[trait]) return false;
    return true;
  }

  protected overturn(holding: Holding): void {
    const shuffled = this.rules.overturn === 'shuffled' && this.shuffle(holding.start, holding.end);
    holding.next = holding.start;
    holding.showNothing();
    if (this.audience.present)
      this.audience.tell({ type: 'overturn', turn: this.layout.turn, seat: holding.seat + 1, shuffled });
  }

  /** Completes a win, once `cards` cards from `piles` (a set of seats) and perhaps the pool are under the winner's pile. */
  protected finishTaking(winner: Holding, cards: number, piles: number, pool: boolean): void {
    const shuffled = this.rules.pickup === 'shuffled' && this.shuffle(winner.end - cards, winner.end);
    this.mover = winner;
    this.disturb();
    if (this.audience.present) this.tellTaking(winner, cards, piles, pool, shuffled);
  }

  protected names(from: number, to: number): string[] {
    return this.layout.ranks(from, to).map(rankName);
  }

  private tellTaking({ seat, bit }: Holding, cards: number, seats: number, pool: boolean, shuffled: boolean): void {
    const piles = Object.freeze([...seatNumbers(seats & -bit), ...seatNumbers(seats & (bit - 1))]);
    this.audience.tell({ type: 'take', turn: this.layout.turn, seat: seat + 1, piles, pool, cards, shuffled });
  }

  private start(): void {
    const { layout, watcher } = this;
    if (this.deal === null) layout.dealShuffled(this.seating.dealStream);
    else layout.dealGiven(this.deal);
    this.mover = layout.holdings[0];
    this.looksWithMatch = this.classSearchTurn = 0;
    this.patience = watcher === null ? TURNS_BEFORE_TRAP_CHECK : 0;
    this.disturb();
    this.cycles.reset();
    watcher?.dealt(layout.holdings.map(({ start, end }) => layout.ranks(start, end)));
    this.audience.begin(watcher);
    this.referee.begin();
  }

  /** The next turn that must be played in full, even if it shows no match. */
  private nextBusyTurn(): number {
    const turn = Math.min(this.maxTurns, this.trapCheckTurn);
    const { wrongCallers, nextWrongLook } = this.referee;
    return wrongCallers === 0 ? turn : Math.min(turn - this.looksWithMatch, nextWrongLook) + this.looksWithMatch;
  }

  private settleWrongCalls(): void {
    const { layout, referee, audience } = this;
    const look = layout.turn - this.looksWithMatch;
    if (look !== referee.nextWrongLook) return;
    for (let i = 0; i < layout.livingCount; i++) {
      const caller = layout.living[i];
      if (!referee.callsWrongly(caller, look)) continue;
      if (audience.present) {
        audience.record({ turn: layout.turn, wrong: caller.seat + 1 });
        audience.tell({ type: 'wrong-call', turn: layout.turn, seat: caller.seat + 1 });
      }
      this.payPenalty(caller);
      referee.scheduleWrongCall(caller, look);
    }
    referee.findNextWrongLook();
    this.disturb();
  }

  private payPenalty(caller: Holding): void {
    const { layout, audience } = this;
    for (let lap = 0; lap < this.rules.penalty; lap++) {
      for (let payee = caller.left; payee !== caller; payee = payee.left) {
        if (caller.size === 0) return;
        if (caller.next === caller.end) this.overturn(caller);
        layout.pay(caller, payee);
        if (audience.present)
          audience.tell({ type: 'pay', turn: layout.turn, seat: caller.seat + 1, to: payee.seat + 1 });
      }
    }
  }

  private retireEmptySeats(): void {
    const { layout, audience } = this;
    const before = layout.livingSeats;
    layout.countLiving();
    if (this.referee.wrongCallers !== 0) this.referee.findNextWrongLook();
    if (!audience.present) return;
    for (const seat of seatNumbers(before & ~layout.livingSeats))
      audience.tell({ type: 'out', turn: layout.turn, seat });
  }

  /** Shuffles some of the layout's cards. One card cannot be shuffled, and draws no chance. */
  private shuffle(from: number, to: number): boolean {
    if (to - from < 2) return false;
    this.layout.chance.shuffle(this.layout.cards, from, to);
    this.layout.chanceEvents++;
    this.audience.watcher?.step({ turn: this.layout.turn, shuffle: this.names(from, to) });
    return true;
  }

  private checkForTrap(): number {
    this.trapCheckTurn = NEVER;
    const trap = this.referee.wrongCallers === 0 ? this.findTrap(false) : NO_TRAP;
    if (trap !== NO_TRAP && this.audience.watcher !== null) this.enterTrap(trap);
    return trap;
  }

  /** The proofs for pure players, tried after a race. Closed classes are costly, so they wait ever longer. */
  private searchForRepeats(): number {
    const { turn } = this.layout;
    if (turn <= TURNS_BEFORE_REPEAT_SEARCH || !this.isForeseeable()) return NO_TRAP;
    if (this.cycles.visit()) return ENDING.cycle;
    if (turn < this.classSearchTurn) return NO_TRAP;
    this.classSearchTurn = 2 * turn;
    const trap = this.checkForTrap();
    return trap === NO_TRAP && this.isInClosedClass() ? ENDING.closedClass : trap;
  }

  /** Looks ahead without a trace, except what `recorder` is told. */
  private isInClosedClass(recorder?: ClassRecorder): boolean {
    const { layout, audience, looksWithMatch, trapCheckTurn } = this;
    const { turn, chanceEvents } = layout;
    const { watcher } = audience;
    audience.tellOnly(recorder ?? null);
    const isClosed = isInClosedClass(this, recorder);
    audience.tellAll(watcher);
    layout.turn = turn;
    layout.chanceEvents = chanceEvents;
    this.looksWithMatch = looksWithMatch;
    this.trapCheckTurn = trapCheckTurn;
    return isClosed;
  }

  private judgeAtCap(): number {
    const trap = this.checkForTrap();
    if (trap !== NO_TRAP) return trap;
    if (!this.isForeseeable()) return ENDING.capped;
    if (this.isInClosedClass()) return ENDING.closedClass;
    const lastResort = this.findTrap(true);
    this.audience.dismiss();
    if (this.cycles.isOnCycle(this.maxTurns)) return ENDING.cycle;
    return lastResort === NO_TRAP ? ENDING.capped : lastResort;
  }

  private finish(): number {
    const { layout } = this;
    this.turns = layout.turn;
    this.winner = layout.livingCount === 1 ? layout.living[0].seat + 1 : 0;
    return layout.livingCount === 1 ? ENDING.win : ENDING.draw;
  }

  private stop(ending: number, turns: number): number {
    this.turns = turns;
    this.winner = 0;
    return ending;
  }
}
