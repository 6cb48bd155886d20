/** Plays any rules file with live players: a loop over its state, which stops when the game ends or is proved endless. */

import type { Sample, SampleOptions } from '../players/choice-api.js';
import { readCurrentCall, type Seating, StrategyViolation } from '../players/seating.js';
import type { Random } from '../random/random.js';
import { RulesError } from '../rules/errors.js';
import { checkShares } from '../rules/pack.js';
import type { Deal, GameEvent } from '../rules/record.js';
import type { TableEvent } from '../rules/state/events.js';
import { readCounter } from '../rules/state/position.js';
import type { StateListener } from '../rules/state/reporter.js';
import { listSeats, lowestSeat } from '../rules/state/seat-set.js';
import type { State } from '../rules/state/state.js';
import { History } from '../rules/state/turn-log.js';
import { Sampler } from './imagine/sampler.js';
import type { Counters, EventListener, Kernel, SteppedPlay } from './kernel.js';
import { LiveResponder, refuseMove } from './live-responder.js';
import { type ProofPlan, Prover } from './prover.js';
import type { Records } from './records.js';
import type { ViewContext } from './view.js';

/** Puts an event in the terms of a family of games. Null drops it. Each game gets a new one. */
export type Translator = (event: TableEvent) => GameEvent | null;

/** The engine can tell more than a kernel does. What is left out is not built. */
export interface EngineListener extends Partial<EventListener>, Omit<StateListener, 'event' | 'turnEnded'> {
  /** A turn in which the listener knows that somebody calls. The game's own proofs are not tried before it. */
  readonly knownCallTurn?: number;
}

/** All that an engine needs to know of its game. */
export interface EnginePlan extends ProofPlan {
  readonly isVariant: boolean;
  readonly maxTurns: number;
  readonly orderMoves: State['orderMoves'];
  createView(context: ViewContext): object;
  createTranslator(state: State): Translator;
}

export const UNDECIDED = -1;

export class Engine implements Kernel, SteppedPlay {
  deal: Deal | null = null;
  listener: EngineListener | null = null;
  ending = 0;
  /** A watched game stops after this turn, with an `ending` of `UNDECIDED`, unless the game is decided by then. */
  lastTurn = Infinity;
  readonly prover: Prover;
  private readonly views: readonly object[];
  private readonly live: LiveResponder;
  /** The reason of each of the game's endings, and the index among those of each ending that the rules declare. */
  private readonly reasons: readonly string[];
  private readonly declaredEndings: readonly number[];
  private readonly hasHandicap: boolean;
  private sampler: Sampler | null = null;
  /** Passes on an event of the present game, if anybody wants them. */
  private announce: StateListener['event'] | null = null;

  constructor(
    readonly state: State,
    private readonly plan: EnginePlan,
    private readonly seating: Seating,
  ) {
    const { contestants, seats } = seating;
    const { definition } = state;
    const history = state.allowsChoices && contestants.some(({ mayImagine }) => mayImagine) ? new History() : null;
    const givenDeal = (): Deal | null => this.deal;
    const sample = (random: Random, options: SampleOptions): Sample => {
      if (history === null) throw new StrategyViolation("drew a sample, which needs family: 'choices'");
      this.sampler ??= new Sampler(state, history);
      return this.sampler.sample(random, options);
    };
    const context = { state, isVariant: plan.isVariant, givenDeal, sample, lastCallTurn: () => this.live.callTurn };
    this.views = seats.map((seat) => plan.createView({ ...context, seat }));
    this.reasons = plan.endings.map(({ reason }) => reason);
    this.declaredEndings = state.reasons.map((reason) => this.reasons.indexOf(reason));
    this.live = new LiveResponder(state, seating, this.views);
    this.prover = new Prover(state, this.live, seating, plan);
    this.hasHandicap = contestants.some(({ share }) => share !== undefined);
    if (this.hasHandicap) checkShares(definition, this.listShares(), seats.length, state.pack.length);
    state.responder = this.live;
    state.orderMoves = plan.orderMoves;
    state.tracksSeen = history !== null || seating.anyGuesses;
    const callerChooses = state.allowsChoices && contestants.some(({ player }) => !('choose' in player));
    if (history !== null || callerChooses) state.makeSteppable(history);
  }

  get seatToMove(): number {
    return this.state.waitsFor === null ? lowestSeat(this.live.undecided) : this.state.chooser;
  }

  get winners(): number {
    return this.state.winners;
  }

  get turns(): number {
    return this.state.turn;
  }

  get isLookingAhead(): boolean {
    return this.live.isLookingAhead;
  }

  get usedRandom(): boolean {
    const { chanceStream, seats } = this.seating;
    return chanceStream.used || seats.some(({ random }) => random.used);
  }

  /** How many cards each seat was dealt in the last game, if a handicap made that differ from the usual deal. */
  get unequalShares(): number[] | undefined {
    if (!this.hasHandicap || this.deal !== null) return undefined;
    const shares = this.listShares();
    return shares.some((share, i) => share !== this.state.dealer.usualShares[i]) ? shares : undefined;
  }

  view(seat: number): object {
    return this.views[seat - 1];
  }

  cardsHeld(): number[] {
    return this.state.seats.map(({ cardCount }) => cardCount);
  }

  readCounters(): Counters {
    const counters: Record<string, number | number[]> = {};
    for (const counter of this.plan.isVariant ? this.state.counters : []) {
      const { name, seat } = counter;
      counters[name] =
        seat === 0 ? readCounter(counter) : [...((counters[name] as number[]) ?? []), readCounter(counter)];
    }
    return counters;
  }

