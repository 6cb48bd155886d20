/** Decides, between turns, whether a live game is proved never to end. docs/proofs.md says when each proof is tried. */

import type { Seating } from '../players/seating.js';
import { MAX_WORDS, writePosition } from '../rules/state/position.js';
import { hasSeat, listSeats } from '../rules/state/seat-set.js';
import type { State } from '../rules/state/state.js';
import type { ClassMember, SeatAssumptions } from './certificate.js';
import { ClassRecorder } from './closed-class.js';
import { CycleFinder } from './cycle.js';
import type { Trap, Watcher } from './game.js';
import type { LiveScript } from './live-script.js';
import type { LookAhead } from './look-ahead.js';
import type { Proof } from './model.js';

export const CYCLE = 'cycle';
export const CLOSED_CLASS = 'closed-class';
export const CAPPED = 'max-turns';

/** Every proof waits until a lull is long enough to be worth its cost. */
const QUIET_TURNS = 64;
const FIRST_CLASS_SEARCH = 512;
const FIRST_STRIDE = 2048;

/** After which turns a built-in game looks for a repeat. It decides where stored games stopped, so it never changes. */
export type SearchSchedule = (state: State, live: LiveScript) => boolean;

export interface ProofPlan {
  readonly proofs: readonly Proof[];
  readonly triesClosedClass: boolean;
  readonly schedule: SearchSchedule | null;
}

export class Prover {
  private readonly cycles: CycleFinder;
  private classSearchTurn = 0;
  /** The game's own proofs hold or fail until somebody calls, so they are tried once after each call. */
  private checkedCallTurn = -1;
  private patience = 0;
  private knownCallTurn = 0;

  constructor(
    private readonly state: State,
    private readonly live: LiveScript,
    private readonly seating: Seating,
    private readonly ahead: LookAhead,
    private readonly plan: ProofPlan,
  ) {
    this.cycles = new CycleFinder(ahead, MAX_WORDS, plan.schedule === null ? FIRST_STRIDE : 1);
  }

  /** A watched game stops as soon as it is trapped. */
  begin(watcher: Watcher | null): void {
    this.cycles.reset();
    this.classSearchTurn = this.plan.schedule === null ? FIRST_CLASS_SEARCH : 0;
    this.checkedCallTurn = -1;
    this.patience = watcher === null ? QUIET_TURNS : 0;
    this.knownCallTurn = watcher?.knownCallTurn ?? 0;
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
    const { ahead, plan, state } = this;
    const reason = this.checkOwnProofs();
    if (reason !== null) return reason;
    // As in the kernels, a built-in game is never searched while somebody may still call wrongly.
    if (plan.schedule !== null && this.live.wrongCallers !== 0) return CAPPED;
    if (plan.triesClosedClass && ahead.isInClosedClass()) return CLOSED_CLASS;
    return ahead.isOnCycle(this.cycles, state.turn) ? CYCLE : (this.findProof(true)?.reason ?? CAPPED);
  }

  /** Whether the position only leads into the loop that proves `reason`. */
  isOutsideLoop(reason: string): boolean {
    const proof = this.plan.proofs.find((one) => one.reason === reason);
    return proof?.lap?.(writePosition(this.state)) === null;
  }

  describeTrap(): Trap {
    const everybody = (1 << this.state.seats.length) - 1;
    return {
      loopTurns: this.findProof(false)?.lap?.(writePosition(this.state)) ?? null,
      neverCallWrongly: listSeats(everybody & ~this.live.wrongCallers),
    };
  }

  describeClass(): ClassMember[] {
    const recorder = new ClassRecorder({ position: () => writePosition(this.state) });
    this.ahead.isInClosedClass(recorder);
    return recorder.members;
  }

  /** Closed classes are costly, so they wait ever longer. */
  private searchForRepeats(): string | null {
    if (this.cycles.visit()) return CYCLE;
    const { turn } = this.state;
    if (turn < this.classSearchTurn || !this.plan.triesClosedClass) return null;
    this.classSearchTurn = 2 * turn;
    if (this.plan.schedule === null && this.live.chanceTurn < turn / 2) return null;
    return this.checkOwnProofs() ?? (this.ahead.isInClosedClass() ? CLOSED_CLASS : null);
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
