/** Decides, between turns, whether a live game is proved never to end. docs/proofs.md says when each proof is tried. */

import type { Seating } from '../players/seating.js';
import { EveryChance } from '../rules/state/branches.js';
import { writePosition } from '../rules/state/position.js';
import { CycleFinder, Landmark } from '../rules/state/repeats.js';
import { hasSeat, listSeats } from '../rules/state/seat-set.js';
import type { State } from '../rules/state/state.js';
import type { Snapshot } from '../rules/state/turn-log.js';
import type { ClassMember, SeatAssumptions } from './certificate.js';
import { describeMember, findClosedClass } from './closed-class.js';
import type { Ending } from './kernel.js';
import type { LiveResponder } from './live-responder.js';
import { hashHoldings, provesNoTransfer } from './no-transfer.js';
import type { Proof } from './theory.js';

export const CYCLE = 'cycle';
export const CLOSED_CLASS = 'closed-class';
export const NO_TRANSFER = 'no-transfer';
export const CAPPED = 'max-turns';

/** Why nobody can get out, for each proof that any game can have. */
export const EXPLANATIONS: Readonly<Record<string, string>> = {
  [CYCLE]:
    'The whole position has come back. No chance was drawn on the way, and nobody had a choice except players who always act alike in the same position, so the same lap repeats for ever.',
  [CLOSED_CLASS]:
    'Nobody has a say any more, except players who always act alike in the same position. Every outcome of every shuffle or lot from here on has been tried, and none ends the game.',
  [NO_TRANSFER]:
    "A turn has been tried with each player's cards in every order that the rules could tell apart. In none does a card change hands, a race find a caller or the game end.",
};

/** Every proof waits until a lull is long enough to be worth its cost. */
const QUIET_TURNS = 64;
const FIRST_STRIDE = 2048;
/** The dear proofs are tried from this turn on, and again whenever the game has doubled in length. */
const FIRST_SEARCH = 256;
/** Until this turn, a game that draws no chance is left to the cycle finder, which is much cheaper. */
const LONG_LAP = 8192;

/** After which turns a built-in game looks for a repeat. It decides where stored games stopped, so it never changes. */
export type SearchSchedule = (state: State, live: LiveResponder) => boolean;

export interface ProofPlan {
  readonly proofs: readonly Proof[];
  /** A proof is tried only if its reason is among them. */
  readonly endings: readonly Ending[];
  readonly schedule: SearchSchedule | null;
}

/** What a proof rests on. */
export interface Trap {
  /** The length of one lap, where arithmetic gives it. */
  readonly loopTurns: bigint | null;
  /** The seats, from 1, that can no longer make a wrong call that costs anything. */
  readonly neverCallWrongly: readonly number[];
  /** By seat. */
  readonly guesses: readonly SeatAssumptions['guesses'][];
}

export class Prover {
  /** Null for a rules file, and for a table with guesses, which no kernel plays. */
  private readonly schedule: SearchSchedule | null;
  private readonly cycles: CycleFinder;
  /** The responder's `chanceEvents` when the cycle finder last looked. */
  private chanceEvents = 0;
  /** Finds a position that comes back in spite of chance, as each of a closed class does. */
  private readonly returns: CycleFinder;
  private hasReturned = false;
  private searchTurn = 0;
  /** Who held which cards at the last search, and whether it was tried to prove that this will not change. */
  private holdings = NaN;
  private triedHoldings = false;
  /** The game's own proofs hold or fail until somebody calls, so they are tried once after each call. */
  private checkedCallTurn = -1;
  private turnsAhead = 0;
  private patience = 0;
  private knownCallTurn = 0;

  constructor(
    private readonly state: State,
    private readonly live: LiveResponder,
    private readonly seating: Seating,
    private readonly plan: ProofPlan,
  ) {
    this.schedule = seating.anyGuesses ? null : plan.schedule;
    this.cycles = new CycleFinder(state, this.schedule === null ? FIRST_STRIDE : 1);
    this.returns = new CycleFinder(state, QUIET_TURNS);
  }