  playGames(first: number, games: number, records: Records, at: number): void {
    const { state } = this;
    for (let i = 0; i < games; i++) {
      records.ending[at + i] = this.playGame(first + i);
      records.seat[at + i] = state.winner;
      records.losers[at + i] = state.losers;
      records.turns[at + i] = state.turn;
      records.counter[at + i] = state.counted;
    }
  }

  /** Returns an index into the game's `endings`. `state` has the rest of the result. */
  playGame(index: number): number {
    this.start(index);
    return this.ending;
  }

  start(index: number): void {
    this.begin(index);
    try {
      this.playOn();
    } catch (error) {
      throw this.locate(error);
    }
  }

  play(move: number): void {
    const { state, live } = this;
    if (live.undecided === 0 && !state.isLegal(move)) throw refuseMove(state, move);
    try {
      this.seating.answered(state.turn);
      if (live.undecided === 0 ? this.endTurn(state.answer(move)) : this.takeGuess(move === 1)) this.playOn();
      else this.finish(null);
    } catch (error) {
      throw this.locate(error);
    }
  }

  /** Deals game `index`, and plays no turn. */
  begin(index: number): void {
    const { state, seating, listener } = this;
    seating.begin(index);
    seating.answered(0);
    if (this.deal !== null) state.dealer.dealGiven(this.deal);
    else state.dealer.dealShuffled(seating.dealStream, this.hasHandicap ? this.listShares() : undefined);
    const deal = listener?.dealt === undefined ? null : state.dealer.readDeal();
    try {
      state.start();
    } catch (error) {
      throw this.locate(error);
    }
    if (deal !== null) listener?.dealt?.(deal);
    this.announce = null;
    if (listener !== null || seating.observed) state.listen(this.createAudience());
    seating.resetPlayers(this.views);
    this.live.begin();
    this.prover.begin(listener !== null, listener?.knownCallTurn);
  }

  /** Plays one more turn, with no proof and no cap, of a game that has not ended. False once it is over. */
  playTurn(): boolean {
    try {
      return this.advance();
    } catch (error) {
      throw this.locate(error);
    }
  }

  /** Sends what happens to the listener above the table, and events also to the players that observe. */
  private createAudience(): StateListener {
    const { seating, views } = this;
    const step: StateListener['step'] = (one) => this.listener?.step?.(one);
    const chose: StateListener['chose'] = this.listener?.chose && ((...choice) => this.listener?.chose?.(...choice));
    if (!seating.observed && this.listener?.event === undefined) return { step, chose };
    const translate = this.plan.createTranslator(this.state);
    // All get the same object, so none may change it for the others.
    const tell = (event: GameEvent | null, seats: number): void => {
      if (event !== null && seating.observed) seating.tellPlayers(Object.freeze(event), views, seats);
    };
    this.announce = (general, secret) => {
      const event = translate(general);
      if (event !== null) this.listener?.event?.(Object.freeze(event));
      tell(event, secret?.seats ?? ~0);
      if (secret?.rest) tell(translate(secret.rest), ~secret.seats);
    };
    return { step, chose, event: this.announce };
  }

  private playOn(): void {
    const { state, prover } = this;
    const { maxTurns } = this.plan;
    for (;;) {
      const reason = prover.check() ?? (state.turn >= maxTurns ? prover.judgeAtCap() : null);
      if (reason === null && state.turn >= this.lastTurn) {
        this.ending = UNDECIDED;
        return;
      }
      if (
        reason === null &&
        (this.listener || this.seating.anyGuesses ? this.advance() : this.advanceTo(prover.nextCheckTurn, maxTurns))
      )
        continue;
      this.finish(reason);
      return;
    }
  }

  private advance(): boolean {
    if (this.seating.anyGuesses) this.live.askGuesses();
    return this.playGuessedTurn();
  }

  private takeGuess(callsBlind: boolean): boolean {
    const { live } = this;
    const seat = live.undecided & -live.undecided;
    live.undecided ^= seat;
    if (callsBlind) live.blind |= seat;
    return this.playGuessedTurn();
  }

  /** Blind calls are told only once everybody has guessed. */
  private playGuessedTurn(): boolean {
    const { live, state } = this;
    const turn = state.turn + 1;
    if (live.undecided !== 0) return false;
    if (live.blind !== 0) for (const seat of listSeats(live.blind)) this.announce?.({ type: 'blind-call', turn, seat });
    // A watchdog that sees this stand still, with no seat being asked, knows that the rules have not returned.
    this.seating.answered(turn);
    return this.endTurn(state.playTurn());
  }

  private endTurn(goesOn: boolean): boolean {
    if (this.state.waitsFor === null) this.listener?.turnEnded?.(this.state.turn);
    return goesOn;
  }

  /** As `advance`, at least once, for a game with no listener. Most turns are played in this bare loop. */
  private advanceTo(turn: number, maxTurns: number): boolean {
    const { state, seating, prover } = this;
    const mayRest = this.plan.schedule === null;
    do {
      seating.answered(state.turn + 1);
      if (!state.playTurn()) return false;
    } while (state.turn < maxTurns && (state.turn < turn || (mayRest && prover.staysQuiet())));
    return true;
  }

  /** `reason` is that of a proof or of the cap, and null if the game has ended or waits. */
  private finish(reason: string | null): void {
    const { state } = this;
    if (this.seatToMove !== 0) return;
    // A watched game plays on into its loop, to the position that its certificate shows.
    while (reason !== null && this.listener !== null && this.prover.isOutsideLoop(reason)) this.advance();
    this.ending = reason === null ? this.declaredEndings[state.ending] : this.reasons.indexOf(reason);
    this.seating.checkPurity();
  }

  private listShares(): number[] {
    return this.seating.seats.map(({ share }) => share ?? 0);
  }

  private locate(error: unknown): unknown {
    return error instanceof RulesError ? error.inGame(readCurrentCall(this.seating.currentCall).index) : error;
  }
}
