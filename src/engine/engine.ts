/** Plays any rules file with live players. */

import type { Sample } from '../players/choice-api.js';
import { readCurrentCall, type Seating, StrategyViolation } from '../players/seating.js';
import type { Random } from '../random/random.js';
import type { Rules } from '../rules/definition.js';
import { INTERRUPT, RulesError, unrepeatable } from '../rules/errors.js';
import { checkShares } from '../rules/pack.js';
import type { Deal, Position } from '../rules/record.js';
import { CardDealer } from '../rules/state/deal.js';
import { encode, writePosition } from '../rules/state/position.js';
import { State } from '../rules/state/state.js';
import { Rerun, TurnLog } from '../rules/state/turn-log.js';
import type { ClassMember } from './certificate.js';
import type { ViewContext } from './choice-view.js';
import { EventDispatcher, type Translator } from './dispatcher.js';
import {
  type Ending,
  type PileContents,
  type Setup,
  type SteppingEngine,
  type Trap,
  WAITING,
  type Watcher,
} from './game.js';
import { LiveScript } from './live-script.js';
import { LookAhead } from './look-ahead.js';
import type { Proof } from './model.js';
import { CLOSED_CLASS, Prover, type SearchSchedule } from './prover.js';
import { Sampler } from './sampler.js';

/** All that an engine needs to know of its game. */
export interface EnginePlan {
  readonly rules: Rules;
  readonly isVariant: boolean;
  readonly endings: readonly Ending[];
  readonly proofs: readonly Proof[];
  readonly schedule: SearchSchedule | null;
  createView(context: ViewContext): object;
  createTranslator(state: State): Translator;
  orderMoves?(state: State): void;
}

export class RulesEngine implements SteppingEngine {
  deal: Deal | null = null;
  watcher: Watcher | null = null;
  turns = 0;
  winner = 0;
  seatsOut = 0;
  readonly views: readonly object[];
  private readonly state: State;
  private readonly dealer: CardDealer;
  private readonly live: LiveScript;
  private readonly dispatcher: EventDispatcher;
  private readonly prover: Prover;
  private readonly maxTurns: number;
  /** The reason of each of the game's endings, and the index among those of each ending that the rules declare. */
  private readonly reasons: readonly string[];
  private readonly declaredEndings: readonly number[];
  private readonly hasHandicap: boolean;
  private sampler: Sampler | null = null;

  constructor(
    plan: EnginePlan,
    { players, rules: options, maxTurns }: Setup,
    private readonly seating: Seating,
  ) {
    const { rules, isVariant, proofs, schedule } = plan;
    const state = new State(rules, options, players);
    const [givenDeal, sample] = [() => this.deal, (random: Random) => this.sample(random)];
    const views = seating.seats.map((seat) => plan.createView({ state, seat, isVariant, givenDeal, sample }));
    this.state = state;
    this.views = views;
    state.orderMoves = plan.orderMoves ?? null;
    this.maxTurns = maxTurns | 0;
    this.reasons = plan.endings.map(({ reason }) => reason);
    this.declaredEndings = state.reasons.map((reason) => this.reasons.indexOf(reason));
    this.dealer = new CardDealer(state);
    this.live = new LiveScript(state, seating, views);
    this.dispatcher = new EventDispatcher(state, seating, views, plan.createTranslator);
    const ahead = new LookAhead(state, this.live, this.dispatcher, (turn) => seating.answered(turn));
    const triesClosedClass = this.reasons.includes(CLOSED_CLASS);
    this.prover = new Prover(state, this.live, seating, ahead, { proofs, schedule, triesClosedClass });
    this.hasHandicap = seating.contestants.some(({ share }) => share !== undefined);
    if (this.hasHandicap) checkShares(rules, this.listShares(), players, state.pack.length);
    if (rules.family === 'choices' || seating.contestants.some(({ needsChoiceView }) => needsChoiceView)) {
      this.live.log = new TurnLog();
    }
  }

  get count(): number {
    return this.state.counted;
  }

  get chooser(): number {
    return this.state.chooser;
  }

  get isLookingAhead(): boolean {
    return this.live.isLookingAhead;
  }

  play(): number {
    this.start();
    return this.playOn();
  }

  start(): void {
    const { state, dealer, dispatcher, watcher } = this;
    this.seating.answered(0);
    if (this.deal !== null) dealer.dealGiven(this.deal);
    else dealer.dealShuffled(this.seating.dealStream, this.hasHandicap ? this.listShares() : dealer.usualShares);
    const deal = watcher === null ? null : dealer.readDeal();
    state.script = this.live;
    try {
      state.start();
    } catch (error) {
      throw this.locate(error);
    }
    if (deal !== null) watcher?.dealt(deal);
    dispatcher.begin(watcher);
    this.live.begin();
    this.prover.begin(watcher);
  }

