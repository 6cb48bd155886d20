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
import type { LiveResponder } from './live-responder.js';
import type { Proof } from './theory.js';

export const CYCLE = 'cycle';
export const CLOSED_CLASS = 'closed-class';
export const CAPPED = 'max-turns';

export const CYCLE_EXPLAINED =
  'The whole position has come back. No chance was drawn on the way, and nobody had a choice except players who always act alike in the same position, so the same lap repeats for ever.';

/** Every proof waits until a lull is long enough to be worth its cost. */
const QUIET_TURNS = 64;
const FIRST_CLASS_SEARCH = 512;
const FIRST_STRIDE = 2048;

/** After which turns a built-in game looks for a repeat. It decides where stored games stopped, so it never changes. */
export type SearchSchedule = (state: State, live: LiveResponder) => boolean;

export interface ProofPlan {
  readonly proofs: readonly Proof[];
  readonly triesClosedClass: boolean;
  readonly schedule: SearchSchedule | null;
}

/** What a proof rests on. */
export interface Trap {
  /** The length of one lap, where arithmetic gives it. */
  readonly loopTurns: bigint | null;
  /** The seats, from 1, that can no longer make a wrong call that costs anything. */
  readonly neverCallWrongly: readonly number[];
}

export class Prover {
  private readonly cycles: CycleFinder;
  /** The responder's `chanceEvents` when the cycle finder last looked. */
  private chanceEvents = 0;
  private classSearchTurn = 0;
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
    this.cycles = new CycleFinder(state, plan.schedule === null ? FIRST_STRIDE : 1);
  }

  /** A watched game stops as soon as it is trapped. The game's own proofs are not tried before `knownCallTurn`. */
  begin(isWatched: boolean, knownCallTurn = 0): void {
    this.cycles.reset();
    this.classSearchTurn = this.plan.schedule === null ? FIRST_CLASS_SEARCH : 0;
    this.checkedCallTurn = -1;
    this.patience = isWatched ? 0 : QUIET_TURNS;
    this.knownCallTurn = knownCallTurn;
  }

  /** The reason why the game can never end, if one is found now. */
  check(): string | null {
    const { state, live } = this;
    const { schedule } = this.plan;
    if (schedule === null) return state.turn < this.nextCheckTurn ? null : this.searchForRepeats();
    const reason = schedule(state, live) ? this.searchForRepeats() : null;
    if (reason !== null || live.callTurn === this.checkedCallTurn) return reason;
    return state.turn < Math.max(live.callTurn + this.patience, this.knownCallTurn) ? null : this.checkOwnProofs();
  }

  /** Until this turn `check` will find nothing, whatever happens meanwhile. */
  get nextCheckTurn(): number {
    return this.plan.schedule === null ? this.live.impureTurn + QUIET_TURNS : 0;
  }

  judgeAtCap(): string {
    const { plan } = this;
    const reason = this.checkOwnProofs();
    if (reason !== null) return reason;
    // As in the kernels, a built-in game is never searched while somebody may still call wrongly.
    if (plan.schedule !== null && this.live.wrongCallers !== 0) return CAPPED;
    if (plan.triesClosedClass && this.findClass() !== null) return CLOSED_CLASS;
    return this.isOnCycle() ? CYCLE : (this.findProof(true)?.reason ?? CAPPED);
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
    };
  }

  describeClass(): ClassMember[] {
    const snapshots = this.findClass() ?? [];
    return this.lookAhead((chance) => snapshots.map((snapshot) => describeMember(this.state, chance, snapshot)));
  }

  /** Closed classes are costly, so they wait ever longer. */
  private searchForRepeats(): string | null {
    if (this.live.chanceEvents !== this.chanceEvents) this.cycles.reset();
    this.chanceEvents = this.live.chanceEvents;
    if (this.cycles.visit()) return CYCLE;
    const { turn } = this.state;
    if (turn < this.classSearchTurn || !this.plan.triesClosedClass) return null;
    this.classSearchTurn = 2 * turn;
    if (this.plan.schedule === null && this.live.chanceTurn < turn / 2) return null;
    return this.checkOwnProofs() ?? (this.findClass() === null ? null : CLOSED_CLASS);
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

  private playTurnAhead(): boolean {
    // This shows the watchdog that play goes on. A class is explored from the same few turns again and again.
    this.seating.answered(++this.turnsAhead);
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