  /** A watched game stops as soon as it is trapped. The game's own proofs are not tried before `knownCallTurn`. */
  begin(isWatched: boolean, knownCallTurn = 0): void {
    this.cycles.reset();
    this.returns.reset();
    this.hasReturned = false;
    this.holdings = NaN;
    this.searchTurn = this.schedule === null ? FIRST_SEARCH : 0;
    this.checkedCallTurn = -1;
    this.patience = isWatched ? 0 : QUIET_TURNS;
    this.knownCallTurn = knownCallTurn;
  }

  /** The reason why the game can never end, if one is found now. */
  check(): string | null {
    const { state, live, schedule } = this;
    const isDue = schedule === null ? state.turn >= live.impureTurn + QUIET_TURNS : schedule(state, live);
    const reason = !isDue ? null : schedule === null ? this.searchRulesFile() : this.searchBuiltIn();
    if (this.plan.schedule === null) return reason;
    if (reason !== null || live.callTurn === this.checkedCallTurn) return reason;
    return state.turn < Math.max(live.callTurn + this.patience, this.knownCallTurn) ? null : this.checkOwnProofs();
  }

  /** Until this turn `check` will find nothing, whatever happens meanwhile. */
  get nextCheckTurn(): number {
    return this.plan.schedule === null ? this.live.impureTurn + QUIET_TURNS : 0;
  }

  /**
   * To be asked after each turn, of a rules file that `check` has just found nothing in. True if `check` would find
   * nothing now either, and this has done its work. Most turns of a long lull take only this.
   */
  staysQuiet(): boolean {
    const { live } = this;
    const isLull = live.chanceEvents === this.chanceEvents && this.state.turn < this.searchTurn;
    return isLull && this.cycles.visitIfNew();
  }

  judgeAtCap(): string {
    const reason = this.checkOwnProofs();
    if (reason !== null) return reason;
    // As in the kernels, a built-in game is never searched while somebody may still call wrongly.
    if (this.schedule !== null && this.live.wrongCallers !== 0) return CAPPED;
    if (this.isOnCycle()) return CYCLE;
    return this.tryNoTransfer() ?? this.tryClosedClass() ?? this.findProof(true)?.reason ?? CAPPED;
  }

  /** Whether the position only leads into the loop that proves `reason`. */
  isOutsideLoop(reason: string): boolean {
    const proof = this.plan.proofs.find((one) => one.reason === reason);
    return proof?.lap?.(writePosition(this.state)) === null;
  }

  describeTrap(): Trap {
    return {
      loopTurns: this.findProof(false)?.lap?.(writePosition(this.state)) ?? null,
      neverCallWrongly: listSeats(this.state.everybody & ~this.live.wrongCallers),
      guesses: this.state.seats.map(({ seat }) => this.live.describeGuesses(seat)),
    };
  }

  describeClass(): ClassMember[] {
    const snapshots = this.findClass() ?? [];
    return this.lookAhead((chance) =>
      snapshots.map((snapshot) => describeMember(this.state, chance, snapshot, () => this.playTurnAhead())),
    );
  }

  private visitForCycle(): boolean {
    if (this.live.chanceEvents !== this.chanceEvents) this.cycles.reset();
    this.chanceEvents = this.live.chanceEvents;
    return this.cycles.visit();
  }

  private isTimeToSearch(): boolean {
    if (this.state.turn < this.searchTurn) return false;
    this.searchTurn = 2 * this.state.turn;
    return true;
  }

  private searchBuiltIn(): string | null {
    if (this.visitForCycle()) return CYCLE;
    return this.isTimeToSearch() && this.offers(CLOSED_CLASS) ? (this.checkOwnProofs() ?? this.tryClosedClass()) : null;
  }