  playUntilChoice(): number {
    this.live.log ??= new TurnLog();
    return this.playOn();
  }

  resume(move: number): number {
    const { state, live, dispatcher } = this;
    const { listener } = state;
    const log = live.log as TurnLog;
    log.rewind(state);
    state.listener = null;
    state.script = new Rerun(log.answers, () => {
      state.listener = listener;
      state.script = live;
      return live.takeMove(state, move);
    });
    let goesOn: boolean | null = null;
    try {
      goesOn = state.playTurn();
    } catch (error) {
      if (error !== INTERRUPT) throw this.locate(error);
    }
    if (state.script !== live) throw this.locate(unrepeatable());
    if (goesOn === null) return WAITING;
    dispatcher.watcher?.turnEnded(state.turn);
    return goesOn ? this.playOn() : this.finish();
  }

  playTurn(): boolean {
    try {
      return this.advance();
    } catch (error) {
      throw this.locate(error);
    }
  }

  position(): Position {
    return writePosition(this.state);
  }

  get cardNames(): string[] {
    return this.state.kinds.map(({ name }) => name);
  }

  listPiles(): PileContents[] {
    return this.state.piles.map((pile) => {
      const { name, kind, seat } = pile;
      return { pile: name, kind, seat, cards: pile.list().map((card) => card.name) };
    });
  }

  encode(words: Int32Array): number {
    return encode(this.state, words);
  }

  cardsHeld(): number[] {
    return this.state.seats.map(({ cardCount }) => cardCount);
  }

  trap(): Trap {
    return this.prover.describeTrap();
  }

  closedClass(): ClassMember[] {
    return this.prover.describeClass();
  }

  unequalShares(): number[] | undefined {
    if (!this.hasHandicap || this.deal !== null) return undefined;
    const shares = this.listShares();
    return shares.some((share, i) => share !== this.dealer.usualShares[i]) ? shares : undefined;
  }

  private playOn(): number {
    const { state, prover, maxTurns } = this;
    const isUnfollowed = this.live.log === null && this.dispatcher.watcher === null;
    try {
      do {
        const reason = prover.check();
        if (reason !== null) return this.stop(reason);
        if (state.turn >= maxTurns) return this.stop(prover.judgeAtCap());
      } while (isUnfollowed ? this.advanceTo(Math.min(prover.nextCheckTurn, maxTurns)) : this.advance());
    } catch (error) {
      if (error === INTERRUPT) return WAITING;
      throw this.locate(error);
    }
    return this.finish();
  }

  private advance(): boolean {
    const { state } = this;
    // A watchdog that sees this stand still, with no seat being asked, knows that the rules have not returned.
    this.seating.answered(state.turn + 1);
    this.live.log?.begin(state);
    const goesOn = state.playTurn();
    this.dispatcher.watcher?.turnEnded(state.turn);
    return goesOn;
  }

  /** As `advance`, at least once, for a game with no log and no watcher. Most turns are played in this bare loop. */
  private advanceTo(turn: number): boolean {
    const { state, seating } = this;
    do {
      seating.answered(state.turn + 1);
      if (!state.playTurn()) return false;
    } while (state.turn < turn);
    return true;
  }

  private finish(): number {
    const { state } = this;
    this.turns = state.turn;
    this.winner = state.winner;
    this.seatsOut = state.seatsOut;
    return this.declaredEndings[state.ending];
  }

  /** A watched game plays on into its loop, to the position that its certificate shows. */
  private stop(reason: string): number {
    while (this.dispatcher.watcher !== null && this.prover.isOutsideLoop(reason)) this.advance();
    this.turns = this.state.turn;
    this.winner = 0;
    this.seatsOut = this.state.seatsOut;
    return this.reasons.indexOf(reason);
  }

  private listShares(): number[] {
    return this.seating.seats.map(({ share }) => share ?? 0);
  }

  private sample(random: Random): Sample {
    const { log, isLookingAhead } = this.live;
    if (isLookingAhead) throw new StrategyViolation('declares that it is pure, but drew a sample; drop "pure"');
    if (log === null) throw new StrategyViolation(`drew a sample, which needs family: 'choices'`);
    this.sampler ??= new Sampler(this.state, log);
    return this.sampler.sample(random);
  }

  private locate(error: unknown): unknown {
    return error instanceof RulesError ? error.inGame(readCurrentCall(this.seating.currentCall).index) : error;
  }
}