  /** A dear proof is tried only after a cheap sign that it may hold, so games in which none does pay little. */
  private searchRulesFile(): string | null {
    const { turn } = this.state;
    const { chanceTurn } = this.live;
    if (chanceTurn === turn) this.hasReturned ||= this.returns.visit();
    else if (turn >= chanceTurn + QUIET_TURNS && this.visitForCycle()) return CYCLE;
    if (!this.isTimeToSearch()) return null;
    const [holdings, hasReturned] = [hashHoldings(this.state), this.hasReturned];
    const isDue = holdings === this.holdings && !this.triedHoldings && (chanceTurn > turn / 2 || turn >= LONG_LAP);
    this.triedHoldings = holdings === this.holdings && (this.triedHoldings || isDue);
    this.holdings = holdings;
    this.hasReturned = false;
    if (hasReturned) this.returns.reset();
    return (isDue ? this.tryNoTransfer() : null) ?? (hasReturned ? this.tryClosedClass() : null);
  }

  private offers(reason: string): boolean {
    return this.plan.endings.some((ending) => ending.reason === reason && ending.outcome === 'endless');
  }

  private tryNoTransfer(): string | null {
    if (!this.offers(NO_TRANSFER)) return null;
    this.turnsAhead = this.state.turn;
    return provesNoTransfer(this.state, this.listAssumptions(), () => this.markTurnAhead()) ? NO_TRANSFER : null;
  }

  private tryClosedClass(): string | null {
    // A certificate's class holds no wrong call.
    const mayGuessWrong = this.seating.anyGuesses && this.live.wrongCallers !== 0;
    return this.offers(CLOSED_CLASS) && !mayGuessWrong && this.findClass() !== null ? CLOSED_CLASS : null;
  }

  /** A class in which no chance is drawn is a cycle, and does not count. */
  private findClass(): Snapshot[] | null {
    const { state, live } = this;
    const { chanceEvents } = live;
    return this.lookAhead((chance) => {
      const members = findClosedClass(state, chance, () => this.playTurnAhead());
      return live.chanceEvents === chanceEvents ? null : members;
    });
  }

  /**
   * Whether the position lies on a cycle that is no longer than the game so far, found by playing on. It is asked at the
   * cap, so that a game's outcome does not depend on how far the cycle finder happened to have got.
   */
  private isOnCycle(): boolean {
    const { state, live } = this;
    const { chanceEvents } = live;
    const landmark = new Landmark(state).set();
    return this.lookAhead(() => {
      for (let left = state.turn; left > 0; left--) {
        if (!this.playTurnAhead() || live.chanceEvents !== chanceEvents) return false;
        if (landmark.isBack()) return true;
      }
      return false;
    });
  }

  /** Lets `explore` play on unheard, and leaves no trace of it. */
  private lookAhead<Result>(explore: (chance: EveryChance) => Result): Result {
    const { state } = this;
    this.turnsAhead = state.turn;
    const [snapshot, listener, chance] = [state.save(), state.listener, new EveryChance()];
    state.listen(null);
    try {
      return this.live.lookAhead(chance, () => explore(chance));
    } finally {
      state.restore(snapshot);
      state.listen(listener);
    }
  }

  /** Shows the watchdog that play goes on, although the same few turns are tried again and again. */
  private markTurnAhead(): void {
    this.seating.answered(++this.turnsAhead);
  }

  private playTurnAhead(): boolean {
    if (this.seating.anyGuesses) this.live.askGuesses();
    this.markTurnAhead();
    return this.state.playTurn();
  }

  private checkOwnProofs(): string | null {
    this.checkedCallTurn = this.live.callTurn;
    return this.findProof(false)?.reason ?? null;
  }

  /** `isLastResort` also allows a proof that ranks below a cycle which is still being looked for. */
  private findProof(isLastResort: boolean): Proof | undefined {
    const { proofs } = this.plan;
    if (proofs.length === 0 || this.live.wrongCallers !== 0) return undefined;
    const position = writePosition(this.state);
    const seats = this.listAssumptions();
    const proof = proofs.find((one) => one.whyNotProved(position, seats) === null);
    return isLastResort || (proof?.rivalLap?.(position, seats) ?? null) === null ? proof : undefined;
  }

  private listAssumptions(): SeatAssumptions[] {
    return this.seating.seats.map(({ index, traits }) => ({
      seat: index + 1,
      strategy: '',
      pure: traits.pure,
      never_calls: traits.neverCalls,
      never_calls_wrongly: !hasSeat(this.live.wrongCallers, index + 1),
    }));
  }
}
